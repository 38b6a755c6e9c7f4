// Saves a figure as SVG, PNG or CSV, with the same content as its files under figures/.

/** The pictures are 640 pixels wide, so this gives about 300 dots per inch across a page. */
const PNG_SCALE = 3;
/** Safari draws nothing on a larger canvas. */
const MOST_PNG_PIXELS = 16_000_000;

/**
 * @param {Element} figure
 * @returns {{csv: string, sheet: string}}
 */
function embeddedFiles(figure) {
  return JSON.parse(figure.querySelector("script.downloads")?.textContent ?? "");
}

/**
 * The sheet has empty slots, so that the page holds each picture only once.
 * @param {Element} figure
 */
function standAloneSvg(figure) {
  const sheet = new DOMParser().parseFromString(embeddedFiles(figure).sheet, "image/svg+xml");
  figure.querySelectorAll("svg.picture").forEach((picture, index) => {
    sheet.querySelector(`[data-slot="${index}"]`)?.append(...sheet.importNode(picture, true).childNodes);
  });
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
  // Without a byte-order mark, Excel does not take the file for UTF-8.
  CSV: (figure) => new Blob(["\uFEFF", embeddedFiles(figure).csv], { type: "text/csv" }),
};

/**
 * @param {Blob} blob
 * @param {string} name
 */
function save(blob, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  // Some browsers read the blob only after asking where to save it.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

for (const figure of document.querySelectorAll(".figure")) {
  const problem = document.createElement("span");
  problem.className = "bad";
  problem.setAttribute("role", "alert");
  const buttons = Object.entries(FORMATS).map(([format, fileOf]) => {
    const button = document.createElement("button");
    button.className = "plain-button";
    button.textContent = format;
    button.setAttribute("aria-label", `Download ${format}: ${figure.querySelector("h3")?.textContent}`);
    button.addEventListener("click", async () => {
      problem.textContent = "";
      try {
        save(await fileOf(figure), `${figure.getAttribute("data-name")}.${format.toLowerCase()}`);
      } catch (error) {
        problem.textContent = `No ${format} was saved. ${error}`;
      }
    });
    return button;
  });
  const bar = document.createElement("div");
  bar.className = "download-bar";
  bar.append("Download ", ...buttons, problem);
  figure.append(bar);
}
