// The decision tree of optimal play, as a picture.

import { shown } from "../../scripts/words.js";
import { svgElement } from "../common.js";
import { contains, middle, width, worstCase } from "./optimal.js";

/** @typedef {import("./optimal.js").Interval} Interval */
/** @typedef {{x: number, y: number}} Place */

const NODE_HEIGHT = 22;
const DIGIT_WIDTH = 7.5;

/** Where the nodes of a tree go: from the top down if that fits the `room`, and else from left to right. */
export class TreeLayout {
  /**
   * @param {Interval} whole
   * @param {number} room
   */
  constructor(whole, room) {
    this.whole = whole;
    this.nodeWidth = 10 + DIGIT_WIDTH * Math.max(2, shown(whole.low).length, shown(whole.high).length);
    // Neighbouring numbers are on different levels, so they may overlap a little.
    this.column = this.nodeWidth * (width(whole) > 7n ? 0.88 : 1.3);
    this.isSideways = Number(width(whole) - 1n) * this.column + this.nodeWidth + 2 > room;
    const last = this.place(whole.high, worstCase(whole) - 1);
    this.size = { width: last.x + this.nodeWidth / 2 + 1, height: last.y + NODE_HEIGHT / 2 + 1 };
  }

  /**
   * @param {bigint} number
   * @param {number} depth
   * @returns {Place}
   */
  place(number, depth) {
    const rank = Number(number - this.whole.low);
    const left = this.nodeWidth / 2 + 1;
    const top = NODE_HEIGHT / 2 + 1;
    if (this.isSideways) return { x: left + depth * (this.nodeWidth + 22), y: top + rank * 0.6 * NODE_HEIGHT };
    return { x: left + rank * this.column, y: top + depth * 2 * NODE_HEIGHT };
  }
}

/**
 * @param {TreeLayout} layout
 * @param {Interval} left the numbers that are still possible
 * @param {bigint[]} played
 */
export function treePicture(layout, left, played) {
  const edges = svgElement("g", {});
  const nodes = svgElement("g", {});

  /** @param {bigint} number */
  function stateOf(number) {
    if (played.includes(number)) return "played";
    if (number === middle(left)) return "next";
    return contains(left, number) ? "possible" : "out";
  }

  /**
   * @param {Interval} interval
   * @param {number} depth
   * @param {Place} [parent]
   */
  function add(interval, depth, parent) {
    if (width(interval) === 0n) return;
    const guess = middle(interval);
    const { x, y } = layout.place(guess, depth);
    const state = { class: stateOf(guess) };
    if (parent) edges.append(svgElement("path", { ...state, d: `M${parent.x} ${parent.y}L${x} ${y}` }));
    const box = { x: x - layout.nodeWidth / 2, y: y - NODE_HEIGHT / 2, width: layout.nodeWidth, height: NODE_HEIGHT, rx: NODE_HEIGHT / 2 };
    nodes.append(svgElement("g", state, svgElement("rect", box), svgElement("text", { x, y: y + 4 }, shown(guess))));
    add({ ...interval, high: guess - 1n }, depth + 1, { x, y });
    add({ ...interval, low: guess + 1n }, depth + 1, { x, y });
  }

  add(layout.whole, 0);
  return svgElement("svg", layout.size, edges, nodes);
}
