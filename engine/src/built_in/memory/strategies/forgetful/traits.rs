//! What tells one forgetful player from another.

use crate::built_in::memory::exact::{blind, means};
use crate::built_in::memory::retention::Retention;
use crate::built_in::memory::{self, Memory};
use crate::game::Setup;
use crate::game::params::{Lists, Param, Settings};
use crate::support::words::{Words, words};

pub const NAME: &str = "forgetful";

words! {
    pub enum Tactic {
        /// A remembered pair, or else an unknown card first.
        Best = "best",
        /// A remembered pair, or else a remembered card first, which teaches nothing.
        KnownFirst = "known-first",
        /// Any card first.
        AnyFirst = "any-first",
        /// Chooses both cards before seeing either.
        BothAtOnce = "both-at-once",
    }
}

#[derive(Clone, Copy)]
pub struct Traits {
    pub retention: Retention,
    pub tactic: Tactic,
}

pub fn params() -> [Param; 3] {
    let [capacity, recall] = Retention::params();
    let tactic = Param::word::<Tactic>("tactic", "How it chooses its cards.");
    [capacity, recall, tactic]
}

impl Traits {
    pub fn read(settings: &Settings) -> Self {
        Self {
            retention: Retention::read(settings),
            tactic: settings.word("tactic"),
        }
    }

    /// The best tactic, with a memory that does not leak.
    pub fn with_capacity(capacity: Option<u64>) -> Self {
        Self {
            retention: Retention::of(capacity),
            tactic: Tactic::Best,
        }
    }

    /// As a cell with these parameters would be stored.
    pub fn setup(self, rules: Memory) -> Setup {
        let mut params = self.retention.stored();
        params.set("tactic", self.tactic.word());
        Setup {
            game: memory::NAME.into(),
            strategy: NAME.into(),
            n: rules.pairs as u64,
            params,
            lists: Lists::default(),
        }
    }

    pub fn remembers_all(self, pairs: usize) -> bool {
        self.retention.keeps(2 * pairs)
    }

    pub fn known_mean(self, pairs: usize) -> Option<f64> {
        if self.retention.keeps_nothing() {
            return Some(blind::mean(pairs));
        }
        if !self.remembers_all(pairs) {
            return None;
        }
        match self.tactic {
            Tactic::Best => Some(means::perfect(pairs)),
            Tactic::BothAtOnce => Some((pairs * (2 * pairs - 2)) as f64 / (2 * pairs - 1) as f64),
            Tactic::KnownFirst | Tactic::AnyFirst => None,
        }
    }
}
