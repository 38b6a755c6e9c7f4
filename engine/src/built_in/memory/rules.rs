//! One cell's game, apart from the player.

use crate::support::input::InputError;
use crate::support::text::grouped;

/// For players that may need n² turns.
const MAX_QUADRATIC_PAIRS: usize = 10_000;

#[derive(Clone, Copy)]
pub struct Memory {
    pub pairs: usize,
}

impl Memory {
    /// Some players go round in a circle for ever. Blind play gets this far less than once in 10^30
    /// games, so no exact value needs to allow for it.
    pub fn max_mismatches(self) -> i64 {
        10 * (self.pairs as i64).pow(2) + 1000
    }

    pub fn allow_long_games(self, strategy: &str) -> Result<(), InputError> {
        if self.pairs <= MAX_QUADRATIC_PAIRS {
            return Ok(());
        }
        let (n, limit) = (self.pairs, grouped(MAX_QUADRATIC_PAIRS));
        let problem = format!("n = {n} is past the limit of {limit} pairs for `{strategy}`");
        let help = "its games take up to n² turns; give it a smaller `n` of its own";
        Err(InputError::in_key("n", problem, help))
    }
}
