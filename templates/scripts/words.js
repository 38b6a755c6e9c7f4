// Sentences and numbers in the page's language. The messages come from its catalogue in languages/.

/** @typedef {(string | {variable: string} | {selector: string, variants: Record<string, Pattern>, otherwise: string})[]} Pattern */
/** @typedef {Record<string, string | number | bigint | boolean>} Facts */

export const LANGUAGE = document.documentElement.lang || "en";
/** @type {Record<string, Pattern>} */
const MESSAGES = JSON.parse(document.getElementById("messages")?.textContent ?? "");
const PLURALS = new Intl.PluralRules(LANGUAGE);

/**
 * @param {number | bigint} number
 * @param {Intl.NumberFormatOptions & BigIntToLocaleStringOptions} [options]
 */
export function shown(number, options) {
  return number.toLocaleString(LANGUAGE, options).replace("-", "−");
}

/** @param {Facts[string] | undefined} fact */
function variantFor(fact) {
  if (typeof fact === "boolean") return fact ? "yes" : "no";
  return typeof fact === "string" ? fact : PLURALS.select(Number(fact));
}

/**
 * @param {Pattern} pattern
 * @param {Facts} facts
 * @returns {string}
 */
function filledIn(pattern, facts) {
  let text = "";
  for (const piece of pattern) {
    if (typeof piece === "string") {
      text += piece;
    } else if ("variable" in piece) {
      const fact = facts[piece.variable];
      if (fact === undefined) throw new Error(`a message needs $${piece.variable}`);
      text += typeof fact === "number" || typeof fact === "bigint" ? shown(fact) : fact;
    } else {
      const variant = piece.variants[variantFor(facts[piece.selector])] ?? piece.variants[piece.otherwise];
      text += filledIn(variant ?? [], facts);
    }
  }
  return text;
}

/**
 * @param {string} id
 * @param {Facts} [facts]
 */
export function say(id, facts = {}) {
  const pattern = MESSAGES[id];
  if (!pattern) throw new Error(`the catalogue has no message ${id}`);
  return filledIn(pattern, facts);
}
