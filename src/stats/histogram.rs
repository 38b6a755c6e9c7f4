//! Counts of whole numbers. Adding them is exact and free of order.

use serde::{Deserialize, Serialize};

use super::moments::Moments;

/// With fewer games away from the commonest value, the spread is a guess.
const ENOUGH_TO_SHOW_SPREAD: u64 = 50;

/// `(value, count)` pairs, sorted by value, with no zero counts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<(i64, u64)>")]
pub struct Histogram(Vec<(i64, u64)>);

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
        self.0.extend(pairs);
        self.0.retain(|&(_, count)| count > 0);
        // The stable sort merges two sorted runs in linear time.
        self.0.sort_by_key(|&(value, _)| value);
        self.0.dedup_by(|(value, count), (kept_value, kept_count)| {
            if value == kept_value {
                *kept_count = kept_count.saturating_add(*count);
            }
            value == kept_value
        });
    }

    pub fn add(&mut self, other: &Self) {
        self.extend(other.0.iter().copied());
    }

    pub fn negated(&self) -> Self {
        self.0
            .iter()
            .map(|&(value, count)| (-value, count))
            .collect()
    }

    pub fn pairs(&self) -> &[(i64, u64)] {
        &self.0
    }

    pub fn total(&self) -> u64 {
        self.count_within(i64::MIN, i64::MAX)
    }

    pub fn count_within(&self, low: i64, high: i64) -> u64 {
        let from = self.0.partition_point(|&(value, _)| value < low);
        let within = self.0[from..]
            .iter()
            .take_while(|&&(value, _)| value <= high);
        within.map(|&(_, count)| count).fold(0, u64::saturating_add)
    }

    pub fn shows_its_spread(&self) -> bool {
        let commonest = self.0.iter().map(|&(_, count)| count).max().unwrap_or(0);
        self.total() - commonest >= ENOUGH_TO_SHOW_SPREAD
    }

    pub fn is_constant(&self) -> bool {
        self.0.len() <= 1
    }

    pub fn min(&self) -> i64 {
        self.0.first().map_or(0, |&(value, _)| value)
    }

    pub fn max(&self) -> i64 {
        self.0.last().map_or(0, |&(value, _)| value)
    }

    /// The value in place `rank` (from 1) of the sorted sample.
    pub fn at_rank(&self, rank: u64) -> i64 {
        let mut seen = 0u64;
        for &(value, count) in &self.0 {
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
        self.0
            .iter()
            .map(|&(value, count)| (value as f64, count as f64))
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
