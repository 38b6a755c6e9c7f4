//! The mean and spread of whole numbers that are too many and too varied for a histogram.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use super::estimate::Estimate;

/// Sums add exactly and in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sums {
    pub count: u64,
    #[serde(with = "digits")]
    sum: BigUint,
    #[serde(with = "digits")]
    squares: BigUint,
}

impl Sums {
    pub fn include(&mut self, value: u64) {
        self.count += 1;
        self.sum += value;
        self.squares += u128::from(value).pow(2);
    }

    pub fn add(&mut self, other: &Self) {
        self.count = self.count.saturating_add(other.count);
        self.sum += &other.sum;
        self.squares += &other.squares;
    }

    /// Whether any numbers could have these sums.
    pub fn is_sound(&self) -> bool {
        self.sum.pow(2) <= &self.squares * self.count
    }

    /// With Student's interval. `None` without any number.
    pub fn mean(&self) -> Option<Estimate> {
        if self.count == 0 {
            return None;
        }
        let count = self.count as f64;
        let mean = self.sum.to_f64()? / count;
        let scatter = (&self.squares * self.count - self.sum.pow(2)).to_f64()?;
        let se = (scatter / (count - 1.0)).sqrt() / count;
        Some(Estimate::student(mean, se, count - 1.0))
    }
}

/// As text, since JSON readers round large numbers.
mod digits {
    use num_bigint::BigUint;
    use serde::{Deserialize, Deserializer, Serializer, de};

    /// The squares of 2^64 numbers below 2^64 have fewer.
    const MOST_DIGITS: usize = 60;

    pub fn serialize<S: Serializer>(value: &BigUint, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(value)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BigUint, D::Error> {
        let text = String::deserialize(deserializer)?;
        if text.len() > MOST_DIGITS {
            return Err(de::Error::custom("a sum has too many digits"));
        }
        text.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Histogram;

    fn sums(values: &[u64]) -> Sums {
        let mut sums = Sums::default();
        for &value in values {
            sums.include(value);
        }
        sums
    }

    #[test]
    fn the_mean_is_that_of_a_histogram() {
        let values = [3, 1, 4, 1, 5, 9, 2, 6];
        let histogram: Histogram = values.iter().map(|&value| (value as i64, 1)).collect();
        let expected = histogram.moments().mean_estimate();
        let mean = sums(&values).mean().unwrap();
        assert_eq!(mean.value, expected.value);
        assert!((mean.high - expected.high).abs() < 1e-12);
    }

    #[test]
    fn a_small_spread_survives_huge_values_and_storing() {
        let mut huge = sums(&[u64::MAX, u64::MAX - 2]);
        huge.add(&sums(&[u64::MAX - 4]));
        let stored = serde_json::to_string(&huge).unwrap();
        let read: Sums = serde_json::from_str(&stored).unwrap();
        assert_eq!(read.mean().unwrap().se, sums(&[0, 2, 4]).mean().unwrap().se);
    }

    #[test]
    fn impossible_sums_are_unsound() {
        let read: Sums = serde_json::from_str(r#"{"count":2,"sum":"10","squares":"49"}"#).unwrap();
        assert!(!read.is_sound());
        assert!(sums(&[5, 5]).is_sound());
    }
}
