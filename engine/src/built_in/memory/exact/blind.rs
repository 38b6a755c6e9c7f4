//! Flipping two cards at random. With k pairs left, a turn succeeds with chance 1/(2k − 1).

use crate::stats::Distribution;

/// The distribution takes n³ steps.
const MAX_DISTRIBUTION_PAIRS: usize = 200;

pub fn mean(pairs: usize) -> f64 {
    pairs as f64 * (pairs as f64 - 1.0)
}

/// Borm and van der Genugten's (beginner − optimal) / (beginner − clairvoyant), for a blind
/// beginner.
pub fn relative_skill(pairs: usize, optimal: f64) -> Option<f64> {
    (pairs > 1).then(|| 1.0 - optimal / mean(pairs))
}

/// A sum of geometric waits, cut off where less than 1e-18 is left.
pub fn distribution(pairs: usize) -> Option<Distribution> {
    if pairs > MAX_DISTRIBUTION_PAIRS {
        return None;
    }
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
    let highest = if pairs == 1 { Some(0) } else { None };
    Some(Distribution::from_dense(&chances).with_highest(highest))
}
