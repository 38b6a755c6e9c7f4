//! The games of a run one by one, in their order, and in flat memory.

use std::collections::HashSet;
use std::ops::{ControlFlow, Range};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use super::error::RunError;
use super::failures::FailureScope;
use super::job::{Job, Jobs};
use super::options::{Event, RunOptions};
use super::workers::Workers;
use super::{round, task};
use crate::experiment::{Budget, PlannedCell};
use crate::game::StrategyError;
use crate::game::{Ending, Record};
use crate::programs::{Prepared, Worker};

/// A thread plays a portion at a time, which is fitted to these.
const PORTION_SECONDS: f64 = 0.02;
const PORTION_BYTES: f64 = 500_000.0;
const LARGEST_PORTION: u64 = 4096;
const MOST_GROWTH: f64 = 8.0;

pub struct SingleGame<'a, 'r> {
    pub cell: &'a PlannedCell,
    pub trial: u64,
    pub ending: Ending<f64>,
    pub record: &'a Record<'r>,
}

/// Which games are wanted, and what is to become of them.
pub struct Listing<'a> {
    /// As far as a run would play them.
    pub trials: Range<u64>,
    pub with_moves: bool,
    /// Appends a game's line. It runs on all threads.
    pub write: &'a (dyn Fn(&SingleGame, &mut Vec<u8>) + Sync),
}

struct Portion {
    lines: Vec<u8>,
    seconds: f64,
}

/// `deliver` gets the lines, and may say that it has had enough.
pub fn list(
    cells: &[&PlannedCell],
    listing: &Listing,
    options: &RunOptions,
    deliver: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
) -> Result<(), RunError> {
    let workers = Workers::start(options)?;
    let mut failures = Vec::new();
    let mut disqualified = HashSet::new();
    for cell in cells {
        let name = (cell.study_id(), &cell.label);
        if disqualified.contains(&name) {
            continue;
        }
        match list_one(cell, listing, &workers, deliver) {
            Ok(ControlFlow::Continue(())) => {}
            Ok(ControlFlow::Break(())) => break,
            Err(RunError::Strategies(failed)) if options.keeps_going => {
                failures.extend(failed);
                disqualified.insert(name);
            }
            Err(error) => return Err(error),
        }
    }
    if failures.is_empty() {
        Ok(())
    } else {
        Err(RunError::Strategies(failures))
    }
}

fn list_one(
    cell: &PlannedCell,
    listing: &Listing,
    workers: &Workers,
    deliver: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, RunError> {
    let job = Job::new(cell);
    let end = trials_of_a_run(cell, listing.trials.end, workers)?;
    let simulation = job.guarded(|| cell.prepare())?;
    let mut next = listing.trials.start;
    let mut size = 1;
    while next < end {
        let mut ranges = Vec::new();
        while next < end && ranges.len() < workers.options.threads {
            ranges.push(next..end.min(next + size));
            next += size;
        }
        let portions = workers.map("playing", &ranges, |trials, worker| {
            let portion = play(&job, &simulation, trials, listing, worker);
            if let Some(warning) = job.warning_about(worker.anomaly.take()) {
                workers.options.tell(Event::Warning(&warning));
            }
            portion
        })?;
        let played_size = size;
        for portion in portions {
            let portion = portion?;
            if deliver(&portion.lines).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            size = portion.fitting_size(played_size);
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// At most `most`. Where a precision is asked for, only playing tells.
fn trials_of_a_run(cell: &PlannedCell, most: u64, workers: &Workers) -> Result<u64, RunError> {
    if let Budget::Trials(trials) = cell.budget {
        return Ok(trials.min(most));
    }
    let mut jobs = Jobs::of([cell], FailureScope::All);
    loop {
        let played = jobs.jobs[0].state().tally.games();
        let tasks = task::next_tasks(&mut jobs.jobs, None, None);
        if tasks.is_empty() || played >= most {
            jobs.ensure_none_failed()?;
            return Ok(played.min(most));
        }
        round::play(workers, &jobs.jobs, &tasks, None)?;
    }
}

fn play(
    job: &Job,
    simulation: &Prepared,
    trials: &Range<u64>,
    listing: &Listing,
    worker: &mut Worker,
) -> Result<Portion, RunError> {
    let began = Instant::now();
    let new_record = |_| Record::keeping_the_secret(listing.with_moves);
    let mut records = Vec::from_iter(trials.clone().map(new_record));
    let games = || simulation.play_several(job.streams, trials.start, worker, &mut records);
    let endings = catch_unwind(AssertUnwindSafe(games))
        .unwrap_or_else(|payload| Err(StrategyError::panicked(&*payload)))
        .map_err(|error| job.error(error))?;
    job.ensure_unchanged()?;

    let mut lines = Vec::new();
    for ((trial, ending), record) in trials.clone().zip(endings).zip(&records) {
        let game = SingleGame {
            cell: job.cell,
            trial,
            ending,
            record,
        };
        (listing.write)(&game, &mut lines);
    }
    let seconds = began.elapsed().as_secs_f64();
    Ok(Portion { lines, seconds })
}

impl Portion {
    fn fitting_size(&self, own_size: u64) -> u64 {
        let growth = (PORTION_SECONDS / self.seconds)
            .min(PORTION_BYTES / self.lines.len() as f64)
            .min(MOST_GROWTH);
        ((own_size as f64 * growth) as u64).clamp(1, LARGEST_PORTION)
    }
}
