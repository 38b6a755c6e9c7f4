//! Rounds of games for a caller who decides on the next from the results so far.

use std::collections::HashSet;
use std::ops::Range;

use super::error::{Failed, Result};
use super::exact::ExactMeans;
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
    /// Those that have been checked after a round, by their [`Identity::files`].
    programs: HashSet<String>,
    has_offered_to_resume: bool,
    /// Trials that were taken from saved work.
    pub reused: u64,
}

/// A cell, and the trials that it is to play.
pub type Order<'a> = (&'a PlannedCell, Range<u64>);

impl<'a> Session<'a> {
    pub fn start(options: &'a RunOptions<'a>) -> Result<Self> {
        let journal = Journal::of(options)?;
        for note in journal.iter().flat_map(|each| each.explain_misses(&[])) {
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
    pub fn play(&mut self, orders: &[Order]) -> Result<Vec<Result<Tally, Failed>>> {
        if orders.is_empty() {
            return Ok(Vec::new());
        }
        self.audit(orders)?;
        let (options, journal) = (self.workers.options, self.journal.as_ref());
        let all = Jobs::apart(orders.iter().map(|&(cell, _)| cell), options.keeps_going);
        let mut tasks = Vec::new();
        for (job, (_, trials)) in all.jobs.iter().zip(orders) {
            tasks.extend(task::of_stage(job, trials, journal));
        }
        round::play(&self.workers, &all.jobs, &tasks, journal)?;
        let known_programs = self.programs.len();
        let programs = all.jobs.iter().map(|job| job.identity.files.clone());
        self.programs.extend(programs);
        if self.programs.len() > known_programs {
            recheck::play_again(&self.workers, &all.jobs)?;
            // A setting's first few games may well be alike, but hardly those of every setting.
            recheck::warn_of_repeats(options, &all.jobs, all.jobs.len());
        }
        all.failures(options.keeps_going)?;

        let mut tallies = Vec::new();
        for job in &all.jobs {
            let mut state = job.state();
            self.reused += state.reused;
            tallies.push(match &state.failure {
                Some(error) => Err(error.of_a_strategy()[0].clone()),
                None => Ok(std::mem::take(&mut state.tally)),
            });
        }
        Ok(tallies)
    }

    pub fn exact_means(&self, cells: &[&PlannedCell]) -> Result<Vec<ExactMeans>> {
        let jobs = Vec::from_iter(cells.iter().copied().map(Job::new));
        exact::of_each_job(&self.workers, &jobs)
    }

    /// Once all has gone well.
    pub fn finish<'p>(self, programs: impl Iterator<Item = &'p Program>) -> Result<()> {
        recheck::warn_of_changed_arguments(self.workers.options, programs);
        if let Some(journal) = &self.journal {
            journal.discard_earlier_work()?;
        }
        Ok(())
    }

    fn audit(&mut self, orders: &[Order]) -> Result<()> {
        let Some(journal) = &mut self.journal else {
            return Ok(());
        };
        let cells = orders.iter().map(|&(cell, _)| cell);
        let new = cells.filter(|cell| self.audited.insert(Job::new(cell).identity));
        let new = Jobs::apart(new, false);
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
