//! All that is found out about one chain.

use super::law::Law;
use super::mixing::Mixing;
use super::situation::Situation;
use super::{exact, simulated};
use crate::stats::Estimate;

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
