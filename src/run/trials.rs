//! The games of a run one by one, in their order, and in flat memory.

use std::collections::HashSet;
use std::ops::Range;
use std::time::Instant;

use super::error::{Result, RunError};
use super::failures::FailureScope;
use super::job::{Job, Jobs};
use super::options::RunOptions;
use super::workers::Workers;
use super::{round, task};
use crate::experiment::{Budget, PlannedCell};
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
    /// How many times as large the next one should be.
    growth: f64,
}

/// `deliver` gets the lines, and says whether it wants more.
pub fn list(
    cells: &[&PlannedCell],
    listing: &Listing,
    options: &RunOptions,
    deliver: &mut dyn FnMut(&[u8]) -> bool,
) -> Result<()> {
    let workers = Workers::start(options)?;
    let mut failures = Vec::new();
    let mut disqualified = HashSet::new();
    for cell in cells {
        let name = (cell.study_id(), &cell.label);
        if disqualified.contains(&name) {
            continue;
        }
        match list_one(cell, listing, &workers, deliver) {
            Ok(true) => {}
            Ok(false) => break,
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

/// Whether more is wanted.
fn list_one(
    cell: &PlannedCell,
    listing: &Listing,
    workers: &Workers,
    deliver: &mut dyn FnMut(&[u8]) -> bool,
) -> Result<bool> {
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
            job.warn_of(worker.anomaly.take(), workers.options);
            portion
        })?;
        let played_size = size as f64;
        for portion in portions {
            let portion = portion?;
            if !deliver(&portion.lines) {
                return Ok(false);
            }
            size = ((played_size * portion.growth) as u64).clamp(1, LARGEST_PORTION);
        }
    }
    Ok(true)
}

/// At most `most`. Where a precision is asked for, only playing tells.
fn trials_of_a_run(cell: &PlannedCell, most: u64, workers: &Workers) -> Result<u64> {
    if let Budget::Trials(trials) = cell.budget {
        return Ok(trials.min(most));
    }
    let jobs = Jobs::of([cell], FailureScope::All);
    loop {
        let played = jobs.jobs[0].state().tally.games();
        let tasks = task::next_tasks(&jobs.jobs, None, None);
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
) -> Result<Portion> {
    let began = Instant::now();
    let new_record = |_| Record::keeping_the_secret(listing.with_moves);
    let mut records = Vec::from_iter(trials.clone().map(new_record));
    let games = || simulation.play_several(job.streams, trials.start, worker, &mut records);
    let endings = job.guarded(games)?.map_err(|error| job.error(error))?;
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
    let growth = (PORTION_SECONDS / began.elapsed().as_secs_f64())
        .min(PORTION_BYTES / lines.len() as f64)
        .min(MOST_GROWTH);
    Ok(Portion { lines, growth })
}
