// What the cards show.

import { say } from "../../scripts/words.js";
import { svgElement } from "../common.js";

/** @typedef {{name: string, fill: string, outline: string}} Face */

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

/**
 * Shapes and fills are coprime in number, so stepping through both at once meets every combination.
 * @type {Face[]}
 */
export const FACES = Array.from({ length: SHAPES.length * FILLS.length }, (_, index) => {
  const [shape, outline] = /** @type {[string, string]} */ (SHAPES[index % SHAPES.length]);
  const fill = /** @type {string} */ (FILLS[index % FILLS.length]);
  return { name: say("play-memory-face", { fill, shape }), fill, outline };
});

/** @param {Face} face */
export function facePicture({ fill, outline }) {
  const picture = svgElement("svg", { viewBox: "0 0 24 24", class: fill }, svgElement("path", { d: outline }));
  if (fill === "dotted") picture.append(svgElement("circle", { cx: 12, cy: 12.5, r: 1.5 }));
  return picture;
}
