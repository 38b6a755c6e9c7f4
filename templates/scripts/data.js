// The files that the page holds for each figure and table.

/**
 * A figure also has `sheet`, its SVG file with empty slots, so that the page holds each picture only once.
 * `legend_column` is the column of its CSV that has the legend's names.
 * @param {Element} exhibit
 * @returns {{csv: string, sheet: string, legend_column: number}}
 */
export function embeddedFiles(exhibit) {
  return JSON.parse(exhibit.querySelector("script.downloads")?.textContent ?? "");
}

/**
 * Each with its line break. One within quotes ends no record.
 * @param {string} csv
 */
export function records(csv) {
  return csv.match(/(?:"[^"]*"|[^"\n])*\n/g) ?? [];
}

/** @param {string} record */
export function fields(record) {
  const spelled = record.match(/(?:"[^"]*"|[^",\n])*[,\n]/g) ?? [];
  return spelled.map((field) => field.slice(0, -1).replace(/^"(.*)"$/s, "$1").replaceAll('""', '"'));
}
