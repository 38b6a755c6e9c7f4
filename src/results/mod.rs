//! `results.json`: all that a run measured, and all that a report needs to know about it.
//!
//! Every later version must read what this one writes. So keys are only ever added, with a default.

mod cell;
mod claim;
mod drift;
mod failure;
mod figure;
mod outline;
mod reading;
mod run_record;
mod search;
mod statistic;
mod text_file;

use serde::{Deserialize, Serialize};

pub use self::cell::{CellName, StoredCell, label_without};
pub use self::claim::{
    CellSubject, Claim, Claimed, Growth, OfMove, Query, Solve, Subject, Tolerance, Verdict,
};
pub use self::drift::Drift;
pub use self::failure::Failure;
pub use self::figure::{AxisRequest, AxisScale, FigureRequest, OtherSeries, Quantity, Reference};
pub use self::outline::{CheckSettings, Outline, Overrides, ReportSettings, Study, Topic};
pub use self::run_record::{CellTime, RunRecord};
pub use self::search::{Limit, NumberLine, RunnerUp, Search, SearchedParameter, Setting, Standing};
pub use self::statistic::Statistic;
pub use self::text_file::TextFile;
use crate::game::params::Lists;
pub use crate::support::files::MAX_MEGABYTES;

/// Format 1 counted all values in steps of a cell's `resolution`. A [`Tally`](crate::game::Tally) reads both.
pub const FORMAT: u64 = 2;
pub const FILE_NAME: &str = "results.json";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Results {
    pub format: u64,
    #[serde(flatten)]
    pub outline: Outline,
    #[serde(default, skip_serializing_if = "Lists::is_empty")]
    pub lists: Lists,
    pub cells: Vec<StoredCell>,
    /// Cells that nobody listed, but that the split of a listed one needs.
    #[serde(default)]
    pub companions: Vec<StoredCell>,
    /// The labels that were disqualified. They have no cells.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub failures: Vec<Failure>,
    /// In a baseline, for each mean that an update has changed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drift: Vec<Drift>,
    /// Those that its article names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub searches: Vec<Search>,
}

impl Results {
    pub fn all_cells(&self) -> impl Iterator<Item = &StoredCell> {
        self.cells.iter().chain(&self.companions)
    }

    /// Once all games are in: for a whole run, or for all shards together.
    pub fn close(&mut self) {
        self.disqualify();
        self.all_cells_mut().for_each(|cell| cell.tally.close());
    }

    pub fn all_cells_mut(&mut self) -> impl Iterator<Item = &mut StoredCell> {
        self.cells.iter_mut().chain(&mut self.companions)
    }
}
