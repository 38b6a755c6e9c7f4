//! Rounds of games for a caller who decides on the next from the results so far.

use std::collections::HashSet;
use std::ops::Range;

use super::error::RunError;
use super::job::{Identity, Job};
use super::journal::Journal;
use super::options::{Event, RunOptions};
use super::workers::Workers;
use super::{audit, exact, round, task};
use crate::experiment::PlannedCell;
use crate::game::Tally;

/// It keeps its threads, their programs and its saved work from round to round.
pub struct Session<'a> {
    workers: Workers<'a>,
    journal: Option<Journal>,
    /// The jobs whose saved work has been checked against their programs.
    audited: HashSet<Identity>,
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
        Ok(Self {
            workers: Workers::start(options)?,
            journal,
            audited: HashSet::new(),
            reused: 0,
        })
    }

    /// A tally for each order.
    pub fn play(&mut self, orders: &[Order]) -> Result<Vec<Tally>, RunError> {
        self.audit(orders)?;
        let mut jobs = Vec::new();
        let mut tasks = Vec::new();
        for (index, order) in orders.iter().enumerate() {
            let job = Job::new(order.cell);
            tasks.extend(task::of_stage(
                &job,
                index,
                &order.trials,
                self.journal.as_ref(),
            ));
            jobs.push(job);
        }
        if let Some(error) = round::play(&self.workers, &jobs, &tasks, self.journal.as_mut())? {
            return Err(error);
        }
        let mut tallies = Vec::new();
        for job in &jobs {
            let mut state = job.state();
            self.reused += state.reused;
            tallies.push(std::mem::take(&mut state.tally));
        }
        Ok(tallies)
    }

    pub fn exact_mean(&self, cell: &PlannedCell) -> Result<Option<f64>, RunError> {
        Ok(exact::of_job(&Job::new(cell))?.outcome)
    }

    /// Once all has gone well.
    pub fn finish(self) {
        if let Some(journal) = &self.journal {
            journal.discard_other_builds();
        }
    }

    fn audit(&mut self, orders: &[Order]) -> Result<(), RunError> {
        let Some(journal) = &mut self.journal else {
            return Ok(());
        };
        let mut jobs: Vec<Job> = orders.iter().map(|order| Job::new(order.cell)).collect();
        jobs.retain(|job| self.audited.insert(job.identity.clone()));
        audit::check_saved_work(journal, &self.workers, &jobs)?.map_or(Ok(()), Err)
    }
}
