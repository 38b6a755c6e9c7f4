//! Conservative intervals, which are safe to base a verdict on also for small, skewed and nearly
//! constant samples.
//!
//! Student's interval trusts that the sample has seen all that can happen. Each end of these imagines
//! one more game, as far out on that side as a game might lie that was missed. That is Gaffke's bound
//! (Learned-Miller and Thomas, 2020), and for a share it is Clopper and Pearson's interval.

use super::distributions::{binomial_at_least, normal_critical, skewed_quantile};
use super::estimate::{Estimate, TAIL};
use super::histogram::Histogram;
use super::moments::Moments;
use super::tail::{HEAVIEST_WITH_A_VARIANCE, beyond_the_maximum};
use crate::support::lists::first_where;

/// With fewer games away from the commonest value, a sample says nothing about its tails.
const ENOUGH_FOR_A_TAIL: u64 = 10;

/// What is known of how far the values can go on one side.
#[derive(Clone, Copy)]
pub struct Limit {
    /// No game lies beyond it. It is infinite if that is not known.
    pub possible: f64,
    /// The value to fear for the mean and the spread: `possible`, or else a generous cap.
    pub feared: f64,
    /// Whether a user has declared it. A game right at it is then allowed for, whatever the sample shows.
    pub is_declared: bool,
}

impl Limit {
    pub const NO_LOWER: Self = Self::at(f64::NEG_INFINITY);
    pub const NO_UPPER: Self = Self::at(f64::INFINITY);

    pub const fn at(possible: f64) -> Self {
        Self {
            possible,
            feared: possible,
            is_declared: false,
        }
    }

    pub fn declared(possible: f64) -> Self {
        Self {
            is_declared: possible.is_finite(),
            ..Self::at(possible)
        }
    }
}

/// Games, and what is known of those that were not seen.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub histogram: &'a Histogram,
    /// Games that were cut off, and whose value might have gone on rising.
    pub unfinished: u64,
    /// Whether those have the highest values, as they do if the cap is on this very quantity.
    pub are_unfinished_highest: bool,
    pub lower: Limit,
    pub upper: Limit,
}

impl<'a> Sample<'a> {
    /// Finished games, of which nothing else is known.
    pub fn unbounded(histogram: &'a Histogram) -> Self {
        Self {
            histogram,
            unfinished: 0,
            are_unfinished_highest: true,
            lower: Limit::NO_LOWER,
            upper: Limit::NO_UPPER,
        }
    }

    pub fn mean(&self) -> Estimate {
        gaffke(&self.histogram.moments(), self.unseen()).with_unfinished(self.unfinished)
    }

    pub fn sd(&self) -> Estimate {
        let moments = self.histogram.moments();
        let around_the_mean = self.root_mean_square(moments.mean);
        // Deviations are taken from the sample's mean, and are larger from the true one.
        let [below, above] = gaffke(&moments, self.unseen()).reaches(1.0);
        let high = libm::hypot(around_the_mean.high, below.max(above));
        let value = moments.sample_sd().unwrap_or(0.0);
        let sd = Estimate::between(value, around_the_mean.low, high.max(value));
        sd.with_unfinished(self.unfinished)
    }

    pub fn rms(&self) -> Estimate {
        self.root_mean_square(0.0).with_unfinished(self.unfinished)
    }

    /// Of the distances from `centre`.
    fn root_mean_square(&self, centre: f64) -> Estimate {
        let moments = self.histogram.moments();
        let value = libm::hypot(moments.mean - centre, moments.sd);
        let unseen = self.unseen_by_tails_up_to(HEAVIEST_WITH_A_VARIANCE);
        let [lowest, highest] = unseen.map(|end| end - centre);
        // Squares are taken in a unit in which they do not overflow.
        let ends = [value, lowest.abs(), highest.abs()];
        let finite_ends = ends.into_iter().filter(|end| end.is_finite());
        let unit = finite_ends.fold(f64::MIN_POSITIVE, f64::max);
        let square = |distance: f64| (distance / unit).powi(2);
        let games = self.histogram.weighted();
        let squares = Moments::of(games.map(|(game, count)| (square(game - centre), count)));
        let nearest = square(0.0f64.max(lowest).min(highest));
        let furthest = square(lowest).max(square(highest));
        let mean_square = gaffke(&squares.moved_to(square(value)), [nearest, furthest]);
        let [low, high] = [mean_square.low, mean_square.high].map(|end| unit * end.sqrt());
        Estimate::between(value, low.min(value), high.max(value))
    }

    /// The lowest value that `share` of all games stay within, between the ranks that enclose it.
    pub fn quantile(&self, share: f64) -> Estimate {
        let trials = self.histogram.total();
        let reaches = |rank: u64| binomial_at_least(rank, trials, share);
        let first_rank = |holds: &dyn Fn(u64) -> bool| first_where(1, trials + 1, holds);
        let low = match first_rank(&|rank| reaches(rank) < 1.0 - TAIL) - 1 {
            0 => self.lower.possible,
            rank => *self.histogram.range_at_rank(rank).start(),
        };
        let high = self.highest_at_rank(first_rank(&|rank| reaches(rank) <= TAIL));
        let value = self.histogram.at_rank(Self::rank_of(share, trials));
        Estimate::between(value, low.min(value), high.max(value))
    }

    /// The nearest rank of a quantile among so many games.
    pub fn rank_of(share: f64, games: u64) -> u64 {
        // Without the allowance, 7% of 100 games would be a hair above the seventh.
        let rank = games as f64 * share * (1.0 - 4.0 * f64::EPSILON);
        rank.ceil().max(1.0) as u64
    }

    /// The most that place `rank` of the sorted sample could hold if all games had been finished.
    pub fn highest_at_rank(&self, rank: u64) -> f64 {
        if rank > self.histogram.total().saturating_sub(self.unfinished) {
            return self.upper.possible;
        }
        let overtaken = if self.are_unfinished_highest {
            0
        } else {
            self.unfinished
        };
        *self.histogram.range_at_rank(rank + overtaken).end()
    }

    /// The mean of values from 0 to 1, any of which may have gone unseen.
    pub fn share(values: &Histogram) -> Estimate {
        gaffke(&values.moments(), [0.0, 1.0])
    }

    /// The lowest and the highest value of a game that was missed.
    pub fn unseen(&self) -> [f64; 2] {
        self.unseen_by_tails_up_to(f64::INFINITY)
    }

    /// Beyond a tail whose shape may be above `heaviest`, only a known limit holds.
    fn unseen_by_tails_up_to(&self, heaviest: f64) -> [f64; 2] {
        let histogram = self.histogram;
        let shows_its_tails = histogram.away_from_the_mode() >= ENOUGH_FOR_A_TAIL;
        let count = histogram.total() as f64;
        let [mut lowest, mut highest] = [self.lower.feared, self.upper.feared];
        if shows_its_tails && !self.lower.is_declared {
            let mirrored = histogram.weighted().map(|(value, count)| (-value, count));
            lowest = lowest.max(-beyond_the_maximum(mirrored, count, heaviest));
        }
        if shows_its_tails && !self.upper.is_declared {
            let descending = histogram.weighted().rev();
            highest = highest.min(beyond_the_maximum(descending, count, heaviest));
        }
        [lowest.min(histogram.min()), highest.max(histogram.max())]
    }
}

/// The mean, with each end computed as if there had been one more value, at that end of `unseen`.
///
/// An end is a quantile of the mean under uniformly random weights, found from its first three moments.
pub fn gaffke(moments: &Moments, [lowest, highest]: [f64; 2]) -> Estimate {
    let end = |extra: f64, z: f64| {
        if !(extra - moments.mean).is_finite() {
            return f64::INFINITY.copysign(z);
        }
        let all = moments.with(extra);
        let root = (all.count + 1.0).sqrt();
        all.mean + all.sd / root * skewed_quantile(z, 2.0 * all.skewness * root / (all.count + 2.0))
    };
    let z = normal_critical(TAIL);
    let low = end(lowest, -z).max(lowest).min(moments.mean);
    let high = end(highest, z).min(highest).max(moments.mean);
    Estimate::between(moments.mean, low, high)
}

/// By what factor Student's interval must be widened on the side of a long tail, for an estimate
/// whose sampling distribution has this `skewness` toward that side.
///
/// Cochran's rule (Sampling Techniques, 1977) trusts the interval up to a skewness of 0.2. The factor
/// is near 1 well below that, and 2 there. Its growth beyond was chosen by the ranking's calibration.
pub fn skew_allowance(skewness: f64) -> f64 {
    const DOUBLING_SKEWNESS: f64 = 0.2;
    1.0 + (skewness.max(0.0) / DOUBLING_SKEWNESS).powi(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whole(pairs: impl IntoIterator<Item = (i64, u64)>) -> Histogram {
        pairs.into_iter().collect()
    }

    fn sample(histogram: &Histogram, feared: f64) -> Sample<'_> {
        let mut games = Sample::unbounded(histogram);
        (games.lower, games.upper.feared) = (Limit::at(1.0), feared);
        games
    }

    #[test]
    fn a_long_upper_tail_makes_no_low_game_seem_possible() {
        let lognormal =
            (1..1000).map(|rank| ((2.0 * normal_critical(f64::from(rank) / 1000.0)).exp(), 1));
        let histogram = Histogram::from_iter(lognormal);
        let [lowest, highest] = Sample::unbounded(&histogram).unseen();
        assert!(lowest > -0.1, "{lowest}");
        assert!(highest > 5.0 * histogram.max(), "{highest}");
    }

    #[test]
    fn a_declared_limit_counts_whatever_the_sample_shows() {
        let histogram = whole((1..=10).map(|value| (value, 1000)));
        let mut declared = Sample::unbounded(&histogram);
        declared.upper = Limit::declared(100_000.0);
        // A game of 100,000 that is missed in one sample of 40 would add this much.
        let missed = 100_000.0 * -(TAIL.ln()) / 10_000.0;
        assert!((declared.mean().high - 5.5 - missed).abs() < 0.02 * missed);
    }

    #[test]
    fn intervals_scale_with_their_values() {
        let at = |unit: f64| {
            let values = (1..200).map(|step| (unit * f64::from(step).powi(2) / 1e4, 1));
            let histogram = Histogram::from_iter(values);
            let games = Sample::unbounded(&histogram);
            [games.mean(), games.sd(), games.rms()].map(|each| [each.low / unit, each.high / unit])
        };
        for unit in [1e-300, 1e300] {
            for (found, expected) in at(unit).as_flattened().iter().zip(at(1.0).as_flattened()) {
                assert!((found / expected - 1.0).abs() < 1e-9, "{unit}: {found}");
            }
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
            let share = Sample::share(&whole([(0, 100 - ones), (1, ones)]));
            assert!((share.low - low).abs() < 0.001, "{share:?}");
            assert!((share.high - high).abs() < 0.001, "{share:?}");
        }
    }

    #[test]
    fn a_constant_sample_is_bounded_only_by_what_is_known() {
        let histogram = whole([(1, 10_000)]);
        assert_eq!(sample(&histogram, f64::INFINITY).mean().high, f64::INFINITY);
        // An outcome that is 10 away and has a chance of -ln(0.025) / 10,000 is missed once in 40
        // samples.
        assert!((sample(&histogram, 11.0).mean().high - 1.00369).abs() < 0.00003);
        assert_eq!(sample(&histogram, 1.0).mean().half_width(), 0.0);
    }

    #[test]
    fn a_large_smooth_sample_gets_students_interval() {
        let histogram = whole((1..=6).map(|face| (face, 100_000)));
        let ours = sample(&histogram, 1e6).mean();
        let students = histogram.moments().mean_estimate();
        assert!((ours.half_width() / students.half_width() - 1.0).abs() < 0.01);
    }

    #[test]
    fn unfinished_games_below_the_top_may_overtake_the_others() {
        let histogram = whole((1..=20).map(|value| (value, 1)));
        let mut games = sample(&histogram, 99.0);
        (games.unfinished, games.are_unfinished_highest) = (2, false);
        assert_eq!(games.quantile(0.5), Estimate::between(10.0, 6.0, 17.0));
    }

    #[test]
    fn without_a_lower_limit_both_sides_are_treated_alike() {
        let constant = whole([(-3, 10_000)]);
        let mean = Sample::unbounded(&constant).mean();
        assert_eq!((mean.low, mean.high), (f64::NEG_INFINITY, f64::INFINITY));
        let skewed = whole([(-40, 3), (-2, 90), (1, 400)]);
        let mirrored = Sample::unbounded(&skewed.negated()).mean();
        assert!((Sample::unbounded(&skewed).mean().low + mirrored.high).abs() < 1e-9);
    }

    #[test]
    fn the_median_of_twenty_lies_between_the_tabled_ranks() {
        let histogram = whole((1..=20).map(|outcome| (outcome, 1)));
        let mut games = sample(&histogram, 99.0);
        assert_eq!(games.quantile(0.5), Estimate::between(10.0, 6.0, 15.0));
        games.unfinished = 6;
        assert_eq!(games.quantile(0.5).high, f64::INFINITY);
    }
}
