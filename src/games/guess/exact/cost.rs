//! What the slow solvers will cost, scaled up from a small problem that is timed on this machine.

use std::sync::LazyLock;
use std::time::Instant;

use super::equilibrium::{self, DEFAULT_BUDGET};
use super::tree::Tree;
use crate::game::SlowWork;

/// Below this, the equilibrium takes a few milliseconds.
const SMALLEST_SLOW_EQUILIBRIUM: u64 = 64;
const TIMED_EQUILIBRIUM: usize = 256;
const TIMED_TREE: usize = 2000;

fn seconds_for<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    std::hint::black_box(work());
    began.elapsed().as_secs_f64()
}

/// A fit to the times from n = 200 to 1,000: they grow as n^2.7, and are six times as high
/// near a power of two as halfway between two.
pub fn of_equilibrium(n: u64) -> Option<SlowWork> {
    static TIMED: LazyLock<f64> =
        LazyLock::new(|| seconds_for(|| equilibrium::solve(TIMED_EQUILIBRIUM, DEFAULT_BUDGET)));
    if n < SMALLEST_SLOW_EQUILIBRIUM {
        return None;
    }
    let growth = libm::pow(n as f64 / TIMED_EQUILIBRIUM as f64, 2.7);
    let off_halfway = 2.0 * (n as f64 / (1u64 << n.ilog2()) as f64) - 3.0;
    Some(SlowWork {
        name: format!("equilibrium {n}"),
        seconds: *TIMED * growth * (0.17 + 0.83 * off_halfway * off_halfway),
        is_one_at_a_time: false,
    })
}

pub fn seconds_for_tree(n: u64) -> f64 {
    static TIMED: LazyLock<f64> =
        LazyLock::new(|| seconds_for(|| Tree::optimal(&[1.0; TIMED_TREE])));
    *TIMED * (n as f64 / TIMED_TREE as f64).powi(2)
}
