//! Significance tests that hold their level for rare outcomes and small samples.
//!
//! The one-sided ones ask whether values have risen. To ask whether they have fallen, negate them.

use super::curves::{divergence, normal_critical, student_critical, student_tail};
use super::distribution::Distribution;
use super::histogram::Histogram;
use super::moments::Moments;
use super::permutation::{self, Row};

/// Means that differ by less than this share differ only by rounding.
const ROUNDING: f64 = 1e-12;
/// Above this p-value of Welch's test, the costlier permutation test cannot change a verdict.
const FAR_FROM_SIGNIFICANT: f64 = 0.25;
/// The chance of missing a rise of the size that [`detectable_rise`] states.
const MISS_RATE: f64 = 0.1;
/// Where a sample is held against an exact distribution.
const TESTED_QUANTILES: [f64; 11] = [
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
/// Stands for rounding, and for tails too thin to have been kept.
const LEAST_CHANCE: f64 = 1e-13;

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

/// One-sided: is the mean of `new` above that of `old` by more than `margin`, a share of the old
/// [`Histogram::mean_size`]?
pub fn higher_mean(old: &Histogram, new: &Histogram, margin: f64) -> f64 {
    let allowance = margin * old.mean_size();
    higher_excess(old, new, None, |value| value + allowance)
}

/// One-sided: does `new` reach further into the upper tail than `old`, beyond `margin`?
///
/// It compares the mean excess over a few thresholds. A spread with the same mean raises that
/// excess, and a narrowing never does.
pub fn fatter_tail(old: &Histogram, new: &Histogram, margin: f64) -> f64 {
    let size = old.mean_size();
    // In the tail, the margin covers a stretch of every value as well as a shift.
    let with_margin = |value: f64| value + margin * size.max(value);
    let thresholds = tail_thresholds(old, new);
    let mut least = 1.0f64;
    for &threshold in &thresholds {
        least = least.min(higher_excess(old, new, Some(threshold), with_margin));
    }
    (least * thresholds.len().max(1) as f64).min(1.0)
}

/// Of both samples together: the median, the upper quartile, and each decade of the tail.
fn tail_thresholds(old: &Histogram, new: &Histogram) -> Vec<i64> {
    let mut pooled = old.clone();
    pooled.add(new);
    let total = pooled.total();
    let decades = (1..12).map(|power| 10u64.pow(power));
    let mut thresholds = Vec::new();
    for one_in in [2, 4].into_iter().chain(decades) {
        if total / one_in >= 2 {
            thresholds.push(pooled.at_rank(total - total / one_in).min(pooled.max() - 1));
        }
    }
    thresholds.dedup();
    thresholds
}

/// The larger p of two tests on the excess over `threshold`, or else on the values themselves.
/// The permutation test is right for any shape when nothing has changed; Welch's test allows for
/// the margin and for unequal spreads.
fn higher_excess(
    old: &Histogram,
    new: &Histogram,
    threshold: Option<i64>,
    with_margin: impl Fn(f64) -> f64 + Copy,
) -> f64 {
    let excess = |value: f64| match threshold {
        Some(threshold) => (value - old.value(threshold)).max(0.0),
        None => value,
    };
    let tolerated = old
        .weighted()
        .map(|(value, count)| (excess(with_margin(value)), count));
    let found = new.weighted().map(|(value, count)| (excess(value), count));
    let welch = welch(&Moments::of(tolerated), &Moments::of(found));
    if welch > FAR_FROM_SIGNIFICANT {
        return welch;
    }

    let floor = threshold.unwrap_or(i64::MIN);
    let mut rows = Vec::new();
    for &(value, count) in old.pairs() {
        rows.push(Row {
            value: value.max(floor),
            old: count as f64,
            new: 0.0,
        });
    }
    for &(value, count) in new.pairs() {
        rows.push(Row {
            value: value.max(floor),
            old: 0.0,
            new: count as f64,
        });
    }
    welch.max(permutation::higher_sum(&rows))
}

fn welch(old: &Moments, new: &Moments) -> f64 {
    let gap = new.mean - old.mean;
    if gap <= ROUNDING * old.mean.abs() {
        return 1.0;
    }
    let old_variance = old.variance().unwrap_or(0.0);
    let new_variance = new.variance().unwrap_or(0.0);
    // Outliers in a small new sample must not hide themselves by widening its own error.
    let pooled = (old_variance * old.count + new_variance * new.count) / (old.count + new.count);
    let error = ErrorOfDifference::new([
        Side {
            variance: old_variance,
            count: old.count,
        },
        Side {
            variance: new_variance.min(pooled),
            count: new.count,
        },
    ]);
    student_tail(gap / error.squared.sqrt(), error.degrees_of_freedom)
}

struct Side {
    variance: f64,
    count: f64,
}

/// The standard error of a difference of two means.
struct ErrorOfDifference {
    squared: f64,
    /// By Satterthwaite's formula.
    degrees_of_freedom: f64,
}

impl ErrorOfDifference {
    fn new(sides: [Side; 2]) -> Self {
        let mut squared = 0.0;
        let mut spread = 0.0;
        for Side { variance, count } in sides {
            let own = variance / count;
            squared += own;
            spread += own * own / (count - 1.0).max(1.0);
        }
        let degrees_of_freedom = if spread > 0.0 {
            squared.powi(2) / spread
        } else {
            f64::INFINITY
        };
        Self {
            squared,
            degrees_of_freedom,
        }
    }
}

/// The smallest rise of the mean, beyond any margin, that [`higher_mean`] finds at `level` with
/// 90% power. Infinite if the samples are too small for any difference to be significant.
pub fn detectable_rise(old: &Moments, new: &Moments, level: f64) -> f64 {
    let ln_factorial = |count: f64| libm::lgamma(count + 1.0);
    let ln_splits =
        ln_factorial(old.count + new.count) - ln_factorial(old.count) - ln_factorial(new.count);
    if ln_splits < -libm::log(level / 2.0) {
        return f64::INFINITY;
    }
    let side = |sample: &Moments| Side {
        variance: sample.variance().unwrap_or(sample.second),
        count: sample.count,
    };
    let error = ErrorOfDifference::new([side(old), side(new)]);
    let errors_apart =
        student_critical(level, error.degrees_of_freedom) + normal_critical(MISS_RATE);
    // Values are whole numbers, so a small rise means that few games rise, which adds noise.
    // That noise depends on the rise, so the two are found by iteration.
    let mut rise = 0.5;
    for _ in 0..40 {
        let lumpiness = if rise < 0.5 {
            rise * (1.0 - rise)
        } else {
            0.25
        };
        rise = errors_apart * (error.squared + lumpiness / old.count.min(new.count)).sqrt();
    }
    rise
}

/// Two-sided: does the sample's mean miss `exact`? It allows for unseen values as far out as
/// `limit`, the last possible one on the side of `exact`.
pub fn misses_mean(sample: &Histogram, exact: f64, limit: Option<i64>) -> f64 {
    let mean = sample.moments().mean;
    let to_limit = limit.map_or(0.0, |limit| (limit as f64 - mean).abs());
    misses_moments(sample, exact, 0.0, to_limit)
}

/// A sample that lacks the rare values has too small a variance, so `known_variance` is its floor.
fn misses_moments(sample: &Histogram, exact: f64, known_variance: f64, to_limit: f64) -> f64 {
    let moments = sample.moments();
    let gap = (moments.mean - exact).abs();
    if gap <= ROUNDING * exact.abs() {
        return 1.0;
    }
    // If `exact` is right, the gap may be due to large rare values, and their variance counts.
    let jump = (sample.highest() - sample.lowest())
        .max(exact.abs())
        .max(to_limit)
        .max(1.0);
    let variance = moments.variance().unwrap_or(0.0).max(known_variance) + jump * gap;
    let se = (variance / moments.count).sqrt();
    (2.0 * student_tail(gap / se, (moments.count - 1.0).max(1.0))).min(1.0)
}

/// Two-sided: does the sample miss `exact` in its mean, or in its share up to any of a few values?
pub fn misses_distribution(sample: &Histogram, exact: &Distribution) -> f64 {
    if exact.highest.is_some_and(|highest| sample.max() > highest) {
        return 0.0;
    }
    let mut cuts = vec![exact.lowest() - 1];
    cuts.extend(TESTED_QUANTILES.map(|share| exact.quantile(share)));
    cuts.dedup();

    let trials = sample.total() as f64;
    let mut least = 1.0f64;
    for &cut in &cuts {
        let expected = exact.up_to(cut).clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE);
        let seen = sample.count_within(i64::MIN, cut) as f64 / trials;
        let chernoff_bound = 2.0 * libm::exp(-trials * divergence(seen, expected));
        least = least.min(chernoff_bound);
    }
    let by_shape = least * cuts.len() as f64;
    let by_mean = misses_moments(sample, exact.mean(), exact.variance(), 0.0);
    (2.0 * by_shape.min(by_mean)).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(pairs: &[(i64, u64)]) -> Histogram {
        pairs.iter().copied().collect()
    }

    #[test]
    fn holm_matches_a_worked_example() {
        assert_eq!(holm(&[0.01, 0.04, 0.03, 0.005]), [0.03, 0.06, 0.06, 0.02]);
    }

    #[test]
    fn a_spread_is_worse_and_a_narrowing_is_not() {
        for centre in [10, 0, -1, -10] {
            let around = |gap| sample(&[(centre - gap, 500), (centre, 1000), (centre + gap, 500)]);
            assert_eq!(higher_mean(&around(1), &around(3), 0.0), 1.0);
            assert!(fatter_tail(&around(1), &around(3), 0.0) < 1e-20);
            assert_eq!(fatter_tail(&around(3), &around(1), 0.0), 1.0);
        }
    }

    #[test]
    fn a_shift_within_the_margin_passes_both_tests() {
        let around = |mean| sample(&[(mean - 1, 50_000), (mean, 100_000), (mean + 1, 50_000)]);
        for mean in [100, -100] {
            let old = around(mean);
            let new = around(mean + 1);
            assert_eq!(higher_mean(&old, &new, 0.02), 1.0);
            assert_eq!(fatter_tail(&old, &new, 0.02), 1.0);
            assert!(higher_mean(&old, &new, 0.005) < 1e-20);
        }
    }

    #[test]
    fn rare_outcomes_and_tiny_samples_prove_nothing() {
        let ones = sample(&[(1, 10_000)]);
        assert!(higher_mean(&ones, &sample(&[(1, 9_997), (500, 3)]), 0.0) > 0.1);
        assert!(higher_mean(&sample(&[(3, 2)]), &sample(&[(9, 2)]), 0.0) > 0.1);
        assert!(misses_mean(&ones, 1.0002, None) > 0.1);
        let rare_jumps = Distribution::from_weights([(1, 999.0), (17, 1.0)]);
        assert!(misses_distribution(&sample(&[(1, 1000)]), &rare_jumps) > 0.1);
    }

    #[test]
    fn the_right_mean_with_the_wrong_shape_misses_the_distribution() {
        let die = Distribution::uniform(1, 6);
        assert!(misses_distribution(&sample(&[(3, 300), (4, 300)]), &die) < 1e-20);
        assert_eq!(
            misses_distribution(&(1..=6).map(|face| (face, 100)).collect(), &die),
            1.0
        );
        assert_eq!(misses_distribution(&sample(&[(7, 1)]), &die), 0.0);
    }
}
