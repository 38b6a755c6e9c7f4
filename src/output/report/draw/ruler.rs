//! An axis that is safe for any data: never empty, never infinite, and always labelled.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use super::ticks::{self, Tick};
use crate::content::{Axis, Language, Scale};
use crate::support::lists::extremes;

/// The share of the data's span that is left free at each end.
const PADDING: f64 = 0.035;
/// A smaller relative span is a single value.
const LEAST_SPAN: f64 = 1e-12;
/// This leaves room to subtract two values.
const LARGEST_VALUE: f64 = 1e306;
/// In lengths of the axis. Further out, coordinates could overflow.
const FURTHEST_SHARE: f64 = 1000.0;

#[derive(Clone)]
pub struct Ruler {
    scale: Scale,
    /// After the scale's transformation.
    ends: (f64, f64),
    /// Each at its share of the axis.
    pub ticks: Vec<Tick>,
    pub title: String,
}

impl Ruler {
    /// Fits `values` with about `tick_count` ticks. A log axis with nothing to show becomes linear.
    pub fn new(axis: &Axis, values: &[f64], tick_count: usize) -> Self {
        let has_positive = values.iter().any(|&value| value > 0.0);
        let scale = if axis.scale.is_logarithmic() && !has_positive {
            Scale::Linear
        } else {
            axis.scale.clone()
        };
        let ends = match (&scale, fixed_ends(&scale, axis)) {
            (Scale::Names(names), _) => (-0.5, names.len().max(1) as f64 - 0.5),
            (_, Some(ends)) => ends,
            (_, None) => fitted_ends(&scale, values),
        };
        let mut ticks = ticks::choose(&scale, ends, tick_count);
        for (place, label) in &mut ticks {
            *place = share_between(ends, *place);
            // A bare exponent is only true under our own title.
            if scale == Scale::Log2 && axis.own_title.is_some() {
                *label = format!("2{}", ticks::raised(label));
            }
            label.push_str(axis.unit());
        }
        Self {
            scale,
            ends,
            ticks,
            title: String::new(),
        }
    }

    pub fn titled(self, title: impl Into<String>) -> Self {
        let title = title.into();
        Self { title, ..self }
    }

    pub fn in_notation_of(mut self, language: &Language) -> Self {
        if !matches!(self.scale, Scale::Names(_)) {
            for (_, label) in &mut self.ticks {
                *label = language.number(std::mem::take(label));
            }
        }
        self
    }

    pub fn of_names(names: Vec<String>, tick_count: usize) -> Self {
        Self::new(&Axis::new("", Scale::Names(names)), &[], tick_count)
    }

    pub fn without_ticks() -> Self {
        Self::of_names(Vec::new(), 0)
    }

    /// Leaves out every other tick until their labels fit side by side on an axis of that `length`.
    pub fn thin_out(&mut self, length: i32, room_for: impl Fn(&str) -> i32) {
        while !self.do_labels_fit(length, &room_for) {
            self.ticks = self.ticks.iter().step_by(2).cloned().collect();
        }
    }

    fn do_labels_fit(&self, length: i32, room_for: impl Fn(&str) -> i32) -> bool {
        self.ticks.windows(2).all(|pair| {
            let [first, second] = [0, 1].map(|index| self.map(&pair[index].0, (0, length)));
            2 * (second - first) >= room_for(&pair[0].1) + room_for(&pair[1].1)
        })
    }

    /// Where `value` lies: 0 at the low end and 1 at the high one. `None` if it has no place.
    pub fn share(&self, value: f64) -> Option<f64> {
        Some(share_between(self.ends, transformed(&self.scale, value)?))
    }
}

fn share_between((low, high): (f64, f64), transformed: f64) -> f64 {
    ((transformed - low) / (high - low)).clamp(-FURTHEST_SHARE, FURTHEST_SHARE)
}

fn transformed(scale: &Scale, value: f64) -> Option<f64> {
    let transformed = match scale {
        Scale::Log => libm::log10(value),
        Scale::Log2 => libm::log2(value),
        _ => value,
    };
    (transformed.abs() < LARGEST_VALUE).then_some(transformed)
}

fn fixed_ends(scale: &Scale, axis: &Axis) -> Option<(f64, f64)> {
    let (low, high) = axis.range?;
    let low = transformed(scale, low)?;
    let high = transformed(scale, high)?;
    (low < high).then_some((low, high))
}

fn fitted_ends(scale: &Scale, values: &[f64]) -> (f64, f64) {
    let usable = values.iter().filter_map(|&value| transformed(scale, value));
    let (low, high) = extremes(usable).unwrap_or((0.0, 1.0));
    let is_single_value = high - low <= LEAST_SPAN * high.abs();
    let padding = if !is_single_value {
        PADDING * (high - low)
    } else if high.abs() < f64::MIN_POSITIVE || high.abs() >= 0.1 {
        (0.1 * high.abs()).max(1.0)
    } else {
        high.abs()
    };
    if *scale == Scale::Linear && low == 0.0 {
        (0.0, high + padding)
    } else {
        (low - padding, high + padding)
    }
}

/// To plotters, every axis runs from 0 to 1. It would hang on an infinite range, and panic on NaN.
impl Ranged for Ruler {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, share: &f64, (from, to): (i32, i32)) -> i32 {
        from + (share * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() {
            Vec::new()
        } else {
            self.ticks.iter().map(|(place, _)| *place).collect()
        }
    }

    fn range(&self) -> Range<f64> {
        0.0..1.0
    }
}

impl ValueFormatter<f64> for Ruler {
    fn format_ext(&self, share: &f64) -> String {
        let tick = self.ticks.iter().find(|(place, _)| place == share);
        tick.map(|(_, label)| label.clone()).unwrap_or_default()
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
            values in prop::collection::vec(any_value(), 0..4),
            scale in prop::sample::select(&[Scale::Linear, Scale::Whole, Scale::Log, Scale::Log2]),
        ) {
            let ruler = Ruler::new(&Axis::new("", scale), &values, 6);
            prop_assert!((1..=14).contains(&ruler.ticks.len()), "{:?}", ruler.ticks);
            for share in values.iter().filter_map(|&value| ruler.share(value)) {
                prop_assert!((0.0..=1.0).contains(&share));
            }
        }
    }

    fn any_value() -> impl Strategy<Value = f64> {
        let normal = any::<f64>().prop_filter("subnormal", |value| !value.is_subnormal());
        prop_oneof![normal, (-9i8..10).prop_map(f64::from), Just(f64::NAN)]
    }
}
