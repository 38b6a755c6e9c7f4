//! Settings that might be worth a try.

use crate::support::rng::Stream;

/// A variation moves along an axis by up to a share of it that lies between these.
const SHORTEST_REACH: f64 = 0.01;
const LONGEST_REACH: f64 = 0.5;
const CHANCE_TO_MOVE: f64 = 0.7;
/// For an axis whose values have no order.
const CHANCE_TO_SWITCH: f64 = 0.2;

/// One parameter of a search.
pub trait Axis {
    /// Whether near positions have like values.
    fn is_ordered(&self) -> bool;

    /// How many values it has, if they can be counted.
    fn count(&self) -> Option<u64>;

    /// Positions that lead to one value snap to the same one.
    fn snapped(&self, position: f64) -> f64;
}

pub fn distance(axes: &[impl Axis], here: &[f64], there: &[f64]) -> f64 {
    let mut sum = 0.0;
    for (axis, (a, b)) in axes.iter().zip(here.iter().zip(there)) {
        sum += if axis.is_ordered() {
            (a - b).abs()
        } else {
            f64::from(a != b)
        };
    }
    sum
}

/// About the `usual` number of places, with both far corners among them. Up to `most`, it has every value of a list.
pub fn survey(axes: &[impl Axis], usual: u64, most: u64, rng: &mut Stream) -> Vec<Vec<f64>> {
    let unordered = axes.iter().filter(|axis| !axis.is_ordered());
    let longest_list = unordered.filter_map(Axis::count).max().unwrap_or(0);
    let count = usual.max(longest_list.min(most));
    let times = |so_far: u64, values: Option<u64>| so_far.checked_mul(values?);
    let settings = axes.iter().map(Axis::count).try_fold(1, times);
    if settings.is_some_and(|settings| settings <= most.min(2 * count)) {
        return grid(axes, 2 * count);
    }
    let mut places = spread_out(axes, count as usize, rng);
    places.extend([0.0, 1.0].map(|end| axes.iter().map(|axis| axis.snapped(end)).collect()));
    places
}

/// Every combination of up to `count` positions on each axis.
fn grid(axes: &[impl Axis], count: u64) -> Vec<Vec<f64>> {
    let mut places = vec![Vec::new()];
    for axis in axes {
        let positions = across(axis, count);
        for place in std::mem::take(&mut places) {
            places.extend(positions.iter().map(|&next| [&place[..], &[next]].concat()));
        }
    }
    places
}

/// A Latin hypercube: of `count` equal parts of any axis's range, each gets one place.
pub fn spread_out(axes: &[impl Axis], count: usize, rng: &mut Stream) -> Vec<Vec<f64>> {
    let mut places = vec![Vec::new(); count];
    for axis in axes {
        let mut parts = Vec::from_iter(0..count);
        for place in &mut places {
            let part = parts.swap_remove(rng.below(parts.len() as u64) as usize);
            place.push(axis.snapped((part as f64 + rng.unit()) / count as f64));
        }
    }
    places
}

pub fn variation(axes: &[impl Axis], place: &[f64], rng: &mut Stream) -> Vec<f64> {
    let reach = SHORTEST_REACH * libm::pow(LONGEST_REACH / SHORTEST_REACH, rng.unit());
    let mut varied = place.to_vec();
    for (axis, position) in axes.iter().zip(&mut varied) {
        if !axis.is_ordered() {
            if rng.unit() < CHANCE_TO_SWITCH {
                *position = axis.snapped(rng.unit());
            }
        } else if rng.unit() < CHANCE_TO_MOVE {
            let shift = reach * (2.0 * rng.unit() - 1.0);
            *position = axis.snapped((*position + shift).clamp(0.0, 1.0));
        }
    }
    varied
}

/// `count` positions from one end of the axis to the other, or all if it has fewer values.
pub fn across(axis: &impl Axis, count: u64) -> Vec<f64> {
    let count = axis.count().unwrap_or(count).min(count).max(2);
    let at = |step| axis.snapped(step as f64 / (count - 1) as f64);
    let mut positions: Vec<f64> = (0..count).map(at).collect();
    positions.dedup();
    positions
}
