//! A value with its 95% interval, and arithmetic that carries the interval along.

use super::distributions::{normal_critical, student_critical};

/// The chance that the truth lies beyond one end of an interval.
pub const TAIL: f64 = 0.025;
/// Numbers that differ by less than this share differ only by the rounding of floats.
pub const ROUNDING: f64 = 1e-14;
/// An exact value that has taken many steps to compute is right to this share.
pub const SOLVER_ERROR: f64 = 1e-10;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(from = "StoredEstimate")]
pub struct Estimate {
    pub value: f64,
    /// An end that nothing bounds is infinite.
    pub low: f64,
    pub high: f64,
    /// Present where the interval is symmetric and finite.
    pub se: Option<f64>,
}

/// JSON has null for what is not finite.
#[derive(serde::Deserialize)]
struct StoredEstimate {
    value: f64,
    low: Option<f64>,
    high: Option<f64>,
    se: Option<f64>,
}

impl From<StoredEstimate> for Estimate {
    fn from(stored: StoredEstimate) -> Self {
        Self {
            value: stored.value,
            low: stored.low.unwrap_or(f64::NEG_INFINITY),
            high: stored.high.unwrap_or(f64::INFINITY),
            se: stored.se,
        }
    }
}

/// How the errors of several estimates add up.
#[derive(Clone, Copy, PartialEq)]
pub enum Addition {
    /// In quadrature, since they partly cancel.
    Independent,
    /// In full, since they may all point the same way.
    WorstCase,
}

impl Addition {
    pub fn sum(self, terms: impl IntoIterator<Item = (f64, Estimate)>) -> Estimate {
        match self {
            Self::Independent => Estimate::sum(terms),
            Self::WorstCase => Estimate::envelope(terms),
        }
    }
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self {
            se: Some(0.0),
            ..Self::between(value, value, value)
        }
    }

    pub fn between(value: f64, low: f64, high: f64) -> Self {
        Self {
            value,
            low,
            high,
            se: None,
        }
    }

    pub fn around(value: f64, reach: f64) -> Self {
        Self::between(value, value - reach, value + reach)
    }

    pub fn student(value: f64, se: f64, df: f64) -> Self {
        let reach = se * student_critical(TAIL, df);
        if !reach.is_finite() {
            return Self::between(value, f64::NEG_INFINITY, f64::INFINITY);
        }
        Self {
            se: Some(se),
            ..Self::around(value, reach)
        }
    }

    /// A share of trials, with Wilson's interval.
    pub fn share(count: u64, trials: u64) -> Self {
        let n = trials as f64;
        let z = normal_critical(TAIL);
        let share = count as f64 / n;
        let centre = share + z * z / (2.0 * n);
        let reach = z * (share * (1.0 - share) / n + z * z / (4.0 * n * n)).sqrt();
        let scale = 1.0 + z * z / n;
        let low = (centre - reach) / scale;
        let low = if count == 0 { 0.0 } else { low };
        Self::between(share, low, ((centre + reach) / scale).clamp(share, 1.0))
    }

    /// This estimate, if the truth, which is never negative, may be any amount higher.
    pub fn as_lower_bound(self) -> Self {
        let low = if self.low.is_finite() { self.low } else { 0.0 };
        Self::between(self.value, low, f64::INFINITY)
    }

    /// As a lower bound if any game is `unfinished`, which might have gone on for any length of time.
    pub fn with_unfinished(self, unfinished: u64) -> Self {
        match unfinished {
            0 => self,
            _ => self.as_lower_bound(),
        }
    }

    pub fn is_lower_bound(&self) -> bool {
        self.low.is_finite() && self.high.is_infinite()
    }

    pub fn half_width(&self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// How far from zero the truth may be.
    pub fn largest_size(&self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    /// Through a function that never falls.
    pub fn map(self, rising: impl Fn(f64) -> f64) -> Self {
        Self::between(rising(self.value), rising(self.low), rising(self.high))
    }

    /// A weighted sum of independent estimates.
    pub fn sum(terms: impl IntoIterator<Item = (f64, Self)>) -> Self {
        let mut value = 0.0;
        let (mut below, mut above, mut se) = (0.0, 0.0, Some(0.0));
        for (weight, term) in terms.into_iter().filter(|(weight, _)| *weight != 0.0) {
            let [down, up] = term.reaches(weight);
            value += weight * term.value;
            // Squares might overflow.
            below = libm::hypot(below, down);
            above = libm::hypot(above, up);
            se = se.and_then(|sum| Some(libm::hypot(sum, weight * term.se?)));
        }
        Self {
            value,
            low: value - below,
            high: value + above,
            se,
        }
    }

    /// How far the interval of `weight` times the estimate reaches below the value, and above.
    pub fn reaches(&self, weight: f64) -> [f64; 2] {
        let mut reaches = [self.value - self.low, self.high - self.value];
        if weight < 0.0 {
            reaches.reverse();
        }
        reaches.map(|reach| weight.abs() * reach)
    }

    pub fn times(self, factor: f64) -> Self {
        Self::sum([(factor, self)])
    }

    pub fn plus(self, constant: f64) -> Self {
        Self::sum([(1.0, self), (1.0, Self::exact(constant))])
    }

    /// The difference from an independent estimate.
    pub fn minus(self, other: Self) -> Self {
        Self::sum([(1.0, self), (-1.0, other)])
    }

    /// A weighted sum whose interval holds whatever values the terms take in theirs.
    pub fn envelope(terms: impl IntoIterator<Item = (f64, Self)>) -> Self {
        let mut sum = Self::between(0.0, 0.0, 0.0);
        for (weight, term) in terms.into_iter().filter(|(weight, _)| *weight != 0.0) {
            let one_end = weight * term.low;
            let other_end = weight * term.high;
            sum.value += weight * term.value;
            sum.low += one_end.min(other_end);
            sum.high += one_end.max(other_end);
        }
        sum
    }

    /// The natural logarithm of a positive estimate.
    pub fn ln(self) -> Option<Self> {
        if self.value <= 0.0 {
            return None;
        }
        let [value, low, high] = [self.value, self.low.max(0.0), self.high].map(libm::log);
        Some(Self::between(value, low, high))
    }

    pub fn exp(self) -> Self {
        self.map(libm::exp)
    }

    /// The ratio to another estimate; both are at least zero, and `base` is above it.
    pub fn over(self, base: Self, addition: Addition) -> Option<Self> {
        let value = self.value / base.value;
        let log_base = base.ln()?;
        let Some(log) = self.ln() else {
            let high = self.high / base.low.max(0.0);
            let high = if self.high > 0.0 { high } else { 0.0 };
            return Some(Self::between(0.0, 0.0, high));
        };
        let gap = addition.sum([(1.0, log), (-1.0, log_base)]);
        let low = value * libm::exp(gap.low - gap.value);
        let high = value * libm::exp(gap.high - gap.value);
        Some(Self::between(value, low, high))
    }

    /// The ratio of two estimates of either sign. `None` if `base` may be zero.
    pub fn over_signed(self, base: Self, addition: Addition) -> Option<Self> {
        if base.high < 0.0 {
            return self.times(-1.0).over_signed(base.times(-1.0), addition);
        }
        if base.low <= 0.0 {
            return None;
        }
        if self.low > 0.0 {
            return self.over(base, addition);
        }
        if self.high < 0.0 {
            return Some(self.times(-1.0).over(base, addition)?.times(-1.0));
        }
        // The interval holds zero, so the smallest base stretches both ends the most.
        let [low, high] = [self.low, self.high].map(|end| end / base.low);
        Some(Self::between(self.value / base.value, low, high))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn independent_errors_add_in_quadrature() {
        let with_se = |value, se: f64| Estimate {
            se: Some(se),
            ..Estimate::around(value, 2.0 * se)
        };
        let gap = Estimate::sum([(1.0, with_se(10.0, 1.5)), (-2.0, with_se(1.0, 1.0))]);
        assert_eq!(gap, with_se(8.0, 2.5));
    }

    #[test]
    fn an_open_end_changes_sides_when_subtracted() {
        let gap = Estimate::exact(5.0).minus(Estimate::exact(2.0).as_lower_bound());
        assert_eq!((gap.low, gap.high), (f64::NEG_INFINITY, 3.0));
    }

    #[test]
    fn a_ratio_keeps_its_sign_and_an_exact_one_stays_exact() {
        let ratio = |above: Estimate, below| {
            let ratio = above.over_signed(below, Addition::Independent)?;
            Some([ratio.low, ratio.value, ratio.high])
        };
        let around_zero = Estimate::between(1.0, -2.0, 4.0);
        let negative = Estimate::between(-4.0, -6.0, -2.0);
        let exact = Estimate::exact;
        assert_eq!(ratio(exact(-6.0), exact(2.0)), Some([-3.0; 3]));
        assert_eq!(ratio(exact(-6.0), exact(-2.0)), Some([3.0; 3]));
        assert_eq!(ratio(around_zero, negative), Some([-2.0, -0.25, 1.0]));
        assert_eq!(ratio(exact(1.0), around_zero), None);
        assert_eq!(ratio(exact(11.0), exact(10.0)), Some([1.1; 3]));
    }
}
