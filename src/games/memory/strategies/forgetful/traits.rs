//! What tells one forgetful player from another.

use crate::game::params::{Lists, Param, Params, Settings};
use crate::game::{Rules, Setup};
use crate::games::memory::Memory;
use crate::games::memory::exact::{blind, means};
use crate::support::json;
use crate::support::words::{Words, words};

pub const NAME: &str = "forgetful";
const UNLIMITED: &str = "unlimited";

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
    /// `None` is unlimited.
    pub capacity: Option<u64>,
    pub recall: f64,
    pub tactic: Tactic,
}

pub fn params() -> [Param; 3] {
    let about_capacity = "How many cards it can remember; the oldest go first.";
    [
        Param::count_or("capacity", UNLIMITED, 0..=u32::MAX.into(), about_capacity),
        Param::number(
            "recall",
            1.0,
            0.0..=1.0,
            "The chance that a remembered card outlasts a turn.",
        ),
        Param::word::<Tactic>("tactic", "How it chooses its cards."),
    ]
}

impl Traits {
    pub fn read(settings: &Settings) -> Self {
        Self {
            capacity: settings.count_if_given("capacity"),
            recall: settings.number("recall"),
            tactic: settings.word("tactic"),
        }
    }

    /// The best tactic, with a memory that does not leak.
    pub fn with_capacity(capacity: Option<u64>) -> Self {
        Self {
            capacity,
            recall: 1.0,
            tactic: Tactic::Best,
        }
    }

    /// As a cell with these parameters would be stored.
    pub fn setup(self, rules: Memory) -> Setup {
        let mut params = Params::default();
        params.set(
            "capacity",
            self.capacity.map_or(UNLIMITED.into(), json::integer),
        );
        params.set("recall", json::number(self.recall));
        params.set("tactic", self.tactic.word());
        Setup {
            game: Memory::NAME.into(),
            strategy: NAME.into(),
            n: rules.pairs as u64,
            params,
            lists: Lists::default(),
        }
    }

    pub fn remembers_nothing(self) -> bool {
        self.capacity == Some(0) || self.recall == 0.0
    }

    pub fn remembers_all(self, pairs: usize) -> bool {
        self.capacity.is_none_or(|cards| cards >= 2 * pairs as u64) && self.recall == 1.0
    }

    pub fn known_mean(self, pairs: usize) -> Option<f64> {
        if self.remembers_nothing() {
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
