//! Why a run gave no results.

use std::collections::HashSet;

use crate::game::StrategyError;
use crate::results::CellName;
use crate::support::files::FileError;

pub type Result<T, E = RunError> = std::result::Result<T, E>;

/// Further failures get one line each.
const MOST_TOLD_IN_FULL: usize = 10;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{cell}{}: {error}", in_trial(error))]
pub struct Failed {
    pub cell: CellName,
    pub error: StrategyError,
}

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("interrupted")]
    Interrupted,
    /// Never empty.
    #[error("{}", Failed::told_together(.0, Failed::to_string))]
    Strategies(Vec<Failed>),
    /// One of a program's files was written to during the run.
    #[error(transparent)]
    Changed(FileError),
    /// The machine had too few files or too little memory for this cell's program.
    #[error(
        "the machine ran short of memory or open files while {} was playing, so no strategy is \
         counted as failed. The program {}\nhelp: ask for fewer --threads, or raise the limit (see \
         `ulimit -a`); if this program alone takes too much, mend it or leave it out",
        .0.cell, .0.error.reason()
    )]
    Shortage(Box<Failed>),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot start {0} threads: {1}\nhelp: ask for fewer with --threads")]
    Threads(usize, rayon::ThreadPoolBuildError),
}

impl RunError {
    /// Empty for any other error.
    pub fn of_a_strategy(&self) -> &[Failed] {
        match self {
            Self::Strategies(failures) => failures,
            _ => &[],
        }
    }

    pub(super) fn trial(&self) -> Option<u64> {
        self.of_a_strategy().first()?.error.0.trial
    }
}

impl Failed {
    /// In a game for two, one strategy fails in many cells, and only the first of those is told.
    pub fn told_together(failures: &[Self], in_full: impl Fn(&Self) -> String) -> String {
        let mut told = HashSet::new();
        let mut failures = Vec::from_iter(failures);
        failures.retain(|Self { cell, error }| {
            let failure = cell.failed(error);
            failure.at_fault.is_none() || told.insert((failure.study, failure.at_fault))
        });
        if let [only] = failures[..] {
            return in_full(only);
        }
        let mut text = format!("{} strategies failed", failures.len());
        for failed in failures.iter().take(MOST_TOLD_IN_FULL) {
            text += &format!("\n\n{}", in_full(failed));
        }
        if failures.len() > MOST_TOLD_IN_FULL {
            text.push('\n');
        }
        for Self { cell, error } in failures.iter().skip(MOST_TOLD_IN_FULL) {
            let reason = cell.failed(error).reason_for_the_label();
            text += &format!("\n{cell}{}: the strategy {reason}", in_trial(error));
        }
        text
    }
}

fn in_trial(error: &StrategyError) -> String {
    let trial = error.0.trial;
    trial.map_or_else(String::new, |trial| format!(", trial {trial}"))
}
