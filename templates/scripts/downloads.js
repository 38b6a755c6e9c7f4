// Saves a figure or a table. It has the content of its files, but for what the reader has switched off.

import { embeddedFiles, fields, records } from "./data.js";
import { say, shown } from "./words.js";

/** About 300 dots per inch. */
const PNG_SCALE = 3;
/** Safari draws nothing on a larger canvas. */
const MOST_PNG_PIXELS = 16_000_000;
const FIRST_NUMBER_COLUMN = 3;

/** @param {Element} figure */
function entriesSwitchedOff(figure) {
  return [...figure.querySelectorAll(".legend li")].filter((entry) => entry.querySelector('[aria-pressed="false"]'));
}

/**
 * A figure's record as the reader's spreadsheet takes it. Its fields from the fourth on may be numbers.
 * @param {string} record
 */
function forSpreadsheet(record) {
  const delimiter = say("script-delimiter");
  if (delimiter === ",") return record;
  const decimalSign = shown(0.5).charAt(1);
  const spelled = fields(record).map((field, column) => {
    if (column >= FIRST_NUMBER_COLUMN && Number.isFinite(Number(field))) return field.replace(".", decimalSign);
    return field.includes(delimiter) || /["\r\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field;
  });
  return `${spelled.join(delimiter)}\n`;
}

/** @param {Element} exhibit */
function shownCsv(exhibit) {
  const { csv, legend_column: column } = embeddedFiles(exhibit);
  if (exhibit.matches(".table")) return csv;
  // A name that looks like a formula has a ' in front.
  const off = entriesSwitchedOff(exhibit).flatMap((entry) => [entry.textContent, `'${entry.textContent}`]);
  const kept = records(csv).filter((record, index) => index === 0 || !off.includes(fields(record)[column] ?? ""));
  // Without a byte-order mark, Excel does not take the file for UTF-8.
  return `\uFEFF${kept.map(forSpreadsheet).join("")}`;
}

/** @param {Element} figure */
function standAloneSvg(figure) {
  const sheet = new DOMParser().parseFromString(embeddedFiles(figure).sheet, "image/svg+xml");
  figure.querySelectorAll("svg.picture").forEach((picture, index) => {
    const slot = sheet.querySelector(`[data-slot="${index}"]`);
    slot?.append(...sheet.importNode(picture, true).childNodes);
    slot?.removeAttribute("data-slot");
  });
  const off = entriesSwitchedOff(figure).map((entry) => `[data-series="${entry.getAttribute("data-series")}"]`);
  for (const element of sheet.querySelectorAll([".probe", ...off].join())) element.remove();
  for (const element of sheet.querySelectorAll("[data-state]")) element.removeAttribute("data-state");
  return `${new XMLSerializer().serializeToString(sheet)}\n`;
}

/**
 * @param {string} svg
 * @returns {Promise<Blob>}
 */
async function rasterised(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(PNG_SCALE, Math.sqrt(MOST_PNG_PIXELS / (image.width * image.height)));
  const canvas = document.createElement("canvas");
  canvas.width = image.width * scale;
  canvas.height = image.height * scale;
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("the browser could not draw it"))));
  });
}

/** @type {Record<string, (figure: Element) => Blob | Promise<Blob>>} */
const FORMATS = {
  SVG: (figure) => new Blob([standAloneSvg(figure)], { type: "image/svg+xml" }),
  PNG: (figure) => rasterised(standAloneSvg(figure)),
  CSV: (exhibit) => new Blob([shownCsv(exhibit)], { type: "text/csv" }),
};

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function save(blob, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  // Some browsers read the blob only after asking where to save it.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {Element} exhibit
 * @param {string[]} formats
 */
function addDownloads(exhibit, formats) {
  const problem = document.createElement("span");
  problem.className = "bad";
  problem.setAttribute("role", "alert");
  const bar = document.createElement("div");
  bar.className = "download-bar";
  bar.append(`${say("script-download")} `);
  for (const [format, fileOf] of Object.entries(FORMATS).filter(([name]) => formats.includes(name))) {
    const button = bar.appendChild(document.createElement("button"));
    button.className = "plain-button";
    button.textContent = format;
    button.setAttribute("aria-label", say("script-download-as", { format, title: exhibit.querySelector("h3")?.textContent ?? "" }));
    button.addEventListener("click", async (click) => {
      if (click.detail > 1) return;
      problem.textContent = "";
      try {
        save(await fileOf(exhibit), `${exhibit.getAttribute("data-name")}.${format.toLowerCase()}`);
      } catch (error) {
        problem.textContent = say("script-not-saved", { format, error: String(error) });
      }
    });
  }
  bar.append(problem);
  exhibit.append(bar);
}

for (const figure of document.querySelectorAll(".figure")) addDownloads(figure, ["SVG", "PNG", "CSV"]);
for (const table of document.querySelectorAll(".table")) addDownloads(table, ["CSV"]);
