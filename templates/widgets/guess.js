// The calculator for higher or lower. Ranges reach 2^63 − 1, so all their numbers are BigInts.

/** @typedef {{low: bigint, high: bigint}} Interval */
/** @typedef {"lower" | "higher" | "correct"} Answer */
/** @typedef {{interval: Interval, guess: bigint, answer: Answer}} Move */

const LARGEST_TREE = 31n;

/** @param {string} name */
function part(name) {
  return /** @type {HTMLElement} */ (document.getElementById(`guess-${name}`));
}

/** @param {string} name */
function input(name) {
  return /** @type {HTMLInputElement} */ (part(name));
}

const widget = /** @type {HTMLElement} */ (document.getElementById("guess"));
const MAX_N = BigInt(JSON.parse(widget.parentElement?.querySelector(".widget-data")?.textContent ?? "").max_n);

// Optimal play

/** @param {Interval} interval */
function width({ low, high }) {
  return high - low + 1n;
}

/** @param {Interval} interval */
function middle(interval) {
  return interval.low + (width(interval) - 1n) / 2n;
}

/**
 * ⌈log₂(n + 1)⌉ is the number of binary digits of n.
 * @param {Interval} interval
 */
function worstCase(interval) {
  return width(interval).toString(2).length;
}

/** @param {Interval} interval */
function meanAttempts(interval) {
  const [n, k] = [width(interval), BigInt(worstCase(interval))];
  return Number((n + 1n) * k - 2n ** k + 1n) / Number(n);
}

/**
 * The guesses that leave no more on either side than the remaining attempts can cover.
 * @param {Interval} interval
 * @returns {Interval}
 */
function bestGuesses(interval) {
  const covered = 2n ** BigInt(worstCase(interval) - 1) - 1n;
  return { low: interval.high - covered, high: interval.low + covered };
}

/**
 * @param {Interval} interval
 * @param {bigint} number
 */
function contains({ low, high }, number) {
  return low <= number && number <= high;
}

/**
 * @param {Move} move
 * @returns {Interval}
 */
function leftAfter({ interval: { low, high }, guess, answer }) {
  if (answer === "correct") return { low: guess, high: guess };
  return answer === "lower" ? { low, high: guess - 1n } : { low: guess + 1n, high };
}

/**
 * @param {Interval} interval
 * @param {bigint} guess
 * @returns {Answer}
 */
function adversaryAnswer({ low, high }, guess) {
  if (low === high) return "correct";
  return high - guess >= guess - low ? "higher" : "lower";
}

// Numbers as text

/** @param {bigint} number */
function shown(number) {
  return number.toLocaleString("en").replace("-", "−");
}

/** @param {Interval} interval */
function shownInterval(interval) {
  if (width(interval) === 1n) return shown(interval.low);
  return `${shown(interval.low)} ${width(interval) === 2n ? "or" : "to"} ${shown(interval.high)}`;
}

/** @param {number} count */
function attempts(count) {
  return `${count} ${count === 1 ? "attempt" : "attempts"}`;
}

/**
 * Reads 1000, 1,000, 1.000, 1 000, 1_000, 1000.0, 1e3, 2^10 and 2^10 - 1.
 * @param {string} text
 */
function parseWhole(text) {
  const compact = text.replace(/[\s_'’]/g, "").replaceAll("−", "-").replace("**", "^");
  if (/^[+-]?[1-9]\d{0,2}([,.])\d{3}(\1\d{3})*$/.test(compact)) return BigInt(compact.replace(/[,.]/g, ""));
  if (/^[+-]?\d+(\.0*)?$/.test(compact)) return BigInt(compact.replace(/\.0*$/, ""));
  const [, sign, base, operator, exponent, offset = "0"] = /^(-?)(\d+)([e^])(\d{1,3})([+-]\d+)?$/i.exec(compact) ?? [];
  if (!base || !exponent) return undefined;
  const power = operator === "^" ? BigInt(base) ** BigInt(exponent) : BigInt(base) * 10n ** BigInt(exponent);
  return (sign ? -power : power) + BigInt(offset);
}

class InputProblem extends Error {
  /**
   * @param {HTMLInputElement} field
   * @param {string} message
   */
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

/** @param {HTMLInputElement} field */
function readNumber(field) {
  const text = field.value.trim();
  const number = parseWhole(text);
  if (number === undefined) {
    const fault = text ? `“${text}” is not a whole number.` : "A number is missing.";
    throw new InputProblem(field, `${fault} Write it like 1000, 1,000 or 2^10.`);
  }
  if (!contains({ low: -MAX_N, high: MAX_N }, number)) {
    throw new InputProblem(field, `“${text}” is too far from zero: the limit is ${shown(MAX_N)}.`);
  }
  return number;
}

function readRange() {
  const entered = { low: readNumber(input("from")), high: readNumber(input("to")) };
  if (width(entered) < 1n) throw new InputProblem(input("to"), "“To” must not be less than “From”.");
  if (width(entered) > MAX_N) throw new InputProblem(input("to"), `A range holds at most ${shown(MAX_N)} numbers.`);
  return entered;
}

/**
 * Runs `action`, and shows in `message` what is wrong with the reader's input.
 * @param {HTMLElement} message
 * @param {() => void} action
 */
function reportingProblems(message, action) {
  for (const field of widget.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  message.textContent = "";
  try {
    action();
  } catch (error) {
    if (!(error instanceof InputProblem)) throw error;
    error.field.setAttribute("aria-invalid", "true");
    message.textContent = error.message;
  }
}

// The decision tree

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svgElement(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {Interval} whole
 * @param {bigint[]} played
 */
function treePicture(whole, played) {
  const nodeWidth = 10 + 7.5 * Math.max(2, shown(whole.low).length, shown(whole.high).length);
  const column = nodeWidth * (width(whole) > 7n ? 0.88 : 1.3);
  const row = 44;
  const xOf = (/** @type {bigint} */ number) => Number(number - whole.low) * column + nodeWidth / 2 + 1;
  /** @type {(interval: Interval, y: number) => SVGElement[]} */
  const branch = (interval, y) => {
    const guess = middle(interval);
    const x = xOf(guess);
    const sides = [{ ...interval, high: guess - 1n }, { ...interval, low: guess + 1n }].filter((side) => width(side) > 0n);
    const node = svgElement(
      "g",
      played.includes(guess) ? { class: "played" } : {},
      svgElement("rect", { x: x - nodeWidth / 2, y: y - 11, width: nodeWidth, height: 22, rx: 11 }),
      svgElement("text", { x, y: y + 4 }, shown(guess)),
    );
    const edges = sides.map((side) => svgElement("path", { d: `M${x} ${y}L${xOf(middle(side))} ${y + row}` }));
    return [...edges, node, ...sides.flatMap((side) => branch(side, y + row))];
  };
  const size = { width: xOf(whole.high) + nodeWidth / 2 + 1, height: (worstCase(whole) - 1) * row + 32 };
  return svgElement("svg", size, ...branch(whole, 16));
}

// The page

let range = { low: 1n, high: 100n };
/** @type {Move[]} */
let moves = [];

function remaining() {
  const last = moves.at(-1);
  return last ? leftAfter(last) : range;
}

function isOver() {
  return moves.at(-1)?.answer === "correct";
}

function isAgainstAdversary() {
  return input("mode-adversary").checked;
}

function showSolution() {
  const best = bestGuesses(range);
  part("first").textContent = shownInterval(best);
  part("worst").textContent = String(worstCase(range));
  part("mean").textContent = meanAttempts(range).toLocaleString("en", { maximumFractionDigits: 4 });
  part("explanation").textContent =
    `${width(best) === 1n ? "Only this guess keeps" : "Each of these guesses keeps"} the worst case at ` +
    `${attempts(worstCase(range))}. The average is for a secret drawn uniformly and a guesser who always takes ` +
    `the middle, here ${shown(middle(range))}.`;
}

function showTree() {
  const whole = [range, ...moves.map(leftAfter)].find((interval) => width(interval) <= LARGEST_TREE);
  const tree = part("tree");
  tree.hidden = !whole;
  tree.replaceChildren(...(whole ? [treePicture(whole, moves.map((move) => move.guess))] : []));
  tree.scrollLeft = (tree.scrollWidth - tree.clientWidth) / 2;
  part("tree-caption").textContent = whole
    ? `Optimal play for ${shownInterval(whole)}. Start at the top, and go left on “lower” and right on “higher”. ` +
      "Each row is one attempt; numbers already guessed are filled."
    : `It appears once no more than ${LARGEST_TREE} numbers are left: play on, or enter a smaller range.`;
}

/** @param {Move} move */
function isCostly({ interval, guess }) {
  return !contains(bestGuesses(interval), guess);
}

/** @param {Move} move */
function moveItem(move) {
  const item = document.createElement("li");
  item.textContent = `Guessed ${shown(move.guess)}: ${move.answer}.`;
  if (isCostly(move)) {
    item.className = "bad";
    item.append(` This cost you an attempt; ${shownInterval(bestGuesses(move.interval))} would not have.`);
  }
  return item;
}

function adversaryPrompt() {
  const last = moves.at(-1);
  if (!last) return `Guess a number: ${shownInterval(range)}. Perfect play needs ${attempts(worstCase(range))}.`;
  if (!isOver()) return `${last.answer === "lower" ? "Lower" : "Higher"}. That leaves ${shownInterval(remaining())}.`;
  const costly = moves.flatMap((move, index) => (isCostly(move) ? [String(index + 1)] : []));
  const result = `Correct, in ${attempts(moves.length)}.`;
  if (costly.length === 0) return `${result} Nobody can do better.`;
  const culprits = costly.length === 1 ? `move ${costly[0]}` : `each of moves ${new Intl.ListFormat("en-GB").format(costly)}`;
  return `${result} Perfect play needs ${worstCase(range)}: ${culprits} cost you one.`;
}

function answerPrompt() {
  const guess = shown(middle(remaining()));
  return isOver() ? `Your number is ${guess}, found in ${attempts(moves.length)}.` : `Is it ${guess}?`;
}

function showGame() {
  const hadFocus = part("answers").contains(document.activeElement) || part("attempt").contains(document.activeElement);
  part("rules").textContent = isAgainstAdversary()
    ? "The adversary never fixes a secret: each answer keeps the larger part of what is left."
    : `Think of a number: ${shownInterval(range)}. Then say whether it is lower or higher than each guess.`;
  part("prompt").textContent = isAgainstAdversary() ? adversaryPrompt() : answerPrompt();
  part("answers").hidden = isOver() || isAgainstAdversary();
  part("attempt").hidden = isOver() || !isAgainstAdversary();
  part("restart").hidden = moves.length === 0;
  part("move-problem").textContent = "";
  part("moves").replaceChildren(...moves.map(moveItem));
  if (hadFocus && isOver()) part("restart").focus({ preventScroll: true });
  showTree();
}

function restart() {
  moves = [];
  input("number").value = "";
  showGame();
}

function calculate() {
  part("solved").hidden = true;
  reportingProblems(part("range-problem"), () => {
    range = readRange();
    part("solved").hidden = false;
    showSolution();
    restart();
  });
}

/** @param {Answer} answer */
function takeAnswer(answer) {
  const move = { interval: remaining(), guess: middle(remaining()), answer };
  if (width(leftAfter(move)) === 0n) {
    part("move-problem").textContent = `It cannot be ${answer}: only ${shownInterval(move.interval)} is still possible.`;
    return;
  }
  moves.push(move);
  showGame();
}

function takeGuess() {
  const [interval, guess] = [remaining(), readNumber(input("number"))];
  if (!contains(interval, guess)) {
    throw new InputProblem(input("number"), `${shown(guess)} is ruled out. Guess ${shownInterval(interval)}.`);
  }
  moves.push({ interval, guess, answer: adversaryAnswer(interval, guess) });
  input("number").value = "";
  showGame();
}

part("range").addEventListener("submit", (event) => {
  event.preventDefault();
  calculate();
});
part("attempt").addEventListener("submit", (event) => {
  event.preventDefault();
  reportingProblems(part("move-problem"), takeGuess);
});
for (const example of widget.querySelectorAll("button[value]")) {
  example.addEventListener("click", () => {
    input("from").value = "1";
    input("to").value = example.getAttribute("value") ?? "";
    calculate();
  });
}
for (const answer of /** @type {Answer[]} */ (["lower", "correct", "higher"])) {
  part(answer).addEventListener("click", () => takeAnswer(answer));
}
for (const mode of ["mode-answer", "mode-adversary"]) part(mode).addEventListener("change", restart);
part("restart").addEventListener("click", () => {
  restart();
  part(isAgainstAdversary() ? "number" : "correct").focus();
});
widget.hidden = false;
calculate();
