//! The model of forgetting: how much a player remembers, and for how long.

use crate::game::params::{Param, Params, Settings};
use crate::support::json;

const CAPACITY: &str = "capacity";
const RECALL: &str = "recall";
const UNLIMITED: &str = "unlimited";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Retention {
    /// In cards. `None` is unlimited.
    pub capacity: Option<u64>,
    /// The chance that a remembered card outlasts a turn.
    pub recall: f64,
}

impl Retention {
    pub const FULL: Self = Self::of(None);

    /// A memory that does not leak.
    pub const fn of(capacity: Option<u64>) -> Self {
        Self {
            capacity,
            recall: 1.0,
        }
    }

    pub fn params() -> [Param; 2] {
        let about_capacity = "How many cards it can remember; the oldest go first.";
        let about_recall = "The chance that a remembered card outlasts a turn.";
        [
            Param::count_or(CAPACITY, UNLIMITED, 0..=u32::MAX.into(), about_capacity),
            Param::number(RECALL, 1.0, 0.0..=1.0, about_recall),
        ]
    }

    pub fn read(settings: &Settings) -> Self {
        Self {
            capacity: settings.count_if_given(CAPACITY),
            recall: settings.number(RECALL),
        }
    }

    pub fn stored(self) -> Params {
        let mut params = Params::default();
        let capacity = self.capacity.map_or(UNLIMITED.into(), json::integer);
        params.set(CAPACITY, capacity);
        params.set(RECALL, json::number(self.recall));
        params
    }

    pub fn keeps_nothing(self) -> bool {
        self.capacity == Some(0) || self.recall == 0.0
    }

    /// Whether it forgets nothing as long as there are no more cards than these.
    pub fn keeps(self, cards: usize) -> bool {
        self.capacity.is_none_or(|most| most >= cards as u64) && self.recall == 1.0
    }
}
