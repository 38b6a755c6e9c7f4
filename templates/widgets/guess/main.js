// The calculator for higher or lower, and its two games.

import { LANGUAGE, say, shown } from "../../scripts/words.js";
import { InputProblem, element, onSubmit, openWidget, reportingProblems } from "../common.js";
import { readWhole } from "./numbers.js";
import { adversaryAnswer, bestGuesses, contains, leftAfter, meanAttempts, middle, width, worstCase } from "./optimal.js";
import { TreeLayout, treePicture } from "./tree.js";

/** @typedef {import("./optimal.js").Interval} Interval */
/** @typedef {import("./optimal.js").Answer} Answer */
/** @typedef {import("./optimal.js").Move} Move */

const LARGEST_TREE = 31n;
const EXAMPLES = [shown(15), shown(1000), shown(1_000_000), "2^63 − 1"];

/** @param {string} name */
function part(name) {
  return /** @type {HTMLElement} */ (document.getElementById(`guess-${name}`));
}

/** @param {string} name */
function input(name) {
  return /** @type {HTMLInputElement} */ (part(name));
}

const MAX_N = BigInt(openWidget(/** @type {HTMLElement} */ (document.getElementById("guess"))).max_n);

let range = { low: 1n, high: 100n };
/** @type {Move[]} */
let moves = [];
let isAgainstAdversary = false;
/** The place among `moves` of the answer that the reader has just contradicted. */
let contradicted = -1;

function remaining() {
  const last = moves.at(-1);
  return last ? leftAfter(last) : range;
}

function isOver() {
  return moves.at(-1)?.answer === "correct";
}

/** @param {Move} move */
function isCostly({ interval, guess }) {
  return !contains(bestGuesses(interval), guess);
}

// Showing the game

/** @param {Interval} interval */
function inWords(interval) {
  if (width(interval) === 1n) return shown(interval.low);
  return say(width(interval) === 2n ? "play-guess-either" : "play-guess-interval", interval);
}

function showSolution() {
  const best = bestGuesses(range);
  part("solved-range").textContent = say("play-guess-solved", { ...range, count: width(range) });
  part("first").textContent = inWords(best);
  part("worst").textContent = shown(worstCase(range));
  part("mean").textContent = shown(meanAttempts(range), { maximumFractionDigits: 4 });
  const facts = { guesses: width(best), attempts: worstCase(range), middle: middle(range) };
  part("explanation").textContent = say("play-guess-explanation", facts);
}

/** The largest interval that can be drawn, and since which every guess has followed its tree. */
function treeRoot() {
  let root = remaining();
  for (const move of [...moves].reverse()) {
    if (move.guess !== middle(move.interval) || width(move.interval) > LARGEST_TREE) break;
    root = move.interval;
  }
  return width(root) <= LARGEST_TREE ? root : undefined;
}

function showTree() {
  const root = treeRoot();
  const tree = part("tree");
  tree.hidden = !root;
  if (!root) {
    part("tree-caption").textContent = say("play-guess-no-tree", { most: LARGEST_TREE });
    return;
  }
  const layout = new TreeLayout(root, tree.clientWidth);
  tree.replaceChildren(treePicture(layout, remaining(), moves.map((move) => move.guess)));
  part("tree-caption").textContent = say("play-guess-about-tree", { numbers: inWords(root), sideways: layout.isSideways });
  // Numbers of many digits are too wide even sideways.
  const next = tree.querySelector("g.next")?.getBoundingClientRect();
  if (next) tree.scrollLeft += next.left + next.width / 2 - tree.getBoundingClientRect().left - tree.clientWidth / 2;
}

/** @param {Move} move */
function moveItem(move) {
  const item = element("li", "", say("play-guess-move", { guess: move.guess, answer: move.answer }));
  if (isCostly(move)) {
    item.className = "bad";
    item.append(" ", say("play-guess-costly", { better: inWords(bestGuesses(move.interval)) }));
  }
  return item;
}

function adversaryPrompt() {
  const last = moves.at(-1);
  const needed = worstCase(range);
  if (!last) return say("play-guess-opening", { numbers: inWords(range), attempts: needed });
  if (!isOver()) return say("play-guess-leaves", { answer: last.answer, numbers: inWords(remaining()) });
  const costly = moves.flatMap((move, index) => (isCostly(move) ? [shown(index + 1)] : []));
  if (costly.length === 0) return say("play-guess-flawless", { attempts: moves.length });
  const numbers = new Intl.ListFormat(LANGUAGE).format(costly);
  return say("play-guess-flawed", { attempts: moves.length, needed, count: costly.length, numbers });
}

function answerPrompt() {
  const guess = middle(remaining());
  return isOver() ? say("play-guess-found", { guess, attempts: moves.length }) : say("play-guess-question", { guess });
}

function showGame() {
  const focused = document.activeElement;
  input("mode-answer").checked = !isAgainstAdversary;
  input("mode-adversary").checked = isAgainstAdversary;
  part("rules").textContent = isAgainstAdversary ? say("play-guess-rules-adversary") : say("play-guess-rules", { numbers: inWords(range) });
  part("prompt").textContent = isAgainstAdversary ? adversaryPrompt() : answerPrompt();
  part("answers").hidden = isOver() || isAgainstAdversary;
  part("attempt").hidden = isOver() || !isAgainstAdversary;
  part("retreat").hidden = moves.length === 0;
  part("move-problem").textContent = "";
  part("back").hidden = true;
  input("number").value = "";
  input("number").removeAttribute("aria-invalid");
  part("moves").replaceChildren(...moves.map(moveItem));
  // Not to a button, which one more Enter would press.
  if (focused?.closest("#guess [hidden]")) part("prompt").focus({ preventScroll: true });
  showTree();
}

// What the reader does

function restart() {
  moves = [];
  showGame();
}

function readRange() {
  const entered = { low: readWhole(input("from"), MAX_N), high: readWhole(input("to"), MAX_N) };
  if (width(entered) < 1n) throw new InputProblem(input("to"), say("play-guess-backwards"));
  if (width(entered) > MAX_N) throw new InputProblem(input("to"), say("play-guess-too-wide", { limit: MAX_N }));
  return entered;
}

function calculate() {
  reportingProblems(part("range-problem"), () => {
    range = readRange();
    showSolution();
    restart();
  });
}

/** @param {bigint} number */
function firstAgainst(number) {
  return moves.findIndex((move) => !contains(leftAfter(move), number));
}

/**
 * Why a number outside the remaining interval cannot be the secret: the range, or the first answer against it.
 * @param {bigint} number
 */
function whyNot(number) {
  if (!contains(range, number)) return say("play-guess-outside", range);
  const index = firstAgainst(number);
  const { guess, answer } = /** @type {Move} */ (moves[index]);
  return say("play-guess-earlier", { move: index + 1, guess, answer });
}

/** @param {Answer} answer */
function takeAnswer(answer) {
  const guess = middle(remaining());
  const move = { interval: remaining(), guess, answer };
  if (width(leftAfter(move)) === 0n) {
    const neighbour = answer === "lower" ? guess - 1n : guess + 1n;
    part("move-problem").textContent = `${say("play-guess-impossible", { guess, answer })} ${whyNot(neighbour)}`;
    contradicted = contains(range, neighbour) ? firstAgainst(neighbour) : -1;
    part("back").textContent = say("play-guess-back", { move: contradicted + 1 });
    part("back").hidden = contradicted < 0;
    return;
  }
  moves.push(move);
  showGame();
}

function takeGuess() {
  const interval = remaining();
  const guess = readWhole(input("number"), MAX_N);
  if (!contains(interval, guess)) {
    const sentences = [say("play-guess-ruled-out", { guess }), whyNot(guess), say("play-guess-still-possible", { numbers: inWords(interval) })];
    throw new InputProblem(input("number"), sentences.join(" "));
  }
  moves.push({ interval, guess, answer: adversaryAnswer(interval, guess) });
  showGame();
}

onSubmit(part("range"), calculate);
onSubmit(part("attempt"), () => reportingProblems(part("move-problem"), takeGuess));
for (const example of EXAMPLES) {
  const button = element("button", "plain-button", example);
  button.addEventListener("click", () => {
    input("from").value = "1";
    input("to").value = example;
    calculate();
  });
  part("examples").append(" ", button);
}
for (const answer of /** @type {Answer[]} */ (["lower", "correct", "higher"])) {
  part(answer).addEventListener("click", () => takeAnswer(answer));
}
for (const mode of ["mode-answer", "mode-adversary"]) {
  part(mode).addEventListener("change", () => {
    isAgainstAdversary = input("mode-adversary").checked;
    restart();
  });
}
part("undo").addEventListener("click", () => {
  moves.pop();
  showGame();
});
part("back").addEventListener("click", () => {
  moves = moves.slice(0, contradicted);
  showGame();
});
part("restart").addEventListener("click", restart);
addEventListener("resize", showTree);
// After Back, a browser may put the controls as they once were.
addEventListener("pageshow", showGame);
calculate();
