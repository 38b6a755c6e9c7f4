// Values under the pointer or the arrow keys, for a map with too many cells to give each a tooltip. They come
// from its CSV.

import { embeddedFiles, fields, records } from "./data.js";
import { say, shown } from "./words.js";

const PROBE_DIGITS = 5;

/** @type {WeakMap<Element, string[]>} */
const cellsOfFigure = new WeakMap();
/** @type {WeakMap<Element, number[]>} The row and the column. */
const lastProbed = new WeakMap();

/** @param {Element} figure */
function cellsOf(figure) {
  if (!cellsOfFigure.has(figure)) cellsOfFigure.set(figure, records(embeddedFiles(figure).csv).slice(1));
  return cellsOfFigure.get(figure) ?? [];
}

/**
 * @param {SVGRectElement} grid
 * @param {string} record
 */
function describeCell(grid, record) {
  const [, row, , column, ...numbers] = fields(record);
  const [value = "", low = "", high = ""] = numbers.map((number) => (number ? shown(Number(number), { maximumSignificantDigits: PROBE_DIGITS }) : "∞"));
  const { rowName, columnName, valueName } = grid.dataset;
  const estimate = low === high ? value : say("script-estimate", { value, low, high });
  return `${rowName}: ${row}\n${columnName}: ${column}\n${valueName}: ${estimate}`;
}

/** @param {SVGRectElement} grid */
function shapeOf(grid) {
  const cells = cellsOf(/** @type {Element} */ (grid.closest(".figure")));
  const columns = Number(grid.dataset.columns);
  return { cells, columns, rows: cells.length / columns };
}

/**
 * @param {SVGRectElement} grid
 * @param {PointerEvent} pointer
 */
export function probeAt(grid, pointer) {
  const { columns, rows } = shapeOf(grid);
  const box = grid.getBoundingClientRect();
  const column = Math.floor(((pointer.clientX - box.left) / box.width) * columns);
  const row = Math.floor(((pointer.clientY - box.top) / box.height) * rows);
  return probe(grid, row, column);
}

/**
 * @param {SVGRectElement} grid
 * @param {string} key
 */
export function probeNext(grid, key) {
  const { columns, rows } = shapeOf(grid);
  const [row = 0, column = 0] = lastProbed.get(grid) ?? [];
  /** @type {Record<string, [number, number]>} */
  const places = {
    ArrowLeft: [row, Math.max(column - 1, 0)],
    ArrowRight: [row, Math.min(column + 1, columns - 1)],
    ArrowUp: [Math.max(row - 1, 0), column],
    ArrowDown: [Math.min(row + 1, rows - 1), column],
    End: [rows - 1, columns - 1],
  };
  return probe(grid, ...(places[key] ?? [0, 0]));
}

/**
 * Puts a new mark on that cell, in place of the last one.
 * @param {SVGRectElement} grid
 * @param {number} row
 * @param {number} column
 */
function probe(grid, row, column) {
  grid.closest(".figure")?.querySelector(".probe")?.remove();
  const { cells, columns, rows } = shapeOf(grid);
  const record = cells[row * columns + column];
  if (!record || column < 0 || column >= columns) return undefined;
  lastProbed.set(grid, [row, column]);

  const make = (/** @type {string} */ name) => document.createElementNS(grid.namespaceURI, name);
  const { x, y, width, height } = grid.getBBox();
  const place = { x: x + (column * width) / columns, y: y + (row * height) / rows, width: width / columns, height: height / rows, fill: "none" };
  const mark = make("g");
  mark.setAttribute("class", "datum probe");
  mark.appendChild(make("title")).textContent = describeCell(grid, record);
  const outline = mark.appendChild(make("rect"));
  for (const [name, value] of Object.entries(place)) outline.setAttribute(name, String(value));
  grid.after(mark);
  return mark;
}
