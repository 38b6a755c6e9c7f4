// One game of the chain, guess by guess: its target, and below that its way over the numbers.

import { say, shown } from "../scripts/words.js";
import { chart, linearScale } from "./charts.js";
import { Engine, Refused, Superseded, TooDear } from "./engine.js";

/** @typedef {{interval: [number, number], target: [number, number, number][], steps: number, states: number[], answer: string}} WatchedGuess */

const WALK_MS = 1500;
/** Of the figure's height. The steps run down the rest. */
const SHARE_OF_THE_TARGET = 0.3;
const NARROWEST_MARK = 3;

export class Walk {
  #engine = new Engine();
  #box;
  #choice;
  #game = 0;
  #guesses = 0;
  #animation = 0;
  /** @type {WatchedGuess | undefined} */
  #shown;

  /**
   * @param {HTMLElement} box
   * @param {() => unknown} choice
   */
  constructor(box, choice) {
    this.#box = box;
    this.#choice = choice;
    this.#part(".next").addEventListener("click", () => this.#next());
    this.#part(".again").addEventListener("click", () => {
      this.#game++;
      this.reset();
      this.#next();
    });
    this.#slider.addEventListener("input", () => {
      cancelAnimationFrame(this.#animation);
      this.draw();
    });
  }

  /** @param {string} selector */
  #part(selector) {
    return /** @type {HTMLElement} */ (this.#box.querySelector(selector));
  }

  get #slider() {
    return /** @type {HTMLInputElement} */ (this.#part(".step input"));
  }

  reset() {
    void this.#engine.newJob();
    cancelAnimationFrame(this.#animation);
    [this.#guesses, this.#shown] = [0, undefined];
    this.#part(".next").textContent = say("live-walk-next", { number: 1 });
    this.#part(".told").textContent = say("live-walk-about");
    this.#part(".path").replaceChildren();
    this.#part(".step").hidden = true;
  }

  async #next() {
    if (this.#shown?.answer === "correct") {
      this.#game++;
      this.reset();
    }
    const guesses = this.#guesses + 1;
    try {
      const ask = await this.#engine.newJob();
      const walk = /** @type {WatchedGuess} */ (await ask({ watch: [this.#choice(), this.#game, guesses - 1] }));
      [this.#guesses, this.#shown] = [guesses, walk];
      this.#tell(walk);
      this.#animate(walk);
    } catch (error) {
      if (error instanceof Refused) this.#part(".told").textContent = say("live-refused", { reason: error.message });
      else if (error instanceof TooDear) this.#part(".told").textContent = say("live-too-dear");
      else if (!(error instanceof Superseded)) throw error;
    }
  }

  /** @param {WatchedGuess} walk */
  #tell({ interval: [low, high], target, states, answer }) {
    const guess = states.at(-1) ?? 0;
    const isWasted = guess < low || guess > high;
    const sentences = [say("live-walk-guess", { number: this.#guesses, low, high, guess, answer, single: low === high })];
    if (isWasted) {
      const chance = target.find(([first]) => first === low)?.[2] ?? 0;
      sentences.push(say("live-walk-wasted", { chance: shown(Math.min(chance, 0.999), { style: "percent", maximumSignificantDigits: 3 }) }));
    }
    this.#part(".told").textContent = sentences.join(" ");
    this.#part(".next").textContent = say("live-walk-next", { number: answer === "correct" ? 1 : this.#guesses + 1 });
  }

  /** @param {WatchedGuess} walk */
  #animate({ states }) {
    const last = states.length - 1;
    this.#slider.max = String(last);
    this.#part(".step").hidden = false;
    const duration = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : WALK_MS;
    const start = performance.now();
    const frame = () => {
      const share = Math.min(1, (performance.now() - start) / duration);
      this.#slider.value = String(Math.round(share * last));
      this.draw();
      if (share < 1) this.#animation = requestAnimationFrame(frame);
    };
    cancelAnimationFrame(this.#animation);
    frame();
  }

  draw() {
    if (!this.#shown) return;
    const { interval, target, states, steps } = this.#shown;
    const now = Number(this.#slider.value);
    const stepAt = (/** @type {number} */ place) => Math.round((place * steps) / Math.max(1, states.length - 1));
    this.#part(".step span").textContent = say("live-walk-step", { step: stepAt(now), number: states[now] ?? 0 });
    const n = target.at(-1)?.[1] ?? 1;
    const [low, high] = [Math.max(1, Math.min(...states, ...interval) - 2) - 0.5, Math.min(n, Math.max(...states, ...interval) + 2) + 0.5];
    const along = linearScale([0, Math.max(1, steps)], say("live-walk-axis"), true);
    const y = { ...along, share: (/** @type {number} */ step) => (1 - SHARE_OF_THE_TARGET) * (1 - along.share(step)) };
    const x = linearScale([low, high], say("live-walk-number"), true);
    const { add, across, down, line, top, bottom } = chart(this.#part(".path"), { x, y, height: 340, description: say("live-walk-about") });
    const stretch = (/** @type {number} */ first, /** @type {number} */ last) => {
      const [left, right] = [across(Math.max(first - 0.5, low)), across(Math.min(last + 0.5, high))];
      const width = Math.max(right - left, NARROWEST_MARK);
      return { x: (left + right - width) / 2, width };
    };
    add("rect", { class: "interval", ...stretch(...interval), y: top, height: bottom - top });
    const density = (/** @type {[number, number, number]} */ [first, last, chance]) => chance / (last - first + 1);
    const [ground, peak] = [down(0) - 8, Math.max(...target.map(density))];
    for (const part of target.filter(([first, last]) => last > low && first < high)) {
      const height = Math.max(1, ((ground - top) * density(part)) / peak);
      add("rect", { class: "target", ...stretch(part[0], part[1]), y: ground - height, height });
    }
    add("path", { class: "trace", d: line(states.slice(0, now + 1).map((state, place) => [state, stepAt(place)])) });
    for (const cy of [ground, down(stepAt(now))]) add("circle", { class: "own", cx: across(states[now] ?? 0), cy, r: 4 });
  }
}
