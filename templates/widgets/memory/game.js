// The rules of Memory, and why each mismatch happened.

import { FACES } from "./faces.js";

/**
 * Perfect play makes only mismatches of the last kind, in which both cards are new.
 * @typedef {"partner-seen" | "second-seen" | "first-seen" | "luck"} Cause
 */
/** @typedef {{first: number, second: number, partner: number, turn: number, cause: Cause}} Mismatch */

/** Cards are known by their place on the table. Their faces stay in here, out of the page's sight. */
export class Game {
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
    /** @type {import("./faces.js").Face[]} */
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
      const turn = this.mismatches.length + this.matched.size / 2 + 1;
      this.mismatches.push({ first, second, partner, turn, cause: this.causeOf(first, second, partner) });
    }
    this.seen.add(first).add(second);
  }

  /**
   * @param {number} first
   * @param {number} second
   * @param {number} partner
   * @returns {Cause}
   */
  causeOf(first, second, partner) {
    if (this.seen.has(partner)) return "partner-seen";
    if (this.seen.has(second)) return "second-seen";
    return this.seen.has(first) ? "first-seen" : "luck";
  }
}
