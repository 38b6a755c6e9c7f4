//! Makes sure that the games which a program has just played follow from their seeds.

use std::collections::{HashMap, HashSet};

use super::anomalies;
use super::error::Result;
use super::job::Job;
use super::options::{Event, RunOptions};
use super::workers::Workers;
use crate::experiment::Budget;
use crate::game::{Origin, Setup};
use crate::programs::{
    Anomaly, Cause, GameDigest, Prepared, Program, ProgramSimulation, Role, Worker,
};

/// Fewer games may well end alike.
const LEAST_TRIALS_TO_REPEAT: u64 = 5;
const BATCHES_PER_REPLAY: u64 = 16;

/// Plays each cell's most extreme games again, in new processes. That shows state that builds up
/// slowly, randomness that only rare games have, and numbers that were drawn while a script loaded.
pub fn play_again(workers: &Workers, jobs: &[Job]) -> Result<()> {
    let of_programs = Vec::from_iter(jobs.iter().filter(|job| job.cell.has_programs()));
    if of_programs.is_empty() {
        return Ok(());
    }
    workers.start_anew();
    let checks = checks_for(&of_programs);
    let found = workers.map("checking the programs", &checks, |check, worker| {
        check.job.unless_lost(|| check.run(worker)).flatten()
    })?;
    for (job, anomaly) in of_programs.iter().zip(found) {
        job.warn_of(anomaly, workers.options);
    }
    Ok(())
}

/// How many batches of each setup have each content.
type BatchCounts<'a> = HashMap<(&'a Setup, u64), usize>;

/// What is to be done about one job.
struct Check<'a> {
    job: &'a Job<'a>,
    to_replay: Vec<GameDigest>,
    has_one_batch: bool,
}

fn checks_for<'a>(jobs: &[&'a Job<'a>]) -> Vec<Check<'a>> {
    let mut batch_counts = BatchCounts::new();
    for job in jobs.iter().filter(|job| job.batch_size.is_some()) {
        for batch in &job.state().game_digests {
            let key = (job.cell.setup(), batch.content());
            *batch_counts.entry(key).or_default() += 1;
        }
    }
    let mut batches_left = HashMap::new();
    let check = |&job: &&'a Job<'a>| Check {
        job,
        to_replay: to_replay(job, batches_left.entry(&job.identity.files).or_default()),
        has_one_batch: has_one_batch(job, &batch_counts),
    };
    let mut checks = Vec::from_iter(jobs.iter().rev().map(check));
    checks.reverse();
    checks
}

/// A batch may be all the work of a cell, so only one in several is played again, and at least one
/// of each program. `batches_left` counts down to the program's next.
fn to_replay(job: &Job, batches_left: &mut u64) -> Vec<GameDigest> {
    let state = job.state();
    let (Some(size), Some(&last)) = (job.batch_size, state.game_digests.last()) else {
        return GameDigest::extremes(&state.game_digests);
    };
    *batches_left = batches_left.saturating_sub(state.tally.games().div_ceil(size));
    if *batches_left > 0 {
        return Vec::new();
    }
    *batches_left = BATCHES_PER_REPLAY;
    vec![last]
}

/// Whether it has several batches, with those of its other seeds, and all that are known went alike.
fn has_one_batch(job: &Job, counts: &BatchCounts) -> bool {
    let batches = &job.state().game_digests;
    let (Some(size), Some(last)) = (job.batch_size, batches.last()) else {
        return false;
    };
    // A shard, or a run that was resumed, may have played only one of several.
    let fits_in_one = matches!(job.cell.budget, Budget::Trials(trials) if trials <= size);
    let has_others = batches.len() == 1 && !fits_in_one;
    (has_others || counts[&(job.cell.setup(), last.content())] >= 2)
        && batches.iter().all(|each| each.content() == last.content())
}

impl Check<'_> {
    /// Marks in the job's tally what it finds, and gives any anomaly that was not known before.
    fn run(&self, worker: &mut Worker) -> Result<Option<Anomaly>> {
        let job = self.job;
        let Prepared::WithPrograms(simulation) = job.guarded(|| job.cell.prepare())? else {
            return Ok(None);
        };
        if job.state().tally.irreproducible {
            return diagnose(job, &simulation, worker).map(|_| None);
        }
        let mut differing = None;
        for &before in &self.to_replay {
            let again = simulation.game_digest(job.streams, before.trial, worker);
            if again.map_err(|error| job.error(error))? != before {
                differing = Some(before.trial);
            }
        }
        let ignores_its_seed = |worker| {
            let repeats = simulation.ignores_its_seed(job.streams, worker);
            repeats.map_err(|error| job.error(error))
        };
        let is_constant = job.state().tally.is_constant();
        let anomaly = if let Some(trial) = differing {
            Anomaly::Irreproducible(trial, diagnose(job, &simulation, worker)?)
        } else if is_oddly_constant(job) {
            job.state().tally.repeats = ignores_its_seed(worker)?;
            return Ok(None);
        } else if self.has_one_batch && !is_constant && ignores_its_seed(worker)? {
            Anomaly::OneBatch
        } else {
            return Ok(None);
        };
        anomaly.mark(&mut job.state().tally);
        Ok(Some(anomaly))
    }
}

/// Why the job's program has played one game in two ways. If new processes agree with each other
/// and a file of its command has changed, that file is the cause, which is an error.
fn diagnose(job: &Job, simulation: &ProgramSimulation, worker: &Worker) -> Result<Cause> {
    let cause = simulation.why_irreproducible(job.streams, worker);
    match (cause, job.files().find(|file| file.has_changed())) {
        (Cause::KeepsState | Cause::Unclear, Some(file)) => Err(job.changed(file)),
        _ => Ok(cause),
    }
}

fn is_oddly_constant(job: &Job) -> bool {
    let cell = job.cell;
    let is_a_simulation = cell.study.game.about().origin == Origin::Program;
    let tally = &job.state().tally;
    // With one number to guess or one pair to find, there is only one way to play.
    (is_a_simulation || cell.n() > 1)
        && !matches!(cell.budget, Budget::Trials(..LEAST_TRIALS_TO_REPEAT))
        && !cell.programs().all(|program| program.is_deterministic)
        && tally.games() > 0
        && tally.is_constant()
}

/// If at least so many of the checked `jobs` have played one game over and over.
pub fn warn_of_repeats(options: &RunOptions, jobs: &[Job], least: usize) {
    let mut all_alike = Vec::from_iter(jobs);
    all_alike.retain(|job| job.state().tally.repeats_one_game());
    if let Some(first) = all_alike.first().filter(|_| all_alike.len() >= least) {
        let warning = anomalies::all_alike(&first.cell.name().program(), all_alike.len());
        options.tell(Event::Warning(&warning));
    }
}

/// For the files in a command that are no code. Whether the program reads or writes them, only its
/// author knows.
pub fn warn_of_changed_arguments<'a>(
    options: &RunOptions,
    programs: impl Iterator<Item = &'a Program>,
) {
    let mut seen = HashSet::new();
    for file in programs.flat_map(|program| &program.files) {
        if file.role == Role::Argument && seen.insert(&file.path) && file.has_changed() {
            let warning = format!(
                "{} changed during the run, so it is taken for the program's own output\n\
                 help: if the program reads it, list it in `depends` and run again; \
                 if not, end its name with .log",
                file.path.display()
            );
            options.tell(Event::Warning(&warning));
        }
    }
}
