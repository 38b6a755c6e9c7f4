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
mod workers;
mod workspace;

use std::time::Instant;

pub use self::anomalies::all_alike;
pub use self::error::{Failed, RunError};
use self::failures::FailureScope;
pub use self::finished::Finished;
use self::job::Jobs;
pub use self::job::streams_of;
use self::journal::Journal;
pub use self::options::{Attempt, Event, Reuse, RunOptions};
pub use self::session::{Order, Session};
pub use self::slice::Shard;
use self::workers::Workers;
pub use self::workspace::Workspace;
#[cfg(any(test, fuzzing))]
pub use self::workspace::build_id;
use crate::experiment::Plan;

const MOST_SHORTFALL_WARNINGS: usize = 10;

pub fn play(plan: &Plan, options: &RunOptions) -> Result<Finished, RunError> {
    let mut journal = Journal::of(options)?;
    let began = Instant::now();
    let workers = Workers::start(options)?;
    let failure_scope = match journal {
        _ if options.keeps_going => FailureScope::Label,
        Some(_) => FailureScope::Strategy,
        None => FailureScope::All,
    };
    let mut all = Jobs::of(plan.all_cells(), failure_scope);
    if let Some(journal) = &mut journal {
        let notes = journal.explain_misses(&all.jobs).into_iter();
        for note in notes.chain(journal.offer_to_resume(&all.jobs)) {
            options.tell(Event::Note(&note));
        }
        audit::check_saved_work(journal, &workers, &all.jobs)?;
    }
    loop {
        let tasks = task::next_tasks(&mut all.jobs, options.shard, journal.as_ref());
        if tasks.is_empty() {
            break;
        }
        round::play(&workers, &all.jobs, &tasks, journal.as_ref())?;
    }
    recheck::play_again(&workers, &all.jobs)?;
    // Of a shard, only the merge can tell whether the other games are alike too.
    if options.shard.is_none() {
        recheck::warn_of_repeats(&workers, &all.jobs, 1);
    }
    recheck::warn_of_changed_arguments(&workers, plan.programs());
    if !options.keeps_going {
        all.ensure_none_failed()?;
    }
    let failures = all.failures()?;

    let jobs = &all.jobs;
    for warning in jobs
        .iter()
        .filter_map(|job| job.shortfall())
        .take(MOST_SHORTFALL_WARNINGS)
    {
        options.tell(Event::Warning(&warning));
    }
    let behaviours = match options.shard {
        Some(_) => audit::behaviours(&workers, jobs)?,
        None => Vec::new(),
    };
    let exact_values = exact::of_each_job(&workers, jobs)?;
    drop(workers);
    if let Some(journal) = &journal {
        journal.discard_earlier_work()?;
    }
    let mut finished = Finished::collect(plan, &all, &exact_values);
    finished.note(failures);
    // Shards are added cell by cell, so there the merge does this.
    if options.shard.is_none() {
        finished.results.close();
    }
    finished.behaviours = behaviours;
    finished.record.threads = options.threads;
    finished.record.seconds = began.elapsed().as_secs_f64();
    Ok(finished)
}
