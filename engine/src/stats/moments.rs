//! The size, mean, spread and shape of a sample.
//!
//! No field is a power of the values, which may be anything from 1e-300 to 1e300.

use super::estimate::Estimate;

/// Fewer games may just happen to agree.
const ENOUGH_FOR_A_SPREAD: f64 = 30.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub count: f64,
    pub mean: f64,
    /// Without Bessel's correction, as are the skewness and the kurtosis.
    pub sd: f64,
    pub skewness: f64,
    /// 3 for a normal distribution, and 0 for a constant sample.
    pub kurtosis: f64,
}

impl Moments {
    pub fn constant(mean: f64, count: f64) -> Self {
        Self {
            count,
            mean,
            ..Self::default()
        }
    }

    /// From `(value, weight)` pairs.
    pub fn of(weighted: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        let weighted = weighted.filter(|&(_, weight)| weight > 0.0);
        let count: f64 = weighted.clone().map(|(_, weight)| weight).sum();
        let Some((origin, _)) = weighted.clone().next() else {
            return Self::default();
        };
        let distances = weighted.clone().map(|(value, _)| (value - origin).abs());
        let unit = distances.fold(0.0, f64::max);
        if unit == 0.0 {
            return Self::constant(origin, count);
        }
        let scaled = weighted.map(move |(value, weight)| ((value - origin) / unit, weight / count));
        let mean: f64 = scaled.clone().map(|(value, share)| value * share).sum();
        let mut central = [0.0; 3];
        for (value, share) in scaled {
            let gap = value - mean;
            let square = gap * gap * share;
            central[0] += square;
            central[1] += square * gap;
            central[2] += square * gap * gap;
        }
        Self::from_central(count, origin + unit * mean, unit, central)
    }

    /// From the second to the fourth central moment, in multiples of `unit`.
    fn from_central(count: f64, mean: f64, unit: f64, [second, third, fourth]: [f64; 3]) -> Self {
        Self {
            count,
            mean,
            sd: unit * second.sqrt(),
            skewness: third / second / second.sqrt(),
            kurtosis: fourth / second / second,
        }
    }

    /// The sample with one more value (Pébay, 2008).
    pub fn with(&self, value: f64) -> Self {
        let unit = self.sd.max((value - self.mean).abs());
        let count = self.count + 1.0;
        if unit == 0.0 {
            return Self::constant(value, count);
        }
        let (gap, sd) = ((value - self.mean) / unit, self.sd / unit);
        let shift = gap / count;
        let (second, third) = (sd * sd, self.skewness * sd.powi(3));
        let fourth = self.kurtosis * sd.powi(4);
        // The old values lie `shift` lower from the new mean.
        let of_the_old = [
            second + shift.powi(2),
            third - 3.0 * shift * second - shift.powi(3),
            fourth - 4.0 * shift * third + 6.0 * shift.powi(2) * second + shift.powi(4),
        ];
        let central = std::array::from_fn(|place| {
            (self.count * of_the_old[place] + (gap - shift).powi(place as i32 + 2)) / count
        });
        Self::from_central(count, self.mean + unit * shift, unit, central)
    }

    /// A sample of another size with the same mean and spread.
    pub fn resized(&self, count: f64) -> Self {
        Self { count, ..*self }
    }

    /// A sample with another mean, of the same size and spread.
    pub fn moved_to(&self, mean: f64) -> Self {
        Self { mean, ..*self }
    }

    /// A small sample takes the spread of `other` if that is wider.
    pub fn steadied_by(&self, other: &Self) -> Self {
        if self.count < ENOUGH_FOR_A_SPREAD && other.sd > self.sd {
            other.resized(self.count).moved_to(self.mean)
        } else {
            *self
        }
    }

    /// The root of the unbiased variance; undefined for a single trial.
    pub fn sample_sd(&self) -> Option<f64> {
        (self.count > 1.0).then(|| self.sd * (self.count / (self.count - 1.0)).sqrt())
    }

    /// The standard error of the mean; infinite for a single trial.
    pub fn se(&self) -> f64 {
        self.sample_sd()
            .map_or(f64::INFINITY, |sd| sd / self.count.sqrt())
    }

    /// With Student's interval.
    pub fn mean_estimate(&self) -> Estimate {
        Estimate::student(self.mean, self.se(), self.count - 1.0)
    }

    /// The standard deviation, with an interval by the delta method.
    pub fn sd_estimate(&self) -> Estimate {
        let se = self.sd * ((self.kurtosis - 1.0).max(0.0) / self.count).sqrt() / 2.0;
        Estimate::student(self.sample_sd().unwrap_or(0.0), se, self.count - 1.0)
    }

    /// The root of the mean squared distance from `target`.
    pub fn rmse_estimate(&self, target: f64) -> Estimate {
        self.moved_to(self.mean - target).rms_estimate()
    }

    /// The root of the mean square, with an interval by the delta method.
    pub fn rms_estimate(&self) -> Estimate {
        let rms = libm::hypot(self.mean, self.sd);
        let unit = rms.max(f64::MIN_POSITIVE);
        let (mean, sd) = (self.mean / unit, self.sd / unit);
        let variance_of_squares = (2.0 * mean * sd).powi(2)
            + 4.0 * mean * sd.powi(3) * self.skewness
            + sd.powi(4) * (self.kurtosis - 1.0);
        let se = rms * (variance_of_squares.max(0.0) / (self.count - 1.0)).sqrt() / 2.0;
        Estimate::student(rms, se, self.count - 1.0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn of(values: &[f64]) -> Moments {
        Moments::of(values.iter().map(|&value| (value, 1.0)))
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn one_more_value_gives_the_moments_of_all(values in prop::collection::vec(-9.0..99.0, 2..20)) {
            let (found, expected) = (of(&values[1..]).with(values[0]), of(&values));
            for field in [|m: &Moments| m.mean, |m: &Moments| m.sd, |m: &Moments| m.skewness, |m: &Moments| m.kurtosis] {
                prop_assert!((field(&found) - field(&expected)).abs() < 1e-9);
            }
        }

        #[test]
        fn the_error_of_the_rms_is_that_of_the_mean_square(values in prop::collection::vec(-9.0..99.0, 2..20)) {
            let squares = of(&Vec::from_iter(values.iter().map(|value| value * value)));
            let rms = of(&values).rms_estimate();
            prop_assert!((rms.value - squares.mean.sqrt()).abs() < 1e-9);
            prop_assert!((rms.se.unwrap() - squares.se() / (2.0 * rms.value)).abs() < 1e-9);
        }
    }
}
