//! Settings that might be worth a try.

use crate::experiment::Knob;
use crate::support::rng::Stream;

/// A variation moves its knobs by up to a share of their range that lies between these.
const SHORTEST_REACH: f64 = 0.02;
const LONGEST_REACH: f64 = 0.5;
const CHANCE_TO_MOVE: f64 = 0.7;
/// For a knob whose values have no order.
const CHANCE_TO_SWITCH: f64 = 0.2;

/// A Latin hypercube: of `count` equal parts of any knob's range, each gets one place.
pub fn spread_out(knobs: &[Knob], count: usize, rng: &mut Stream) -> Vec<Vec<f64>> {
    let mut places = vec![Vec::new(); count];
    for knob in knobs {
        let mut parts = Vec::from_iter(0..count);
        for place in &mut places {
            let part = parts.swap_remove(rng.below(parts.len() as u64) as usize);
            place.push(knob.snapped((part as f64 + rng.unit()) / count as f64));
        }
    }
    places
}

pub fn variation(knobs: &[Knob], place: &[f64], rng: &mut Stream) -> Vec<f64> {
    let reach = SHORTEST_REACH * libm::pow(LONGEST_REACH / SHORTEST_REACH, rng.unit());
    let mut varied = place.to_vec();
    for (knob, position) in knobs.iter().zip(&mut varied) {
        if !knob.is_ordered() {
            if rng.unit() < CHANCE_TO_SWITCH {
                *position = knob.snapped(rng.unit());
            }
        } else if rng.unit() < CHANCE_TO_MOVE {
            let shift = reach * (2.0 * rng.unit() - 1.0);
            *position = knob.snapped((*position + shift).clamp(0.0, 1.0));
        }
    }
    varied
}

/// `count` positions from one end of the knob to the other, or all if it has fewer values.
pub fn across(knob: &Knob, count: u64) -> Vec<f64> {
    let count = knob
        .count()
        .map_or(count, |values| values.min(count))
        .max(2);
    let at = |step| knob.snapped(step as f64 / (count - 1) as f64);
    let mut positions: Vec<f64> = (0..count).map(at).collect();
    positions.dedup();
    positions
}
