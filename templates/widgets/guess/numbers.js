// Whole numbers of any size, as readers type them.

import { say } from "../../scripts/words.js";
import { InputProblem } from "../common.js";

/**
 * Reads 1000, 1,000, 1.000, 1 000, 1_000, 1000.0, 1e3, 2^10 and 2^10 - 1.
 * @param {string} text
 */
function parseWhole(text) {
  const compact = text.replace(/[\s_'’]/g, "").replaceAll("−", "-").replace("**", "^");
  if (/^[+-]?[1-9]\d{0,2}([,.])\d{3}(\1\d{3})*$/.test(compact)) return BigInt(compact.replace(/[,.]/g, ""));
  if (/^[+-]?\d+([,.]0*)?$/.test(compact)) return BigInt(compact.replace(/[,.]0*$/, ""));
  const [, sign, base, operator, exponent, offset = "0"] = /^(-?)(\d+)([e^])(\d{1,3})([+-]\d+)?$/i.exec(compact) ?? [];
  if (!base || !exponent) return undefined;
  const power = operator === "^" ? BigInt(base) ** BigInt(exponent) : BigInt(base) * 10n ** BigInt(exponent);
  return (sign ? -power : power) + BigInt(offset);
}

/**
 * @param {HTMLInputElement} field
 * @param {bigint} limit
 */
export function readWhole(field, limit) {
  const text = field.value.trim();
  const number = parseWhole(text);
  if (!text) throw new InputProblem(field, say("play-guess-missing"));
  if (number === undefined) throw new InputProblem(field, say("play-guess-not-whole", { text }));
  if (number < -limit || number > limit) throw new InputProblem(field, say("play-guess-too-far", { text, limit }));
  return number;
}
