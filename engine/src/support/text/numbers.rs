//! Numbers as people read them.

/// Below this, a float holds every whole number exactly.
const LARGEST_PLAIN: f64 = 1e15;
const SMALLEST_GROUPED: f64 = 1e4;
const MOST_DECIMALS: f64 = 9.0;

/// `1234567` as `1,234,567`.
pub fn grouped(whole_number: impl ToString) -> String {
    let text = whole_number.to_string();
    let digits = text.trim_start_matches('-');
    if digits.len() <= 3 {
        return text;
    }
    let mut out = String::with_capacity(2 * text.len());
    if text.starts_with('-') {
        out.push('-');
    }
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            out.push(',');
        }
        out.push(digit);
    }
    out
}

/// The shortest spelling that reads back as the same number.
pub fn shortest(value: f64) -> String {
    if value.fract() == 0.0 && value.abs() < LARGEST_PLAIN {
        (value as i64).to_string()
    } else if (1e-7..1e16).contains(&value.abs()) {
        format!("{value}")
    } else {
        format!("{value:e}")
    }
}

/// `value` rounded to `digits` significant digits.
pub fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// `digits` significant digits without trailing zeros, but never less than the whole part.
pub fn significant(value: f64, digits: usize) -> String {
    if value.is_infinite() {
        return if value < 0.0 { "-∞" } else { "∞" }.into();
    }
    let has_no_decimals = value.abs() >= 10f64.powi(digits as i32 - 1);
    if has_no_decimals && (SMALLEST_GROUPED..LARGEST_PLAIN).contains(&value.abs()) {
        grouped(value.round() as i64)
    } else {
        let scientific = format!("{value:e}");
        let (mantissa, _) = scientific.split_once('e').unwrap_or_default();
        shortest(rounded(past_a_half(value, mantissa, digits - 1), digits))
    }
}

/// People round a 5 away from zero, where floats round it to the even digit, or see a 4999. So if `spelled`
/// ends in a 5 just after so many `decimals`, `value` is moved on a little.
fn past_a_half(value: f64, spelled: &str, decimals: usize) -> f64 {
    let (_, fraction) = spelled.split_once('.').unwrap_or_default();
    if fraction.len() == decimals + 1 && fraction.ends_with('5') {
        value.abs().next_up().copysign(value)
    } else {
        value
    }
}

/// `value` to the decimal place of the second digit of its `uncertainty`.
pub fn to_precision(value: f64, uncertainty: f64) -> String {
    if !(uncertainty > 0.0 && uncertainty.is_finite() && value.is_finite()) {
        return significant(value, 6);
    }
    let last_place = libm::log10(uncertainty).floor() - 1.0;
    if -last_place <= MOST_DECIMALS && value.abs().max(uncertainty) < LARGEST_PLAIN {
        return with_decimals(value, (-last_place).max(0.0) as usize);
    }
    let digits = libm::log10(value.abs()).floor() - last_place + 1.0;
    if digits < 1.0 {
        return "0".into();
    }
    shortest(rounded(value, digits.min(f64::DIGITS.into()) as usize))
}

pub fn with_decimals(value: f64, decimals: usize) -> String {
    let moved = past_a_half(value, &value.to_string(), decimals);
    let text = format!("{moved:.decimals$}");
    if value.abs() >= SMALLEST_GROUPED {
        let (whole, fraction) = text.split_at(text.find('.').unwrap_or(text.len()));
        return grouped(whole) + fraction;
    }
    match text.strip_prefix('-') {
        Some(size) if size.chars().all(|c| c == '0' || c == '.') => size.into(),
        _ => text,
    }
}

/// The least of 1, 2, 5, 10, … (or of their tenths) that is at least `size`.
pub fn round_step(size: f64) -> f64 {
    let power = libm::exp10(libm::log10(size).floor());
    let mut steps = [power, 2.0 * power, 5.0 * power].into_iter();
    steps.find(|&step| step >= size).unwrap_or(10.0 * power)
}

/// `8.023 ± 0.055`.
pub fn plus_minus(value: f64, half_width: f64) -> String {
    let value = to_precision(value, half_width);
    if half_width > 0.0 && half_width.is_finite() {
        format!("{value} ± {}", to_precision(half_width, half_width))
    } else {
        value
    }
}

/// A share as a percentage with three digits.
pub fn percent(share: f64) -> String {
    format!("{}%", significant(100.0 * share, 3))
}

/// A time span in the unit that suits it.
pub fn duration(seconds: f64) -> String {
    const UNITS: [(f64, &str); 6] = [
        (86_400.0, "d"),
        (3600.0, "h"),
        (60.0, "min"),
        (1.0, "s"),
        (1e-3, "ms"),
        (1e-6, "µs"),
    ];
    let fitting = UNITS.into_iter().find(|(size, _)| seconds >= *size);
    let (size, unit) = fitting.unwrap_or((1e-9, "ns"));
    format!("{} {unit}", significant(seconds / size, 3))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!(grouped(1_234_567), "1,234,567");
        assert_eq!([-123, -123_456].map(grouped), ["-123", "-123,456"]);
        assert_eq!(plus_minus(8.02291, 0.0549), "8.023 ± 0.055");
        assert_eq!(plus_minus(-1_395_793.21, 6.3), "-1,395,793.2 ± 6.3");
        assert_eq!(to_precision(-0.00001, 0.1), "0.00");
        assert_eq!(significant(524_288.4, 4), "524,288");
        assert_eq!(significant(-524_288.4, 4), "-524,288");
        assert_eq!(shortest(1e300), "1e300");
        assert_eq!(duration(0.00251), "2.51 ms");
    }
}
