//! Exact answers for Memory.
//!
//! F(n,m) is the expected number of mismatches under perfect play from the [`State`] (n, m).

pub mod blind;
pub mod means;
pub mod states;
#[cfg(test)]
mod tests;

use crate::support::input::InputError;
use crate::support::text::grouped;

/// For the mean, which takes n²/2 steps.
pub const MAX_PAIRS: u64 = 200_000;

#[derive(Clone, Copy)]
pub struct State {
    /// n: pairs of which no card has been seen.
    pub pairs: usize,
    /// m: further unseen cards, whose partner has been seen.
    pub known: usize,
}

impl State {
    /// Refuses a state whose pairs and known cards together are past the limit for `what`.
    pub fn within_limit(
        pairs: u64,
        known: u64,
        limit: u64,
        what: &str,
    ) -> Result<Self, InputError> {
        if pairs.saturating_add(known) <= limit {
            return Ok(Self {
                pairs: pairs as usize,
                known: known as usize,
            });
        }
        let mut cards = format!("{} pairs", grouped(pairs));
        if known > 0 {
            cards += &format!(" with {} known cards", grouped(known));
        }
        let problem = format!(
            "{cards} are past the limit of {} for {what}",
            grouped(limit)
        );
        Err(InputError::in_key("n", problem, "choose fewer"))
    }
}

/// Every mismatch turns up at least one new pair, and the very first turns up two.
pub fn worst(pairs: u64, known: u64) -> u64 {
    if known == 0 {
        pairs.saturating_sub(1)
    } else {
        pairs
    }
}
