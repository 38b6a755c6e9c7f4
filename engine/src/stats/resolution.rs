//! Fractions are counted in whole steps, so that they too add exactly.

use serde::{Deserialize, Serialize};

/// A step within this share of 1/k is taken to be that.
const ROUNDING: f64 = 1e-12;

/// The size of a step, above 0.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Resolution(f64);

/// It is never NaN.
impl Eq for Resolution {}

impl Default for Resolution {
    fn default() -> Self {
        Self(1.0)
    }
}

impl TryFrom<f64> for Resolution {
    type Error = &'static str;

    fn try_from(step: f64) -> Result<Self, Self::Error> {
        if (Self::FINEST..=Self::COARSEST).contains(&step) {
            Ok(Self(step))
        } else {
            Err("a resolution is out of range")
        }
    }
}

impl Resolution {
    /// Verdicts take anything smaller for rounding.
    pub const FINEST: f64 = 1e-9;
    pub const COARSEST: f64 = 1e12;

    pub fn is_whole(&self) -> bool {
        self.0 == 1.0
    }

    pub fn step(self) -> f64 {
        self.0
    }

    /// So many steps. Three of 0.1 give 0.3, and not 0.30000000000000004.
    pub fn value(self, steps: i64) -> f64 {
        if self.is_whole() {
            return steps as f64;
        }
        let per_unit = (1.0 / self.0).round();
        if (per_unit * self.0 - 1.0).abs() < ROUNDING {
            steps as f64 / per_unit
        } else {
            steps as f64 * self.0
        }
    }

    /// The nearest number of steps. A tie goes to the even one, so that ties bias no mean.
    pub fn steps(self, value: f64) -> i64 {
        (value / self.0).round_ties_even() as i64
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn decimal_steps_give_short_decimals() {
        let tenth = Resolution::try_from(0.1).unwrap();
        assert_eq!(tenth.value(3), 0.3);
        assert_eq!(Resolution::try_from(2.5).unwrap().value(-3), -7.5);
        for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
            assert!(Resolution::try_from(bad).is_err());
        }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_value_moves_by_at_most_half_a_step(value in -1e4..1e4, power in -6.0..3.0f64) {
            let resolution = Resolution::try_from(10f64.powf(power)).unwrap();
            let counted = resolution.value(resolution.steps(value));
            prop_assert!((counted - value).abs() <= 0.50001 * resolution.step());
        }
    }
}
