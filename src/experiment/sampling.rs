//! Seeds and trial counts, which each level of the file inherits and may set again.

use std::sync::Arc;

use super::cell::{Budget, MAX_TRIALS};
use super::tables::distinct_counts;
use crate::results::Overrides;
use crate::support::input::{Fields, InputError, Node};

const DEFAULT_TRIALS: u64 = 10_000;
const DEFAULT_MAX_TRIALS: u64 = 100_000_000;

#[derive(Clone)]
pub struct Sampling {
    overrides: Overrides,
    seeds: Arc<[u64]>,
    trials: u64,
    precision: Option<f64>,
    max_trials: u64,
}

impl Sampling {
    pub fn new(overrides: Overrides) -> Self {
        Self {
            overrides,
            seeds: [0].into(),
            trials: DEFAULT_TRIALS,
            precision: None,
            max_trials: DEFAULT_MAX_TRIALS,
        }
    }

    /// With what `fields` sets.
    pub fn refined(&self, fields: &Fields) -> Result<Self, InputError> {
        let mut refined = self.clone();
        if let Some((_, seeds)) = fields.one_of(&["seed", "seeds"])? {
            refined.seeds = distinct_counts(seeds, 0..=u64::MAX)?.into();
        }
        fields.one_of(&["trials", "precision"])?;
        if let Some(trials) = fields.get("trials") {
            refined.trials = trials.count(1..=MAX_TRIALS)?;
            refined.precision = None;
        }
        if let Some(precision) = fields.get("precision") {
            refined.precision = Some(half_width(precision)?);
        }
        if let Some(max_trials) = fields.get("max_trials") {
            refined.max_trials = max_trials.count(1..=MAX_TRIALS)?;
        }
        Ok(refined)
    }

    pub fn seeds(&self) -> &[u64] {
        match &self.overrides.seed {
            Some(seed) => std::slice::from_ref(&seed.0),
            None => &self.seeds,
        }
    }

    pub fn budget(&self) -> Budget {
        match (self.overrides.trials, self.precision) {
            (Some(trials), _) => Budget::Trials(trials),
            (None, Some(half_width)) => Budget::Precision {
                half_width,
                max_trials: self.max_trials,
            },
            (None, None) => Budget::Trials(self.trials),
        }
    }
}

fn half_width(node: &Node) -> Result<f64, InputError> {
    match node.as_number() {
        Some(half_width) if half_width > 0.0 && !node.is_percentage() => Ok(half_width),
        _ => Err(node.must_be(
            "a number above 0",
            "write the half-width of the 95% interval in the game's own unit, such as 0.01",
        )),
    }
}
