//! A number that a user's game yields beside its outcome.

use std::ops::{Bound, RangeBounds};

use crate::game::Noun;
use crate::game::{self, Better};

/// A further whole number that each game yields, through [`Trial::add`](crate::Trial::add).
#[derive(Clone, Debug)]
#[must_use]
pub struct Measure(pub(super) game::Measure);

impl Measure {
    /// `name` is for `measures = […]` in experiment files, and `help` is a sentence for captions.
    pub fn new(name: &str, help: &str) -> Self {
        Self(game::Measure::new(name, Noun::new(name, name), help))
    }

    /// What it counts, in the singular and the plural. By default reports use its name.
    pub fn unit(mut self, one: &str, many: &str) -> Self {
        self.0.unit = Noun::new(one, many);
        self
    }

    /// Which way is better; by default, lower.
    pub fn better(mut self, better: Better) -> Self {
        self.0.better = better;
        self
    }

    /// The values that are possible at any n, as for
    /// [`Description::outcomes_within`](crate::Description::outcomes_within).
    pub fn within(mut self, possible: impl RangeBounds<i64>) -> Self {
        self.0.least = included_end(possible.start_bound(), 1);
        self.0.most = included_end(possible.end_bound(), -1);
        self
    }
}

fn included_end(bound: Bound<&i64>, inward: i64) -> Option<i64> {
    match bound {
        Bound::Included(&value) => Some(value),
        Bound::Excluded(&value) => Some(value.saturating_add(inward)),
        Bound::Unbounded => None,
    }
}
