//! Counts of whole-number outcomes. Adding them is exact and free of order.

use serde::{Deserialize, Serialize};

use super::Estimate;

/// `(outcome, count)` pairs, sorted by outcome, with no zero counts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<(u64, u64)>")]
pub struct Histogram(Vec<(u64, u64)>);

impl TryFrom<Vec<(u64, u64)>> for Histogram {
    type Error = &'static str;

    fn try_from(pairs: Vec<(u64, u64)>) -> Result<Self, Self::Error> {
        let total: u128 = pairs.iter().map(|&(_, count)| u128::from(count)).sum();
        if total > 1 << 53 || pairs.iter().any(|&(outcome, _)| outcome > 1 << 53) {
            return Err("a histogram holds numbers above 2^53");
        }
        Ok(pairs.into_iter().collect())
    }
}

impl FromIterator<(u64, u64)> for Histogram {
    fn from_iter<I: IntoIterator<Item = (u64, u64)>>(pairs: I) -> Self {
        let mut histogram = Self::default();
        histogram.extend(pairs);
        histogram
    }
}

impl Histogram {
    fn extend(&mut self, pairs: impl IntoIterator<Item = (u64, u64)>) {
        self.0
            .extend(pairs.into_iter().filter(|&(_, count)| count > 0));
        // The stable sort merges two sorted runs in linear time.
        self.0.sort_by_key(|&(outcome, _)| outcome);
        self.0.dedup_by(|later, kept| {
            let same = later.0 == kept.0;
            if same {
                kept.1 = kept.1.saturating_add(later.1);
            }
            same
        });
    }

    pub fn add(&mut self, other: &Self) {
        self.extend(other.0.iter().copied());
    }

    pub fn pairs(&self) -> &[(u64, u64)] {
        &self.0
    }

    pub fn total(&self) -> u64 {
        self.count_within(0, u64::MAX)
    }

    pub fn count_within(&self, low: u64, high: u64) -> u64 {
        let from = self.0.partition_point(|&(outcome, _)| outcome < low);
        self.0[from..]
            .iter()
            .take_while(|pair| pair.0 <= high)
            .fold(0, |sum, pair| sum.saturating_add(pair.1))
    }

    /// With fewer than 50 games away from the commonest outcome, the spread is a guess.
    pub fn shows_its_spread(&self) -> bool {
        self.total() - self.0.iter().map(|&(_, count)| count).max().unwrap_or(0) >= 50
    }

    pub fn is_constant(&self) -> bool {
        self.0.len() <= 1
    }

    pub fn min(&self) -> u64 {
        self.0.first().map_or(0, |pair| pair.0)
    }

    pub fn max(&self) -> u64 {
        self.0.last().map_or(0, |pair| pair.0)
    }

    /// The outcome in place `rank` (from 1) of the sorted sample.
    pub fn at_rank(&self, rank: u64) -> u64 {
        let mut seen = 0u64;
        let reaches = |pair: &&(u64, u64)| {
            seen = seen.saturating_add(pair.1);
            seen >= rank
        };
        self.0
            .iter()
            .find(reaches)
            .map_or(self.max(), |pair| pair.0)
    }

    /// The nearest-rank percentile.
    pub fn percentile(&self, percent: u64) -> u64 {
        self.at_rank((u128::from(self.total()) * u128::from(percent)).div_ceil(100) as u64)
    }

    pub fn moments(&self) -> Moments {
        Moments::of(
            self.0
                .iter()
                .map(|&(outcome, count)| (outcome as f64, count as f64)),
        )
    }
}

/// The size, mean and central moments of a sample.
#[derive(Clone, Copy, Debug)]
pub struct Moments {
    pub count: f64,
    pub mean: f64,
    /// The second, third and fourth, each divided by `count`.
    pub central: [f64; 3],
}

impl Moments {
    /// From `(value, weight)` pairs.
    pub fn of(weighted: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        let (count, sum) = weighted.clone().fold((0.0, 0.0), |(n, sum), (x, weight)| {
            (n + weight, sum + x * weight)
        });
        let mean = if count > 0.0 { sum / count } else { 0.0 };
        let mut central = [0.0; 3];
        for (value, weight) in weighted.filter(|pair| pair.1 > 0.0) {
            let gap = value - mean;
            let square = gap * gap * weight / count;
            central = [
                central[0] + square,
                central[1] + square * gap,
                central[2] + square * gap * gap,
            ];
        }
        Self {
            count,
            mean,
            central,
        }
    }

    /// A sample of another size with the same mean and spread.
    pub fn resized(&self, count: f64) -> Self {
        Self { count, ..*self }
    }

    /// A few games may happen to agree, so a small sample takes the spread of `other` if that is wider.
    pub fn steadied_by(&self, other: &Self) -> Self {
        Self {
            central: if self.count < 30.0 && other.central[0] > self.central[0] {
                other.central
            } else {
                self.central
            },
            ..*self
        }
    }

    /// The unbiased variance; undefined for a single trial.
    pub fn variance(&self) -> Option<f64> {
        (self.count > 1.0).then(|| self.central[0] * self.count / (self.count - 1.0))
    }

    pub fn mean_estimate(&self) -> Estimate {
        let se = self
            .variance()
            .map_or(f64::INFINITY, |variance| (variance / self.count).sqrt());
        Estimate::student(self.mean, se, self.count - 1.0)
    }

    /// The standard deviation, with an interval by the delta method.
    pub fn sd_estimate(&self) -> Estimate {
        let [second, _, fourth] = self.central;
        let se = if second > 0.0 {
            ((fourth - second * second).max(0.0) / self.count / second).sqrt() / 2.0
        } else {
            0.0
        };
        Estimate::student(self.variance().unwrap_or(0.0).sqrt(), se, self.count - 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn summaries_match_a_worked_example() {
        // 2, 4, 4, 4, 5, 5, 7, 9
        let sample: Histogram = [(4, 2), (9, 1), (2, 1), (5, 2), (7, 1), (4, 1)]
            .into_iter()
            .collect();
        assert_eq!((sample.percentile(50), sample.percentile(95)), (4, 9));
        assert!((sample.moments().variance().unwrap() - 32.0 / 7.0).abs() < 1e-12);
        let mean = sample.moments().mean_estimate();
        assert!((mean.high - (5.0 + 2.364624 * (32.0f64 / 56.0).sqrt())).abs() < 1e-5);
    }

    #[test]
    fn a_billion_trials_get_the_normal_interval() {
        let coin: Histogram = [(0, 500_000_000), (1, 500_000_000)].into_iter().collect();
        let half_width = coin.moments().mean_estimate().half_width();
        assert!((half_width / (1.959964 * 0.5 / 1e9f64.sqrt()) - 1.0).abs() < 1e-6);
    }
}
