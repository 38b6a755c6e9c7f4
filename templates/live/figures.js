// The reader's games: their distribution, and their mean against the published ones.

import { say } from "../scripts/words.js";
import { element } from "../widgets/common.js";
import { chart, fittingScale, linearScale } from "./charts.js";
import { percent } from "./values.js";

/** @typedef {import("./engine.js").Estimate} Estimate */
/** @typedef {{n: string, mean: Estimate, unfinished: number, wrong: Estimate | null}} Point */
/** @typedef {{label: string, cells: Point[]}} Line */
/** @typedef {{lines: Line[], origin: Line, own: Point[], unit: string, size: string, capsAreBounds: boolean}} Comparison */

const MOST_COLUMNS = 50;
/** The rarest outcomes at the top share the last column. */
const LAST_SHARE = 0.005;
const MOST_ROWS = 10;
const MOST_NAMED = 8;
const LINE_HEIGHT = 15;
const LETTER_WIDTH = 7.8;

/**
 * @param {Element} place
 * @param {import("./engine.js").Summary} summary
 * @param {string} unit
 */
export function drawDistribution(place, { counts, games }, unit) {
  let above = games;
  const low = counts[0]?.[0] ?? 0;
  const high = counts.find(([, count]) => (above -= count) <= LAST_SHARE * games)?.[0] ?? low;
  const width = Math.ceil((high - low + 1) / MOST_COLUMNS);
  /** @type {Map<number, number>} */
  const columns = new Map();
  for (const [value, count] of counts) {
    const start = low + width * Math.floor((Math.min(value, high) - low) / width);
    columns.set(start, (columns.get(start) ?? 0) + (100 * count) / games);
  }
  const x = linearScale([low - 0.5, high + width - 0.5], unit, true);
  const y = linearScale([0, ...columns.values()], say("live-shares"));
  const { add, across, down, bottom } = chart(place, { x, y, height: 180, description: say("live-about-distribution", { unit }) });
  for (const [start, share] of columns) {
    const left = across(start - 0.5);
    add("rect", { class: "own", x: left, width: 0.9 * (across(start + width - 0.5) - left), y: down(share), height: bottom - down(share) });
  }
  const most = counts.at(-1)?.[0] ?? high;
  if (most >= Math.max(...columns.keys()) + width) place.append(element("p", "note", say("live-tail", { most })));
}

/** @param {Estimate} estimate */
const ends = ([value, low, high]) => [low ?? value, high ?? value];

/**
 * A low mean is no win at more wrong answers, so those stand beside the name.
 * @param {string} label
 * @param {Point | undefined} point
 */
const withErrors = (label, point) => (point?.wrong ? say("live-label-wrong", { label, share: percent(point.wrong[0]) }) : label);

/**
 * Labels often differ only in their middle. So if one is too long, all get numbers, and a list below.
 * @param {string[]} labels
 * @param {number} room In pixels.
 */
function keysFor(labels, room) {
  const fits = labels.every((label) => LETTER_WIDTH * label.length <= room);
  const keys = fits ? labels : labels.map((_, place) => String(place + 1));
  const legend = fits ? [] : [element("ol", "note", ...labels.map((label) => element("li", "", label)))];
  return { keys, legend, width: LETTER_WIDTH * Math.max(...keys.map((key) => key.length)) };
}

/**
 * @param {Element} place
 * @param {Comparison} comparison
 */
export function drawAgainstThePublished(place, comparison) {
  const sizes = new Set(comparison.lines.flatMap((line) => line.cells.map((cell) => cell.n)));
  const isBound = (/** @type {Point} */ point) => comparison.capsAreBounds && point.unfinished > 0;
  (sizes.size === 1 ? drawRows : drawLines)(place, comparison, (point) => (isBound(point) ? "is-bound" : ""));
  if (place.querySelector(".is-bound")) place.append(element("p", "note", say("live-bounds")));
}

/**
 * @param {Element} place
 * @param {Comparison} comparison
 * @param {(point: Point) => string} classOf
 */
function drawLines(place, { lines, origin, own, unit, size }, classOf) {
  const all = [...lines.flatMap((line) => line.cells), ...own];
  const x = fittingScale(all.map((point) => Number(point.n)), `n (${size})`, [], true);
  const y = fittingScale(all.map((point) => point.mean[0]), say("live-means", { unit }), [0, ...own.flatMap((point) => ends(point.mean))]);
  const lasts = (lines.length <= MOST_NAMED ? lines : [origin]).flatMap(({ label, cells }) => cells.slice(-1).map((cell) => ({ ...cell, label })));
  lasts.sort((a, b) => b.mean[0] - a.mean[0]);
  const { keys, legend, width } = keysFor(lasts.map((last) => withErrors(last.label, last)), place.clientWidth / 3);
  const { add, across, down, line, end, top, bottom } = chart(place, { x, y, right: 12 + width, height: 260, description: say("live-about-means") });
  place.append(...legend);
  const path = (/** @type {Point[]} */ points) => line(points.map((point) => [Number(point.n), point.mean[0]]));
  const dot = (/** @type {Point} */ point, /** @type {string} */ kind, /** @type {number} */ r) =>
    add("circle", { class: `${kind} ${classOf(point)}`, cx: across(Number(point.n)), cy: down(point.mean[0]), r });
  for (const each of lines) add("path", { class: each === origin ? "published origin-line" : "published", d: path(each.cells) });
  let free = 0;
  lasts.forEach((last, rank) => {
    const level = Math.max(down(last.mean[0]), free);
    free = level + LINE_HEIGHT;
    dot(last, "published", 2);
    add("path", { class: "published", "stroke-dasharray": "1 4", d: `M${across(Number(last.n))} ${down(last.mean[0])}H${end}L${end + 6} ${level}` });
    add("text", { x: end + 8, y: level + 4 }, keys[rank] ?? "");
  });
  for (const cell of lines.flatMap((each) => each.cells).filter(classOf)) dot(cell, "published", 3);
  if (own.length > 1) add("path", { class: "own", d: path(own) });
  for (const point of own) {
    const [low, high] = ends(point.mean).map((value) => Math.min(Math.max(down(value) || bottom, top), bottom));
    add("path", { class: "own", d: `M${across(Number(point.n))} ${low}V${high}` });
    dot(point, "own", own.length > 1 ? 3 : 4);
  }
  for (const point of own.slice(-1)) {
    const isLeft = x.share(Number(point.n)) < 0.5;
    const position = { x: across(Number(point.n)) + (isLeft ? 9 : -9), y: down(point.mean[0]) - 4, "text-anchor": isLeft ? "start" : "end" };
    add("text", { class: "own", ...position }, withErrors(say(own.length > 1 ? "live-your-curve" : "live-yours"), point));
  }
}

/**
 * For a study of one size: a row for the origin and for each of its neighbours.
 * @param {Element} place
 * @param {Comparison} comparison
 * @param {(point: Point) => string} classOf
 */
function drawRows(place, { lines, origin, own, unit }, classOf) {
  const first = Math.max(0, Math.min(lines.indexOf(origin) - MOST_ROWS / 2, lines.length - MOST_ROWS));
  const rows = lines.slice(first, first + MOST_ROWS).flatMap(({ label, cells }) => cells.map((cell) => ({ ...cell, label, kind: "published" })));
  const { keys, legend, width } = keysFor(rows.map((row) => withErrors(row.label, row)), place.clientWidth / 2);
  rows.push(...own.map((point) => ({ ...point, label: "", kind: "own" })));
  const yours = say("live-yours");
  const x = fittingScale(rows.map((row) => row.mean[0]), say("live-means", { unit }), rows.flatMap((row) => ends(row.mean)));
  const y = { share: (/** @type {number} */ row) => 1 - (row + 0.5) / rows.length, ticks: [], title: say("live-published-at", { n: BigInt(origin.cells[0]?.n ?? 0) }) };
  const left = Math.max(width, LETTER_WIDTH * yours.length) + 16;
  const { add, across, down, end } = chart(place, { x, y, left, height: 66 + 22 * rows.length, description: say("live-about-means") });
  place.append(...legend);
  rows.forEach((point, row) => {
    const { mean, kind } = point;
    const [low, high] = ends(mean).map((value) => Math.min(Math.max(across(value) || left, left), end));
    add("text", { class: kind === "own" ? kind : "", x: left - 12, y: down(row) + 4, "text-anchor": "end" }, keys[row] ?? yours);
    add("path", { class: kind, d: `M${low} ${down(row)}H${high}` });
    add("circle", { class: `${kind} ${classOf(point)}`, cx: across(mean[0]), cy: down(row), r: 3.5 });
  });
}
