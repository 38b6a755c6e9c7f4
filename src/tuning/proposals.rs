//! Settings that might be worth a try.

use crate::experiment::Hyperparameter;
use crate::support::rng::Stream;

/// A variation moves its hyperparameters by up to a share of their range that lies between these.
const SHORTEST_REACH: f64 = 0.02;
const LONGEST_REACH: f64 = 0.5;
const CHANCE_TO_MOVE: f64 = 0.7;
/// For a hyperparameter whose values have no order.
const CHANCE_TO_SWITCH: f64 = 0.2;

/// A Latin hypercube: of `count` equal parts of any hyperparameter's range, each gets one place.
pub fn spread_out(
    hyperparameters: &[Hyperparameter],
    count: usize,
    rng: &mut Stream,
) -> Vec<Vec<f64>> {
    let mut places = vec![Vec::new(); count];
    for hyperparameter in hyperparameters {
        let mut parts = Vec::from_iter(0..count);
        for place in &mut places {
            let part = parts.swap_remove(rng.below(parts.len() as u64) as usize);
            place.push(hyperparameter.snapped((part as f64 + rng.unit()) / count as f64));
        }
    }
    places
}

pub fn variation(hyperparameters: &[Hyperparameter], place: &[f64], rng: &mut Stream) -> Vec<f64> {
    let reach = SHORTEST_REACH * libm::pow(LONGEST_REACH / SHORTEST_REACH, rng.unit());
    let mut varied = place.to_vec();
    for (hyperparameter, position) in hyperparameters.iter().zip(&mut varied) {
        if !hyperparameter.is_ordered() {
            if rng.unit() < CHANCE_TO_SWITCH {
                *position = hyperparameter.snapped(rng.unit());
            }
        } else if rng.unit() < CHANCE_TO_MOVE {
            let shift = reach * (2.0 * rng.unit() - 1.0);
            *position = hyperparameter.snapped((*position + shift).clamp(0.0, 1.0));
        }
    }
    varied
}

/// `count` positions from one end of the hyperparameter to the other, or all if it has fewer values.
pub fn across(hyperparameter: &Hyperparameter, count: u64) -> Vec<f64> {
    let count = hyperparameter
        .count()
        .map_or(count, |values| values.min(count))
        .max(2);
    let at = |step| hyperparameter.snapped(step as f64 / (count - 1) as f64);
    let mut positions: Vec<f64> = (0..count).map(at).collect();
    positions.dedup();
    positions
}
