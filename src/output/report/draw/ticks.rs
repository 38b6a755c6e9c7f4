//! Round places on an axis, and their labels.

use crate::content::Scale;
use crate::support::text::{excerpt, grouped, round_step, rounded, shortest};

pub const LONGEST_NAME: usize = 46;
const MOST_TICKS: i32 = 40;

/// A place after the scale's transformation, and its label.
pub type Tick = (f64, String);

/// About `count` ticks between the transformed ends.
pub fn choose(scale: &Scale, (low, high): (f64, f64), count: usize) -> Vec<Tick> {
    let least_step = match scale {
        Scale::Names(names) => return of_names(names, count),
        Scale::Log => return logarithmic(low, high, count),
        Scale::Whole | Scale::Log2 if high - low >= 2.0 => 1.0,
        Scale::Linear | Scale::Whole | Scale::Log2 => 0.0,
    };
    let places = round_steps(low, high, count, least_step).into_iter();
    places.map(|place| (place, label(place))).collect()
}

fn of_names(names: &[String], count: usize) -> Vec<Tick> {
    let step = round_step(names.len() as f64 / count.max(1) as f64).max(1.0) as usize;
    let shown = names.iter().enumerate().step_by(step);
    Vec::from_iter(shown.map(|(index, name)| (index as f64, excerpt(name, LONGEST_NAME))))
}

/// Powers of ten; over few of them also 2 and 5 times those; and within one, even steps.
fn logarithmic(low: f64, high: f64, count: usize) -> Vec<Tick> {
    let mut values = Vec::new();
    if high - low >= 2.0 {
        let exponents = round_steps(low, high, count.max(4), 1.0);
        values.extend(exponents.into_iter().map(libm::exp10));
    } else if high - low >= 0.8 {
        for exponent in round_steps(low - 1.0, high, count.max(4), 1.0) {
            let power = libm::exp10(exponent);
            values.extend([power, 2.0 * power, 5.0 * power]);
        }
    } else {
        values = round_steps(libm::exp10(low), libm::exp10(high), count, 0.0);
    }
    values.retain(|&value| (low..=high).contains(&libm::log10(value)));
    let tick = |value| (libm::log10(value), label(value));
    values.into_iter().map(tick).collect()
}

fn round_steps(low: f64, high: f64, count: usize, least_step: f64) -> Vec<f64> {
    let step = round_step((high - low) / count.max(3) as f64).max(least_step);
    let first = (low / step).ceil();
    let places = (0..MOST_TICKS).map(|index| (first + f64::from(index)) * step);
    Vec::from_iter(places.take_while(|&place| place <= high + step * 1e-9))
}

fn label(value: f64) -> String {
    let value = rounded(value, 14);
    let size = value.abs();
    if size >= 1e6 || (size > 0.0 && size < 1e-3) {
        as_power_of_ten(value)
    } else if size >= 1e4 && value.fract() == 0.0 {
        grouped(value as i64)
    } else {
        shortest(value)
    }
}

fn as_power_of_ten(value: f64) -> String {
    let scientific = format!("{value:e}");
    let (factor, exponent) = scientific.split_once('e').unwrap_or_default();
    let exponent = raised(exponent);
    match factor {
        "1" => format!("10{exponent}"),
        "-1" => format!("-10{exponent}"),
        _ => format!("{factor}·10{exponent}"),
    }
}

/// A number as an exponent. There is no raised decimal point, so a fraction follows a `^`.
pub fn raised(number: &str) -> String {
    const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raise = |sign: char| match sign {
        '-' => Some('⁻'),
        _ => Some(RAISED_DIGITS[sign.to_digit(10)? as usize]),
    };
    let raised: Option<String> = number.chars().map(raise).collect();
    raised.unwrap_or_else(|| format!("^{number}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_read_the_same_on_both_sides_of_zero() {
        for (value, text) in [(20_000.0, "20,000"), (1e6, "10⁶"), (2.5e-4, "2.5·10⁻⁴")] {
            assert_eq!(label(value), text);
            assert_eq!(label(-value), format!("-{text}"));
        }
    }
}
