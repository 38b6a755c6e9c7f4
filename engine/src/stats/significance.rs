//! Significance tests that hold their level for rare outcomes and small samples.
//!
//! The one-sided ones ask whether values have risen. To ask whether they have fallen, negate them.

use super::distributions::{divergence, normal_critical, student_critical, student_tail};
use super::estimate::{ROUNDING, TAIL};
use super::exact_distribution::Distribution;
use super::histogram::{Bin, Histogram};
use super::moments::Moments;
use super::permutation::{self, Row};

/// Above this p-value of a t-test, a costlier permutation test cannot change a verdict.
pub(super) const FAR_FROM_SIGNIFICANT: f64 = 0.25;
/// Where a sample is held against an exact distribution.
const TESTED_QUANTILES: [f64; 11] = [
    1e-6, 1e-4, 0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99, 0.9999, 0.999999,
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
    let mut tolerated = old.moments();
    tolerated.mean += margin * old.mean_size();
    // Each side's bins are moved to its exact mean, since a change may lie within a bin.
    let moved = |sample: &Histogram, row: fn(f64, f64) -> Row| {
        let error = Moments::of(sample.weighted()).mean - sample.moments().mean;
        let error = if sample.is_exact() { 0.0 } else { error };
        let games = sample.weighted();
        Vec::from_iter(games.map(|(value, count)| row(value - error, count)))
    };
    both_tests(&tolerated, &new.moments(), || {
        let of_old = moved(old, |value, count| Row::new(value, count, 0.0));
        let of_new = moved(new, |value, count| Row::new(value, 0.0, count));
        [of_old, of_new].concat()
    })
}

/// One-sided: does `new` reach further into the upper tail than `old`, beyond `margin`?
///
/// It compares the mean excess over a few thresholds. A spread with the same mean raises that
/// excess, and a narrowing never does.
pub fn fatter_tail(old: &Histogram, new: &Histogram, margin: f64) -> f64 {
    let size = old.mean_size();
    // In the tail, the margin covers a stretch of every value as well as a shift.
    let with_margin = |value: f64| value + margin * size.max(value);
    let rows = on_one_grid(old, new);
    let thresholds = tail_thresholds(&rows);
    let mut least = 1.0f64;
    for &threshold in &thresholds {
        let excess = |value: f64| (value - threshold).max(0.0);
        let tolerated = |row: &Row| (excess(with_margin(row.value)), row.old);
        let tolerated = Moments::of(rows.iter().map(tolerated));
        let found = Moments::of(rows.iter().map(|row| (excess(row.value), row.new)));
        let floored = |row: &Row| Row::new(row.value.max(threshold), row.old, row.new);
        let p = both_tests(&tolerated, &found, || rows.iter().map(floored).collect());
        least = least.min(p);
    }
    (least * thresholds.len().max(1) as f64).min(1.0)
}

/// From the lowest value. Finer bins on one side would show detail that the other lacks.
fn on_one_grid(old: &Histogram, new: &Histogram) -> Vec<Row> {
    let mut pooled = old.clone();
    pooled.add(new);
    let bins = pooled.bins();
    let all_new = |bin: &Bin| Row::new(bin.low.midpoint(bin.high), 0.0, bin.count as f64);
    let mut rows = Vec::from_iter(bins.iter().map(all_new));
    for own in old.bins() {
        let row = &mut rows[bins.partition_point(|bin| bin.low <= own.low) - 1];
        row.old += own.count as f64;
        row.new -= own.count as f64;
    }
    rows
}

/// Of both samples together: the median, the upper quartile, and each decade of the tail. All lie
/// below the highest value.
fn tail_thresholds(rows: &[Row]) -> Vec<f64> {
    let [lower @ .., highest] = rows else {
        return Vec::new();
    };
    let total: f64 = rows.iter().map(Row::count).sum();
    let decades = (1..12).map(|power| 10f64.powi(power));
    let mut thresholds = Vec::new();
    for one_in in [2.0, 4.0].into_iter().chain(decades) {
        let beyond = (total / one_in).floor();
        let mut higher = highest.count();
        let reached = lower.iter().rev().find(|row| {
            higher += row.count();
            higher > beyond
        });
        thresholds.extend(reached.filter(|_| beyond >= 2.0).map(|row| row.value));
    }
    thresholds.dedup();
    thresholds
}

/// The larger p of two tests. The permutation test is right for any shape when nothing has changed;
/// Welch's test allows for a margin and for unequal spreads.
fn both_tests(tolerated: &Moments, found: &Moments, rows: impl FnOnce() -> Vec<Row>) -> f64 {
    let welch = welch(tolerated, found);
    if welch > FAR_FROM_SIGNIFICANT {
        return welch;
    }
    welch.max(permutation::higher_sum(&rows()))
}

/// One-sided: is the mean of `new` above that of `old`?
pub fn welch(old: &Moments, new: &Moments) -> f64 {
    let gap = new.mean - old.mean;
    if gap <= ROUNDING * old.mean.abs() {
        return 1.0;
    }
    let [old_sd, new_sd] = [old, new].map(|sample| sample.sample_sd().unwrap_or(0.0));
    // Outliers in a small new sample must not hide themselves by widening its own error.
    let share = old.count / (old.count + new.count);
    let pooled = libm::hypot(old_sd * share.sqrt(), new_sd * (1.0 - share).sqrt());
    let (se, df) = error_of_a_sum([(old_sd, old.count), (new_sd.min(pooled), new.count)]);
    student_tail(gap / se, df)
}

/// The standard error of a sum of independent means, each given by its sample's standard deviation
/// and size, and Satterthwaite's degrees of freedom.
pub fn error_of_a_sum(samples: impl IntoIterator<Item = (f64, f64)> + Clone) -> (f64, f64) {
    let error = |(sd, count): (f64, f64)| (sd / count.sqrt(), count);
    let errors = || samples.clone().into_iter().map(error);
    let se = errors().fold(0.0, |sum, (own, _)| libm::hypot(sum, own));
    let parts = errors().map(|(own, count)| (own / se).powi(4) / (count - 1.0).max(1.0));
    let df = 1.0 / parts.sum::<f64>();
    (se, if se > 0.0 { df } else { f64::INFINITY })
}

/// The smallest rise of the mean, beyond any margin, that [`higher_mean`] finds at `level` and
/// misses only at `miss_rate`. Infinite if the samples are too small for any difference to be significant.
/// `are_whole` says that the values are whole numbers.
pub fn detectable_rise(
    old: &Moments,
    new: &Moments,
    level: f64,
    miss_rate: f64,
    are_whole: bool,
) -> f64 {
    let ln_factorial = |count: f64| libm::lgamma(count + 1.0);
    let ln_splits =
        ln_factorial(old.count + new.count) - ln_factorial(old.count) - ln_factorial(new.count);
    if ln_splits < -libm::log(level / 2.0) {
        return f64::INFINITY;
    }
    let spread = |sample: &Moments| (sample.sample_sd().unwrap_or(sample.sd), sample.count);
    let (se, df) = error_of_a_sum([old, new].map(spread));
    let errors_apart = student_critical(level, df) + normal_critical(miss_rate);
    if !are_whole {
        return errors_apart * se;
    }
    // Among whole numbers, a small rise means that few games rise, which adds noise.
    // That noise depends on the rise, so the two are found by iteration.
    let mut rise = 0.5;
    for _ in 0..40 {
        let share = f64::min(rise, 0.5);
        let lumpiness = share * (1.0 - share);
        rise = errors_apart * (se * se + lumpiness / old.count.min(new.count)).sqrt();
    }
    rise
}

/// Two-sided: does the sample's mean miss `exact`? It allows for unseen values as far out as
/// `limit`, the last possible one on the side of `exact`.
pub fn misses_mean(sample: &Histogram, exact: f64, limit: Option<f64>) -> f64 {
    let mean = sample.moments().mean;
    let to_limit = limit.map_or(0.0, |limit| (limit - mean).abs());
    misses_moments(sample, exact, 0.0, to_limit)
}

/// A sample that lacks the rare values has too small a variance, so `known_sd` is the floor of its root.
fn misses_moments(sample: &Histogram, exact: f64, known_sd: f64, to_limit: f64) -> f64 {
    let moments = sample.moments();
    let gap = (moments.mean - exact).abs();
    if gap <= ROUNDING * exact.abs() {
        return 1.0;
    }
    // If `exact` is right, the gap may be due to large rare values, and their variance counts.
    let least_jump = f64::from(sample.is_whole());
    let range = sample.max() - sample.min();
    let jump = range.max(exact.abs()).max(to_limit).max(least_jump);
    let sd = moments.sample_sd().unwrap_or(0.0).max(known_sd);
    let se = libm::hypot(sd, jump.sqrt() * gap.sqrt()) / moments.count.sqrt();
    (2.0 * student_tail(gap / se, (moments.count - 1.0).max(1.0))).min(1.0)
}

/// Two-sided: does the sample miss `exact` in its mean, or in its share up to any of a few values?
pub fn misses_distribution(sample: &Histogram, exact: &Distribution) -> f64 {
    if exact.highest.is_some_and(|end| sample.max() > end as f64) {
        return 0.0;
    }
    let mut cuts = vec![exact.lowest() - 1];
    cuts.extend(TESTED_QUANTILES.map(|share| exact.quantile(share)));
    cuts.dedup();

    let trials = sample.total() as f64;
    let mut least = 1.0f64;
    for &cut in &cuts {
        let expected = exact.up_to(cut).clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE);
        // Where the cut runs through a bin, the sample gets the benefit of the doubt.
        let (fewest, most) = sample.count_above(cut as f64).into_inner();
        let seen = expected.clamp(1.0 - most as f64 / trials, 1.0 - fewest as f64 / trials);
        let chernoff_bound = 2.0 * libm::exp(-trials * divergence(seen, expected));
        least = least.min(chernoff_bound);
    }
    let by_shape = least * cuts.len() as f64;
    let by_mean = misses_moments(sample, exact.mean(), exact.variance().sqrt(), 0.0);
    (2.0 * by_shape.min(by_mean)).min(1.0)
}

/// Bonferroni's correction: by what factor a 95% interval widens to serve so many `comparisons` at once.
pub fn widening_for(comparisons: usize) -> f64 {
    normal_critical(TAIL / comparisons.max(1) as f64) / normal_critical(TAIL)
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
        let even = (1..=6i64).map(|face| (face, 100)).collect();
        assert_eq!(misses_distribution(&even, &die), 1.0);
        assert_eq!(misses_distribution(&sample(&[(7, 1)]), &die), 0.0);
    }
}
