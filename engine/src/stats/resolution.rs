//! A step that values are rounded to.

use serde::{Deserialize, Serialize};

use super::estimate::ROUNDING;

/// The size of a step, above 0.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Resolution(f64);

impl TryFrom<f64> for Resolution {
    type Error = &'static str;

    fn try_from(step: f64) -> Result<Self, Self::Error> {
        if (1e-300..=1e300).contains(&step) {
            Ok(Self(step))
        } else {
            Err("a resolution is out of range")
        }
    }
}

impl Resolution {
    pub fn step(self) -> f64 {
        self.0
    }

    /// So many steps. Three of 0.1 give 0.3, and not 0.30000000000000004.
    pub fn times(self, steps: f64) -> f64 {
        let per_unit = (1.0 / self.0).round();
        if (per_unit * self.0 - 1.0).abs() < ROUNDING {
            steps / per_unit
        } else {
            steps * self.0
        }
    }

    /// To the nearest step; a tie goes to the even one. A step too fine for the float changes nothing.
    pub fn round(self, value: f64) -> f64 {
        let steps = (value / self.0).round_ties_even();
        if steps.abs() < (1u64 << 53) as f64 {
            // Adding 0 makes −0 into 0.
            self.times(steps) + 0.0
        } else {
            value
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn decimal_steps_give_short_decimals() {
        assert_eq!(Resolution::try_from(0.1).unwrap().round(0.31), 0.3);
        assert_eq!(Resolution::try_from(2.5).unwrap().round(-7.0), -7.5);
        for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
            assert!(Resolution::try_from(bad).is_err());
        }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_value_moves_by_at_most_half_a_step(value in -1e4..1e4, power in -6.0..3.0f64) {
            let resolution = Resolution::try_from(10f64.powf(power)).unwrap();
            prop_assert!((resolution.round(value) - value).abs() <= 0.50001 * resolution.step());
        }
    }
}
