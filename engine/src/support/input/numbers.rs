//! Numbers in the ways that people write them, such as `1e6`, `"2^10"`, `"2/3"` and `"5%"`.

use std::ops::RangeInclusive;

use super::syntax::DECIMAL_COMMA;
use super::{Content, Node, Result};
use crate::support::text::grouped;

/// Below this, a float holds every whole number exactly.
const EXACT_BELOW: f64 = 1e15;

impl Node {
    pub fn as_whole(&self) -> Option<i128> {
        match &self.content {
            Content::Integer(value) => Some(*value),
            Content::Float(value) => whole(*value),
            Content::Text(text) => parse_count(text),
            _ => None,
        }
    }

    /// For a place where a count may stand. `10.000` is ten thousand to a German, and ten to TOML.
    pub fn refuse_thousands_point(&self) -> Result<()> {
        let written = match &self.content {
            Content::Float(value) if self.may_be_thousands => format!("{value:.3}"),
            Content::Text(text) => text.clone(),
            _ => return Ok(()),
        };
        let Some(help) = two_readings(&written) else {
            return Ok(());
        };
        let problem = format!("`{}` is ambiguous: {}", self.key, written.trim());
        Err(self.error(problem, help))
    }

    pub fn count(&self, allowed: RangeInclusive<u64>) -> Result<u64> {
        self.refuse_thousands_point()?;
        let (least, most) = (*allowed.start(), *allowed.end());
        let wanted = match self.as_whole() {
            None => "a whole number".into(),
            Some(value) if value < least.into() => format!("at least {least}"),
            Some(value) if value > most.into() => format!("within the limit of {}", grouped(most)),
            Some(value) => return Ok(value as u64),
        };
        let mut help = format!("write a whole number from {least} to {}", grouped(most));
        if allowed.contains(&100) && allowed.contains(&1024) {
            help += ", such as 100 or \"2^10\"";
        }
        Err(self.must_be(&wanted, help))
    }

    /// A finite number, which text may give as `"2^10"`, `"2/3"` or `"5%"`.
    pub fn as_number(&self) -> Option<f64> {
        let value = match &self.content {
            Content::Integer(value) => *value as f64,
            Content::Float(value) => *value,
            Content::Text(text) => parse_number(text)?,
            _ => return None,
        };
        if value.is_finite() { Some(value) } else { None }
    }

    pub fn number(&self, allowed: RangeInclusive<f64>) -> Result<f64> {
        if let Some(value) = self.as_number()
            && allowed.contains(&value)
        {
            return Ok(value);
        }
        let wanted = describe_range(&allowed);
        let has_comma = matches!(&self.content, Content::Text(text) if text.contains(','));
        let help = if has_comma {
            DECIMAL_COMMA.into()
        } else if allowed.contains(&0.5) {
            format!("write {wanted}, such as 0.5")
        } else {
            format!("write {wanted}")
        };
        Err(self.must_be(&wanted, help))
    }

    pub fn any_number(&self) -> Result<f64> {
        self.number(f64::NEG_INFINITY..=f64::INFINITY)
    }
}

fn describe_range(allowed: &RangeInclusive<f64>) -> String {
    let (least, most) = (allowed.start(), allowed.end());
    if least.is_finite() && most.is_finite() {
        format!("a number from {least} to {most}")
    } else if least.is_finite() {
        format!("a finite number of at least {least}")
    } else {
        "a finite number".into()
    }
}

/// The way out, if `text` is like `10.000`: up to three digits, a point, and three zeros.
pub fn two_readings(text: &str) -> Option<String> {
    let whole = text.trim().strip_suffix(".000")?;
    let is_ambiguous = whole.len() <= 3 && whole.parse::<u16>().is_ok_and(|whole| whole > 0);
    is_ambiguous
        .then(|| format!("its point may mark thousands or decimals: write {whole}_000 or {whole}"))
}

/// Reads `1000`, `1_000`, `1e3`, `2^10` and `2^63-1`.
pub fn parse_count(text: &str) -> Option<i128> {
    if two_readings(text).is_some() {
        return None;
    }
    let text = text
        .replace(|c: char| c == '_' || c.is_whitespace(), "")
        .replace("**", "^");
    if let Some((base, rest)) = text.split_once('^') {
        return parse_power(base, rest);
    }
    text.parse().ok().or_else(|| whole(text.parse().ok()?))
}

/// In `2^63-1`, `rest` is `63-1`.
fn parse_power(base: &str, rest: &str) -> Option<i128> {
    let sign = rest.find(['+', '-']);
    let (exponent, offset) = sign.map_or((rest, "0"), |sign| rest.split_at(sign));
    let base: u64 = base.parse().ok()?;
    let exponent: u32 = exponent.parse().ok()?;
    let offset: i128 = offset.parse().ok()?;
    let power = i128::from(base).saturating_pow(exponent);
    Some(power.saturating_add(offset))
}

fn whole(value: f64) -> Option<i128> {
    if value.fract() != 0.0 {
        return None;
    }
    if value.abs() < EXACT_BELOW {
        return Some(value as i128);
    }
    // Through the shortest decimal, so that `1e23` is ten to the 23.
    Some(value.to_string().parse().unwrap_or(value as i128))
}

fn parse_number(text: &str) -> Option<f64> {
    if let Some((numerator, denominator)) = text.split_once('/') {
        return Some(parse_count_or_decimal(numerator)? / parse_count_or_decimal(denominator)?);
    }
    if let Some(percent) = text.strip_suffix('%') {
        return Some(parse_count_or_decimal(percent)? / 100.0);
    }
    parse_count_or_decimal(text)
}

/// A decimal comes first, since a count as large as `1e300` would be cut off.
fn parse_count_or_decimal(text: &str) -> Option<f64> {
    let decimal = text.trim().parse().ok();
    decimal.or_else(|| Some(parse_count(text)? as f64))
}

#[cfg(test)]
mod tests {
    use super::parse_number;

    #[test]
    fn huge_parts_of_a_number_keep_their_size() {
        let numbers = ["1e300", "1e300/4", "1e300%", "2^10/1_000"].map(parse_number);
        let expected = [1e300, 1e300 / 4.0, 1e300 / 100.0, 1.024];
        assert_eq!(numbers, expected.map(Some));
    }
}
