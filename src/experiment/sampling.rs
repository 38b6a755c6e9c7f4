//! Seeds and trial counts, which each level of the file inherits and may set again.

use std::sync::Arc;

use super::cell::{Budget, MAX_TRIALS};
use super::tables::distinct_counts;
use crate::results::Overrides;
use crate::support::input::{Fields, Node, Result};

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
    pub fn refined(&self, fields: &Fields) -> Result<Self> {
        let count = |node: &Node| node.count(1..=MAX_TRIALS);
        let mut refined = self.clone();
        if let Some((_, seeds)) = fields.one_of(&["seed", "seeds"])? {
            refined.seeds = distinct_counts(seeds, 0..=u64::MAX)?.into();
        }
        match fields.one_of(&["trials", "precision"])? {
            Some(("trials", node)) => (refined.trials, refined.precision) = (count(node)?, None),
            Some((_, node)) => refined.precision = Some(half_width(node)?),
            None => {}
        }
        refined.max_trials = fields.read_or("max_trials", self.max_trials, count)?;
        Ok(refined)
    }

    pub fn seeds(&self) -> &[u64] {
        match &self.overrides.seed {
            Some(seed) => std::slice::from_ref(&seed.0),
            None => &self.seeds,
        }
    }

    /// For a table that takes only one seed, and may have its `own`.
    pub fn one_seed(&self, own: Option<u64>) -> u64 {
        let own = own.filter(|_| self.overrides.seed.is_none());
        own.unwrap_or(self.seeds()[0])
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

fn half_width(node: &Node) -> Result<f64> {
    let help = "write the half-width of the 95% interval in the game's own unit, such as 0.01";
    match node.as_number() {
        Some(half_width) if half_width > 0.0 && !node.is_percentage() => Ok(half_width),
        _ => Err(node.must_be("a number above 0", help)),
    }
}
