//! Strategies that failed in a run that went on without them.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::Results;
use crate::support::json;

/// A label's first failure, in the order of the file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Failure {
    pub study: String,
    pub label: String,
    #[serde(with = "json::large_count")]
    pub n: u64,
    #[serde(with = "json::large_count")]
    pub seed: u64,
    /// `None` if it did not happen in a game.
    pub trial: Option<u64>,
    /// In English, and about whoever is at fault. It completes "the strategy …".
    pub reason: String,
    /// In a game for two, the label of the side that failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_fault: Option<String>,
    /// Whether that side is the opponent.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_opponent: bool,
}

impl Results {
    /// Keeps each label's first failure, of which shards may have found several, and removes all
    /// its cells.
    pub(super) fn disqualify(&mut self) {
        if self.failures.is_empty() {
            return;
        }
        let mut failures = std::mem::take(&mut self.failures);
        let mut places = HashMap::new();
        for (place, cell) in self.all_cells().enumerate() {
            let name = (cell.study.clone(), cell.label.clone());
            places.insert((name, cell.setup.n, cell.seed), place);
        }
        failures.sort_by_cached_key(|failure| {
            let place = places.get(&(failure.name(), failure.n, failure.seed));
            (place.copied(), failure.trial)
        });
        let mut disqualified = HashSet::new();
        failures.retain(|failure| disqualified.insert(failure.name()));
        for cells in [&mut self.cells, &mut self.companions] {
            cells.retain(|cell| !disqualified.contains(&(cell.study.clone(), cell.label.clone())));
        }
        self.failures = failures;
    }
}

impl Failure {
    /// The label of whoever failed, in any game.
    pub fn disqualified(&self) -> &str {
        self.at_fault.as_ref().unwrap_or(&self.label)
    }

    /// It completes a sentence about the `label`.
    pub fn reason_for_the_label(&self) -> String {
        if self.by_opponent {
            format!("met an opponent that {}", self.reason)
        } else {
            self.reason.clone()
        }
    }

    fn name(&self) -> (String, String) {
        (self.study.clone(), self.label.clone())
    }
}
