//! What the slow solvers will cost, as multiples of a small problem.

use std::hint::black_box;

use super::equilibrium::{DEFAULT_BUDGET, solve};
use super::tree::Tree;
use crate::game::SlowWork;

/// Below this, the equilibrium takes a few milliseconds.
const SMALLEST_SLOW_EQUILIBRIUM: u64 = 64;
const SAMPLE_EQUILIBRIUM: usize = 256;
const SAMPLE_TREE: usize = 2000;

/// A fit to the times from n = 200 to 1,000: they grow as n^2.7, and are six times as high
/// near a power of two as halfway between two.
pub fn of_equilibrium(n: u64) -> Option<SlowWork> {
    if n < SMALLEST_SLOW_EQUILIBRIUM {
        return None;
    }
    let growth = libm::pow(n as f64 / SAMPLE_EQUILIBRIUM as f64, 2.7);
    let off_halfway = 2.0 * (n as f64 / (1u64 << n.ilog2()) as f64) - 3.0;
    Some(SlowWork {
        name: format!("equilibrium {n}"),
        sample: || drop(black_box(solve(SAMPLE_EQUILIBRIUM, DEFAULT_BUDGET))),
        times_as_long: growth * (0.17 + 0.83 * off_halfway * off_halfway),
        is_one_at_a_time: false,
    })
}

pub fn of_tree(n: u64, setter: &str) -> SlowWork {
    SlowWork {
        name: format!("tree {n} {setter}"),
        sample: || drop(black_box(Tree::optimal(&[1.0; SAMPLE_TREE]))),
        times_as_long: (n as f64 / SAMPLE_TREE as f64).powi(2),
        is_one_at_a_time: true,
    }
}
