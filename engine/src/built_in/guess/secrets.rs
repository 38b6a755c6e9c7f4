//! Drawing the secret of each game.

use std::sync::Arc;

use super::exact::weights;
use super::rules::Guess;
use super::setter::Setter;
use super::strategy::Secret;
use crate::game::Draws;
use crate::support::rng::Stream;

/// A setter who is ready to draw.
#[derive(Clone)]
pub enum Secrets {
    Uniform { n: u64 },
    Each { n: u64 },
    Always(Secret),
    Weighted { running_sums: Arc<Vec<f64>> },
}

impl Secrets {
    pub fn new(rules: &Guess) -> Self {
        match rules.setter {
            _ if rules.takes_each_in_turn => Self::Each { n: rules.n },
            Setter::Uniform | Setter::Each => Self::Uniform { n: rules.n },
            Setter::Fixed(secret) => Self::Always(Secret::Number(secret)),
            Setter::Adversary => Self::Always(Secret::Evasive),
            Setter::Equilibrium | Setter::Zipf(_) | Setter::Weights(_) => {
                let running_sums = running_sums(weights::of_each_number(rules));
                Self::Weighted { running_sums }
            }
        }
    }

    /// The secret of a trial.
    #[inline(always)]
    pub fn draw(&self, draws: &mut Draws) -> Secret {
        match self {
            Self::Each { n } => Secret::Number(1 + draws.once_a_round(*n)),
            _ => self.sample(draws.game()),
        }
    }

    /// The secret of a trial, from a setter who is not the adversary.
    #[inline(always)]
    pub fn number(&self, draws: &mut Draws) -> u64 {
        match self.draw(draws) {
            Secret::Number(secret) => secret,
            Secret::Evasive => unreachable!("the adversary is refused when the file is read"),
        }
    }

    /// A secret with the same distribution, but apart from any trial.
    #[inline(always)]
    pub fn sample(&self, rng: &mut Stream) -> Secret {
        match self {
            Self::Uniform { n } | Self::Each { n } => Secret::Number(1 + rng.below(*n)),
            Self::Always(secret) => *secret,
            Self::Weighted { running_sums } => Secret::Number(draw_weighted(running_sums, rng)),
        }
    }
}

pub fn running_sums(mut weights: Vec<f64>) -> Arc<Vec<f64>> {
    for place in 1..weights.len() {
        weights[place] += weights[place - 1];
    }
    Arc::new(weights)
}

fn draw_weighted(running_sums: &[f64], rng: &mut Stream) -> u64 {
    // `unit` is below 1, so the product is below the total, and a weight of zero is never drawn.
    let target = rng.unit() * running_sums[running_sums.len() - 1];
    1 + running_sums.partition_point(|&sum| sum <= target) as u64
}
