//! The exact sums of a sample's first four powers, from which its moments follow without rounding.

use num_bigint::BigInt;
use num_traits::Float;
use serde::{Deserialize, Serialize};

use super::exact_sum::ExactSum;
use super::moments::Moments;

/// So many products of two mantissas fit into 128 bits.
const MOST_IN_A_RUN: usize = 1 << 20;
const MANTISSA_BITS: u32 = f64::MANTISSA_DIGITS;

/// The sums of the four powers, and then that of the absolute values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PowerSums([ExactSum; 5]);

impl PowerSums {
    /// Of `(value, count)` pairs. It is quickest if they are sorted.
    pub fn of(pairs: &[(f64, u64)]) -> Self {
        let sign_and_exponent = |value: f64| value.to_bits() >> (MANTISSA_BITS - 1);
        let is_one_run = |a: &(f64, u64), b: &(f64, u64)| {
            a.1 == b.1 && sign_and_exponent(a.0) == sign_and_exponent(b.0)
        };
        let mut sums = Self::default();
        for run in pairs.chunk_by(is_one_run) {
            for part in run.chunks(MOST_IN_A_RUN) {
                sums.add(&Self::of_a_run(part));
            }
        }
        sums
    }

    /// Values of one sign, exponent and count, whose mantissas add as whole numbers.
    fn of_a_run(run: &[(f64, u64)]) -> Self {
        // For each power, the digits of its sum to the base 2^53, without carrying.
        let mut digits = [[0u128; 3]; 4];
        for (value, _) in run {
            let mantissa = u128::from(value.integer_decode().0);
            let square = mantissa * mantissa;
            let (high, low) = (square >> MANTISSA_BITS, square % (1 << MANTISSA_BITS));
            digits[0][0] += mantissa;
            digits[1][0] += square;
            digits[2][0] += low * mantissa;
            digits[2][1] += high * mantissa;
            digits[3][0] += low * low;
            digits[3][1] += 2 * low * high;
            digits[3][2] += high * high;
        }
        let (value, count) = run[0];
        let (_, exponent, sign) = value.integer_decode();
        let powers = [(1, sign), (2, 1), (3, sign), (4, 1), (1, 1)];
        Self(powers.map(|(power, sign): (u32, i8)| {
            let from_the_top = digits[power as usize - 1].iter().rev();
            let sum = from_the_top.fold(BigInt::ZERO, |sum, &digit| (sum << MANTISSA_BITS) + digit);
            let exponent = i64::from(exponent) * i64::from(power);
            ExactSum::new(sum * count * sign, exponent)
        }))
    }

    pub fn add(&mut self, other: &Self) {
        for (own, more) in self.0.iter_mut().zip(&other.0) {
            *own += more;
        }
    }

    /// The sum of the values to this `power`, from 1 to 4.
    pub fn of_power(&self, power: usize) -> &ExactSum {
        &self.0[power - 1]
    }

    /// The sum of the absolute values.
    pub fn of_sizes(&self) -> &ExactSum {
        &self.0[4]
    }

    pub fn negated(&self) -> Self {
        let signs = [-1.0, 1.0, -1.0, 1.0, 1.0].map(ExactSum::from);
        Self(std::array::from_fn(|place| &self.0[place] * &signs[place]))
    }

    /// `count` is the number of values, and at least 1.
    pub fn moments(&self, count: u64) -> Moments {
        let n = &ExactSum::from(count as f64);
        let [s1, s2, s3, s4, _] = &self.0;
        let term = |factor: f64, product: &[&ExactSum]| {
            let product = product.iter();
            product.fold(ExactSum::from(factor), |so_far, &next| &so_far * next)
        };
        // Each is n^k times the k-th central moment.
        let mut second = term(1.0, &[n, s2]);
        second += &term(-1.0, &[s1, s1]);
        let mut third = term(1.0, &[n, n, s3]);
        third += &term(-3.0, &[n, s1, s2]);
        third += &term(2.0, &[s1; 3]);
        let mut fourth = term(1.0, &[n, n, n, s4]);
        fourth += &term(-4.0, &[n, n, s1, s3]);
        fourth += &term(6.0, &[n, s1, s1, s2]);
        fourth += &term(-3.0, &[s1; 4]);
        let constant = Moments::constant(s1.over(count), count as f64);
        if !second.is_positive() {
            return constant;
        }
        // In this power of two as the unit, no moment overflows.
        let unit = second.magnitude() / 2;
        let variance = second.times_two_to(-2 * unit);
        let sd = variance.sqrt();
        Moments {
            sd: libm::scalbn(sd / count as f64, unit as i32),
            skewness: third.times_two_to(-3 * unit) / (variance * sd),
            kurtosis: fourth.times_two_to(-4 * unit) / variance.powi(2),
            ..constant
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_size, seeded};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn runs_give_the_plain_sums(mut pairs in prop::collection::vec((any_size(), 1..3u64), 1..40)) {
            pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
            let sums = PowerSums::of(&pairs);
            for power in 1..=4 {
                let term = |&(value, count): &(f64, u64)| {
                    (0..power).fold(ExactSum::from(count as f64), |term, _| &term * &value.into())
                };
                prop_assert_eq!(sums.of_power(power), &pairs.iter().map(term).sum());
            }
        }
    }

    /// A coin with the chance 1/4 has the skewness 2/√3 and the kurtosis 7/3.
    #[test]
    fn moments_hold_at_any_scale_and_offset() {
        for (zero, unit) in [(0.0, 1.0), (0.0, 1e-300), (0.0, 1e300), (1e15, 0.125)] {
            let pairs = [(zero, 3), (zero + unit, 1)];
            let plain = Moments::of(pairs.iter().map(|&(value, count)| (value, count as f64)));
            for found in [PowerSums::of(&pairs).moments(4), plain] {
                let (sd, skewness) = (found.sd / unit, found.skewness);
                assert!((sd - 3f64.sqrt() / 4.0).abs() < 1e-12, "{found:?}");
                assert!((skewness - 2.0 / 3f64.sqrt()).abs() < 1e-12, "{found:?}");
                assert!((found.kurtosis - 7.0 / 3.0).abs() < 1e-12, "{found:?}");
            }
        }
    }
}
