//! Counts of whole numbers. Adding them is exact and free of order.

use serde::{Deserialize, Serialize};

use super::moments::Moments;
use super::resolution::Resolution;

/// With fewer games away from the commonest value, the spread is a guess.
const ENOUGH_TO_SHOW_SPREAD: u64 = 50;
/// Over so many different values, the errors of rounding cancel in the mean.
const ENOUGH_TO_OUTWEIGH_ROUNDING: usize = 20;

/// Its whole numbers are steps of its resolution. Whatever it gives as a float is in real units.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<(i64, u64)>", into = "Vec<(i64, u64)>")]
pub struct Histogram {
    /// `(value, count)`, sorted by value, with no zero counts.
    pairs: Vec<(i64, u64)>,
    /// Whoever stores a histogram must store this beside it.
    pub resolution: Resolution,
}

impl From<Histogram> for Vec<(i64, u64)> {
    fn from(histogram: Histogram) -> Self {
        histogram.pairs
    }
}

impl TryFrom<Vec<(i64, u64)>> for Histogram {
    type Error = &'static str;

    fn try_from(pairs: Vec<(i64, u64)>) -> Result<Self, Self::Error> {
        let total: u128 = pairs.iter().map(|&(_, count)| u128::from(count)).sum();
        let are_values_small = pairs.iter().all(|&(value, _)| Self::can_hold(value));
        if total > Self::LARGEST.into() || !are_values_small {
            return Err("a histogram holds numbers above 2^53");
        }
        Ok(pairs.into_iter().collect())
    }
}

impl FromIterator<(i64, u64)> for Histogram {
    fn from_iter<I: IntoIterator<Item = (i64, u64)>>(pairs: I) -> Self {
        let mut histogram = Self::default();
        histogram.extend(pairs);
        histogram
    }
}

impl Histogram {
    /// Up to here whole numbers are exact as floats, and so in any JSON reader.
    const LARGEST: u64 = 1 << 53;

    pub fn can_hold(value: i64) -> bool {
        value.unsigned_abs() <= Self::LARGEST
    }

    fn extend(&mut self, pairs: impl IntoIterator<Item = (i64, u64)>) {
        self.pairs.extend(pairs);
        self.pairs.retain(|&(_, count)| count > 0);
        // The stable sort merges two sorted runs in linear time.
        self.pairs.sort_by_key(|&(value, _)| value);
        self.pairs
            .dedup_by(|(value, count), (kept_value, kept_count)| {
                if value == kept_value {
                    *kept_count = kept_count.saturating_add(*count);
                }
                value == kept_value
            });
    }

    /// Unless one of the two is empty, they must have the same resolution.
    pub fn add(&mut self, other: &Self) {
        if self.pairs.is_empty() {
            self.resolution = other.resolution;
        }
        self.extend(other.pairs.iter().copied());
    }

    pub fn negated(&self) -> Self {
        let pairs = self.pairs.iter().map(|&(value, count)| (-value, count));
        Self::from_iter(pairs).in_steps_of(self.resolution)
    }

    /// Says what its whole numbers are steps of.
    pub fn in_steps_of(self, resolution: Resolution) -> Self {
        Self { resolution, ..self }
    }

    /// The same values, counted in other steps.
    pub fn recounted(self, resolution: Resolution) -> Self {
        if resolution == self.resolution {
            return self;
        }
        let limit = Self::LARGEST as i64;
        let mut pairs = Vec::new();
        for &(steps, count) in &self.pairs {
            let steps = resolution.steps(self.value(steps));
            pairs.push((steps.clamp(-limit, limit), count));
        }
        Self::from_iter(pairs).in_steps_of(resolution)
    }

    /// One of its whole numbers in real units.
    pub fn value(&self, steps: i64) -> f64 {
        self.resolution.value(steps)
    }

    /// Of all its whole numbers.
    pub fn sum(&self) -> i128 {
        let products = self.pairs.iter();
        products
            .map(|&(value, count)| i128::from(value) * i128::from(count))
            .sum()
    }

    pub fn pairs(&self) -> &[(i64, u64)] {
        &self.pairs
    }

    pub fn total(&self) -> u64 {
        self.count_within(i64::MIN, i64::MAX)
    }

    pub fn count_within(&self, low: i64, high: i64) -> u64 {
        let from = self.pairs.partition_point(|&(value, _)| value < low);
        let within = self.pairs[from..]
            .iter()
            .take_while(|&&(value, _)| value <= high);
        within.map(|&(_, count)| count).fold(0, u64::saturating_add)
    }

    pub fn shows_its_spread(&self) -> bool {
        let commonest = self
            .pairs
            .iter()
            .map(|&(_, count)| count)
            .max()
            .unwrap_or(0);
        self.total() - commonest >= ENOUGH_TO_SHOW_SPREAD
    }

    pub fn outweighs_rounding(&self) -> bool {
        self.pairs.len() >= ENOUGH_TO_OUTWEIGH_ROUNDING
    }

    pub fn is_constant(&self) -> bool {
        self.pairs.len() <= 1
    }

    pub fn min(&self) -> i64 {
        self.pairs.first().map_or(0, |&(value, _)| value)
    }

    pub fn lowest(&self) -> f64 {
        self.value(self.min())
    }

    pub fn highest(&self) -> f64 {
        self.value(self.max())
    }

    pub fn max(&self) -> i64 {
        self.pairs.last().map_or(0, |&(value, _)| value)
    }

    /// The value in place `rank` (from 1) of the sorted sample.
    pub fn at_rank(&self, rank: u64) -> i64 {
        let mut seen = 0u64;
        for &(value, count) in &self.pairs {
            seen = seen.saturating_add(count);
            if seen >= rank {
                return value;
            }
        }
        self.max()
    }

    /// The nearest-rank percentile.
    pub fn percentile(&self, percent: u64) -> i64 {
        self.at_rank((u128::from(self.total()) * u128::from(percent)).div_ceil(100) as u64)
    }

    /// The pairs as floats.
    pub fn weighted(&self) -> impl Iterator<Item = (f64, f64)> + Clone {
        self.pairs
            .iter()
            .map(|&(value, count)| (self.value(value), count as f64))
    }

    pub fn moments(&self) -> Moments {
        Moments::of(self.weighted())
    }

    /// The mean distance from zero, which margins and changes are shares of. Without negative
    /// values it is the mean. Unlike the mean, it does not vanish where wins and losses cancel.
    pub fn mean_size(&self) -> f64 {
        Moments::of(self.weighted().map(|(value, count)| (value.abs(), count))).mean
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn summaries_match_a_worked_example() {
        // 2, 4, 4, 4, 5, 5, 7, 9
        let sample = Histogram::from_iter([(4, 2), (9, 1), (2, 1), (5, 2), (7, 1), (4, 1)]);
        assert_eq!((sample.percentile(50), sample.percentile(95)), (4, 9));
        assert!((sample.moments().variance().unwrap() - 32.0 / 7.0).abs() < 1e-12);
        let mean = sample.moments().mean_estimate();
        assert!((mean.high - (5.0 + 2.364624 * (32.0f64 / 56.0).sqrt())).abs() < 1e-5);
    }

    #[test]
    fn negative_values_count_like_any_other() {
        let sample = Histogram::from_iter([(3, 1), (-1, 3)]);
        assert_eq!(
            (sample.total(), sample.min(), sample.percentile(50)),
            (4, -1, -1)
        );
        assert_eq!((sample.moments().mean, sample.mean_size()), (0.0, 1.5));
        assert_eq!(sample.negated().pairs(), [(-3, 1), (1, 3)]);
    }

    #[test]
    fn a_billion_trials_get_the_normal_interval() {
        let coin = Histogram::from_iter([(0, 500_000_000), (1, 500_000_000)]);
        let half_width = coin.moments().mean_estimate().half_width();
        assert!((half_width / (1.959964 * 0.5 / 1e9f64.sqrt()) - 1.0).abs() < 1e-6);
    }
}
