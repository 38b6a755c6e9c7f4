//! The lines of the formulas that a figure asks for.

use crate::content::{Curves, Mark, Point, Scale, Series};
use crate::results::FigureRequest;
use crate::support::formula;
use crate::support::lists::extremes;

/// A reference line is drawn in this many straight pieces.
const PIECES: i32 = 64;

/// Where a formula is drawn on the x axis, each with the number that it gets there.
fn places_for_formulas(curves: &Curves, named_values: &[f64]) -> Vec<(f64, f64)> {
    if matches!(curves.x.scale, Scale::Names(_)) {
        return Vec::from_iter((0..).map(f64::from).zip(named_values.iter().copied()));
    }
    let points = Series::points_of(&curves.series);
    let Some((low, high)) = curves.x.range.or(extremes(points.map(|point| point.x))) else {
        return Vec::new();
    };
    let is_logarithmic = curves.x.scale.is_logarithmic() && low > 0.0;
    let pieces = if low < high { PIECES } else { 0 };
    let mut places = Vec::new();
    for piece in 0..=pieces {
        let share = f64::from(piece) / f64::from(PIECES);
        let x = if is_logarithmic {
            low * libm::pow(high / low, share)
        } else {
            low + (high - low) * share
        };
        places.push((x, x));
    }
    places
}

/// On an x axis of names, `named_values` has the number that each stands for.
pub fn add(curves: &mut Curves, request: &FigureRequest, named_values: &[f64]) {
    let places = places_for_formulas(curves, named_values);
    for reference in &request.references {
        let mut points = Vec::new();
        for &(place, x) in &places {
            if let Ok(y) = formula::evaluate(&reference.formula, x)
                && y.is_finite()
            {
                points.push(Point::exact(place, y));
            }
        }
        let line = Series::new(&reference.label, Mark::Reference, points);
        curves.series.push(line);
    }
}
