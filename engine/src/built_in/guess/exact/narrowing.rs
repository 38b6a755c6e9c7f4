//! How the interval of `random` narrows around a uniform secret.

use crate::game::ExactMove;

/// Each move takes time and memory in proportion to n.
const MAX_N: u64 = 1 << 20;

/// The first `moves` moves, if n is within the limit.
///
/// From the width w, a guess leads to each width v below it with the chance 2v/w²: two guesses
/// leave v numbers on one side, and the secret is among those with the chance v/w.
pub fn of_random(n: u64, moves: usize) -> Option<Vec<ExactMove>> {
    if n > MAX_N {
        return None;
    }
    let logs: Vec<f64> = (1..=n).map(|width| libm::log(width as f64)).collect();
    let mut chances = vec![0.0; n as usize];
    chances[n as usize - 1] = 1.0;
    let mut all = Vec::new();
    for _ in 0..moves.min(n as usize) {
        all.push(summed(&chances, &logs));
        guess_once(&mut chances);
    }
    Some(all)
}

/// Both lists begin with the width 1.
fn summed(chances: &[f64], logs: &[f64]) -> ExactMove {
    let mut sums = ExactMove::default();
    // Of v · ln v over all smaller widths.
    let mut weighted_logs = 0.0;
    for (place, (&chance, &log)) in chances.iter().zip(logs).enumerate() {
        let width = (place + 1) as f64;
        let wrong = (width - 1.0) / width;
        sums.chance += chance;
        sums.width += chance * width;
        sums.log_width += chance * log;
        sums.chance_wrong += chance * wrong;
        sums.shrink += chance * wrong * (2.0 * width - 1.0) / (3.0 * width);
        sums.log_shrink += chance * (2.0 * weighted_logs / (width * width) - wrong * log);
        weighted_logs += width * log;
    }
    sums
}

fn guess_once(chances: &mut [f64]) {
    let mut from_wider = 0.0;
    for (place, chance) in chances.iter_mut().enumerate().rev() {
        let width = (place + 1) as f64;
        let before = std::mem::replace(chance, 2.0 * width * from_wider);
        from_wider += before / (width * width);
    }
}
