// Optimal play. Ranges reach 2^63 − 1, so all their numbers are BigInts.

/** @typedef {{low: bigint, high: bigint}} Interval */
/** @typedef {"lower" | "higher" | "correct"} Answer */
/** @typedef {{interval: Interval, guess: bigint, answer: Answer}} Move */

/** @param {Interval} interval */
export function width({ low, high }) {
  return high - low + 1n;
}

/** @param {Interval} interval */
export function middle(interval) {
  return interval.low + (width(interval) - 1n) / 2n;
}

/**
 * @param {Interval} interval
 * @param {bigint} number
 */
export function contains({ low, high }, number) {
  return low <= number && number <= high;
}

/**
 * ⌈log₂(n + 1)⌉ is the number of binary digits of n.
 * @param {Interval} interval
 */
export function worstCase(interval) {
  return width(interval).toString(2).length;
}

/** @param {Interval} interval */
export function meanAttempts(interval) {
  const n = width(interval);
  const k = BigInt(worstCase(interval));
  return Number((n + 1n) * k - 2n ** k + 1n) / Number(n);
}

/**
 * The guesses that leave no more on either side than the remaining attempts can cover.
 * @param {Interval} interval
 * @returns {Interval}
 */
export function bestGuesses(interval) {
  const covered = 2n ** BigInt(worstCase(interval) - 1) - 1n;
  return { low: interval.high - covered, high: interval.low + covered };
}

/**
 * @param {Move} move
 * @returns {Interval}
 */
export function leftAfter({ interval: { low, high }, guess, answer }) {
  if (answer === "correct") return { low: guess, high: guess };
  return answer === "lower" ? { low, high: guess - 1n } : { low: guess + 1n, high };
}

/**
 * @param {Interval} interval
 * @param {bigint} guess
 * @returns {Answer}
 */
export function adversaryAnswer({ low, high }, guess) {
  if (low === high) return "correct";
  return high - guess >= guess - low ? "higher" : "lower";
}
