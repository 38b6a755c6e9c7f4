// Sorts tables by a column, and unfolds them for printing.

const collator = new Intl.Collator("en", { numeric: true });

/**
 * Empty cells come last in either direction, and numbers before words.
 * @param {HTMLElement | undefined} a
 * @param {HTMLElement | undefined} b
 * @param {number} direction
 */
function compareCells(a, b, direction) {
  if (!a?.textContent || !b?.textContent) return Number(!a?.textContent) - Number(!b?.textContent);
  const [x, y] = [a.dataset.value, b.dataset.value];
  if (Boolean(x) !== Boolean(y)) return x ? -1 : 1;
  return direction * (x ? Number(x) - Number(y) : collator.compare(a.textContent, b.textContent));
}

/** @param {HTMLTableElement} table */
function makeSortable(table) {
  const body = table.tBodies[0];
  if (!body || body.rows.length < 2) return;
  const originalRows = [...body.rows];
  const headers = [...table.querySelectorAll("th")];
  headers.forEach((header, column) => {
    const button = document.createElement("button");
    button.title = "Sort by this column";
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

document.querySelectorAll("table").forEach(makeSortable);

addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details")].filter((details) => !details.open);
  const setOpen = (/** @type {boolean} */ isOpen) => folded.forEach((details) => (details.open = isOpen));
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});
