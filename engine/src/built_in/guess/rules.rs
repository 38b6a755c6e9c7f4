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
        Self {
            n,
            max_attempts,
            setter: if takes_each_in_turn {
                Setter::Uniform
            } else {
                setter.clone()
            },
            takes_each_in_turn,
        }
    }

    /// Whether the cap can cut off a guesser who never guesses a number twice.
    pub fn has_tight_cap(&self) -> bool {
        self.max_attempts < self.n
    }

    pub fn capped(&self, attempts: Distribution) -> Distribution {
        attempts.capped(self.max_attempts as i64)
    }
}
