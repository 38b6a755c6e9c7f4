// A parameter's value between JSON and the text of a control, which is TOML without the quotes around a word.

import { LANGUAGE, shown } from "../scripts/words.js";

const HAS_A_DECIMAL_COMMA = shown(0.5).includes(",");

/**
 * @param {unknown} value
 * @returns {string}
 */
export function asToml(value) {
  if (Array.isArray(value)) return `[${value.map(asToml).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  return `{ ${Object.entries(value).map(([key, inner]) => `${key} = ${asToml(inner)}`).join(", ")} }`;
}

/** @param {unknown} value */
export function asText(value) {
  const text = typeof value === "string" ? value : asToml(value);
  return HAS_A_DECIMAL_COMMA && !text.includes("[") ? text.replace(/(\d)\.(\d)/g, "$1,$2") : text;
}

/**
 * What is no JSON goes to the engine as a text, which reads `2^10` and `n/4`, or says what is wrong.
 * @param {string} typed
 * @param {boolean} isWhole
 * @returns {unknown}
 */
export function valueOf(typed, isWhole) {
  let text = typed.trim();
  // In a whole number, either sign can only part thousands. As a float, a long one would lose digits.
  if (isWhole) return /^[1-9]\d{0,2}([.,]\d{3})+$/.test(text) ? text.replace(/[.,]/g, "") : text;
  if (HAS_A_DECIMAL_COMMA && !text.includes("[")) text = text.replace(/(^|\d),(\d)/g, (_, before, after) => `${before || 0}.${after}`);
  if (/^\d{16,}$/.test(text)) return text;
  try {
    const value = JSON.parse(text.replace(/(\w+)\s*=/g, '"$1":').replaceAll("'", '"'));
    return typeof value === "number" && !Number.isFinite(value) ? text : value;
  } catch {
    return text;
  }
}

/**
 * To the second digit of its interval's half-width.
 * @param {import("./engine.js").Estimate} estimate
 */
export function spelled([value, low, high]) {
  const half = low === null || high === null ? 0 : (high - low) / 2;
  if (half === 0) return shown(value, { maximumSignificantDigits: 5 });
  const digits = Math.min(Math.max(0, 1 - Math.floor(Math.log10(Number(half.toPrecision(2))))), 12);
  const format = new Intl.NumberFormat(LANGUAGE, { minimumFractionDigits: digits, maximumFractionDigits: digits });
  return `${format.format(value).replace("-", "−")} ± ${format.format(half)}`;
}

/** @param {number | null} share */
export function percent(share) {
  return shown(share ?? 0, { style: "percent", maximumSignificantDigits: 2 });
}
