//! A run from its start to its results, which a caller may look at on the way.

use std::time::Instant;

use super::error::Result;
use super::exact::{self, ExactMeans};
use super::failures::FailureScope;
use super::finished::{Finished, Tallies};
use super::job::Jobs;
use super::journal::Journal;
use super::options::{Event, RunOptions};
use super::workers::Workers;
use super::{audit, recheck, round, task};
use crate::experiment::{Plan, PlannedCell};
use crate::results::Results;

const MOST_SHORTFALL_WARNINGS: usize = 10;

pub struct Run<'a> {
    plan: &'a Plan,
    workers: Workers<'a>,
    journal: Option<Journal>,
    all: Jobs<'a>,
    /// One for each job, once they are needed.
    exact: Vec<ExactMeans>,
    began: Instant,
}

impl<'a> Run<'a> {
    pub fn start(plan: &'a Plan, options: &'a RunOptions<'a>) -> Result<Self> {
        let mut journal = Journal::of(options)?;
        let began = Instant::now();
        let workers = Workers::start(options)?;
        let failure_scope = match journal {
            _ if options.keeps_going => FailureScope::Label,
            Some(_) => FailureScope::Strategy,
            None => FailureScope::All,
        };
        let mut all = Jobs::of(plan.all_cells(), failure_scope);
        for job in &mut all.jobs {
            if options.in_spans || job.identity.has_users_code {
                job.record_spans();
            }
        }
        if let Some(journal) = &mut journal {
            let notes = journal.explain_misses(&all.jobs).into_iter();
            for note in notes.chain(journal.offer_to_resume(&all.jobs)) {
                options.tell(Event::Note(&note));
            }
            audit::check_saved_work(journal, &workers, &all.jobs)?;
        }
        Ok(Self {
            plan,
            workers,
            journal,
            all,
            exact: Vec::new(),
            began,
        })
    }

    /// Plays each cell on to its `limit`, or to its end. A cell that asks for a precision has no limit.
    pub fn play_up_to(&mut self, limit: impl Fn(&PlannedCell) -> u64) -> Result<()> {
        let Jobs { jobs, job_of_cell } = &mut self.all;
        jobs.iter_mut().for_each(|job| job.limit = 0);
        for (cell, &job) in self.plan.all_cells().zip(&*job_of_cell) {
            jobs[job].limit = limit(cell).max(jobs[job].limit);
        }
        loop {
            let tasks = task::next_tasks(jobs, self.workers.options.shard, self.journal.as_ref());
            if tasks.is_empty() {
                return Ok(());
            }
            round::play(&self.workers, jobs, &tasks, self.journal.as_ref())?;
        }
    }

    /// Plays on, and gives the games so far. Each cell must then have some.
    pub fn results_at(&mut self, limit: impl Fn(&PlannedCell) -> u64) -> Result<Results> {
        self.play_up_to(limit)?;
        self.all.ensure_none_failed()?;
        self.find_exact_means()?;
        let mut results =
            Finished::collect(self.plan, &self.all, &self.exact, Tallies::Copied).results;
        results.close();
        Ok(results)
    }

    fn find_exact_means(&mut self) -> Result<()> {
        if self.exact.is_empty() {
            self.exact = exact::of_each_job(&self.workers, &self.all.jobs)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Finished> {
        let (workers, jobs) = (&self.workers, &self.all.jobs);
        let options = workers.options;
        recheck::play_again(workers, jobs)?;
        // Of a shard, only the merge can tell whether the other games are alike too.
        if options.shard.is_none() {
            recheck::warn_of_repeats(options, jobs, 1);
        }
        recheck::warn_of_changed_arguments(options, self.plan.programs());
        let failures = self.all.failures(options.keeps_going)?;

        let shortfalls = jobs.iter().filter_map(|job| job.shortfall());
        for warning in shortfalls.take(MOST_SHORTFALL_WARNINGS) {
            options.tell(Event::Warning(&warning));
        }
        let behaviours = match options.shard {
            Some(_) => audit::behaviours(workers, jobs)?,
            None => Vec::new(),
        };
        self.find_exact_means()?;
        drop(self.workers);
        if let Some(journal) = &self.journal {
            journal.discard_earlier_work()?;
        }
        let mut finished = Finished::collect(self.plan, &self.all, &self.exact, Tallies::Taken);
        let stored = failures.iter().map(|each| each.cell.failed(&each.error));
        finished.results.failures = stored.collect();
        finished.failures = failures;
        // Shards are added cell by cell, so there the merge does this.
        if options.shard.is_none() {
            finished.results.close();
        }
        finished.behaviours = behaviours;
        finished.record.threads = options.threads;
        finished.record.seconds = self.began.elapsed().as_secs_f64();
        Ok(finished)
    }
}
