//! A finished shard.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::fingerprint;
use crate::experiment::Plan;
use crate::results::{Results, RunRecord};
use crate::run::audit::Behaviour;
use crate::run::finished::Finished;
use crate::run::slice::Shard;
use crate::run::workspace::build_id;
use crate::support::files::{self, FileError};

/// It has no `format` and no `cells` of its own, so it cannot pass for results.
#[derive(Serialize, Deserialize)]
pub struct ShardFile {
    pub(super) shard: Shard,
    pub(super) build: String,
    /// Its fingerprint.
    pub(super) experiment: String,
    behaviours: Vec<Behaviour>,
    pub(super) run: RunRecord,
    /// Each cell has its full number of `trials`, and this shard's part of the tally.
    pub(super) part: Results,
}

impl ShardFile {
    pub fn new(shard: Shard, plan: &Plan, finished: Finished) -> Self {
        Self {
            shard,
            build: build_id().into(),
            experiment: fingerprint(plan),
            behaviours: finished.behaviours,
            run: finished.record,
            part: finished.results,
        }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        let help = "run that shard again";
        let file: Self = files::read_json(path, "a whole shard", help)?;
        if !(1..=file.shard.count).contains(&file.shard.index) {
            let problem = "is not a whole shard (its number is out of range)";
            return Err(FileError::new(path, problem, help));
        }
        Ok(file)
    }

    /// Whether this build has played it, for the experiment with this fingerprint.
    pub fn is_current(&self, experiment: &str) -> bool {
        self.build == build_id() && self.experiment == experiment
    }

    /// The command of a program that played the same games differently here and in `other`.
    pub(super) fn changed_program(&self, other: &Self) -> Option<&str> {
        for (ours, theirs) in self.behaviours.iter().zip(&other.behaviours) {
            if ours.games.is_some() && theirs.games.is_some() && ours.games != theirs.games {
                return Some(&ours.command);
            }
        }
        None
    }

    pub(super) fn add(&mut self, other: &Self) {
        for (sum, cell) in self.part.all_cells_mut().zip(other.part.all_cells()) {
            sum.tally.add(&cell.tally);
        }
        self.part.failures.extend_from_slice(&other.part.failures);
        // Only the first shard has any.
        self.part.searches.extend_from_slice(&other.part.searches);
        for (sum, time) in self.run.cells.iter_mut().zip(&other.run.cells) {
            sum.trials = sum.trials.saturating_add(time.trials);
            sum.seconds += time.seconds;
        }
        self.run.seconds = self.run.seconds.max(other.run.seconds);
        let (computed, reused) = (other.run.computed_trials, other.run.reused_trials);
        self.run.count_trials(computed, reused);
    }
}
