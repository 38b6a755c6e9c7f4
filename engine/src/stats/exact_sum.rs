//! Sums of floats without any rounding, which therefore add up in any order.
//!
//! Every float is a whole number times a power of two, and so is every sum and product of floats.

use std::ops::{AddAssign, Mul};

use num_bigint::BigInt;
use num_traits::{Float, Signed, ToPrimitive, Zero};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use crate::support::json;

/// Below this, a float holds every whole number.
const WHOLE_NUMBERS_END: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
/// The fourth powers of floats of all sizes stay well within these.
const MOST_DIGITS: usize = 3000;
const LARGEST_EXPONENT: i64 = 5000;

#[derive(Clone, Debug, PartialEq)]
pub enum ExactSum {
    Float(f64),
    /// A number that no float holds.
    Long(Box<Dyadic>),
}

/// `mantissa` · 2^`exponent`.
#[derive(Clone, Debug, PartialEq)]
pub struct Dyadic {
    mantissa: BigInt,
    exponent: i64,
}

impl Default for ExactSum {
    fn default() -> Self {
        Self::Float(0.0)
    }
}

impl From<f64> for ExactSum {
    /// `value` must be finite.
    fn from(value: f64) -> Self {
        // Adding 0 makes −0 into 0.
        Self::Float(value + 0.0)
    }
}

impl ExactSum {
    /// `mantissa` · 2^`exponent`.
    pub fn new(mantissa: impl Into<BigInt>, exponent: i64) -> Self {
        let mantissa: BigInt = mantissa.into();
        let Some(zeros) = mantissa.trailing_zeros() else {
            return Self::default();
        };
        let (mantissa, exponent) = (mantissa >> zeros, exponent + zeros as i64);
        let bits = mantissa.bits() as i64;
        if bits <= 53 && exponent >= -1074 && exponent + bits <= 1024 {
            return Self::Float(scaled(&mantissa, exponent));
        }
        Self::Long(Box::new(Dyadic { mantissa, exponent }))
    }

    fn parts(&self) -> (BigInt, i64) {
        match self {
            Self::Float(0.0) => (BigInt::ZERO, 0),
            Self::Float(value) => {
                let (mantissa, exponent, sign) = value.integer_decode();
                ((i64::from(sign) * mantissa as i64).into(), exponent.into())
            }
            Self::Long(long) => (long.mantissa.clone(), long.exponent),
        }
    }

    pub fn is_positive(&self) -> bool {
        self.parts().0.is_positive()
    }

    /// About the binary logarithm of its size.
    pub fn magnitude(&self) -> i64 {
        let (mantissa, exponent) = self.parts();
        mantissa.bits() as i64 + exponent
    }

    /// The float nearest to this number times 2^`exponent`.
    pub fn times_two_to(&self, exponent: i64) -> f64 {
        let (mantissa, own) = self.parts();
        scaled(&mantissa, own + exponent)
    }

    /// The float nearest to this number over `count`, which is from 1 to 2^53.
    pub fn over(&self, count: u64) -> f64 {
        let long = match self {
            Self::Float(value) => return value / count as f64,
            Self::Long(long) => long,
        };
        // With a last bit that says whether there is a remainder, the quotient is rounded only once.
        const SPARE_BITS: i64 = 128;
        let dividend = &long.mantissa << SPARE_BITS;
        let sticky = (&dividend % count).signum();
        let quotient = dividend / count * 2 + sticky;
        scaled(&quotient, long.exponent - SPARE_BITS - 1)
    }

    /// The nearest float, unless it is too large for one.
    pub fn rounded(&self) -> Self {
        let nearest = match *self {
            Self::Float(value) => value,
            Self::Long(_) => self.times_two_to(0),
        };
        if nearest.is_finite() {
            nearest.into()
        } else {
            self.clone()
        }
    }
}

/// The float nearest to `mantissa` · 2^`exponent`.
fn scaled(mantissa: &BigInt, exponent: i64) -> f64 {
    // Beyond 64 bits, it only matters whether any is set.
    let surplus = mantissa.bits().saturating_sub(64);
    let zeros = mantissa.trailing_zeros();
    let is_inexact = zeros.is_some_and(|zeros| zeros < surplus);
    let top = (mantissa.magnitude() >> surplus).to_u64().unwrap_or(0) | u64::from(is_inexact);
    let exponent = (exponent + surplus as i64).clamp(-LARGEST_EXPONENT, LARGEST_EXPONENT);
    let size = libm::scalbn(top as f64, exponent as i32);
    if mantissa.is_negative() { -size } else { size }
}

impl AddAssign<&ExactSum> for ExactSum {
    fn add_assign(&mut self, other: &Self) {
        if let (Self::Float(a), Self::Float(b)) = (&mut *self, other) {
            // Subtracting the larger of the two is exact, and shows any rounding (Dekker, 1971).
            let sum = *a + b;
            if sum - *a == *b && sum - b == *a {
                *a = sum;
                return;
            }
        }
        let ((a, own), (b, others)) = (self.parts(), other.parts());
        if !b.is_zero() {
            let exponent = own.min(others);
            let mantissa = (a << (own - exponent)) + (b << (others - exponent));
            *self = Self::new(mantissa, exponent);
        }
    }
}

impl Mul<&ExactSum> for &ExactSum {
    type Output = ExactSum;

    fn mul(self, other: &ExactSum) -> ExactSum {
        if let (&ExactSum::Float(a), &ExactSum::Float(b)) = (self, other) {
            let are_whole = a.fract() == 0.0 && b.fract() == 0.0;
            if b == 1.0 || (are_whole && (a * b).abs() < WHOLE_NUMBERS_END) {
                return (a * b).into();
            }
        }
        let ((a, own), (b, others)) = (self.parts(), other.parts());
        ExactSum::new(a * b, own + others)
    }
}

impl std::iter::Sum for ExactSum {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        let mut sum = Self::default();
        terms.for_each(|term| sum += &term);
        sum
    }
}

/// What no float holds is a text: `12345p-3` for 12345 · 2^−3.
impl Serialize for ExactSum {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Float(value) => json::Number(*value).serialize(serializer),
            Self::Long(long) => {
                format!("{}p{}", long.mantissa, long.exponent).serialize(serializer)
            }
        }
    }
}

/// A text without a `p` is a whole number.
impl<'de> Deserialize<'de> for ExactSum {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = |stored: Value| match stored.as_str() {
            Some(text) if text.len() <= MOST_DIGITS => {
                let (mantissa, exponent) = text.split_once('p').unwrap_or((text, "0"));
                let exponent: i64 = exponent.parse().ok()?;
                let is_in_range = (-LARGEST_EXPONENT..=LARGEST_EXPONENT).contains(&exponent);
                let mantissa: BigInt = mantissa.parse().ok()?;
                is_in_range.then(|| Self::new(mantissa, exponent))
            }
            _ => stored.as_f64().map(Self::from),
        };
        read(Value::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("a sum is no number"))
    }
}

#[cfg(test)]
mod tests {
    use num_rational::BigRational;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_size, seeded};

    fn sum(values: impl IntoIterator<Item = f64>) -> ExactSum {
        values.into_iter().map(ExactSum::from).sum()
    }

    #[test]
    fn nothing_is_lost_beside_a_huge_value() {
        assert_eq!(sum([1e300, 1e-300, -1e300]), 1e-300.into());
        assert_eq!(sum([0.1; 3]).over(3), 0.1);
        assert_eq!(sum([f64::MAX; 4]).over(4), f64::MAX);
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_mean_is_that_of_exact_fractions(values in prop::collection::vec(any_size(), 1..12)) {
            let fractions = values.iter().map(|&value| BigRational::from_float(value).unwrap());
            let expected = fractions.sum::<BigRational>() / BigInt::from(values.len());
            let forward = sum(values.clone());
            prop_assert_eq!(forward.over(values.len() as u64), expected.to_f64().unwrap());
            prop_assert_eq!(&forward, &sum(values.into_iter().rev()));

            let square = &forward * &forward;
            let stored = serde_json::to_string(&square).unwrap();
            prop_assert_eq!(serde_json::from_str::<ExactSum>(&stored).unwrap(), square);
        }
    }
}
