// A game of Memory with its review, and a form for a game that was played with real cards.

import { say } from "../../scripts/words.js";
import { InputProblem, element, onSubmit, openWidget, reportingProblems } from "../common.js";
import { facePicture } from "./faces.js";
import { Game } from "./game.js";
import { verdict } from "./verdict.js";

/** More would be too small for a finger on a phone. */
const MOST_COLUMNS = 6;
const MOST_TYPED_MISMATCHES = 1_000_000;

/** @param {string} name */
function part(name) {
  return /** @type {HTMLElement} */ (document.getElementById(`memory-${name}`));
}

/**
 * From the solver, for 1, 2, … pairs.
 * @type {import("./verdict.js").PerfectPlay[]}
 */
const PERFECT = openWidget(/** @type {HTMLElement} */ (document.getElementById("memory"))).perfect;

const board = part("board");
const pairsChoice = /** @type {HTMLSelectElement} */ (part("pairs"));
let game = new Game(0);
let columns = 1;
/** @type {HTMLElement[]} */
let buttons = [];

/**
 * @param {number} pairs
 * @param {number} score
 */
function verdictOn(pairs, score) {
  const perfect = PERFECT[pairs - 1];
  return perfect ? verdict(perfect, score) : [];
}

/** @param {number} card */
function faceName(card) {
  return game.faces[card]?.name ?? "";
}

/** @param {number} card */
function cardState(card) {
  if (game.matched.has(card)) return "matched";
  if (!game.open.includes(card)) return "down";
  return game.open.length === 2 ? "missed" : "up";
}

function statusText() {
  const [first, second] = game.open.map(faceName);
  if (game.isOver) return say("play-memory-done", { score: game.mismatches.length });
  if (!first) return say("play-memory-begin");
  if (!second) return say("play-memory-first", { face: first });
  return say(first === second ? "play-memory-match" : "play-memory-no-match", { face: second });
}

/** @param {import("./game.js").Mismatch} mismatch */
function mismatchItem({ first, second, partner, turn, cause }) {
  const cards = { first: first + 1, second: second + 1, partner: partner + 1 };
  const what = say("play-memory-turn", { ...cards, turn, first_face: faceName(first), second_face: faceName(second) });
  return element("li", cause === "luck" ? "" : "bad", `${what} ${say("play-memory-cause", { ...cards, cause })}`);
}

function showReview() {
  const score = game.mismatches.length;
  const dueTo = (/** @type {string} */ cause) => game.mismatches.filter((mismatch) => mismatch.cause === cause).length;
  const counts = { memory: dueTo("partner-seen") + dueTo("second-seen"), tactics: dueTo("first-seen"), luck: dueTo("luck") };
  part("played-verdict").replaceChildren(...verdictOn(game.pairs, score));
  part("avoidable").textContent = score ? say("play-memory-counts", counts) : say("play-memory-none");
  part("mismatches").replaceChildren(...game.mismatches.map(mismatchItem));
}

function showGame() {
  buttons.forEach((button, card) => {
    const state = cardState(card);
    const face = state === "down" ? undefined : game.faces[card];
    button.className = `card ${state}`;
    button.setAttribute("aria-label", say("play-memory-card", { number: card + 1, state, face: face?.name ?? "" }));
    button.setAttribute("aria-disabled", String(state === "matched"));
    button.replaceChildren(...(face ? [facePicture(face)] : []));
  });
  pairsChoice.value = String(game.pairs);
  board.classList.toggle("finished", game.isOver);
  part("status").textContent = statusText();
  part("score").textContent = say("play-memory-score", { found: game.matched.size / 2, pairs: game.pairs, score: game.mismatches.length });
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

/**
 * @param {HTMLInputElement} field
 * @param {number} most
 * @param {string} problem
 */
function readCount(field, most, problem) {
  const count = field.valueAsNumber;
  if (!Number.isInteger(count) || count < Number(field.min) || count > most) throw new InputProblem(field, say(problem, { most }));
  return count;
}

function compareTyped() {
  const pairsField = /** @type {HTMLInputElement} */ (part("typed-pairs"));
  const scoreField = /** @type {HTMLInputElement} */ (part("typed-score"));
  part("typed-verdict").replaceChildren();
  const pairs = readCount(pairsField, PERFECT.length, "play-memory-bad-pairs");
  const score = readCount(scoreField, MOST_TYPED_MISMATCHES, "play-memory-bad-score");
  if (pairs === 1 && score > 0) throw new InputProblem(scoreField, say("play-memory-one-pair"));
  part("typed-verdict").replaceChildren(...verdictOn(pairs, score));
}

pairsChoice.addEventListener("change", deal);
part("deal").addEventListener("click", deal);
onSubmit(part("typed"), () => reportingProblems(part("problem"), compareTyped));
// After Back, a browser may put the menu as it once was.
addEventListener("pageshow", showGame);
deal();
