//! The chain step by step, as the rules define it. The diagnostics watch it, and the faster
//! chains are tested against it.

use super::settings::{Edge, Settings};
use super::ziggurat::standard_normal;
use crate::built_in::guess::hints::WrongGuess;
use crate::support::rng::Stream;

/// Across one *grain*, which is sigma divided by this, the normal density counts as flat.
const GRAINS_PER_SIGMA: f64 = (1u64 << 32) as f64;
const LARGEST_GRAIN: u64 = 1 << 62;

/// A Metropolis–Hastings chain that scans the whole history on every step.
#[derive(Clone, Debug)]
pub struct PlainChain {
    settings: Settings,
    history: Vec<WrongGuess>,
}

impl PlainChain {
    /// A chain at the start of a game.
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            history: Vec::new(),
        }
    }

    /// Starts a new game.
    #[cfg(test)]
    pub fn reset(&mut self) {
        self.history.clear();
    }

    /// Records a wrong guess and its answer.
    pub fn learn(&mut self, guess: u64, secret_is_higher: bool) {
        self.history.push(WrongGuess {
            guess,
            secret_is_higher,
        });
    }

    /// The state after all steps from `start`.
    #[cfg(test)]
    pub fn run(&mut self, start: u64, rng: &mut Stream) -> u64 {
        let sigma = self.settings.sigma.at_width(self.width());
        let mut x = start;
        for _ in 0..self.settings.steps {
            x = self.step(x, sigma, rng);
        }
        x
    }

    /// The state after one step from `x`.
    pub fn step(&self, x: u64, sigma: f64, rng: &mut Stream) -> u64 {
        let n = i128::from(self.settings.n);
        let proposed = i128::from(x) + jump(sigma, rng);
        let y = match self.settings.edge {
            Edge::Clamp => proposed.clamp(1, n) as u64,
            Edge::Reject if (1..=n).contains(&proposed) => proposed as u64,
            Edge::Reject => return x,
        };
        let rise = self.violations(y) as f64 - self.violations(x) as f64;
        let accepted = rise <= 0.0 || rng.unit() < libm::exp(-self.settings.beta * rise);
        if accepted { y } else { x }
    }

    /// How many answers `x` contradicts.
    fn violations(&self, x: u64) -> usize {
        self.history
            .iter()
            .filter(|wrong| wrong.rules_out(x))
            .count()
    }

    /// How many numbers contradict no answer.
    #[cfg(test)]
    fn width(&self) -> u64 {
        let mut low = 1;
        let mut high = self.settings.n;
        for wrong in &self.history {
            if wrong.secret_is_higher {
                low = low.max(wrong.guess + 1);
            } else {
                high = high.min(wrong.guess - 1);
            }
        }
        (high + 1).saturating_sub(low)
    }
}

/// trunc(sigma · Z), cut off at a length that leaves every range.
fn jump(sigma: f64, rng: &mut Stream) -> i128 {
    let z = standard_normal(rng);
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
