//! What the slow solvers will cost, scaled up from a small problem that is timed on this machine.

use std::sync::LazyLock;
use std::time::Instant;

use super::exact::equilibrium;
use super::exact::tree::Tree;
use super::setter::KEY;
use super::strategies::tree::SMALLEST_LARGE_N;
use crate::game::{Setup, SlowWork};

/// Below this, the equilibrium takes a few milliseconds.
const SMALLEST_SLOW_EQUILIBRIUM: u64 = 64;
const TIMED_EQUILIBRIUM: u64 = 256;
const TIMED_TREE: u64 = 2000;

pub fn of(setup: &Setup) -> Option<SlowWork> {
    let has_equilibrium_setter = setup.params.value(KEY) == "equilibrium";
    let plays_a_tree = ["tree", "equilibrium"].contains(&setup.strategy.as_str());
    let needs_equilibrium = has_equilibrium_setter || setup.strategy == "equilibrium";
    let (name, seconds, is_one_at_a_time) =
        if needs_equilibrium && setup.n >= SMALLEST_SLOW_EQUILIBRIUM {
            (
                format!("equilibrium {}", setup.n),
                equilibrium_seconds(setup.n),
                false,
            )
        } else if setup.strategy == "tree" && setup.n >= SMALLEST_LARGE_N {
            (
                format!("tree {} {}", setup.n, setup.params.value(KEY)),
                tree_seconds(setup.n),
                true,
            )
        } else {
            return None;
        };
    let mut stand_in = setup.clone();
    if has_equilibrium_setter {
        stand_in.params.set(KEY, serde_json::json!({ "zipf": 0 }));
    }
    if plays_a_tree {
        stand_in.strategy = "bisect".into();
    }
    Some(SlowWork {
        name,
        seconds,
        is_one_at_a_time,
        stand_in,
    })
}

fn seconds_for<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    std::hint::black_box(work());
    began.elapsed().as_secs_f64()
}

/// A fit to the times from n = 200 to 1,000: they grow as n^2.7, and are six times as high
/// near a power of two as halfway between two.
fn equilibrium_seconds(n: u64) -> f64 {
    static TIMED: LazyLock<f64> = LazyLock::new(|| {
        seconds_for(|| equilibrium::solve(TIMED_EQUILIBRIUM as usize, equilibrium::DEFAULT_BUDGET))
    });
    let off_halfway = 2.0 * (n as f64 / (1u64 << n.ilog2()) as f64) - 3.0;
    *TIMED
        * libm::pow(n as f64 / TIMED_EQUILIBRIUM as f64, 2.7)
        * (0.17 + 0.83 * off_halfway * off_halfway)
}

fn tree_seconds(n: u64) -> f64 {
    static TIMED: LazyLock<f64> =
        LazyLock::new(|| seconds_for(|| Tree::optimal(&[1.0; TIMED_TREE as usize])));
    *TIMED * (n as f64 / TIMED_TREE as f64).powi(2)
}
