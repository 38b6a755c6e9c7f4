//! Seeds and trial counts, which each level of the file inherits and may set again.

use std::sync::Arc;

use crate::params::{Fields, Invalid, Node, sweep};
use crate::results::Overrides;

/// Counts up to here are exact as floats, and so in any JSON reader.
pub const MAX_TRIALS: u64 = 1_000_000_000_000_000;

/// How long a cell is played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Budget {
    Trials(u64),
    Precision { half_width: f64, max_trials: u64 },
}

#[derive(Clone)]
pub(super) struct Sampling {
    overrides: Overrides,
    seeds: Arc<[u64]>,
    trials: u64,
    precision: Option<f64>,
    max_trials: u64,
}

impl Sampling {
    pub fn new(overrides: Overrides) -> Self {
        Self { overrides, seeds: [0].into(), trials: 10_000, precision: None, max_trials: 100_000_000 }
    }

    /// With what `fields` sets.
    pub fn refined(&self, fields: &Fields) -> Result<Self, Invalid> {
        let mut refined = self.clone();
        if let Some((_, seeds)) = fields.one_of(&["seed", "seeds"])? {
            refined.seeds = distinct_counts(seeds, 0..=u64::MAX)?.into();
        }
        match fields.one_of(&["trials", "precision"])? {
            Some(("trials", trials)) => (refined.trials, refined.precision) = (trials.count(1..=MAX_TRIALS)?, None),
            Some((_, precision)) => {
                let half_width = precision.as_number().filter(|&value| value > 0.0 && !precision.is_percentage());
                let help = "write the half-width of the 95% interval in the game's own unit, such as 0.01";
                refined.precision = Some(half_width.ok_or_else(|| precision.must_be("a number above 0", help))?);
            }
            None => {}
        }
        refined.max_trials = fields.read("max_trials", |node| node.count(1..=MAX_TRIALS))?.unwrap_or(self.max_trials);
        Ok(refined)
    }

    pub fn seeds(&self) -> &[u64] {
        self.overrides.seed.as_ref().map_or(&self.seeds, |seed| std::slice::from_ref(&seed.0))
    }

    pub fn budget(&self) -> Budget {
        match (self.overrides.trials, self.precision) {
            (None, Some(half_width)) => Budget::Precision { half_width, max_trials: self.max_trials },
            (trials, _) => Budget::Trials(trials.unwrap_or(self.trials)),
        }
    }
}

/// A count, a list or a range, with no value twice.
pub(super) fn distinct_counts(node: &Node, allowed: std::ops::RangeInclusive<u64>) -> Result<Vec<u64>, Invalid> {
    let mut seen = std::collections::HashSet::new();
    let read = |item: &Node| match item.count(allowed.clone())? {
        count if seen.insert(count) => Ok(count),
        count => {
            let help = "remove the repeat; to run one strategy twice, list it twice, each with a `label`";
            Err(Invalid::new(&item.span, format!("`{}` has the value {count} twice", node.key), help))
        }
    };
    sweep(node, true)?.0.iter().map(read).collect()
}
