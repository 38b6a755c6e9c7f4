//! Fixed-point numbers, which spare a step the slow conversions between floats and integers.

/// More digits than a float has near 1, and room for 64, which no draw comes close to.
const FRACTION_BITS: u32 = 57;
const ONE: f64 = (1u64 << FRACTION_BITS) as f64;

/// A real number between −64 and 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fixed(pub i64);

impl Fixed {
    #[inline]
    pub fn from_float(value: f64) -> Self {
        Self((value * ONE) as i64)
    }

    #[inline]
    pub fn float(self) -> f64 {
        self.0 as f64 / ONE
    }

    #[inline]
    pub fn is_negative(self) -> bool {
        self.0 < 0
    }
}

/// The product of two words divided by 2^64, rounded down.
#[inline]
pub fn high_product(a: i64, b: i64) -> i64 {
    ((i128::from(a) * i128::from(b)) >> 64) as i64
}

/// A factor that turns a [`Fixed`] into a whole number.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    mantissa: i64,
    shift: u32,
}

impl Scale {
    /// A factor from 0 up. One above 2^56 counts as 2^56.
    #[inline]
    pub fn new(factor: f64) -> Self {
        let spare_bits = 64 - FRACTION_BITS;
        // Shift the factor as far left as a word allows, so that it keeps the most digits.
        let leading_zeros = (factor as i64 | 1).leading_zeros();
        let shift = leading_zeros.saturating_sub(spare_bits + 1);
        Self {
            mantissa: (factor * (1i64 << (shift + spare_bits)) as f64) as i64,
            shift,
        }
    }

    /// The product, rounded toward zero.
    #[inline]
    pub fn times(self, value: Fixed) -> i64 {
        let product = high_product(value.0, self.mantissa);
        (product >> self.shift) + i64::from(product < 0)
    }
}
