//! The size, mean and central moments of a sample.

use super::estimate::Estimate;

/// Fewer games may just happen to agree.
const ENOUGH_FOR_A_SPREAD: f64 = 30.0;

/// The central moments are each divided by `count`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub count: f64,
    pub mean: f64,
    pub second: f64,
    pub third: f64,
    pub fourth: f64,
}

impl Moments {
    /// From `(value, weight)` pairs.
    pub fn of(weighted: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        let mut moments = Self::default();
        let mut sum = 0.0;
        for (value, weight) in weighted.clone() {
            moments.count += weight;
            sum += value * weight;
        }
        if moments.count > 0.0 {
            moments.mean = sum / moments.count;
        }
        for (value, weight) in weighted.filter(|&(_, weight)| weight > 0.0) {
            let gap = value - moments.mean;
            let square = gap * gap * weight / moments.count;
            moments.second += square;
            moments.third += square * gap;
            moments.fourth += square * gap * gap;
        }
        moments
    }

    /// A sample of another size with the same mean and spread.
    pub fn resized(&self, count: f64) -> Self {
        Self { count, ..*self }
    }

    /// A small sample takes the spread of `other` if that is wider.
    pub fn steadied_by(&self, other: &Self) -> Self {
        if self.count < ENOUGH_FOR_A_SPREAD && other.second > self.second {
            Self {
                count: self.count,
                mean: self.mean,
                ..*other
            }
        } else {
            *self
        }
    }

    /// The unbiased variance; undefined for a single trial.
    pub fn variance(&self) -> Option<f64> {
        (self.count > 1.0).then(|| self.second * self.count / (self.count - 1.0))
    }

    pub fn mean_estimate(&self) -> Estimate {
        let se = match self.variance() {
            Some(variance) => (variance / self.count).sqrt(),
            None => f64::INFINITY,
        };
        Estimate::student(self.mean, se, self.count - 1.0)
    }

    /// The standard deviation, with an interval by the delta method.
    pub fn sd_estimate(&self) -> Estimate {
        let spread_of_squares = (self.fourth - self.second * self.second).max(0.0);
        let se = if self.second > 0.0 {
            (spread_of_squares / self.count / self.second).sqrt() / 2.0
        } else {
            0.0
        };
        Estimate::student(self.variance().unwrap_or(0.0).sqrt(), se, self.count - 1.0)
    }
}
