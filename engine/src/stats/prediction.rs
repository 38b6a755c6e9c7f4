//! Where a statistic of a new, small sample falls with 99% probability.
//!
//! That range is itself estimated from a simulation, so each of its ends has an interval.

use super::distributions::{binomial_at_least, normal_critical, skewed_quantile};
use super::estimate::Estimate;
use super::moments::Moments;
use super::sample::Sample;

/// The chance that a new sample falls beyond one end of the range.
const OUTSIDE: f64 = 0.005;
/// The correction for skew holds up to that of an exponential distribution.
const MOST_SKEW: f64 = 2.0;

pub struct Prediction {
    pub typical: f64,
    pub lower_end: Estimate,
    pub upper_end: Estimate,
}

/// For the outcome in place `rank` (from 1) of `size` sorted runs.
pub fn of_rank(games: &Sample, size: u64, rank: u64) -> Prediction {
    let at_level = |level: f64| games.quantile(share_for(size, rank, level));
    Prediction {
        typical: at_level(0.5).value,
        lower_end: at_level(OUTSIDE),
        upper_end: at_level(1.0 - OUTSIDE),
    }
}

/// The share p such that, with probability `level`, at least `rank` of `size` runs are among the
/// lowest p of all.
fn share_for(size: u64, rank: u64, level: f64) -> f64 {
    let mut low = 0.0f64;
    let mut high = 1.0f64;
    for _ in 0..60 {
        let middle = low.midpoint(high);
        if binomial_at_least(rank, size, middle) < level {
            low = middle;
        } else {
            high = middle;
        }
    }
    high
}

/// For the mean of `size` runs: the normal range, corrected for skew.
pub fn of_mean(games: &Sample, size: u64) -> Prediction {
    let lowest_run = of_rank(games, size, 1);
    let highest_run = of_rank(games, size, size);
    let Moments { mean, skewness, .. } = games.histogram.moments();
    let skew = skewness / (size as f64).sqrt();
    // Unfinished games could only raise the ends, so the capped game gives their lower bounds.
    let mut capped = *games;
    capped.unfinished = 0;
    let end = |z: f64| {
        let weight = skewed_quantile(z, skew.clamp(-MOST_SKEW, MOST_SKEW)) / (size as f64).sqrt();
        let mut end = Estimate::envelope([(1.0, capped.mean()), (weight, capped.sd())]);
        if games.unfinished > 0 {
            end.high = f64::INFINITY;
        }
        end
    };
    let z = normal_critical(OUTSIDE);
    Prediction {
        typical: mean,
        lower_end: held_between(end(-z), lowest_run.lower_end, highest_run.lower_end),
        upper_end: held_between(end(z), lowest_run.upper_end, highest_run.upper_end),
    }
}

/// A mean lies between the lowest and the highest run, which decides where most games are alike.
fn held_between(end: Estimate, floor: Estimate, ceiling: Estimate) -> Estimate {
    Estimate::between(
        end.value.max(floor.value).min(ceiling.value),
        end.low.max(floor.low).min(ceiling.low),
        end.high.max(floor.high).min(ceiling.high),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{Histogram, Limit};

    fn games(histogram: &Histogram) -> Sample<'_> {
        Sample {
            lower: Limit::at(0.0),
            upper: Limit::at(1000.0),
            ..Sample::unbounded(histogram)
        }
    }

    #[test]
    fn the_maximum_of_uniform_runs_follows_its_closed_form() {
        let uniform: Histogram = (1..=1000i64).map(|outcome| (outcome, 1000)).collect();
        let found = of_rank(&games(&uniform), 10, 10);
        for (end, level) in [(found.lower_end, OUTSIDE), (found.upper_end, 1.0 - OUTSIDE)] {
            assert_eq!(end.value, (1000.0 * level.powf(0.1)).ceil());
            assert!(end.high - end.low <= 3.0);
        }
    }

    #[test]
    fn the_mean_of_rare_events_follows_the_binomial() {
        // Of 400 runs with chance 0.05, between 10 and 32 succeed with 99% probability.
        let events = Histogram::from_iter([(0.0, 950_000), (1.0, 50_000)]);
        let found = of_mean(&games(&events), 400);
        let ends = [found.lower_end, found.upper_end].map(|end| (400.0 * end.value).round());
        assert_eq!(ends, [10.0, 32.0]);
    }
}
