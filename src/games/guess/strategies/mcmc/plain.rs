//! The chain step by step, as the rules define it. The fast chain is tested against it.

use super::settings::{Edge, Settings};
use super::ziggurat::standard_normal;
use crate::support::rng::Stream;

/// A Metropolis–Hastings chain that scans the whole history on every step.
#[derive(Clone, Debug)]
pub struct PlainChain {
    settings: Settings,
    /// Each wrong guess, and whether the secret is higher.
    history: Vec<(u64, bool)>,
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
    pub fn reset(&mut self) {
        self.history.clear();
    }

    /// Records a wrong guess and its answer.
    pub fn learn(&mut self, guess: u64, secret_is_higher: bool) {
        self.history.push((guess, secret_is_higher));
    }

    /// The state after all steps from `start`.
    pub fn run(&mut self, start: u64, rng: &mut Stream) -> u64 {
        let sigma = self.settings.sigma.at_width(self.width());
        let n = i128::from(self.settings.n);
        let mut x = start;
        for _ in 0..self.settings.steps {
            let proposed = i128::from(x) + jump(sigma, rng);
            let y = match self.settings.edge {
                Edge::Clamp => proposed.clamp(1, n) as u64,
                Edge::Reject if (1..=n).contains(&proposed) => proposed as u64,
                Edge::Reject => continue,
            };
            let rise = self.violations(y) as f64 - self.violations(x) as f64;
            if rise <= 0.0 || rng.unit() < libm::exp(-self.settings.beta * rise) {
                x = y;
            }
        }
        x
    }

    /// How many answers `x` contradicts.
    fn violations(&self, x: u64) -> usize {
        self.history
            .iter()
            .filter(|&&(guess, higher)| if higher { x <= guess } else { x >= guess })
            .count()
    }

    /// How many numbers contradict no answer.
    fn width(&self) -> u64 {
        let (mut low, mut high) = (1, self.settings.n);
        for &(guess, higher) in &self.history {
            if higher {
                low = low.max(guess + 1);
            } else {
                high = high.min(guess - 1);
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
    // The density is flat across sigma / 2^32, so the digits below that are uniform.
    let grain = ((sigma / (1u64 << 32) as f64) as u64).min(1 << 62);
    if grain > 1 {
        length ^= rng.below(1 << grain.ilog2());
    }
    i128::from(length) * if z < 0.0 { -1 } else { 1 }
}
