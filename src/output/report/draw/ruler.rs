//! An axis that is safe for any data: never empty, never infinite, and always labelled.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use crate::content::exhibit::{Axis, Scale};
use crate::support::text::{excerpt, grouped, rounded, shortest};

#[derive(Clone)]
pub struct Ruler {
    scale: Scale,
    /// The ends, and each tick, after the scale's transformation.
    ends: (f64, f64),
    pub ticks: Vec<(f64, String)>,
}

impl Ruler {
    /// Fits `values` with about `tick_count` ticks. A log axis with nothing to show becomes linear.
    pub fn new(axis: &Axis, values: &[f64], tick_count: usize) -> Self {
        let has_positive = values.iter().any(|&value| value > 0.0);
        let scale = if matches!(axis.scale, Scale::Log | Scale::Log2) && !has_positive {
            Scale::Linear
        } else {
            axis.scale.clone()
        };
        let mut ruler = Self {
            scale,
            ends: (0.0, 1.0),
            ticks: Vec::new(),
        };
        let fixed = axis
            .range
            .and_then(|(low, high)| ruler.transformed(low).zip(ruler.transformed(high)))
            .filter(|(low, high)| low < high);
        let usable = values.iter().filter_map(|&value| ruler.transformed(value));
        let (low, high) = usable
            .fold(None, |ends, t| {
                Some(ends.map_or((t, t), |(low, high): (f64, f64)| (low.min(t), high.max(t))))
            })
            .unwrap_or((0.0, 1.0));
        let padding = if high - low > 1e-9 * high.abs() {
            (high - low) * 0.035
        } else {
            (0.1 * high.abs()).max(1.0)
        };
        ruler.ends = match &ruler.scale {
            Scale::Names(names) => (-0.5, names.len().max(1) as f64 - 0.5),
            Scale::Linear if low == 0.0 => fixed.unwrap_or((0.0, high + padding)),
            _ => fixed.unwrap_or((low - padding, high + padding)),
        };
        ruler.ticks = ruler.choose_ticks(tick_count);
        ruler
    }

    pub fn is_logarithmic(&self) -> bool {
        matches!(self.scale, Scale::Log | Scale::Log2)
    }

    fn transformed(&self, value: f64) -> Option<f64> {
        let transformed = match self.scale {
            Scale::Log => libm::log10(value),
            Scale::Log2 => libm::log2(value),
            _ => value,
        };
        // The margin leaves room to subtract two of them.
        (transformed.abs() < 1e300).then_some(transformed)
    }

    /// Where `value` lies: 0 at the low end and 1 at the high one. `None` if it has no place.
    pub fn share(&self, value: f64) -> Option<f64> {
        Some(self.share_of_transformed(self.transformed(value)?))
    }

    fn share_of_transformed(&self, transformed: f64) -> f64 {
        ((transformed - self.ends.0) / (self.ends.1 - self.ends.0)).clamp(-1000.0, 1000.0)
    }

    fn choose_ticks(&self, count: usize) -> Vec<(f64, String)> {
        let (low, high) = self.ends;
        let plain = |least_step| {
            round_steps(low, high, count, least_step)
                .into_iter()
                .map(|t| (t, label(t)))
                .collect()
        };
        match &self.scale {
            Scale::Names(names) => {
                let step = round_step(names.len() as f64 / count.max(1) as f64).max(1.0) as usize;
                names
                    .iter()
                    .enumerate()
                    .step_by(step)
                    .map(|(index, name)| (index as f64, excerpt(name, 46)))
                    .collect()
            }
            Scale::Whole | Scale::Log2 if high - low >= 2.0 => plain(1.0),
            Scale::Linear | Scale::Whole | Scale::Log2 => plain(0.0),
            Scale::Log => {
                let powers = |low: f64, high: f64| {
                    round_steps(low, high, count.max(4), 1.0)
                        .into_iter()
                        .map(libm::exp10)
                };
                let values: Vec<f64> = match high - low {
                    2.0.. => powers(low, high).collect(),
                    0.8.. => powers(low - 1.0, high)
                        .flat_map(|power| [power, 2.0 * power, 5.0 * power])
                        .collect(),
                    _ => round_steps(libm::exp10(low), libm::exp10(high), count, 0.0),
                };
                values
                    .into_iter()
                    .map(|value| (libm::log10(value), label(value)))
                    .filter(|(t, _)| (low..=high).contains(t))
                    .collect()
            }
        }
    }
}

/// The least of 1, 2, 5, 10, … (or of their tenths) that is at least `size`.
fn round_step(size: f64) -> f64 {
    let power = libm::exp10(libm::log10(size).floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&step| step >= size)
        .unwrap_or(10.0 * power)
}

fn round_steps(low: f64, high: f64, count: usize, least_step: f64) -> Vec<f64> {
    let step = round_step((high - low) / count.max(3) as f64).max(least_step);
    let first = (low / step).ceil();
    (0..40)
        .map(|i| (first + f64::from(i)) * step)
        .take_while(|&t| t <= high + step * 1e-9)
        .collect()
}

fn label(value: f64) -> String {
    let value = rounded(value, 12);
    match value.abs() {
        size if size >= 1e6 || (size > 0.0 && size < 1e-3) => {
            let scientific = format!("{value:e}");
            let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
            let raised = |c: char| {
                c.to_digit(10)
                    .and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize))
                    .unwrap_or('⁻')
            };
            let factor = if digits == "1" {
                String::new()
            } else {
                format!("{digits}·")
            };
            format!(
                "{factor}10{}",
                exponent.chars().map(raised).collect::<String>()
            )
        }
        _ if value >= 1e4 && value.fract() == 0.0 => grouped(value as u64),
        _ => shortest(value),
    }
}

impl Ranged for Ruler {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, transformed: &f64, (from, to): (i32, i32)) -> i32 {
        from + (self.share_of_transformed(*transformed) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() {
            Vec::new()
        } else {
            self.ticks.iter().map(|(t, _)| *t).collect()
        }
    }

    fn range(&self) -> Range<f64> {
        self.ends.0..self.ends.1
    }
}

impl ValueFormatter<f64> for Ruler {
    fn format_ext(&self, transformed: &f64) -> String {
        self.ticks
            .iter()
            .find(|(t, _)| t == transformed)
            .map(|(_, label)| label.clone())
            .unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]
        #[test]
        fn any_data_get_labels_and_a_place(
            values in prop::collection::vec(prop_oneof![any::<f64>(), (0u8..10).prop_map(f64::from), Just(f64::NAN)], 0..4),
            scale in prop::sample::select(vec![Scale::Linear, Scale::Whole, Scale::Log, Scale::Log2]),
        ) {
            let values: Vec<f64> = values.into_iter().filter(|value| !value.is_subnormal()).collect();
            let ruler = Ruler::new(&Axis::new("", scale), &values, 6);
            prop_assert!((1..=14).contains(&ruler.ticks.len()), "{:?}", ruler.ticks);
            prop_assert!(values.iter().filter_map(|&value| ruler.share(value)).all(|share| (0.0..=1.0).contains(&share)));
        }
    }
}
