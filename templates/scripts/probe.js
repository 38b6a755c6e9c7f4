// Values on hover for a map with too many cells to give each a tooltip. They come from its CSV.

import { embeddedFiles, fields, records } from "./data.js";
import { say, shown } from "./words.js";

const PROBE_DIGITS = 5;

/** @type {WeakMap<Element, string[]>} */
const cellsOfFigure = new WeakMap();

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

/**
 * Puts a new mark on the cell under the pointer, in place of the last one.
 * @param {SVGRectElement} grid
 * @param {PointerEvent} pointer
 */
export function probe(grid, pointer) {
  const figure = /** @type {Element} */ (grid.closest(".figure"));
  figure.querySelector(".probe")?.remove();
  const columns = Number(grid.dataset.columns);
  const rows = cellsOf(figure).length / columns;
  const box = grid.getBoundingClientRect();
  const column = Math.floor(((pointer.clientX - box.left) / box.width) * columns);
  const row = Math.floor(((pointer.clientY - box.top) / box.height) * rows);
  const record = cellsOf(figure)[row * columns + column];
  if (!record || column < 0 || column >= columns) return undefined;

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
