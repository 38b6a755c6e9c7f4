//! Formulas in one variable, such as `1.71 * log2(n)`, for reference lines.

use crate::support::text::excerpt;

type Function = fn(f64) -> f64;

const FUNCTIONS: [(&str, Function); 8] = [
    ("log2", libm::log2),
    ("log10", libm::log10),
    ("ln", libm::log),
    ("exp", libm::exp),
    ("sqrt", libm::sqrt),
    ("ceil", libm::ceil),
    ("floor", libm::floor),
    ("abs", libm::fabs),
];
/// Also bounds the depth of the recursion.
const LONGEST: usize = 300;
/// How much of the formula a message quotes.
const LONGEST_QUOTE: usize = 20;
pub const HELP: &str =
    "use numbers, n (or x), + - * / ^, brackets, and log2, log10, ln, exp, sqrt, ceil, floor, abs";

/// The value at `x`, which may be NaN; an error if the text is no formula.
pub fn evaluate(formula: &str, x: f64) -> Result<f64, String> {
    if formula.len() > LONGEST {
        let problem = format!("it is longer than the limit of {LONGEST} characters");
        return Err(problem);
    }
    let plain = formula
        .to_lowercase()
        .replace("**", "^")
        .replace(['·', '×'], "*")
        .replace('−', "-")
        .replace('₂', "2");
    let mut reader = Reader { rest: &plain, x };
    let value = reader.sum()?;
    if !reader.rest.trim().is_empty() {
        return Err(reader.stuck());
    }
    Ok(value)
}

/// Computes as it reads. Each of `sum`, `product`, `power` and `atom` binds tighter than the one
/// before.
struct Reader<'a> {
    rest: &'a str,
    x: f64,
}

impl Reader<'_> {
    /// Skips `token` if it comes next, and says whether it did.
    fn take(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        let Some(rest) = self.rest.strip_prefix(token) else {
            return false;
        };
        self.rest = rest;
        true
    }

    fn stuck(&self) -> String {
        if self.rest.is_empty() {
            "it ends too early".into()
        } else {
            format!("it goes wrong at \"{}\"", excerpt(self.rest, LONGEST_QUOTE))
        }
    }

    fn sum(&mut self) -> Result<f64, String> {
        let mut value = self.product()?;
        loop {
            if self.take("+") {
                value += self.product()?;
            } else if self.take("-") {
                value -= self.product()?;
            } else {
                return Ok(value);
            }
        }
    }

    fn product(&mut self) -> Result<f64, String> {
        let mut value = self.power()?;
        loop {
            if self.take("*") {
                value *= self.power()?;
            } else if self.take("/") {
                value /= self.power()?;
            } else {
                return Ok(value);
            }
        }
    }

    fn power(&mut self) -> Result<f64, String> {
        if self.take("-") {
            return Ok(-self.power()?);
        }
        let base = self.atom()?;
        if self.take("^") {
            return Ok(libm::pow(base, self.power()?));
        }
        Ok(base)
    }

    fn atom(&mut self) -> Result<f64, String> {
        for (name, function) in FUNCTIONS {
            if self.take(name) {
                return Ok(function(self.atom()?));
            }
        }
        if self.take("(") {
            let value = self.sum()?;
            if !self.take(")") {
                return Err(self.stuck());
            }
            return Ok(value);
        }
        if self.take("n") || self.take("x") {
            return Ok(self.x);
        }
        self.number()
    }

    /// The longest beginning of the rest that is a finite number.
    fn number(&mut self) -> Result<f64, String> {
        for end in (1..=self.rest.len()).rev() {
            if let Some((digits, rest)) = self.rest.split_at_checked(end)
                && let Ok(value) = digits.parse::<f64>()
                && value.is_finite()
            {
                self.rest = rest;
                return Ok(value);
            }
        }
        Err(self.stuck())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::evaluate;

    #[test]
    fn operators_bind_as_in_school() {
        for (formula, value) in [
            ("1.5·log₂n", 4.5),
            ("-2^2 + n/2/2", -2.0),
            ("2^-1*1e1", 5.0),
            ("ceil(log2(n+1))^2", 16.0),
        ] {
            assert_eq!(evaluate(formula, 8.0), Ok(value), "{formula}");
        }
        for formula in ["", "n n", "(n", "log(n)", "2,5", "nan"] {
            assert!(evaluate(formula, 1.0).is_err(), "{formula}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]
        #[test]
        fn brackets_change_nothing(formula in "[-+*/^()n12.é ]{0,12}") {
            if let Ok(value) = evaluate(&formula, 3.0) {
                let bracketed = evaluate(&format!("({formula})"), 3.0);
                prop_assert_eq!(bracketed.map(f64::to_bits), Ok(value.to_bits()));
            }
        }
    }
}
