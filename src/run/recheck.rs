//! Makes sure that the games which a program has just played follow from their seeds.

use std::collections::{HashMap, HashSet};

use super::anomalies;
use super::error::RunError;
use super::job::Job;
use super::options::Event;
use super::workers::Workers;
use crate::experiment::Budget;
use crate::game::Origin;
use crate::programs::{Anomaly, GameDigest, Prepared, Worker};
use crate::programs::{Cause, Program, ProgramSimulation, Role};

/// Fewer games may well end alike.
const LEAST_TRIALS_TO_REPEAT: u64 = 5;
const BATCHES_PER_REPLAY: u64 = 16;

/// Plays each cell's most extreme games again, in new processes. That shows state that builds up
/// slowly, randomness that only rare games have, and numbers that were drawn while a script loaded.
pub fn play_again(workers: &Workers, jobs: &[Job]) -> Result<(), RunError> {
    let of_programs = Vec::from_iter(jobs.iter().filter(|job| job.cell.has_programs()));
    if of_programs.is_empty() {
        return Ok(());
    }
    workers.start_anew();
    let checks = checks_for(&of_programs);
    let found = workers.map("checking the programs", &checks, |check, worker| {
        let job = check.job;
        check_job(check, worker).unwrap_or_else(|error| {
            job.fail(error);
            None
        })
    })?;
    for (job, anomaly) in of_programs.iter().zip(found) {
        if let Some(warning) = job.warning_about(anomaly) {
            workers.options.tell(Event::Warning(&warning));
        }
    }
    Ok(())
}

/// What is to be done about one job.
struct Check<'a> {
    job: &'a Job<'a>,
    to_replay: Vec<GameDigest>,
    /// Whether it has several batches, with those of its other seeds, and all that are known went alike.
    has_one_batch: bool,
}

/// A batch may be all the work of a cell, so only one in several is played again, and at least one of each program.
fn checks_for<'a>(jobs: &[&'a Job<'a>]) -> Vec<Check<'a>> {
    let mut alike = HashMap::new();
    let mut batches_left = HashMap::new();
    for job in jobs {
        for batch in job
            .state()
            .game_digests
            .iter()
            .filter(|_| job.batch_size.is_some())
        {
            *alike
                .entry((job.cell.setup(), batch.content()))
                .or_insert(0) += 1;
        }
    }
    let mut checks = Vec::new();
    for &job in jobs.iter().rev() {
        let state = job.state();
        let mut to_replay = GameDigest::extremes(&state.game_digests);
        let mut has_one_batch = false;
        if let (Some(size), Some(last)) = (job.batch_size, state.game_digests.last()) {
            let left: &mut u64 = batches_left.entry(&job.identity.files).or_default();
            *left = left.saturating_sub(state.tally.games().div_ceil(size));
            to_replay = Vec::from_iter((*left == 0).then_some(*last));
            if *left == 0 {
                *left = BATCHES_PER_REPLAY;
            }
            // A shard, or a run that was resumed, may have played only one of several.
            let has_others = state.game_digests.len() == 1
                && !matches!(job.cell.budget, Budget::Trials(trials) if trials <= size);
            has_one_batch = (has_others || alike[&(job.cell.setup(), last.content())] >= 2)
                && state
                    .game_digests
                    .iter()
                    .all(|each| each.content() == last.content());
        }
        checks.push(Check {
            job,
            to_replay,
            has_one_batch,
        });
    }
    checks.reverse();
    checks
}

/// If at least so many of the checked `jobs` have played one game over and over.
pub fn warn_of_repeats(workers: &Workers, jobs: &[Job], least: usize) {
    let all_alike = Vec::from_iter(
        jobs.iter()
            .filter(|job| job.state().tally.repeats_one_game()),
    );
    if let Some(first) = all_alike.first().filter(|_| all_alike.len() >= least) {
        let warning = anomalies::all_alike(&first.cell.name().program(), all_alike.len());
        workers.options.tell(Event::Warning(&warning));
    }
}

/// Marks in the job's tally what it finds, and gives any anomaly that was not known before.
fn check_job(check: &Check, worker: &mut Worker) -> Result<Option<Anomaly>, RunError> {
    let job = check.job;
    if job.is_lost() {
        return Ok(None);
    }
    let Prepared::WithPrograms(simulation) = job.guarded(|| job.cell.prepare())? else {
        return Ok(None);
    };
    if job.state().tally.irreproducible {
        diagnose(job, &simulation, worker)?;
        return Ok(None);
    }
    if let Some(trial) = differing_game(check, &simulation, worker)? {
        let cause = diagnose(job, &simulation, worker)?;
        let anomaly = Anomaly::Irreproducible(trial, cause);
        anomaly.mark(&mut job.state().tally);
        return Ok(Some(anomaly));
    }
    if is_oddly_constant(job) {
        let repeats = simulation.ignores_its_seed(job.streams, worker);
        job.state().tally.repeats = repeats.map_err(|error| job.error(error))?;
    } else if check.has_one_batch && !job.state().tally.is_constant() {
        let repeats = simulation.ignores_its_seed(job.streams, worker);
        if repeats.map_err(|error| job.error(error))? {
            Anomaly::OneBatch.mark(&mut job.state().tally);
            return Ok(Some(Anomaly::OneBatch));
        }
    }
    Ok(None)
}

/// The trial of a game that goes differently when it is played again.
fn differing_game(
    Check { job, to_replay, .. }: &Check,
    simulation: &ProgramSimulation,
    worker: &mut Worker,
) -> Result<Option<u64>, RunError> {
    let mut differing = None;
    for &before in to_replay {
        let again = simulation.game_digest(job.streams, before.trial, worker);
        if again.map_err(|error| job.error(error))? != before {
            differing = Some(before.trial);
        }
    }
    Ok(differing)
}

/// Why the job's program has played one game in two ways. If new processes agree with each other
/// and a file of its command has changed, that file is the cause, which is an error.
fn diagnose(job: &Job, simulation: &ProgramSimulation, worker: &Worker) -> Result<Cause, RunError> {
    let cause = simulation.why_irreproducible(job.streams, worker);
    if let Some(file) = job.files().find(|file| file.has_changed())
        && matches!(cause, Cause::KeepsState | Cause::Unclear)
    {
        return Err(job.changed(file));
    }
    Ok(cause)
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

/// For the files in a command that are no code. Whether the program reads or writes them, only its
/// author knows.
pub fn warn_of_changed_arguments<'a>(
    workers: &Workers,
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
            workers.options.tell(Event::Warning(&warning));
        }
    }
}
