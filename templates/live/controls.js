// A control for each declared parameter: a list of its words, or a field with a slider.

import { element } from "../widgets/common.js";
import { asText, valueOf } from "./values.js";

/** @typedef {{key: string, about: string, default: unknown, choices?: string[], range?: [number, number] | null, is_whole?: boolean, samples?: string[], stops?: number[]}} Declared */
/** @typedef {{declared: Declared, box: HTMLElement, field: HTMLInputElement | HTMLSelectElement, follow?: (value: unknown) => void}} Control `follow` moves the slider to a value. */

const ROUND_NUMBERS = [1, 1.5, 2, 3, 4, 5, 7];
const MOST_EVEN_STEPS = 40;
/** A slider goes up to so many times the usual value. */
const REACH = 10;
let lists = 0;

/**
 * Even steps over a short range, and round numbers over a long one.
 * @param {[number, number]} range
 * @param {boolean} isWhole
 * @param {number} usual
 */
function ladder([low, high], isWhole, usual) {
  const even = (/** @type {number} */ steps) => Array.from({ length: steps + 1 }, (_, step) => Number((low + ((high - low) * step) / steps).toPrecision(9)));
  if (isWhole && high - low <= MOST_EVEN_STEPS) return even(high - low);
  if (high - low <= 1) return even(MOST_EVEN_STEPS / 2).map((stop) => Math.min(Number(stop.toFixed(3)), high));
  const top = Math.min(high, REACH * Math.max(usual, REACH));
  const stops = [low];
  for (let power = isWhole ? 0 : Math.floor(Math.log10(top)) - 3; 10 ** power <= top; power++) {
    stops.push(...ROUND_NUMBERS.map((number) => Number(`${number}e${power}`)));
  }
  return stops.filter((stop) => stop >= low && stop <= top && (!isWhole || Number.isSafeInteger(stop)));
}

/**
 * Over a number, or over the K of a value such as `n/K`.
 * @param {Declared} declared
 * @param {HTMLInputElement} field
 * @param {() => void} onChange
 */
function sliderFor(declared, field, onChange) {
  const typed = () => valueOf(field.value, declared.is_whole ?? false);
  const partsOf = (/** @type {unknown} */ value) => /^(\D*\/)?([\d.]+(?:e[+-]?\d+)?)$/.exec(String(value));
  const first = partsOf(typed());
  if (!declared.range && !first?.[1]) return undefined;
  const number = Number(first?.[2] ?? 0);
  const all = ladder(declared.range ?? [0.5, Infinity], declared.is_whole ?? false, Math.max(number, Number(declared.default) || 0));
  const stops = [...new Set([...all, ...(declared.stops ?? []), ...(first ? [number] : [])])].sort((a, b) => a - b);
  const slider = Object.assign(document.createElement("input"), { type: "range", min: "0", max: String(stops.length - 1) });
  slider.setAttribute("aria-label", declared.key);
  const follow = (/** @type {unknown} */ value) => {
    slider.setAttribute("aria-valuetext", field.value);
    const parts = partsOf(value);
    if (!parts) return;
    const place = stops.findIndex((stop) => stop >= Number(parts[2]));
    slider.value = String(place < 0 ? stops.length - 1 : place);
  };
  follow(typed());
  field.addEventListener("input", () => follow(typed()));
  slider.addEventListener("input", () => {
    field.value = `${partsOf(typed())?.[1] ?? ""}${asText(stops[Number(slider.value)])}`;
    follow(typed());
    onChange();
  });
  return { slider, follow };
}

/**
 * @param {string} key
 * @param {(Node | string)[]} title
 * @param {HTMLElement} field
 */
export function labelled(key, title, field) {
  const label = element("span", "", ...title);
  field.setAttribute("aria-label", label.textContent ?? "");
  field.setAttribute("name", key);
  return element("div", "setting", label, field);
}

/**
 * @param {Declared} declared
 * @param {string | undefined} text
 * @param {() => void} onChange
 * @returns {Control}
 */
export function control(declared, text, onChange) {
  const title = [element("code", "", declared.key), ` ${declared.about}`];
  const choices = typeof declared.default === "boolean" ? ["true", "false"] : declared.choices;
  if (choices?.length) {
    const field = document.createElement("select");
    field.append(...choices.map((choice) => new Option(choice)));
    field.value = text && choices.includes(text) ? text : asText(declared.default);
    field.addEventListener("change", onChange);
    return { declared, field, box: labelled(declared.key, title, field) };
  }
  const field = Object.assign(document.createElement("input"), { type: "text", value: text ?? asText(declared.default), autocomplete: "off", spellcheck: false });
  field.addEventListener("change", () => {
    if (!field.value.trim()) field.value = asText(declared.default);
    onChange();
  });
  const box = labelled(declared.key, title, field);
  const { slider, follow } = sliderFor(declared, field, onChange) ?? {};
  if (slider) field.before(slider);
  const offers = [asText(declared.default), ...(declared.samples ?? []).map((sample) => sample.replace(/^'(.*)'$/, "$1"))];
  if (offers.length > 1 || typeof declared.default !== "number") {
    const list = element("datalist", "", ...[...new Set(offers)].map((offer) => new Option(offer)));
    field.setAttribute("list", (list.id = `live-offers:${lists++}`));
    box.append(list);
  }
  return { declared, field, box, follow };
}
