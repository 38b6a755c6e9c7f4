// Axes for the panel's figures, which change too often to be drawn by the program.

import { shown } from "../scripts/words.js";
import { svgElement } from "../widgets/common.js";

/** @typedef {{share: (value: number) => number, ticks: number[], title: string}} Scale */

const MARGIN = { top: 26, right: 14, bottom: 40, left: 52 };
const ROOM_FOR_A_TICK = { across: 75, down: 30 };

/**
 * @param {number[]} values
 * @param {string} title
 * @returns {Scale}
 */
export function linearScale(values, title, isWhole = false) {
  let [low, high] = [Math.min(...values), Math.max(...values)];
  if (low === high) [low, high] = [low - 1, high + 1];
  const power = 10 ** Math.floor(Math.log10((high - low) / 5));
  const step = Math.max(isWhole ? 1 : 0, power * ([1, 2, 5].find((factor) => (high - low) / (factor * power) <= 7) ?? 10));
  const first = Math.ceil(low / step);
  const ticks = Array.from({ length: Math.floor(high / step) - first + 1 }, (_, place) => (first + place) * step + 0);
  return { share: (value) => (value - low) / (high - low), ticks, title };
}

/**
 * Logarithmic where the largest value would flatten the others.
 * @param {number[]} values
 * @param {string} title
 * @param {number[]} alsoShown On a linear axis.
 * @returns {Scale}
 */
export function fittingScale(values, title, alsoShown = [], isWhole = false) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const median = [...values].sort((a, b) => a - b)[values.length >> 1] ?? high;
  if (low <= 0 || high < 8 * median) return linearScale([...values, ...alsoShown], title, isWhole);
  const [first, last] = [Math.log10(low), Math.log10(high)];
  const powers = Array.from({ length: Math.floor(last) - Math.floor(first) + 1 }, (_, place) => 10 ** (Math.floor(first) + place));
  const ticks = powers.flatMap((power) => (powers.length > 3 ? [power] : [power, 2 * power, 5 * power]));
  return { share: (value) => (Math.log10(value) - first) / (last - first), ticks: ticks.filter((tick) => tick >= low && tick <= high), title };
}

/**
 * Draws its axes in `place`, and gives the way to draw in them.
 * @param {Element} place
 * @param {{x: Scale, y: Scale, height: number, description: string, left?: number, right?: number}} plan
 */
export function chart(place, { x, y, height, description, left = MARGIN.left, right = MARGIN.right }) {
  const width = place.clientWidth;
  const svg = svgElement("svg", { width, height, role: "img", "aria-label": description });
  const [end, bottom] = [width - right, height - MARGIN.bottom];
  const across = (/** @type {number} */ value) => left + x.share(value) * (end - left);
  const down = (/** @type {number} */ value) => bottom - y.share(value) * (bottom - MARGIN.top);
  /** @type {(name: string, attributes: Record<string, string | number>, ...text: string[]) => Element} */
  const add = (name, attributes, ...text) => svg.appendChild(svgElement(name, attributes, ...text));
  const fitting = (/** @type {number[]} */ ticks, /** @type {number} */ room) => ticks.filter((_, place) => place % Math.ceil(ticks.length / Math.max(2, room)) === 0);
  const label = (/** @type {number} */ tick) => shown(tick, tick >= 1e7 ? { notation: "scientific" } : { maximumSignificantDigits: 8 });
  for (const tick of fitting(x.ticks, (end - left) / ROOM_FOR_A_TICK.across + 1)) {
    add("path", { class: "grid", d: `M${across(tick)} ${MARGIN.top}V${bottom}` });
    add("text", { x: across(tick), y: bottom + 16, "text-anchor": "middle" }, label(tick));
  }
  for (const tick of fitting(y.ticks, (bottom - MARGIN.top) / ROOM_FOR_A_TICK.down + 1)) {
    add("path", { class: "grid", d: `M${left} ${down(tick)}H${end}` });
    add("text", { x: left - 6, y: down(tick) + 4, "text-anchor": "end" }, label(tick));
  }
  add("text", { x: (left + end) / 2, y: height - 6, "text-anchor": "middle" }, x.title);
  add("text", { x: 0, y: 13, "font-weight": 600 }, y.title);
  place.replaceChildren(svg);
  const line = (/** @type {[number, number][]} */ points) => `M${points.map(([one, other]) => `${across(one).toFixed(1)} ${down(other).toFixed(1)}`).join("L")}`;
  return { add, across, down, line, end, bottom, top: MARGIN.top };
}
