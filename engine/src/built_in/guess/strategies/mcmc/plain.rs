//! The chain step by step, as the rules define it. The diagnostics watch it, and the faster
//! chains are tested against it.

use super::proposal::GRAINS_PER_SIGMA;
use super::settings::{Edge, Settings};
use super::ziggurat::Ziggurat;
use crate::built_in::guess::hints::WrongGuess;
use crate::support::rng::Stream;

const LARGEST_GRAIN: u64 = 1 << 62;

/// The state after one Metropolis–Hastings step from `x`.
pub fn step(chain: Settings, sigma: f64, answers: &[WrongGuess], x: u64, rng: &mut Stream) -> u64 {
    let n = i128::from(chain.n);
    let proposed = i128::from(x) + jump(sigma, rng);
    let y = match chain.edge {
        Edge::Clamp => proposed.clamp(1, n) as u64,
        Edge::Reject if (1..=n).contains(&proposed) => proposed as u64,
        Edge::Reject => return x,
    };
    let rise = violations(answers, y) as f64 - violations(answers, x) as f64;
    let accepted = rise <= 0.0 || rng.unit() < libm::exp(-chain.beta * rise);
    if accepted { y } else { x }
}

/// How many answers `x` contradicts.
pub fn violations(answers: &[WrongGuess], x: u64) -> usize {
    answers.iter().filter(|wrong| wrong.rules_out(x)).count()
}

/// trunc(sigma · Z), cut off at a length that leaves every range.
fn jump(sigma: f64, rng: &mut Stream) -> i128 {
    let z = Ziggurat::shared().normal(rng).float();
    let mut length = (sigma * z.abs()) as u64;
    // A float cannot carry every digit of a long jump, so some numbers would be out of reach.
    // The density is flat across a grain, so the digits below that are uniform.
    let grain = ((sigma / GRAINS_PER_SIGMA) as u64).min(LARGEST_GRAIN);
    if grain > 1 {
        length ^= rng.below(1 << grain.ilog2());
    }
    let length = i128::from(length);
    if z < 0.0 { -length } else { length }
}
