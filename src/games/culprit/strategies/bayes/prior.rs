//! What `bayes` expects of the two rates before its first test: a grid of pairs.

use std::sync::LazyLock;

use crate::games::culprit::information::entropy;
use crate::games::culprit::rules::Rates;

/// Both rates have the same levels. Otherwise a run of results that all look alike would count as
/// evidence for whichever rate has the nearer level.
const LEVELS: [f64; 13] = [
    0.0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.65, 0.8, 0.92, 1.0,
];

/// The confidence is vouched for up to this `false_fail`, where `repro` is higher by this gap or more.
const HIGHEST_VOUCHED_FALSE_FAIL: f64 = 0.2;
const SMALLEST_VOUCHED_GAP: f64 = 0.199;

pub struct Pair {
    pub rates: Rates,
    pub chance: f64,
    pub is_vouched_for: bool,
    /// The entropies of a result.
    pub noise_if_bad: f64,
    pub noise_if_good: f64,
}

pub static PAIRS: LazyLock<Vec<Pair>> = LazyLock::new(pairs);

fn pairs() -> Vec<Pair> {
    let mut pairs = Vec::new();
    for (place, &false_fail) in LEVELS.iter().enumerate() {
        for &repro in &LEVELS[place + 1..] {
            let gap = repro - false_fail;
            pairs.push(Pair {
                rates: Rates { repro, false_fail },
                chance: weight_of_false_fail(false_fail) * weight_of_gap(gap),
                is_vouched_for: false_fail <= HIGHEST_VOUCHED_FALSE_FAIL
                    && gap >= SMALLEST_VOUCHED_GAP,
                noise_if_bad: entropy(repro),
                noise_if_good: entropy(false_fail),
            });
        }
    }
    let total: f64 = pairs.iter().map(|pair| pair.chance).sum();
    for pair in &mut pairs {
        pair.chance /= total;
    }
    pairs
}

/// The two ends of the vouched range weigh more, since no level beyond them shares their games.
fn weight_of_false_fail(rate: f64) -> f64 {
    if rate == 0.0 {
        4.0
    } else if rate < HIGHEST_VOUCHED_FALSE_FAIL {
        1.0
    } else if rate == HIGHEST_VOUCHED_FALSE_FAIL {
        3.0
    } else {
        0.05
    }
}

/// A narrow gap makes a long game, in which the prior soon ceases to matter.
fn weight_of_gap(gap: f64) -> f64 {
    if gap >= SMALLEST_VOUCHED_GAP {
        gap
    } else {
        gap / 10.0
    }
}
