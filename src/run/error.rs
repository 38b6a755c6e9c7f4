//! Why a run gave no results.

use crate::game::program::StrategyError;
use crate::results::CellName;
use crate::support::files::FileError;

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("interrupted")]
    Interrupted,
    #[error("{cell}{}: {error}", in_trial(error))]
    Strategy {
        cell: CellName,
        error: StrategyError,
    },
    /// One of a program's files was written to during the run.
    #[error("{error}")]
    Changed {
        error: FileError,
        may_be_output: bool,
    },
    /// After such a change, the experiment could not be planned again.
    #[error("{0}")]
    Replanning(String),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot start {0} threads: {1}\nhelp: ask for fewer with --threads")]
    Threads(usize, rayon::ThreadPoolBuildError),
}

fn in_trial(error: &StrategyError) -> String {
    match error.0.trial {
        Some(trial) => format!(", trial {trial}"),
        None => String::new(),
    }
}
