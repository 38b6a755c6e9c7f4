//! Plays a plan on all cores. The results do not depend on how the work was cut up.

mod audit;
pub mod forecast;
mod job;
mod journal;
mod precision;
mod round;
pub mod shard;
mod stopwatch;
mod workspace;

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Instant;

use rayon::prelude::*;

use self::audit::Behaviour;
use self::job::Job;
pub use self::journal::Journal;
use self::shard::Shard;
pub use self::workspace::{Workspace, build_id};
use crate::experiment::Plan;
use crate::game::registry::Registry;
use crate::game::{Fault, Setup, Worker};
use crate::results::{CellTime, Results};
use crate::support::files::FileError;
use crate::support::sync::lock;

/// How often one activity reports its progress.
const MOST_REPORTS: usize = 1000;

/// What a run tells its caller while it goes.
pub enum Event<'a> {
    Progress {
        activity: &'static str,
        done: usize,
        total: usize,
        /// The seconds of work done and still to do, summed over threads, once they can be estimated.
        seconds: Option<(f64, f64)>,
    },
    Note(&'a str),
    Warning(&'a str),
}

pub struct Runner<'a> {
    pub registry: &'a Registry,
    pub threads: usize,
    pub shard: Option<Shard>,
    /// Where finished work is saved and found again.
    pub journal: Option<Journal>,
    /// Once set, the run saves its work and returns as soon as the games in hand are over.
    pub stop: &'a AtomicBool,
    pub on_event: &'a (dyn Fn(Event) + Sync),
}

pub struct Finished {
    pub results: Results,
    /// One for each of the results' cells.
    pub times: Vec<CellTime>,
    pub seconds: f64,
    pub computed_trials: u64,
    pub reused_trials: u64,
    /// For a shard, one for each external program.
    pub behaviours: Vec<Behaviour>,
}

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("interrupted")]
    Interrupted,
    /// `cell` is an index into [`Results::all_cells`].
    #[error("trial {}: {}", fault.trial, fault.failure)]
    Fault { cell: usize, fault: Fault },
    /// One of a program's files was written to during the run.
    #[error("{error}")]
    Changed {
        error: FileError,
        may_be_output: bool,
    },
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot start {0} threads: {1}\nhelp: ask for fewer with --threads")]
    Threads(usize, rayon::ThreadPoolBuildError),
}

/// `work` on each of a few uneven items, with the results in order.
pub fn in_parallel<T: Sync, U: Send>(
    threads: usize,
    items: &[T],
    work: impl Fn(&T) -> U + Sync,
) -> Vec<U> {
    match rayon::ThreadPoolBuilder::new()
        .num_threads(threads.min(items.len()))
        .build()
    {
        Ok(pool) => pool.install(|| items.par_iter().with_max_len(1).map(&work).collect()),
        Err(_) => items.iter().map(work).collect(),
    }
}

/// The threads of a run, each with what it keeps from batch to batch.
struct Crew {
    pool: rayon::ThreadPool,
    workers: Vec<Mutex<Worker>>,
}

impl Crew {
    fn new(threads: usize) -> Result<Self, RunError> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| RunError::Threads(threads, error))?;
        Ok(Self {
            pool,
            workers: (0..threads).map(|_| Mutex::default()).collect(),
        })
    }

    /// `work` on each item, with progress, and with the results in order.
    fn each<T: Sync, U: Send>(
        &self,
        runner: &Runner,
        activity: &'static str,
        items: &[T],
        work: impl Fn(&T, &mut Worker) -> U + Sync,
    ) -> Result<Vec<U>, RunError> {
        let report = |done: usize| {
            (runner.on_event)(Event::Progress {
                activity,
                done,
                total: items.len(),
                seconds: None,
            })
        };
        let done = AtomicUsize::new(0);
        let work_on = |item: &T| {
            if runner.stop.load(Ordering::Relaxed) {
                return None;
            }
            let result = work(
                item,
                &mut lock(&self.workers[rayon::current_thread_index().unwrap_or(0)]),
            );
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            if done.is_multiple_of(items.len().div_ceil(MOST_REPORTS)) {
                report(done);
            }
            Some(result)
        };
        report(0);
        let results: Option<Vec<U>> = self
            .pool
            .install(|| items.par_iter().map(work_on).collect());
        results
            .filter(|_| !runner.stop.load(Ordering::Relaxed))
            .ok_or(RunError::Interrupted)
    }
}

impl Drop for Crew {
    /// On Linux a program dies with the thread that started it, so it must be allowed to leave first.
    fn drop(&mut self) {
        self.workers.clear();
    }
}

impl Runner<'_> {
    pub fn run(mut self, plan: &Plan) -> Result<Finished, RunError> {
        let began = Instant::now();
        let crew = Crew::new(self.threads)?;
        let (mut jobs, job_of_cell) = job::jobs(plan);
        if let Some(journal) = &self.journal {
            journal
                .explain_misses(&jobs)
                .iter()
                .for_each(|note| (self.on_event)(Event::Note(note)));
        }

        let mut failure = audit::check_saved_work(&mut self, &crew, &jobs)?;
        loop {
            let tasks = round::next_tasks(&mut jobs, self.shard, self.journal.as_ref());
            if tasks.is_empty() {
                break;
            }
            failure = failure.or(round::play(&mut self, &crew, &jobs, &tasks)?);
        }
        if let Some(failure) = failure {
            return Err(failure);
        }
        jobs.iter()
            .filter_map(Job::shortfall)
            .take(10)
            .for_each(|warning| (self.on_event)(Event::Warning(&warning)));
        let behaviours = if self.shard.is_some() {
            audit::behaviours(&self, &crew, &jobs)?
        } else {
            Vec::new()
        };
        let exact_means = self.exact_means(&crew, &jobs)?;
        drop(crew);
        if let Some(journal) = &self.journal {
            journal.discard_other_builds();
        }

        let (mut results, mut times) = (plan.results.clone(), Vec::new());
        for (cell, &job) in results.all_cells_mut().zip(&job_of_cell) {
            let state = jobs[job].state();
            let trials = state.tally.histogram.total();
            (cell.tally, cell.exact_mean) = (state.tally.clone(), exact_means[&cell.setup]);
            if cell.precision.is_some() {
                cell.trials = trials;
            }
            let (study, label) = (cell.study.clone(), cell.label.clone());
            times.push(CellTime {
                study,
                label,
                n: cell.setup.n,
                seed: cell.seed,
                trials,
                seconds: state.seconds,
            });
        }
        times.truncate(results.cells.len());
        let total = |count: fn(&job::State) -> u64| {
            jobs.iter()
                .fold(0u64, |sum, job| sum.saturating_add(count(&job.state())))
        };
        let (all, reused_trials) = (
            total(|state| state.tally.histogram.total()),
            total(|state| state.reused),
        );
        Ok(Finished {
            results,
            times,
            seconds: began.elapsed().as_secs_f64(),
            computed_trials: all - reused_trials,
            reused_trials,
            behaviours,
        })
    }

    fn exact_means<'j>(
        &self,
        crew: &Crew,
        jobs: &[Job<'j>],
    ) -> Result<HashMap<&'j Setup, Option<f64>>, RunError> {
        let setups: HashSet<&Setup> = jobs.iter().map(|job| &job.cell.setup).collect();
        let mut setups: Vec<&Setup> = setups.into_iter().collect();
        // The largest first, since solving it often solves the smaller ones on the way.
        setups.sort_by_key(|setup| std::cmp::Reverse(setup.n));
        let means = crew.each(self, "computing exact values", &setups, |setup, _| {
            self.registry.game(&setup.game).exact_mean(setup)
        })?;
        Ok(setups.into_iter().zip(means).collect())
    }
}
