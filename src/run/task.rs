//! Trials of one job that nobody has played yet.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

use super::job::Job;
use super::journal::Journal;
use super::slice::Shard;
use crate::programs::Prepared;
use crate::support::sync::lock;

/// Long enough to dwarf the bookkeeping, and short enough to share work and to stop quickly.
const BATCH_SECONDS: f64 = 0.01;
/// Games that are played side by side need company, so a batch may take longer to reach this size.
const AMPLE_SIZE: u64 = 256;
const LONGEST_BATCH_SECONDS: f64 = 0.05;
/// A few quick games must not lead to a huge batch of slow ones.
const MOST_GROWTH: u64 = 16;

pub struct Task<'a> {
    pub job: &'a Job<'a>,
    /// The end of the stage that it is part of.
    pub goal: u64,
    end: u64,
    next: AtomicU64,
    /// Those in hand included.
    unplayed: AtomicU64,
    batch_size: AtomicU64,
    /// Alive only while somebody plays it.
    simulation: Mutex<Option<Weak<Prepared>>>,
}

/// Takes what it can from saved work. Empty when all jobs are done.
pub fn next_tasks<'a>(
    jobs: &'a [Job],
    shard: Option<Shard>,
    journal: Option<&Journal>,
) -> Vec<Task<'a>> {
    let mut tasks = Vec::new();
    for job in jobs {
        let known = tasks.len();
        while tasks.len() == known
            && let Some(stage) = job.next_stage(shard)
        {
            tasks.extend(of_stage(job, &stage, journal));
        }
    }
    tasks
}

/// Adds the saved parts of `stage` to the job's tally, and gives the rest.
pub fn of_stage<'a>(job: &'a Job, stage: &Range<u64>, journal: Option<&Journal>) -> Vec<Task<'a>> {
    let mut gaps = Vec::new();
    let mut state = job.state();
    let mut reached = stage.start;
    for saved in journal.iter().flat_map(|journal| journal.saved(job)) {
        if saved.from >= reached && saved.to <= stage.end {
            gaps.push(reached..saved.from);
            reached = saved.to;
            state.tally.add(&saved.tally);
            state.seconds += saved.seconds;
            state.reused += saved.to - saved.from;
        }
    }
    gaps.push(reached..stage.end);
    let gaps = gaps.into_iter().filter(|gap| !gap.is_empty());
    gaps.map(|gap| Task::new(job, gap, stage.end)).collect()
}

impl<'a> Task<'a> {
    fn new(job: &'a Job, trials: Range<u64>, goal: u64) -> Self {
        Self {
            job,
            goal,
            end: trials.end,
            next: trials.start.into(),
            unplayed: (trials.end - trials.start).into(),
            batch_size: 1.into(),
            simulation: Mutex::default(),
        }
    }

    pub fn unplayed(&self) -> u64 {
        self.unplayed.load(Relaxed)
    }

    /// The first trial that nobody has taken.
    pub fn next(&self) -> u64 {
        self.next.load(Relaxed)
    }

    pub fn is_handed_out(&self) -> bool {
        self.next.load(Relaxed) >= self.end
    }

    /// Trials that no other thread gets.
    pub fn take_batch(&self) -> Option<Range<u64>> {
        let size = self.batch_size.load(Relaxed);
        let end_from = |from: u64| {
            // Two threads that shared one call of a simulation would each have to make it.
            let end = (from + size).next_multiple_of(self.job.batch_size.unwrap_or(1));
            end.min(self.end)
        };
        let taken = self.next.fetch_update(Relaxed, Relaxed, |from| {
            (from < self.end).then(|| end_from(from))
        });
        taken.ok().map(|from| from..end_from(from))
    }

    /// Counts them as played, and fits the next batch to the time that they took.
    pub fn finish_batch(&self, trials: &Range<u64>, seconds: f64) {
        let size = trials.end - trials.start;
        self.unplayed.fetch_sub(size, Relaxed);
        let within = |limit: f64| (limit / seconds.max(1e-9) * size as f64) as u64;
        let fitting = within(BATCH_SECONDS).max(within(LONGEST_BATCH_SECONDS).min(AMPLE_SIZE));
        let next_size = fitting.clamp(1, MOST_GROWTH * size);
        self.batch_size.store(next_size, Relaxed);
    }

    /// The one that another thread is playing, or else a new one.
    pub fn simulation(&self) -> Arc<Prepared> {
        let mut shared = lock(&self.simulation);
        if let Some(simulation) = shared.as_ref().and_then(Weak::upgrade) {
            return simulation;
        }
        let simulation = Arc::new(self.job.cell.prepare());
        *shared = Some(Arc::downgrade(&simulation));
        simulation
    }
}
