//! One cell's game, apart from the guesser.

use super::setter::Setter;
use crate::stats::Distribution;

#[derive(Clone)]
pub struct Guess {
    pub n: u64,
    pub max_attempts: u64,
    /// Never `Each`, which is `Uniform` in all but the way that it draws.
    pub setter: Setter,
    pub takes_each_in_turn: bool,
}

impl Guess {
    pub fn with(n: u64, setter: &Setter, max_attempts: u64) -> Self {
        let takes_each_in_turn = *setter == Setter::Each;
        let setter = match setter {
            Setter::Each => Setter::Uniform,
            other => other.clone(),
        };
        Self {
            n,
            max_attempts,
            setter,
            takes_each_in_turn,
        }
    }

    pub fn round_length(&self) -> u64 {
        if self.takes_each_in_turn { self.n } else { 1 }
    }

    /// Whether the cap can cut off a guesser who never guesses a number twice.
    pub fn has_tight_cap(&self) -> bool {
        self.max_attempts < self.n
    }

    pub fn capped(&self, attempts: Distribution) -> Distribution {
        attempts.capped(self.max_attempts as i64)
    }
}
