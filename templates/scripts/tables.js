// Sorts tables by a column.

import { LANGUAGE, say } from "./words.js";

const collator = new Intl.Collator(LANGUAGE, { numeric: true });

/**
 * Sizes reach 2^63, where a Number cannot tell neighbours apart.
 * @param {string} x
 * @param {string} y
 */
function compareNumbers(x, y) {
  const areWhole = /^-?\d+$/.test(x) && /^-?\d+$/.test(y);
  return areWhole ? Number(BigInt(x) - BigInt(y)) : Number(x) - Number(y);
}

/**
 * To keep the page small, a cell has no value beside a text that is the same.
 * @param {HTMLElement} cell
 */
function numberIn(cell) {
  return cell.dataset.value ?? (cell.matches(".number") ? /^-?[\d.]+(e[+-]?\d+)?$/.exec(cell.textContent ?? "")?.[0] : undefined);
}

/**
 * Empty cells come last in either direction, and numbers before words.
 * @param {HTMLElement | undefined} a
 * @param {HTMLElement | undefined} b
 * @param {number} direction
 */
function compareCells(a, b, direction) {
  if (!a?.textContent || !b?.textContent) return Number(!a?.textContent) - Number(!b?.textContent);
  const [x, y] = [a, b].map(numberIn);
  if (Boolean(x) !== Boolean(y)) return x ? -1 : 1;
  return direction * (x && y ? compareNumbers(x, y) : collator.compare(a.textContent, b.textContent));
}

/** @param {HTMLTableElement} table */
function makeSortable(table) {
  const body = table.tBodies[0];
  if (!body) return;
  const originalRows = [...body.rows];
  const headers = [...table.querySelectorAll("th")];
  headers.forEach((header, column) => {
    const button = document.createElement("button");
    button.title = say("script-sort");
    button.append(...header.childNodes);
    header.append(button);
    // Up, then down, then back to the report's own order.
    button.addEventListener("click", () => {
      const previous = header.getAttribute("aria-sort");
      for (const other of headers) other.removeAttribute("aria-sort");
      const rows = [...originalRows];
      if (previous !== "descending") {
        header.setAttribute("aria-sort", previous ? "descending" : "ascending");
        rows.sort((a, b) => compareCells(a.cells[column], b.cells[column], previous ? -1 : 1));
      }
      body.replaceChildren(...rows);
    });
  });
}

// Claims are a list, without columns to sort by, and an author's own tables keep their order.
for (const table of document.querySelectorAll(".table:not(.short) table:not(.claims)")) {
  if (table instanceof HTMLTableElement) makeSortable(table);
}
