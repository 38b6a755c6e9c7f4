//! A number that a user's game yields beside its outcome.

use std::ops::{Bound, RangeBounds};

use crate::game::{self, Better, Direction, Noun};
use crate::stats::Histogram;

/// A further number that each game yields, through [`Trial::add`](crate::Trial::add) or
/// [`Trial::add_real`](crate::Trial::add_real).
#[derive(Clone, Debug)]
#[must_use]
pub struct Measure(pub(super) game::Measure);

impl Measure {
    /// `name` is for `measures = […]` in experiment files, and `help` is a sentence for captions.
    pub fn new(name: &str, help: &str) -> Self {
        Self(game::Measure {
            help: help.into(),
            ..game::Measure::undeclared(name)
        })
    }

    /// What it counts, in the singular and the plural. By default reports use its name.
    pub fn unit(mut self, one: &str, many: &str) -> Self {
        self.0.unit = Noun::new(one, many);
        self
    }

    /// Which way is better. Without this or a [`target`](Measure::target), the measure is not ranked,
    /// and the gate fails on a change either way.
    pub fn better(mut self, better: Better) -> Self {
        self.0.better = better.into();
        self
    }

    /// The nearer its mean is to `target`, the better.
    ///
    /// # Panics
    /// If `target` is not finite.
    #[track_caller]
    pub fn target(mut self, target: f64) -> Self {
        assert!(
            Histogram::can_hold(target),
            "a target must be a finite number, not {target}"
        );
        self.0.better = Direction::Target(target);
        self
    }

    /// The whole numbers that are possible at any n, as for
    /// [`Description::outcomes_within`](crate::Description::outcomes_within).
    pub fn within(self, possible: impl RangeBounds<i64>) -> Self {
        self.between(
            included_end(possible.start_bound(), 1),
            included_end(possible.end_bound(), -1),
        )
    }

    /// The lowest and the highest real value that is possible at any n. Either may be infinite.
    pub fn between(self, least: f64, most: f64) -> Self {
        Self(self.0.limited_to(least, most))
    }
}

fn included_end(bound: Bound<&i64>, inward: i64) -> f64 {
    match bound {
        Bound::Included(&value) => value as f64,
        Bound::Excluded(&value) => value.saturating_add(inward) as f64,
        Bound::Unbounded => inward as f64 * f64::NEG_INFINITY,
    }
}
