//! Rounds of games for a caller who decides on the next from the results so far.

use std::collections::HashSet;
use std::ops::Range;

use super::error::{Failed, RunError};
use super::exact::ExactMeans;
use super::failures::FailureScope;
use super::job::{Identity, Job, Jobs};
use super::journal::Journal;
use super::options::{Event, RunOptions};
use super::workers::Workers;
use super::{audit, exact, recheck, round, task};
use crate::experiment::PlannedCell;
use crate::game::Tally;
use crate::programs::Program;
use crate::support::sync::lock;

/// It keeps its threads, their programs and its saved work from round to round.
pub struct Session<'a> {
    workers: Workers<'a>,
    journal: Option<Journal>,
    /// The jobs whose saved work has been checked against their programs.
    audited: HashSet<Identity>,
    /// By their [`Identity::files`].
    programs: HashSet<String>,
    has_offered_to_resume: bool,
    /// Trials that were taken from saved work.
    pub reused: u64,
}

pub struct Order<'a> {
    pub cell: &'a PlannedCell,
    pub trials: Range<u64>,
}

impl<'a> Session<'a> {
    pub fn start(options: &'a RunOptions<'a>) -> Result<Self, RunError> {
        let journal = Journal::of(options)?;
        for note in journal
            .iter()
            .flat_map(|journal| journal.explain_misses(&[]))
        {
            options.tell(Event::Note(&note));
        }
        let workers = Workers::start(options)?;
        for worker in &workers.each {
            lock(worker).processes.is_trusting = true;
        }
        Ok(Self {
            workers,
            journal,
            audited: HashSet::new(),
            programs: HashSet::new(),
            has_offered_to_resume: false,
            reused: 0,
        })
    }

    /// A tally for each order. A strategy that fails is an error, unless the session keeps going.
    pub fn play(&mut self, orders: &[Order]) -> Result<Vec<Result<Tally, Failed>>, RunError> {
        if orders.is_empty() {
            return Ok(Vec::new());
        }
        self.audit(orders)?;
        let keeps_going = self.workers.options.keeps_going;
        let scope = if keeps_going {
            FailureScope::None
        } else {
            FailureScope::All
        };
        let all = Jobs::apart(orders.iter().map(|order| order.cell), scope);
        let mut tasks = Vec::new();
        for (index, (job, order)) in all.jobs.iter().zip(orders).enumerate() {
            tasks.extend(task::of_stage(
                job,
                index,
                &order.trials,
                self.journal.as_ref(),
            ));
        }
        round::play(&self.workers, &all.jobs, &tasks, self.journal.as_ref())?;
        if self.is_new_to(&all.jobs) {
            recheck::play_again(&self.workers, &all.jobs)?;
            // A setting's first few games may well be alike, but hardly those of every setting.
            recheck::warn_of_repeats(&self.workers, &all.jobs, all.jobs.len());
        }
        if keeps_going {
            all.failures()?;
        } else {
            all.ensure_none_failed()?;
        }

        let mut tallies = Vec::new();
        for job in &all.jobs {
            let mut state = job.state();
            self.reused += state.reused;
            let failure = state
                .failure
                .as_ref()
                .map(|error| error.of_a_strategy()[0].clone());
            tallies.push(match failure {
                Some(failed) => Err(failed),
                None => Ok(std::mem::take(&mut state.tally)),
            });
        }
        Ok(tallies)
    }

    pub fn exact_means<'c>(
        &self,
        cells: impl Iterator<Item = &'c PlannedCell>,
    ) -> Result<Vec<ExactMeans>, RunError> {
        exact::of_each_job(&self.workers, &Vec::from_iter(cells.map(Job::new)))
    }

    /// Once all has gone well.
    pub fn finish<'p>(self, programs: impl Iterator<Item = &'p Program>) -> Result<(), RunError> {
        recheck::warn_of_changed_arguments(&self.workers, programs);
        if let Some(journal) = &self.journal {
            journal.discard_earlier_work()?;
        }
        Ok(())
    }

    /// Whether these jobs have a program that no earlier round has had.
    fn is_new_to(&mut self, jobs: &[Job]) -> bool {
        let known = self.programs.len();
        self.programs
            .extend(jobs.iter().map(|job| job.identity.files.clone()));
        self.programs.len() > known
    }

    fn audit(&mut self, orders: &[Order]) -> Result<(), RunError> {
        let Some(journal) = &mut self.journal else {
            return Ok(());
        };
        let cells = orders.iter().map(|order| order.cell);
        let new = cells.filter(|cell| self.audited.insert(Job::new(cell).identity));
        let new = Jobs::apart(new, FailureScope::All);
        if !self.has_offered_to_resume
            && let Some(note) = journal.offer_to_resume(&new.jobs)
        {
            self.has_offered_to_resume = true;
            self.workers.options.tell(Event::Note(&note));
        }
        audit::check_saved_work(journal, &self.workers, &new.jobs)?;
        new.ensure_none_failed()
    }
}
