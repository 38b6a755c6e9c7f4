//! Guessing uniformly within the interval: the search in a random binary search tree.
//!
//! The guesses on one side of the secret are the records of a random order of that side. So the
//! number of them is a sum of coins with chances 1/2, 1/3, …, which gives every distribution here.

use crate::stats::Distribution;

/// Beyond this many attempts, the probability is below 1e-30 for every n.
pub const LONGEST: u64 = 300;
/// Terms taken one by one, before the Euler–Maclaurin series is accurate to rounding.
const DIRECT: u64 = 256;
/// Higher powers of 1/`DIRECT` vanish in rounding.
const POWER_SUMS: i32 = 12;

/// The sum of i^−power over `DIRECT < i <= n`.
fn tail_sum(power: i32, n: u64) -> f64 {
    if n <= DIRECT {
        return 0.0;
    }
    let p = f64::from(power);
    let antiderivative = |x: f64| {
        let main = if power == 1 {
            libm::log(x)
        } else {
            libm::pow(x, 1.0 - p) / (1.0 - p)
        };
        main + libm::pow(x, -p)
            * (0.5 - p / (12.0 * x) + p * (p + 1.0) * (p + 2.0) / (720.0 * x * x * x))
    };
    antiderivative(n as f64) - antiderivative(DIRECT as f64)
}

fn harmonic(n: u64) -> f64 {
    let direct = (1..=n.min(DIRECT)).rev().map(|i| 1.0 / i as f64);
    direct.sum::<f64>() + tail_sum(1, n)
}

/// The chance of exactly k + 1 records in a random order of `n`, for each k.
fn records(n: u64) -> Vec<f64> {
    // They are the coefficients of (1/n) · Π (1 + z/i) over i < n.
    let mut first_factors = vec![1.0 / n as f64];
    for i in 1..n.min(DIRECT + 1) {
        first_factors.push(0.0);
        for k in (1..first_factors.len()).rev() {
            first_factors[k] += first_factors[k - 1] / i as f64;
        }
    }
    convolve(&first_factors, &remaining_factors(n))
}

/// The coefficients of Π (1 + z/i) over `DIRECT < i < n`, from power sums by Newton's identities.
fn remaining_factors(n: u64) -> Vec<f64> {
    let power_sums = Vec::from_iter((1..=POWER_SUMS).map(|power| tail_sum(power, n - 1)));
    let mut coefficients = vec![1.0];
    for k in 1..=(n - 1).saturating_sub(DIRECT).min(LONGEST) {
        let mut total = 0.0;
        let mut sign = 1.0;
        for (power_sum, earlier) in power_sums.iter().zip(coefficients.iter().rev()) {
            total += sign * power_sum * earlier;
            sign = -sign;
        }
        coefficients.push((total / k as f64).max(0.0));
    }
    coefficients
}

fn convolve(a: &[f64], b: &[f64]) -> Vec<f64> {
    let mut product = vec![0.0; (a.len() + b.len() - 1).min(LONGEST as usize)];
    for (shift, x) in a.iter().enumerate() {
        for (sum, y) in product.iter_mut().skip(shift).zip(b) {
            *sum += x * y;
        }
    }
    product
}

pub fn uniform_mean(n: u64) -> f64 {
    2.0 * (1.0 + 1.0 / n as f64) * harmonic(n) - 3.0
}

pub fn fixed_mean(n: u64, secret: u64) -> f64 {
    harmonic(secret) + harmonic(n - secret + 1) - 1.0
}

/// The mean for a secret drawn with these weights.
pub fn weighted_mean(weights: &[f64]) -> f64 {
    let mut harmonic = 0.0;
    let mut total = 0.0;
    // A secret x has x numbers on its one side, and its mirror image as many on the other.
    for (index, (weight, mirrored)) in weights.iter().zip(weights.iter().rev()).enumerate() {
        harmonic += 1.0 / (index + 1) as f64;
        total += (weight + mirrored) * harmonic;
    }
    total / weights.iter().sum::<f64>() - 1.0
}

/// A tree has on average 2^k · P(more than k records) nodes at depth k.
pub fn uniform_distribution(n: u64) -> Distribution {
    let mut more = records(n);
    for k in (1..more.len()).rev() {
        more[k - 1] += more[k];
    }
    let at_depth = |(depth, chance)| (i64::from(depth) + 1, libm::scalbn(chance, depth));
    Distribution::from_weights((0..).zip(more).map(at_depth)).with_highest(Some(n as i64))
}

/// For the secret 1 or n. Elsewhere the two sides depend on each other, through when the secret is
/// guessed.
pub fn distribution_at_an_end(n: u64) -> Distribution {
    Distribution::from_weights((1..).zip(records(n))).with_highest(Some(n as i64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_distribution_matches_the_direct_recurrence() {
        // Summed over all secrets: the root needs one attempt, and each side one more than alone.
        let mut nodes = vec![vec![0.0; 60]];
        for n in 1..=700 {
            let mut row = vec![0.0; 60];
            row[1] = 1.0;
            for attempts in 2..60 {
                let of_sides: f64 = nodes.iter().map(|side| side[attempts - 1]).sum();
                row[attempts] = 2.0 * of_sides / n as f64;
            }
            nodes.push(row);
        }
        for n in [1, 2, 3, 100, 256, 257, 258, 259, 700] {
            let distribution = uniform_distribution(n);
            for attempts in 1..60 {
                let expected = nodes[n as usize][attempts as usize] / n as f64;
                let error = distribution.within(attempts, attempts) - expected;
                assert!(error.abs() < 1e-13, "n = {n}, {attempts} attempts");
            }
        }
    }

    #[test]
    fn distributions_have_the_closed_form_means_at_any_size() {
        for n in [1, 5, 1000, 1 << 20, i64::MAX as u64] {
            let uniform = uniform_distribution(n).mean();
            assert!((uniform - uniform_mean(n)).abs() < 1e-11, "n = {n}");
            let at_an_end = distribution_at_an_end(n).mean();
            assert!((at_an_end - fixed_mean(n, n)).abs() < 1e-11, "n = {n}");
        }
        assert!((weighted_mean(&[2.0; 100]) - uniform_mean(100)).abs() < 1e-12);
    }
}
