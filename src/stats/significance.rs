//! Significance tests that hold their level for rare outcomes and small samples.

use super::curves::{divergence, normal_critical, student_critical, student_tail};
use super::permutation::{self, Row};
use super::{Distribution, Histogram, Moments};

/// Holm's adjusted p-values: rejecting those at or below α keeps the family-wise error within α.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut adjusted = vec![1.0; order.len()];
    let mut highest = 0.0f64;
    for (rank, &index) in order.iter().enumerate() {
        highest = highest.max(p_values[index] * (order.len() - rank) as f64);
        adjusted[index] = highest.min(1.0);
    }
    adjusted
}

/// One-sided: is the mean of `new` above that of `old` by more than `margin`, a share of it?
pub fn higher_mean(old: &Histogram, new: &Histogram, margin: f64) -> f64 {
    higher_excess(old, new, 0, margin)
}

/// One-sided: does `new` reach further into the upper tail than `old`, beyond `margin`?
///
/// It compares the mean excess over a few thresholds. A spread with the same mean raises that
/// excess, and a narrowing never does.
pub fn fatter_tail(old: &Histogram, new: &Histogram, margin: f64) -> f64 {
    let mut pooled = old.clone();
    pooled.add(new);
    let total = pooled.total();
    let tails = [2, 4]
        .into_iter()
        .chain((1..12).map(|power| 10u64.pow(power)));
    let mut thresholds: Vec<u64> = tails
        .take_while(|part| total / part >= 2)
        .map(|part| {
            pooled
                .at_rank(total - total / part)
                .min(pooled.max().saturating_sub(1))
        })
        .collect();
    thresholds.dedup();
    let least = thresholds
        .iter()
        .map(|&threshold| higher_excess(old, new, threshold, margin))
        .fold(1.0, f64::min);
    (least * thresholds.len().max(1) as f64).min(1.0)
}

/// The larger p of two tests on max(outcome − `threshold`, 0). The permutation test is right for
/// any shape when nothing has changed; Welch's test allows for the margin and unequal spreads.
fn higher_excess(old: &Histogram, new: &Histogram, threshold: u64, margin: f64) -> f64 {
    let mean = old.moments().mean;
    let excess = |sample: &Histogram, margin: f64| {
        Moments::of(sample.pairs().iter().map(|&(outcome, count)| {
            let outcome = outcome as f64;
            // In the tail, the margin covers a stretch of every outcome as well as a shift.
            let allowance = margin
                * if threshold == 0 {
                    mean
                } else {
                    mean.max(outcome)
                };
            (
                (outcome + allowance - threshold as f64).max(0.0),
                count as f64,
            )
        }))
    };
    let welch = welch(&excess(old, margin), &excess(new, 0.0));
    if welch > 0.25 {
        return welch;
    }
    let row = |outcome: u64, old: u64, new: u64| Row {
        value: outcome.saturating_sub(threshold),
        old: old as f64,
        new: new as f64,
    };
    let rows: Vec<Row> = (old
        .pairs()
        .iter()
        .map(|&(outcome, count)| row(outcome, count, 0)))
    .chain(
        new.pairs()
            .iter()
            .map(|&(outcome, count)| row(outcome, 0, count)),
    )
    .collect();
    welch.max(permutation::higher_sum(&rows))
}

fn welch(old: &Moments, new: &Moments) -> f64 {
    let gap = new.mean - old.mean;
    if gap <= 1e-12 * old.mean {
        return 1.0;
    }
    let (old_variance, new_variance) =
        (old.variance().unwrap_or(0.0), new.variance().unwrap_or(0.0));
    // Outliers in a small new sample must not hide themselves by widening its own error.
    let pooled = (old_variance * old.count + new_variance * new.count) / (old.count + new.count);
    let (a, b) = (
        old_variance / old.count,
        new_variance.min(pooled) / new.count,
    );
    student_tail(
        gap / (a + b).sqrt(),
        satterthwaite([(a, old.count), (b, new.count)]),
    )
}

/// The degrees of freedom of a sum of `(squared error, trials)`.
fn satterthwaite(parts: [(f64, f64); 2]) -> f64 {
    let spread: f64 = parts
        .iter()
        .map(|(error, count)| error * error / (count - 1.0).max(1.0))
        .sum();
    if spread > 0.0 {
        (parts[0].0 + parts[1].0).powi(2) / spread
    } else {
        f64::INFINITY
    }
}

/// The smallest rise of the mean, beyond any margin, that [`higher_mean`] finds at `level` with
/// 90% power. Infinite if the samples are too small for any difference to be significant.
pub fn detectable_rise(old: &Moments, new: &Moments, level: f64) -> f64 {
    let ln_splits = libm::lgamma(old.count + new.count + 1.0)
        - libm::lgamma(old.count + 1.0)
        - libm::lgamma(new.count + 1.0);
    if ln_splits < -libm::log(level / 2.0) {
        return f64::INFINITY;
    }
    let parts = [old, new].map(|sample| {
        (
            sample.variance().unwrap_or(sample.central[0]) / sample.count,
            sample.count,
        )
    });
    let reach = student_critical(level, satterthwaite(parts)) + normal_critical(0.1);
    // Outcomes are whole numbers, so a small rise means that few games rise, which adds noise.
    (0..40).fold(0.5, |rise: f64, _| {
        let lumpiness = if rise < 0.5 {
            rise * (1.0 - rise)
        } else {
            0.25
        };
        reach * (parts[0].0 + parts[1].0 + lumpiness / old.count.min(new.count)).sqrt()
    })
}

/// Two-sided: does the sample's mean miss `exact`?
pub fn misses_mean(sample: &Histogram, exact: f64) -> f64 {
    misses_moments(sample, exact, 0.0)
}

/// A sample that lacks the rare outcomes has too small a variance, so a `known_variance` is its floor.
fn misses_moments(sample: &Histogram, exact: f64, known_variance: f64) -> f64 {
    let moments = sample.moments();
    let gap = (moments.mean - exact).abs();
    if gap <= 1e-12 * exact.abs() {
        return 1.0;
    }
    // If `exact` is right, the gap may be due to large rare outcomes, and their variance counts.
    let jump = ((sample.max() - sample.min()) as f64).max(exact).max(1.0);
    let se = ((moments.variance().unwrap_or(0.0).max(known_variance) + jump * gap) / moments.count)
        .sqrt();
    (2.0 * student_tail(gap / se, (moments.count - 1.0).max(1.0))).min(1.0)
}

/// Two-sided: does the sample miss `law` in its mean, or in its share up to any of a few outcomes?
pub fn misses_law(sample: &Histogram, law: &Distribution) -> f64 {
    if law.worst.is_some_and(|worst| sample.max() > worst) {
        return 0.0;
    }
    let shares = [
        1e-6,
        1e-4,
        0.01,
        0.1,
        0.25,
        0.5,
        0.75,
        0.9,
        0.99,
        1.0 - 1e-4,
        1.0 - 1e-6,
    ];
    let mut cuts: Vec<u64> = law
        .best()
        .checked_sub(1)
        .into_iter()
        .chain(shares.map(|share| law.quantile(share)))
        .collect();
    cuts.dedup();
    let trials = sample.total() as f64;
    let chernoff = |cut: &u64| {
        // The floor stands for rounding, and for tails too thin to have been kept.
        let expected = law.within(0, *cut).clamp(1e-13, 1.0 - 1e-13);
        2.0 * libm::exp(
            -trials * divergence(sample.count_within(0, *cut) as f64 / trials, expected),
        )
    };
    let shape = cuts.iter().map(chernoff).fold(1.0, f64::min) * cuts.len() as f64;
    (2.0 * shape.min(misses_moments(sample, law.mean(), law.variance()))).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(pairs: &[(u64, u64)]) -> Histogram {
        pairs.iter().copied().collect()
    }

    #[test]
    fn holm_matches_a_worked_example() {
        assert_eq!(holm(&[0.01, 0.04, 0.03, 0.005]), [0.03, 0.06, 0.06, 0.02]);
    }

    #[test]
    fn a_spread_is_worse_and_a_narrowing_is_not() {
        let (narrow, wide) = (
            sample(&[(9, 500), (10, 1000), (11, 500)]),
            sample(&[(7, 500), (10, 1000), (13, 500)]),
        );
        assert_eq!(higher_mean(&narrow, &wide, 0.0), 1.0);
        assert!(fatter_tail(&narrow, &wide, 0.0) < 1e-20);
        assert_eq!(fatter_tail(&wide, &narrow, 0.0), 1.0);
    }

    #[test]
    fn a_shift_within_the_margin_passes_both_tests() {
        let old = sample(&[(99, 50_000), (100, 100_000), (101, 50_000)]);
        let new = sample(&[(100, 50_000), (101, 100_000), (102, 50_000)]);
        assert_eq!(
            (higher_mean(&old, &new, 0.02), fatter_tail(&old, &new, 0.02)),
            (1.0, 1.0)
        );
        assert!(higher_mean(&old, &new, 0.005) < 1e-20);
    }

    #[test]
    fn rare_outcomes_and_tiny_samples_prove_nothing() {
        assert!(
            higher_mean(
                &sample(&[(1, 10_000)]),
                &sample(&[(1, 9_997), (500, 3)]),
                0.0
            ) > 0.1
        );
        assert!(higher_mean(&sample(&[(3, 2)]), &sample(&[(9, 2)]), 0.0) > 0.1);
        assert!(misses_mean(&sample(&[(1, 10_000)]), 1.0002) > 0.1);
        assert!(
            misses_law(
                &sample(&[(1, 1000)]),
                &Distribution::from_weights([(1, 999.0), (17, 1.0)])
            ) > 0.1
        );
    }

    #[test]
    fn the_right_mean_with_the_wrong_shape_misses_the_law() {
        let die = Distribution::uniform(1, 6);
        assert!(misses_law(&sample(&[(3, 300), (4, 300)]), &die) < 1e-20);
        assert_eq!(
            misses_law(&(1..=6).map(|face| (face, 100)).collect(), &die),
            1.0
        );
        assert_eq!(misses_law(&sample(&[(7, 1)]), &die), 0.0);
    }
}
