//! The axes and series that several kinds of figure share.

use serde_json::Value;

use crate::analysis::{Group, StudyData, Variant};
use crate::content::{Axis, Language, Mark, Point, Scale, Series, say};
use crate::game::Noun;
use crate::game::params::spelled;
use crate::stats::Estimate;
use crate::support::lists::extremes;

/// More lines than this in one plot cannot be told apart.
pub const MOST_LINES: usize = 8;
/// An axis is logarithmic if the largest n is this many times the smallest,
const WIDE_SPAN_OF_SIZES: f64 = 300.0;
/// or the largest value this many times the median,
const WIDE_SPAN_OF_VALUES: f64 = 12.0;
/// or the largest of a few levels this many times the smallest.
const WIDE_SPAN_OF_LEVELS: f64 = 30.0;
const FEW_LEVELS: usize = 30;

/// `n (pairs)`.
pub fn size_name(data: &StudyData, language: &Language) -> String {
    if data.terms().size == Noun::plain_n() {
        return "n".into();
    }
    let unit = language.plural(&data.terms().size);
    say!(language, "axis-size", unit)
}

pub fn size_axis(data: &StudyData, sizes: impl Iterator<Item = u64>, language: &Language) -> Axis {
    if data.terms().is_logarithmic {
        return Axis::new("n", Scale::Log2);
    }
    let (smallest, largest) = extremes(sizes.map(|n| n as f64)).unwrap_or((1.0, 1.0));
    let is_wide = (largest / smallest).floor() > WIDE_SPAN_OF_SIZES;
    Axis::new(size_name(data, language), Scale::Whole.or_log_if(is_wide))
}

/// It reaches the study's target, if there is one.
pub fn mean_axis(data: &StudyData, scale: Scale, language: &Language) -> Axis {
    Axis::new(language.mean_of(data.measure()), scale).around(data.measure().better.origin())
}

/// Logarithmic where the largest values would flatten the rest, unless that would hide a negative
/// value or many zeros.
pub fn fitting_scale(mut values: Vec<f64>) -> Scale {
    let zeros = values.iter().filter(|&&value| value == 0.0).count();
    if 2 * zeros >= values.len() || values.iter().any(|&value| value < 0.0) {
        return Scale::Linear;
    }
    values.retain(|&value| value > 0.0);
    values.sort_by(f64::total_cmp);
    match values.last() {
        Some(&largest) if largest > WIDE_SPAN_OF_VALUES * values[values.len() / 2] => Scale::Log,
        _ => Scale::Linear,
    }
}

/// Logarithmic if all are positive, and the highest is more than `span` times the lowest.
pub fn scale_for_span(values: impl IntoIterator<Item = f64>, span: f64) -> Scale {
    let (least, most) = extremes(values).unwrap_or_default();
    Scale::Linear.or_log_if(least > 0.0 && most > span * least)
}

/// An axis for a parameter's values, and where each of them lies on it.
pub fn parameter_axis(name: &str, levels: &[&Value]) -> (Axis, Vec<f64>) {
    let numbers: Option<Vec<f64>> = levels.iter().map(|value| value.as_f64()).collect();
    if let Some(numbers) = numbers
        && let Some(scale) = scale_for_levels(&numbers)
    {
        return (Axis::new(name, scale), numbers);
    }
    let names = levels.iter().map(|value| spelled(value)).collect();
    let places = (0..levels.len()).map(|place| place as f64);
    (Axis::new(name, Scale::Names(names)), places.collect())
}

/// `None` if they need a logarithmic axis, but one of them is zero.
fn scale_for_levels(numbers: &[f64]) -> Option<Scale> {
    let (least, most) =
        extremes(numbers.iter().copied().filter(|&number| number != 0.0)).unwrap_or_default();
    let is_wide = least > 0.0 && most > WIDE_SPAN_OF_LEVELS * least && numbers.len() <= FEW_LEVELS;
    if is_wide {
        (!numbers.contains(&0.0)).then_some(Scale::Log)
    } else if numbers.iter().all(|number| number.fract() == 0.0) {
        Some(Scale::Whole)
    } else {
        Some(Scale::Linear)
    }
}

/// A group, and where it lies on the x axis.
#[derive(Clone, Copy)]
pub struct GroupOnAxis<'a> {
    pub x: f64,
    pub group: &'a Group<'a>,
}

impl<'a> GroupOnAxis<'a> {
    pub fn at_its_size(group: &'a Group<'a>) -> Self {
        let x = group.n() as f64;
        Self { x, group }
    }
}

/// A line through the values of a variant against n.
pub fn against_n(variant: &Variant, value_of: impl Fn(&Group) -> Option<Estimate>) -> Series {
    let point = |group: &Group| Some(Point::new(group.n() as f64, value_of(group)?));
    let points = variant.groups.iter().filter_map(point);
    Series::new(variant.label(), Mark::JoinedPoints, points)
}

/// The simulated means, under the exact curve where there is one.
pub fn mean_series(name: &str, placed: &[GroupOnAxis]) -> Vec<Series> {
    let mut simulated = Vec::new();
    let mut exact = Vec::new();
    for &GroupOnAxis { x, group } in placed {
        simulated.push(Point::new(x, group.mean().sample()));
        exact.extend(group.stored_exact_mean().map(|mean| Point::exact(x, mean)));
    }
    simulated_and_exact(name, simulated, exact)
}

/// The points are joined unless the exact line joins them all.
pub fn simulated_and_exact(name: &str, simulated: Vec<Point>, exact: Vec<Point>) -> Vec<Series> {
    let needs_no_line = exact.len() == simulated.len() || simulated.len() == 1;
    let mark = if needs_no_line {
        Mark::Points
    } else {
        Mark::JoinedPoints
    };
    let line = Series::new(name, Mark::Exact, exact);
    Series::with_points([line, Series::new(name, mark, simulated)])
}
