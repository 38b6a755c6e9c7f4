// A score against perfect play.

import { say, shown } from "../../scripts/words.js";
import { element } from "../common.js";

/** @typedef {{pairs: number, mean: number, distribution: number[]}} PerfectPlay */

const SMALLEST_CHANCE = 0.001;
const TALLEST_BAR_REM = 7;

/**
 * Never rounds a chance to nothing or to certainty.
 * @param {number} chance
 */
function percent(chance) {
  const spelled = (/** @type {number} */ share) => shown(share, { style: "percent", minimumFractionDigits: 1 });
  if (chance < SMALLEST_CHANCE) return `<${spelled(SMALLEST_CHANCE)}`;
  return chance > 1 - SMALLEST_CHANCE ? `>${spelled(1 - SMALLEST_CHANCE)}` : spelled(chance);
}

/**
 * @param {PerfectPlay} perfect
 * @param {number} score
 */
function comparison({ distribution }, score) {
  const worst = distribution.length - 1;
  if (score > worst) return say("play-memory-worse", { worst, surplus: score - worst });
  if (score === 0) return say("play-memory-flawless");
  const asBad = distribution.slice(score).reduce((sum, chance) => sum + chance);
  return say("play-memory-ordinary", { score, share: percent(asBad) });
}

/**
 * @param {number[]} distribution
 * @param {number} count
 * @param {boolean} isYours
 */
function column(distribution, count, isYours) {
  const chance = distribution[count] ?? 0;
  const bar = element("span", "bar");
  bar.style.height = `${(TALLEST_BAR_REM * chance) / Math.max(...distribution)}rem`;
  let share = percent(chance);
  if (count >= distribution.length) share = say("play-memory-never");
  else if (distribution.length === 1) share = say("play-memory-always");
  const label = isYours ? `${shown(count)}\n${say("play-memory-you")}` : shown(count);
  return element("li", isYours ? "yours" : "", share, bar, element("span", "count", label));
}

/**
 * @param {PerfectPlay} perfect
 * @param {number} score
 */
function chart({ distribution }, score) {
  const likely = [...distribution.keys()].filter((count) => (distribution[count] ?? 0) >= SMALLEST_CHANCE);
  const counts = [...new Set([...likely, score])].sort((a, b) => a - b);
  const list = element("ol", "chances");
  counts.forEach((count, index) => {
    if (index > 0 && counts[index - 1] !== count - 1) list.append(element("li", "", element("span", "count", "…")));
    list.append(column(distribution, count, count === score));
  });
  return list;
}

/**
 * @param {PerfectPlay} perfect
 * @param {number} score
 */
export function verdict(perfect, score) {
  const mean = shown(perfect.mean, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
  const summary = `${say("play-memory-summary", { score, pairs: perfect.pairs, mean })} ${comparison(perfect, score)}`;
  return [element("p", "summary", summary), chart(perfect, score), element("p", "caption", say("play-memory-about-chart"))];
}
