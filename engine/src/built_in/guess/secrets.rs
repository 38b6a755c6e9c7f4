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
pub(crate) enum Secrets {
    Uniform { n: u64 },
    Each { n: u64 },
    Always(Secret),
    Weighted { running_sums: Arc<Vec<f64>> },
}

impl Secrets {
    pub(crate) fn new(rules: &Guess) -> Self {
        match rules.setter {
            _ if rules.takes_each_in_turn => Self::Each { n: rules.n },
            Setter::Uniform | Setter::Each => Self::Uniform { n: rules.n },
            Setter::Fixed(secret) => Self::Always(Secret::Number(secret)),
            Setter::Adversary => Self::Always(Secret::Evasive),
            Setter::Equilibrium | Setter::Zipf(_) | Setter::Weights(_) => {
                let mut sums = weights::of_each_number(rules);
                for place in 1..sums.len() {
                    sums[place] += sums[place - 1];
                }
                Self::Weighted {
                    running_sums: Arc::new(sums),
                }
            }
        }
    }

    /// The secret of a trial.
    #[inline(always)]
    pub(crate) fn draw(&self, draws: &mut Draws) -> Secret {
        match self {
            Self::Each { n } => Secret::Number(1 + draws.once_a_round(*n)),
            _ => self.sample(draws.game()),
        }
    }

    /// One like that, but apart from any trial.
    #[inline(always)]
    pub(crate) fn sample(&self, rng: &mut Stream) -> Secret {
        match self {
            Self::Uniform { n } | Self::Each { n } => Secret::Number(1 + rng.below(*n)),
            Self::Always(secret) => *secret,
            Self::Weighted { running_sums } => Secret::Number(draw_weighted(running_sums, rng)),
        }
    }
}

fn draw_weighted(running_sums: &[f64], rng: &mut Stream) -> u64 {
    // `unit` is below 1, so the product is below the total, and a weight of zero is never drawn.
    let target = rng.unit() * running_sums[running_sums.len() - 1];
    1 + running_sums.partition_point(|&sum| sum <= target) as u64
}
