//! What goes on inside the chain while it makes one guess.
//!
//! A `situation` is the chain's settings and the answers so far. Its `law` is where the chain ends:
//! `exact` for small n and `simulated` for large. `mixing` watches a few chains, as a statistician
//! would who knows no law.

mod exact;
mod law;
mod mixing;
mod simulated;
mod situation;
#[cfg(test)]
mod tests;

use self::law::Law;
use self::mixing::Mixing;
pub use self::situation::Situation;
use crate::stats::Estimate;

/// All that is found out about one chain.
pub struct Diagnosis {
    pub situation: Situation,
    pub law: Law,
    pub mixing: Mixing,
}

impl Diagnosis {
    /// It does not depend on `threads`.
    pub fn new(situation: Situation, seed: u64, threads: usize) -> Self {
        let law = if situation.settings.n <= exact::MAX_N {
            exact::law(&situation)
        } else {
            simulated::law(&situation, seed, threads)
        };
        Self {
            law,
            mixing: Mixing::watch(&situation, seed, threads),
            situation,
        }
    }

    /// The chance that the last state contradicts no answer.
    pub fn p_consistent(&self) -> Estimate {
        if self.situation.answers.is_empty() {
            return Estimate::exact(1.0);
        }
        self.law.chance_of(self.situation.interval)
    }
}
