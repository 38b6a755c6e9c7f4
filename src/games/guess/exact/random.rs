//! Guessing uniformly within the interval: the search in a random binary search tree.
//!
//! The guesses on one side of the secret are the records of a random order of that side. So the
//! number of them is a sum of coins with chances 1/2, 1/3, …, which gives every law here.

use crate::stats::Distribution;

/// Beyond this many attempts, the probability is below 1e-30 for every n.
pub const LONGEST: u64 = 300;
/// Terms taken one by one, before the Euler–Maclaurin series is accurate to rounding.
const DIRECT: u64 = 256;

/// The sum of i^−power over `DIRECT < i <= n`.
fn tail_sum(power: i32, n: u64) -> f64 {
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
    if n > DIRECT {
        antiderivative(n as f64) - antiderivative(DIRECT as f64)
    } else {
        0.0
    }
}

pub fn harmonic(n: u64) -> f64 {
    (1..=n.min(DIRECT))
        .rev()
        .map(|i| 1.0 / i as f64)
        .sum::<f64>()
        + tail_sum(1, n)
}

/// The chance of exactly k + 1 records in a random order of `n`, for each k.
fn records(n: u64) -> Vec<f64> {
    // They are the coefficients of (1/n) · Π (1 + z/i) over i < n.
    let mut head = vec![1.0 / n as f64];
    for i in 1..n.min(DIRECT + 1) {
        head.push(0.0);
        for k in (1..head.len()).rev() {
            head[k] += head[k - 1] / i as f64;
        }
    }
    // Newton's identities give the remaining factors from their power sums.
    let sums: Vec<f64> = (1..=12).map(|power| tail_sum(power, n - 1)).collect();
    let mut tail = vec![1.0];
    for k in 1..(n - 1).saturating_sub(DIRECT).min(LONGEST) as usize + 1 {
        let terms = sums
            .iter()
            .zip(tail.iter().rev())
            .zip([1.0, -1.0].into_iter().cycle());
        tail.push(
            (terms
                .map(|((sum, earlier), sign)| sign * sum * earlier)
                .sum::<f64>()
                / k as f64)
                .max(0.0),
        );
    }
    convolve(&head, &tail)
}

fn convolve(a: &[f64], b: &[f64]) -> Vec<f64> {
    let mut product = vec![0.0; (a.len() + b.len() - 1).min(LONGEST as usize)];
    for (shift, x) in a.iter().enumerate() {
        product
            .iter_mut()
            .skip(shift)
            .zip(b)
            .for_each(|(sum, y)| *sum += x * y);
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
    let sides =
        weights
            .iter()
            .zip(weights.iter().rev())
            .zip(1u32..)
            .map(|((weight, mirrored), x)| {
                harmonic += 1.0 / f64::from(x);
                (weight + mirrored) * harmonic
            });
    sides.sum::<f64>() / weights.iter().sum::<f64>() - 1.0
}

/// A tree has on average 2^k · P(more than k records) nodes at depth k.
pub fn uniform_law(n: u64) -> Distribution {
    let mut more = records(n);
    for k in (1..more.len()).rev() {
        more[k - 1] += more[k];
    }
    Distribution::from_weights(
        (0..)
            .zip(more)
            .map(|(depth, chance)| (depth as u64 + 1, libm::scalbn(chance, depth))),
    )
    .with_worst(Some(n))
}

/// For the secret 1 or n. Elsewhere the two sides depend on each other, through when the secret is guessed.
pub fn law_at_an_end(n: u64) -> Distribution {
    Distribution::from_weights((1..).zip(records(n))).with_worst(Some(n))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_law_matches_the_direct_recurrence() {
        // Summed over all secrets: the root needs one attempt, and each side one more than alone.
        let mut nodes = vec![vec![0.0; 60]];
        for n in 1..=700 {
            let mut row = vec![0.0; 60];
            row[1] = 1.0;
            for attempts in 2..60 {
                row[attempts] =
                    2.0 * nodes.iter().map(|side| side[attempts - 1]).sum::<f64>() / n as f64;
            }
            nodes.push(row);
        }
        for n in [1, 2, 3, 100, 256, 257, 258, 259, 700] {
            let law = uniform_law(n);
            for attempts in 1..60 {
                let expected = nodes[n as usize][attempts as usize] / n as f64;
                assert!(
                    (law.within(attempts, attempts) - expected).abs() < 1e-13,
                    "n = {n}, {attempts} attempts"
                );
            }
        }
    }

    #[test]
    fn laws_have_the_closed_form_means_at_any_size() {
        for n in [1, 5, 1000, 1 << 20, i64::MAX as u64] {
            assert!(
                (uniform_law(n).mean() - uniform_mean(n)).abs() < 1e-11,
                "n = {n}"
            );
            assert!(
                (law_at_an_end(n).mean() - fixed_mean(n, n)).abs() < 1e-11,
                "n = {n}"
            );
        }
        assert!((weighted_mean(&[2.0; 100]) - uniform_mean(100)).abs() < 1e-12);
    }
}
