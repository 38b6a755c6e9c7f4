//! Intervals that are safe to base a verdict on, also for small, skewed and nearly constant
//! samples.
//!
//! Student's interval trusts that the sample has seen all that can happen. These imagine one more
//! game, with the most extreme outcome that might have been missed. That is Gaffke's bound, and
//! for a share it is Clopper and Pearson's interval.

use super::curves::{binomial_at_least, normal_critical, skewed_quantile};
use super::estimate::Estimate;
use super::histogram::Histogram;
use super::moments::Moments;
use crate::support::lists::first_where;

/// The chance that the truth lies beyond one end of an interval.
const TAIL: f64 = 0.025;
/// How many games must be behind the variance for a tail to count as light. In a normal sample a
/// third of all are, and under a power law only a few. The spread depends on the tail far more than
/// the mean.
const ENOUGH_FOR_THE_MEAN: f64 = 30.0;
const ENOUGH_FOR_THE_SPREAD: f64 = 100.0;

/// Games, and what is known of those that were not seen.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub histogram: &'a Histogram,
    /// Games that were cut off, and whose value might have gone on rising.
    pub unfinished: u64,
    /// Whether those have the highest values, as they do if the cap is on this very quantity.
    pub are_unfinished_highest: bool,
    /// No game has a lower value. It is infinite if that is not known.
    pub least: f64,
    /// No game has a higher value. It is infinite if that is not known.
    pub most: f64,
    /// The highest value to fear for the mean and the spread: `most`, or else a generous cap.
    pub feared: f64,
}

impl<'a> Sample<'a> {
    /// Finished games, of which nothing else is known.
    pub fn unbounded(histogram: &'a Histogram) -> Self {
        Self {
            histogram,
            unfinished: 0,
            are_unfinished_highest: true,
            least: f64::NEG_INFINITY,
            most: f64::INFINITY,
            feared: f64::INFINITY,
        }
    }

    pub fn mean(&self) -> Estimate {
        self.opened(mean_between(
            self.histogram.weighted(),
            self.unseen(ENOUGH_FOR_THE_MEAN),
        ))
    }

    pub fn sd(&self) -> Estimate {
        let (lowest, highest) = self.unseen(ENOUGH_FOR_THE_SPREAD);
        let mean = mean_between(self.histogram.weighted(), (lowest, highest));
        let square = |value: f64| (value - mean.value).powi(2);
        let squares = self
            .histogram
            .weighted()
            .map(|(value, count)| (square(value), count));
        let variance = mean_between(squares, (0.0, square(lowest).max(square(highest))));
        // The squares are taken around the sample's mean, and are larger around the true one.
        let high = variance.high + square(mean.low).max(square(mean.high));
        let value = self.histogram.moments().variance().unwrap_or(0.0).sqrt();
        self.opened(Estimate::between(
            value,
            variance.low.sqrt(),
            high.sqrt().max(value),
        ))
    }

    /// The lowest value that `share` of all games stay within, between the ranks that enclose it.
    pub fn quantile(&self, share: f64) -> Estimate {
        let trials = self.histogram.total();
        let reaches = |rank: u64| binomial_at_least(rank, trials, share);
        let low_rank = first_rank(trials, |rank| reaches(rank) < 1.0 - TAIL) - 1;
        let high_rank = first_rank(trials, |rank| reaches(rank) <= TAIL);
        let at = |rank: u64| self.histogram.value(self.histogram.at_rank(rank));
        let low = if low_rank == 0 {
            self.least
        } else {
            at(low_rank)
        };
        let value = at((trials as f64 * share).ceil() as u64);
        Estimate::between(value, low, self.highest_at_rank(high_rank))
    }

    /// The most that place `rank` of the sorted sample could hold if all games had been finished.
    pub fn highest_at_rank(&self, rank: u64) -> f64 {
        if rank > self.histogram.total() - self.unfinished {
            return self.most;
        }
        let overtaken = if self.are_unfinished_highest {
            0
        } else {
            self.unfinished
        };
        self.histogram
            .value(self.histogram.at_rank(rank + overtaken))
    }

    /// The mean of values from 0 to 1, any of which may have gone unseen.
    pub fn share(&self) -> Estimate {
        mean_between(self.histogram.weighted(), (0.0, 1.0))
    }

    /// How far from the mean a game that was not seen is feared to lie: below it, and above.
    pub fn unseen_reach(&self) -> (f64, f64) {
        let (lowest, highest) = self.unseen(ENOUGH_FOR_THE_MEAN);
        let mean = self.histogram.moments().mean;
        (mean - lowest, highest - mean)
    }

    /// The lowest and highest value to allow for. A sample that shows its spread is trusted to have
    /// missed nothing further out than its own range is wide, or a multiple of that if its tail is
    /// heavy.
    fn unseen(&self, enough: f64) -> (f64, f64) {
        let min = self.histogram.lowest();
        let max = self.histogram.highest();
        let reach = if self.histogram.shows_its_spread() {
            (max - min) * self.heaviness(enough)
        } else {
            f64::INFINITY
        };
        (
            self.least.max(min - reach).min(min),
            self.feared.min(max + reach).max(max),
        )
    }

    /// From 1 up. It is high where a few games make most of the variance, since a more extreme one
    /// is then likely to come.
    fn heaviness(&self, enough: f64) -> f64 {
        let Moments {
            count,
            second,
            fourth,
            ..
        } = self.histogram.moments();
        // With k equal outliers among otherwise equal games, this is k.
        let games_behind_the_variance = count * second * second / fourth;
        (enough / games_behind_the_variance).max(1.0).powi(2)
    }

    /// An unfinished game might have gone on for any length of time.
    fn opened(&self, estimate: Estimate) -> Estimate {
        if self.unfinished > 0 {
            estimate.as_lower_bound()
        } else {
            estimate
        }
    }
}

/// The lowest rank from 1 to `trials` at which `holds` has become true; `trials + 1` if there is
/// none.
fn first_rank(trials: u64, holds: impl Fn(u64) -> bool) -> u64 {
    first_where(1, trials + 1, holds)
}

/// The mean of `(value, count)` pairs, of a quantity that lies from `lowest` to `highest`.
fn mean_between(
    values: impl Iterator<Item = (f64, f64)> + Clone,
    (lowest, highest): (f64, f64),
) -> Estimate {
    let mean = Moments::of(values.clone()).mean;
    let z = normal_critical(TAIL);
    let low = end_with_one_more(values.clone(), lowest, -z).max(lowest);
    let high = end_with_one_more(values, highest, z).min(highest);
    Estimate::between(mean, low.min(mean), high.max(mean))
}

/// The quantile at `z` of the mean under uniformly random weights, with `extra` among the values.
/// It is found from the first three moments of that mean.
fn end_with_one_more(values: impl Iterator<Item = (f64, f64)> + Clone, extra: f64, z: f64) -> f64 {
    if extra.is_infinite() {
        return extra;
    }
    let Moments {
        count,
        mean,
        second,
        third,
        ..
    } = Moments::of(values.chain([(extra, 1.0)]));
    if second == 0.0 {
        return mean;
    }
    let se = (second / (count + 1.0)).sqrt();
    let skew = 2.0 * third / ((count + 1.0) * (count + 2.0)) / se.powi(3);
    mean + se * skewed_quantile(z, skew)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(histogram: &Histogram, feared: f64) -> Sample<'_> {
        Sample {
            least: 1.0,
            feared,
            ..Sample::unbounded(histogram)
        }
    }

    #[test]
    fn a_share_gets_clopper_and_pearsons_interval() {
        for (ones, low, high) in [
            (0, 0.0, 0.0362),
            (1, 0.0003, 0.0545),
            (10, 0.0490, 0.1762),
            (50, 0.3983, 0.6017),
        ] {
            let histogram = [(0, 100 - ones), (1, ones)].into_iter().collect();
            let share = Sample::unbounded(&histogram).share();
            assert!(
                (share.low - low).abs() < 0.001 && (share.high - high).abs() < 0.001,
                "{share:?}"
            );
        }
    }

    #[test]
    fn a_constant_sample_is_bounded_only_by_what_is_known() {
        let histogram = [(1, 10_000)].into_iter().collect();
        assert_eq!(sample(&histogram, f64::INFINITY).mean().high, f64::INFINITY);
        // An outcome that is 10 away and has a chance of -ln(0.025) / 10,000 is missed once in 40
        // samples.
        assert!((sample(&histogram, 11.0).mean().high - 1.00369).abs() < 0.00003);
        assert_eq!(sample(&histogram, 1.0).mean().half_width(), 0.0);
    }

    #[test]
    fn a_large_smooth_sample_gets_students_interval() {
        let histogram: Histogram = (1..=6).map(|face| (face, 100_000)).collect();
        let (ours, students) = (
            sample(&histogram, 1e6).mean(),
            histogram.moments().mean_estimate(),
        );
        assert!((ours.half_width() / students.half_width() - 1.0).abs() < 0.01);
    }

    #[test]
    fn unfinished_games_below_the_top_may_overtake_the_others() {
        let histogram = (1..=20).map(|value| (value, 1)).collect();
        let games = Sample {
            unfinished: 2,
            are_unfinished_highest: false,
            ..sample(&histogram, 99.0)
        };
        assert_eq!(games.quantile(0.5), Estimate::between(10.0, 6.0, 17.0));
    }

    #[test]
    fn without_a_lower_limit_both_sides_are_treated_alike() {
        let constant = Histogram::from_iter([(-3, 10_000)]);
        let mean = Sample::unbounded(&constant).mean();
        assert_eq!((mean.low, mean.high), (f64::NEG_INFINITY, f64::INFINITY));
        let skewed = Histogram::from_iter([(-40, 3), (-2, 90), (1, 400)]);
        let mirrored = Sample::unbounded(&skewed.negated()).mean();
        assert!((Sample::unbounded(&skewed).mean().low + mirrored.high).abs() < 1e-9);
    }

    #[test]
    fn the_median_of_twenty_lies_between_the_tabled_ranks() {
        let histogram = (1..=20).map(|outcome| (outcome, 1)).collect();
        assert_eq!(
            sample(&histogram, 99.0).quantile(0.5),
            Estimate::between(10.0, 6.0, 15.0)
        );
        assert_eq!(
            Sample {
                unfinished: 6,
                ..sample(&histogram, 99.0)
            }
            .quantile(0.5)
            .high,
            f64::INFINITY
        );
    }
}
