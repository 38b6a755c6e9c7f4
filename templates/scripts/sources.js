// Saves all that the page was made from as one archive, in which files keep their folders.

import { save } from "./downloads.js";
import { say } from "./words.js";

/** 1 January 1980, the earliest date that the format has. */
const DATE = 0x21;
const NAMES_ARE_UTF_8 = 0x800;

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

/** @param {...[number, number]} numbers Each with its width in bytes. */
function littleEndian(...numbers) {
  return Uint8Array.from(numbers.flatMap(([number, width]) => Array.from({ length: width }, (_, place) => (number >>> (8 * place)) & 0xff)));
}

/**
 * A ZIP archive without compression, by PKWARE's APPNOTE.TXT, section 4.3.
 * @param {[string, Uint8Array<ArrayBuffer>][]} files
 */
function zipped(files) {
  /** @type {BlobPart[]} */
  const entries = [];
  /** @type {BlobPart[]} */
  const directory = [];
  for (const [path, bytes] of files) {
    // No entry may lead out of the folder in which it is unpacked.
    const name = new TextEncoder().encode(path.split(/[/\\]/).filter((part) => part && part !== "..").join("/"));
    const about = littleEndian([10, 2], [NAMES_ARE_UTF_8, 2], [0, 4], [DATE, 2], [crc32(bytes), 4], [bytes.length, 4], [bytes.length, 4], [name.length, 2], [0, 2]);
    const rest = littleEndian([0, 2], [0, 4], [0, 4], [new Blob(entries).size, 4]);
    directory.push(littleEndian([0x02014b50, 4], [10, 2]), about, rest, name);
    entries.push(littleEndian([0x04034b50, 4]), about, name, bytes);
  }
  const [body, listing] = [new Blob(entries), new Blob(directory)];
  const end = littleEndian([0x06054b50, 4], [0, 4], [files.length, 2], [files.length, 2], [listing.size, 4], [body.size, 4], [0, 2]);
  return new Blob([body, listing, end], { type: "application/zip" });
}

/** @returns {[string, Uint8Array<ArrayBuffer>][]} */
function sourceFiles() {
  const texts = [...document.querySelectorAll("#reproduce .source")].map((source) => {
    return [source.querySelector("summary")?.textContent, new TextEncoder().encode(source.querySelector("code")?.textContent ?? "")];
  });
  const pictures = [...document.querySelectorAll("#reproduce [data-picture]")].flatMap((name) => {
    const image = [...document.images].find((each) => each.src.endsWith(`#${name.getAttribute("data-picture")}`));
    return image ? [[name.textContent, Uint8Array.from(atob(image.src.split(/[,#]/)[1] ?? ""), (sign) => sign.charCodeAt(0))]] : [];
  });
  return /** @type {[string, Uint8Array<ArrayBuffer>][]} */ ([...texts, ...pictures]);
}

const firstSource = document.querySelector("#reproduce .source");
if (firstSource) {
  const button = Object.assign(document.createElement("button"), { className: "plain-button sources", textContent: say("script-sources") });
  button.addEventListener("click", () => save(zipped(sourceFiles()), "sources.zip"));
  firstSource.before(button);
}
