//! Plays a plan on all cores. The results do not depend on how the work was cut up.
//!
//! Cells that are the same games share a `job`. In each `round`, the trials that the `journal` of
//! saved work lacks become `task`s, which the `workers` play in short batches.

mod anomalies;
mod audit;
mod error;
mod exact;
mod failures;
mod finished;
pub mod forecast;
mod job;
mod journal;
mod memory;
mod options;
pub mod owner;
mod precision;
mod recheck;
mod round;
mod segment;
mod session;
pub mod shard;
mod slice;
mod stopwatch;
mod task;
mod time_left;
pub mod trials;
mod whole;
mod workers;
mod workspace;

pub use self::anomalies::all_alike;
pub use self::error::{Failed, RunError};
pub use self::exact::ExactMeans;
pub use self::finished::Finished;
pub use self::job::streams_of;
pub use self::options::{Attempt, Event, Progress, Reuse, RunOptions, TimeLeft};
pub use self::session::Session;
pub use self::slice::Shard;
pub use self::whole::Run;
pub use self::workspace::Workspace;
#[cfg(any(test, fuzzing))]
pub use self::workspace::build_id;
use crate::experiment::Plan;

pub fn play(plan: &Plan, options: &RunOptions) -> Result<Finished, RunError> {
    let mut run = Run::start(plan, options)?;
    run.play_up_to(|_| u64::MAX)?;
    run.finish()
}
