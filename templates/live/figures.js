// The reader's games: their distribution, and their mean against the published ones.

import { say } from "../scripts/words.js";
import { chart, fittingScale, linearScale } from "./charts.js";

/** @typedef {import("./engine.js").Estimate} Estimate */
/** @typedef {{n: string, mean: Estimate}} Point */
/** @typedef {{label: string, cells: Point[]}} Line */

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
}

/**
 * @param {string} label
 * @param {number} letters
 */
function shortened(label, letters) {
  const signs = [...label];
  return signs.length <= letters ? label : [...signs.slice(0, letters >> 1), "…", ...signs.slice(1 - (letters >> 1))].join("");
}

/** @param {Estimate} estimate */
const ends = ([value, low, high]) => [low ?? value, high ?? value];

/**
 * @param {Element} place
 * @param {{lines: Line[], origin: Line, own: Point[], unit: string, size: string}} what
 */
export function drawAgainstThePublished(place, { lines, origin, own, unit, size }) {
  const published = lines.flatMap((line) => line.cells);
  if (new Set(published.map((cell) => cell.n)).size === 1) return drawRows(place, { lines, origin, own, unit });
  const all = [...published, ...own];
  const x = fittingScale(all.map((point) => Number(point.n)), `n (${size})`);
  const y = fittingScale(all.map((point) => point.mean[0]), say("live-means", { unit }), [0]);
  const letters = Math.floor(place.clientWidth / 4 / LETTER_WIDTH);
  const named = lines.length <= MOST_NAMED ? lines : [origin];
  const right = 12 + LETTER_WIDTH * Math.min(letters, Math.max(...named.map((line) => line.label.length)));
  const { add, across, down, line, end, top, bottom } = chart(place, { x, y, right, height: 260, description: say("live-about-means") });
  const path = (/** @type {Point[]} */ points) => line(points.map((point) => [Number(point.n), point.mean[0]]));
  for (const each of lines) add("path", { class: each === origin ? "published origin-line" : "published", d: path(each.cells) });
  const lasts = named.flatMap((each) => each.cells.slice(-1).map((cell) => ({ label: each.label, x: across(Number(cell.n)), y: down(cell.mean[0]) })));
  let free = 0;
  for (const last of lasts.sort((a, b) => a.y - b.y)) {
    const level = Math.max(last.y, free);
    free = level + LINE_HEIGHT;
    add("circle", { class: "published", cx: last.x, cy: last.y, r: 2 });
    add("path", { class: "published", "stroke-dasharray": "1 4", d: `M${last.x} ${last.y}H${end}L${end + 6} ${level}` });
    add("text", { x: end + 8, y: level + 4 }, shortened(last.label, letters));
  }
  if (own.length > 1) add("path", { class: "own", d: path(own) });
  for (const point of own) {
    const [low, high] = ends(point.mean).map((value) => Math.min(Math.max(down(value) || bottom, top), bottom));
    add("path", { class: "own", d: `M${across(Number(point.n))} ${low}V${high}` });
    add("circle", { class: "own", cx: across(Number(point.n)), cy: down(point.mean[0]), r: own.length > 1 ? 2 : 4 });
  }
  for (const point of own.slice(-1)) {
    add("text", { class: "own", x: across(Number(point.n)) - 9, y: down(point.mean[0]) - 4, "text-anchor": "end" }, say("live-yours"));
  }
}

/**
 * For a study of one size: a row for the origin and for each of its neighbours.
 * @param {Element} place
 * @param {{lines: Line[], origin: Line, own: Point[], unit: string}} what
 */
function drawRows(place, { lines, origin, own, unit }) {
  const first = Math.max(0, Math.min(lines.indexOf(origin) - MOST_ROWS / 2, lines.length - MOST_ROWS));
  const rows = lines.slice(first, first + MOST_ROWS).flatMap(({ label, cells }) => cells.map(({ mean }) => ({ label, mean, kind: "published" })));
  rows.push(...own.map(({ mean }) => ({ label: say("live-yours"), mean, kind: "own" })));
  const letters = Math.min(Math.floor(place.clientWidth / 2 / LETTER_WIDTH), Math.max(...rows.map((row) => row.label.length)));
  const x = fittingScale(rows.map((row) => row.mean[0]), say("live-means", { unit }), rows.flatMap((row) => ends(row.mean)));
  const y = { share: (/** @type {number} */ row) => 1 - (row + 0.5) / rows.length, ticks: [], title: say("live-published-at", { n: BigInt(origin.cells[0]?.n ?? 0) }) };
  const left = LETTER_WIDTH * letters + 16;
  const { add, across, down, end } = chart(place, { x, y, left, height: 66 + 22 * rows.length, description: say("live-about-means") });
  rows.forEach(({ label, mean, kind }, row) => {
    const [low, high] = ends(mean).map((value) => Math.min(Math.max(across(value) || left, left), end));
    add("text", { class: kind === "own" ? kind : "", x: left - 12, y: down(row) + 4, "text-anchor": "end" }, shortened(label, letters));
    add("path", { class: kind, d: `M${low} ${down(row)}H${high}` });
    add("circle", { class: kind, cx: across(mean[0]), cy: down(row), r: 3.5 });
  });
}
