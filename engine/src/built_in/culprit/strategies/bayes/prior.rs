//! What `bayes` expects of the two rates before its first test: a grid of pairs.

use std::sync::LazyLock;

use crate::built_in::culprit::information::entropy;
use crate::built_in::culprit::rules::Rates;

/// Both rates have the same levels. Otherwise a run of results that all look alike would count as
/// evidence for whichever rate has the nearer level.
const LEVELS: [f64; 14] = [
    0.0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.65, 0.8, 0.92, 1.0,
];

/// The confidence is vouched for up to this `false_fail`, where `repro` is higher by this gap or more.
const HIGHEST_VOUCHED_FALSE_FAIL: f64 = 0.2;
const SMALLEST_VOUCHED_GAP: f64 = 0.199;

const PAIRS: usize = LEVELS.len() * (LEVELS.len() - 1) / 2;
/// So many sums run side by side in [`dot`].
const LANES: usize = 7;
const _: () = assert!(PAIRS.is_multiple_of(LANES));

/// A number for each pair of rates.
pub type ByPair = [f64; PAIRS];

pub struct Grid {
    pub prior: ByPair,
    pub is_vouched_for: [bool; PAIRS],
    pub of_a_bad_commit: Results,
    pub of_a_good_commit: Results,
}

/// What one test gives under each pair of rates.
pub struct Results {
    pub failing: ByPair,
    pub passing: ByPair,
    pub entropy: ByPair,
}

pub static GRID: LazyLock<Grid> = LazyLock::new(|| {
    let mut pairs = Vec::new();
    for (place, &false_fail) in LEVELS.iter().enumerate() {
        for &repro in &LEVELS[place + 1..] {
            pairs.push(Rates { repro, false_fail });
        }
    }
    let pairs: [Rates; PAIRS] = std::array::from_fn(|place| pairs[place]);
    let weights = pairs.map(|rates| weight_of_false_fail(rates.false_fail) * weight_of_gap(rates));
    let total: f64 = weights.iter().sum();
    Grid {
        prior: weights.map(|weight| weight / total),
        is_vouched_for: pairs.map(|rates| {
            rates.false_fail <= HIGHEST_VOUCHED_FALSE_FAIL && gap(rates) >= SMALLEST_VOUCHED_GAP
        }),
        of_a_bad_commit: results(pairs.map(|rates| rates.repro)),
        of_a_good_commit: results(pairs.map(|rates| rates.false_fail)),
    }
});

fn results(failing: ByPair) -> Results {
    Results {
        failing,
        passing: failing.map(|chance| 1.0 - chance),
        entropy: failing.map(entropy),
    }
}

/// The sum of the products, in an order that vector instructions can keep.
pub fn dot(left: &ByPair, right: &ByPair) -> f64 {
    let mut sums = [0.0; LANES];
    for (left, right) in left.chunks_exact(LANES).zip(right.chunks_exact(LANES)) {
        for lane in 0..LANES {
            sums[lane] += left[lane] * right[lane];
        }
    }
    sums.iter().sum()
}

fn gap(rates: Rates) -> f64 {
    rates.repro - rates.false_fail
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
fn weight_of_gap(rates: Rates) -> f64 {
    match gap(rates) {
        wide if wide >= SMALLEST_VOUCHED_GAP => wide,
        // A rare bug, and a test that never fails without it.
        narrow if rates.false_fail == 0.0 => narrow / 10.0,
        // These look like no change at all, and are slow to tell from a secret at either end.
        narrow => 2.5 * narrow * narrow * narrow,
    }
}
