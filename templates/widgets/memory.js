// A game of Memory, and how a score compares with perfect play. The solver's numbers come with the page.

/** @typedef {{pairs: number, mean: number, distribution: number[]}} PerfectPlay */
/** @typedef {{first: number, second: number, turn: number, seenPartner: number | undefined, wasSecondSeen: boolean}} Mismatch */

/** Outlines in a box of 24 by 24. */
const SHAPES = Object.entries({
  circle: "M2 12a10 10 0 1 0 20 0a10 10 0 1 0-20 0z",
  square: "M3 3h18v18H3z",
  triangle: "M12 1l11 19H1z",
  star: "M12 1l3.4 6.8 7.6 1.2-5.5 5.4 1.3 7.6-6.8-3.6-6.8 3.6 1.3-7.6L1 9l7.6-1.2z",
  heart: "M12 22L3.5 13a5.5 5.5 0 0 1 8.5-7a5.5 5.5 0 0 1 8.5 7z",
  cross: "M8 2h8v6h6v8h-6v6H8v-6H2V8h6z",
  diamond: "M12 1l8 11-8 11-8-11z",
  arrow: "M2 8h10V2l10 10-10 10v-6H2z",
});
const FILLS = ["solid", "hollow", "dotted"];
/** Shapes and fills are coprime in number, so stepping through both at once meets every combination. */
const FACES = Array.from({ length: SHAPES.length * FILLS.length }, (_, index) => {
  const [shape, outline] = /** @type {[string, string]} */ (SHAPES[index % SHAPES.length]);
  const fill = /** @type {string} */ (FILLS[index % FILLS.length]);
  return { name: `${fill} ${shape}`, fill, outline };
});
/** @typedef {typeof FACES[number]} Face */

/** More would be too small for a finger on a phone. */
const MOST_COLUMNS = 6;
const SMALLEST_CHARTED_CHANCE = 0.001;

/** @param {string} name */
function part(name) {
  return /** @type {HTMLElement} */ (document.getElementById(`memory-${name}`));
}

const widget = /** @type {HTMLElement} */ (document.getElementById("memory"));
/** @type {PerfectPlay[]} */
const PERFECT = JSON.parse(widget.parentElement?.querySelector(".widget-data")?.textContent ?? "").perfect;

/**
 * @param {string} name
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(name, className, ...children) {
  const made = document.createElement(name);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {number} count
 * @param {"pair" | "mismatch"} noun
 */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : { pair: "pairs", mismatch: "mismatches" }[noun]}`;
}

// The rules

/** Cards are known by their place on the table. Their faces stay in here, out of the page's sight. */
class Game {
  /** The cards of this turn. A mismatch stays face up until the next card is turned. @type {number[]} */
  open = [];
  /** The cards of earlier turns. @type {Set<number>} */
  seen = new Set();
  /** @type {Set<number>} */
  matched = new Set();
  /** @type {Mismatch[]} */
  mismatches = [];

  /** @param {number} pairs */
  constructor(pairs) {
    this.pairs = pairs;
    /** @type {Face[]} */
    this.faces = [];
    // Putting each card at a uniform place among the earlier ones gives a uniform shuffle.
    for (const face of FACES.slice(0, pairs).flatMap((face) => [face, face])) {
      this.faces.splice(Math.floor(Math.random() * (this.faces.length + 1)), 0, face);
    }
  }

  get isOver() {
    return this.matched.size === this.faces.length;
  }

  /**
   * Returns whether the card could be turned.
   * @param {number} card
   */
  turn(card) {
    const first = this.open.length === 1 ? this.open[0] : undefined;
    if (this.matched.has(card) || card === first) return false;
    this.open = first === undefined ? [card] : [first, card];
    if (first !== undefined) this.endTurn(first, card);
    return true;
  }

  /**
   * @param {number} first
   * @param {number} second
   */
  endTurn(first, second) {
    const partner = this.faces.findIndex((face, card) => face === this.faces[first] && card !== first);
    if (second === partner) {
      this.matched.add(first).add(second);
    } else {
      this.mismatches.push({
        first,
        second,
        turn: this.mismatches.length + this.matched.size / 2 + 1,
        seenPartner: this.seen.has(partner) ? partner : undefined,
        wasSecondSeen: this.seen.has(second),
      });
    }
    this.seen.add(first).add(second);
  }
}

/** @param {Mismatch} mismatch */
function isAvoidable({ seenPartner, wasSecondSeen }) {
  return seenPartner !== undefined || wasSecondSeen;
}

// A score against perfect play

/**
 * Never rounds a chance to nothing or to certainty.
 * @param {number} chance
 */
function percent(chance) {
  if (chance < 0.001) return "<0.1%";
  return chance > 0.999 ? ">99.9%" : `${(chance * 100).toFixed(1)}%`;
}

/**
 * @param {PerfectPlay} perfect
 * @param {number} score
 */
function comparison({ distribution }, score) {
  const worst = distribution.length - 1;
  if (score > worst) {
    const surplus = (score - worst).toLocaleString("en");
    return `It never makes more than ${worst}, so at least ${surplus} of yours could have been avoided.`;
  }
  if (score === 0) return "Nobody can do better than you did.";
  const asBad = distribution.slice(score).reduce((sum, chance) => sum + chance);
  return `It makes ${score} or more in ${percent(asBad)} of games, so your count alone proves no mistake.`;
}

/**
 * @param {PerfectPlay} perfect
 * @param {number} score
 */
function chart({ distribution }, score) {
  const likely = [...distribution.keys()].filter((count) => (distribution[count] ?? 0) >= SMALLEST_CHARTED_CHANCE);
  const counts = [...new Set([...likely, score])].sort((a, b) => a - b);
  const list = element("ol", "chances");
  counts.forEach((count, index) => {
    if (index > 0 && counts[index - 1] !== count - 1) list.append(element("li", "", element("span", "count", "…")));
    const chance = distribution[count] ?? 0;
    const bar = element("span", "bar");
    bar.style.height = `${(7 * chance) / Math.max(...distribution)}rem`;
    const share = chance === 0 ? "never" : distribution.length === 1 ? "always" : percent(chance);
    const label = element("span", "count", `${count.toLocaleString("en")}${count === score ? "\nyou" : ""}`);
    list.append(element("li", count === score ? "yours" : "", share, bar, label));
  });
  return list;
}

/**
 * @param {PerfectPlay} perfect
 * @param {number} score
 */
function verdict(perfect, score) {
  const summary =
    `You made ${counted(score, "mismatch")} with ${counted(perfect.pairs, "pair")}. ` +
    `Perfect play averages ${perfect.mean.toFixed(2)}. ${comparison(perfect, score)}`;
  const caption = "How often perfect play ends with each number of mismatches. Very rare counts are left out.";
  return [element("p", "summary", summary), chart(perfect, score), element("p", "caption", caption)];
}

/**
 * Reads "8 pairs, 23 mismatches" in either order, "16 cards, 31 turns" and "8 23".
 * @param {string} text
 * @returns {{perfect: PerfectPlay, score: number} | {problem: string}}
 */
function parseScore(text) {
  const unreadable = { problem: "Write two whole numbers, like “8 pairs, 23 mismatches” or “16 cards, 31 turns”." };
  const plain = text.toLowerCase().replace(/(\d),(?=\d{3}\b)/g, "$1");
  const numbers = (plain.match(/[-−]?\d+(\.\d+)?/g) ?? []).map(Number);
  const nouns = plain.match(/pair|card|mis|error|turn|move|tries/g) ?? [];
  if (numbers.length !== 2 || !numbers.every((number) => Number.isSafeInteger(number) && number >= 0)) return unreadable;
  const isSizeLast = nouns.length === 2 ? /pair|card/.test(nouns[1] ?? "") : /^\D*\d+\D+\d+\s*(pair|card)/.test(plain);
  const [size = 0, count = 0] = isSizeLast ? numbers.reverse() : numbers;
  const pairs = plain.includes("card") ? size / 2 : size;
  const score = /turn|move|tries/.test(plain) ? count - pairs : count;
  if (!Number.isInteger(pairs)) return { problem: "Cards come in pairs, so their number must be even." };
  const perfect = PERFECT.find((entry) => entry.pairs === pairs);
  if (!perfect) return { problem: `This page knows perfect play for 1 to ${PERFECT.length} pairs.` };
  if (score < 0) return { problem: `Every pair takes a turn, so there must be at least ${pairs}.` };
  return { perfect, score };
}

// The page

const board = part("board");
const pairsChoice = /** @type {HTMLSelectElement} */ (part("pairs"));
const typedScore = /** @type {HTMLInputElement} */ (part("typed-score"));
let game = new Game(0);
let columns = 1;
/** @type {HTMLElement[]} */
let buttons = [];

/** @param {Face} face */
function facePicture({ fill, outline }) {
  const namespace = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(namespace, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("class", fill);
  picture.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", outline);
  if (fill === "dotted") {
    const dot = picture.appendChild(document.createElementNS(namespace, "circle"));
    for (const [name, value] of Object.entries({ cx: "12", cy: "12.5", r: "1.5" })) dot.setAttribute(name, value);
  }
  return picture;
}

/** @param {number} card */
function cardState(card) {
  if (game.matched.has(card)) return "matched";
  if (!game.open.includes(card)) return "down";
  return game.open.length === 2 ? "missed" : "up";
}

function statusText() {
  const [first, second] = game.open.map((card) => game.faces[card]?.name);
  if (game.isOver) return `Done, with ${counted(game.mismatches.length, "mismatch")}. Your review is below.`;
  if (!first) return "Turn a card.";
  if (!second) return `A ${first}. Where is the other?`;
  return first === second ? `A pair: ${first}.` : `A ${second}: no match. Turn any card to go on.`;
}

/** @param {Mismatch} mismatch */
function mismatchItem(mismatch) {
  const { first, second, turn, seenPartner, wasSecondSeen } = mismatch;
  const named = (/** @type {number} */ card) => `${game.faces[card]?.name} (card ${card + 1})`;
  let judgement = "Bad luck.";
  if (wasSecondSeen) judgement = `Avoidable: you had seen card ${second + 1} before.`;
  if (seenPartner !== undefined) judgement = `Avoidable: you had seen the partner, card ${seenPartner + 1}.`;
  return element("li", isAvoidable(mismatch) ? "bad" : "", `Turn ${turn}: ${named(first)}, then ${named(second)}. ${judgement}`);
}

function showReview() {
  const { mismatches, pairs } = game;
  const perfect = PERFECT.find((entry) => entry.pairs === pairs);
  const avoidable = mismatches.filter(isAvoidable).length;
  part("played-verdict").replaceChildren(...(perfect ? verdict(perfect, mismatches.length) : []));
  part("avoidable").textContent = mismatches.length
    ? `${avoidable || "None"} of your ${counted(mismatches.length, "mismatch")} ${avoidable > 1 ? "were" : "was"} avoidable.`
    : "You made none.";
  part("mismatches").replaceChildren(...mismatches.map(mismatchItem));
}

function showGame() {
  buttons.forEach((button, card) => {
    const state = cardState(card);
    const face = state === "down" ? undefined : game.faces[card];
    button.className = `card ${state}`;
    button.setAttribute("aria-label", `Card ${card + 1}, ${face?.name ?? "face down"}${state === "matched" ? ", matched" : ""}`);
    button.setAttribute("aria-disabled", String(state === "matched"));
    button.replaceChildren(...(face ? [facePicture(face)] : []));
  });
  board.classList.toggle("finished", game.isOver);
  part("status").textContent = statusText();
  part("score").textContent =
    `${game.matched.size / 2} of ${counted(game.pairs, "pair")} found, ${counted(game.mismatches.length, "mismatch")}`;
  part("review").hidden = !game.isOver;
  if (game.isOver) showReview();
}

/** @param {number} card */
function cardButton(card) {
  const button = element("button", "card");
  button.dataset.number = String(card + 1);
  // The board is one tab stop, at the card last visited.
  button.tabIndex = card === 0 ? 0 : -1;
  button.addEventListener("focus", () => buttons.forEach((other) => (other.tabIndex = other === button ? 0 : -1)));
  button.addEventListener("click", () => {
    if (game.turn(card)) showGame();
  });
  button.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (step === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    buttons[card + step]?.focus();
  });
  return button;
}

function deal() {
  game = new Game(Number(pairsChoice.value));
  const cards = game.faces.length;
  columns = Math.min(Math.ceil(Math.sqrt(cards)), MOST_COLUMNS);
  while (cards % columns !== 0 && columns < MOST_COLUMNS) columns += 1;
  buttons = game.faces.map((_, card) => cardButton(card));
  board.style.setProperty("--columns", String(columns));
  board.replaceChildren(...buttons);
  showGame();
}

pairsChoice.addEventListener("change", deal);
part("deal").addEventListener("click", deal);
part("typed").addEventListener("submit", (event) => {
  event.preventDefault();
  // The placeholder looks like an entry, so an empty field compares that.
  typedScore.value ||= typedScore.placeholder;
  const parsed = parseScore(typedScore.value);
  typedScore.setAttribute("aria-invalid", String("problem" in parsed));
  part("problem").textContent = "problem" in parsed ? parsed.problem : "";
  part("typed-verdict").replaceChildren(...("problem" in parsed ? [] : verdict(parsed.perfect, parsed.score)));
});
widget.hidden = false;
deal();
