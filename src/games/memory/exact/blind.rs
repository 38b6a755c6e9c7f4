//! Flipping two cards at random. With k pairs left, a turn succeeds with chance 1/(2k − 1).

use crate::stats::Distribution;

/// The law takes n³ steps.
const MAX_LAW_PAIRS: usize = 200;

pub fn mean(pairs: usize) -> f64 {
    pairs as f64 * (pairs as f64 - 1.0)
}

/// A sum of geometric waits, cut off where less than 1e-18 is left.
pub fn law(pairs: usize) -> Option<Distribution> {
    (pairs <= MAX_LAW_PAIRS).then(|| {
        let mut chances = vec![0.0; 3 * pairs * pairs + 100 * pairs];
        chances[0] = 1.0;
        for left in 2..=pairs {
            let success = 1.0 / (2 * left - 1) as f64;
            let mut waiting = 0.0;
            for chance in &mut chances {
                waiting = waiting * (1.0 - success) + *chance;
                *chance = waiting * success;
            }
        }
        Distribution::from_dense(&chances).with_worst((pairs == 1).then_some(0))
    })
}
