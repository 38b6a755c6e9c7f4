//! Makes sure that a program still plays its earlier games as it did.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::error::RunError;
use super::job::Job;
use super::journal::Journal;
use super::oddities;
use super::options::Event;
use super::workers::Workers;
use crate::experiment::Budget;
use crate::game::program::{Cause, Program, Role};
use crate::game::{Oddity, Witness, Worker};
use crate::support::lists::group_by;
use crate::support::text::shell_line;

/// A shard shows how a program plays in this many games, in each of this many cells.
const SAMPLE_GAMES: u64 = 3;
const SAMPLE_CELLS: usize = 4;
/// Fewer games may well end alike.
const LEAST_TRIALS_TO_REPEAT: u64 = 5;

fn witness(
    job: &Job,
    trials: impl Iterator<Item = u64>,
    worker: &mut Worker,
) -> Result<Vec<Witness>, RunError> {
    let simulation = job.guarded(|| job.cell.matchup.prepare())?;
    let mut witnesses = Vec::new();
    for trial in trials {
        let game = simulation.witness(job.streams, trial, worker);
        witnesses.extend(game.map_err(|error| job.error(error))?);
    }
    job.ensure_unchanged()?;
    Ok(witnesses)
}

/// Hashing cannot see all that a program depends on, so this replays a few saved games of each
/// cell, and forgets all saved work of a program that plays one of them differently.
///
/// A program that fails keeps its saved work and loses its jobs.
pub fn check_saved_work(
    journal: &mut Journal,
    workers: &Workers,
    jobs: &[Job],
) -> Result<(), RunError> {
    let witnessed: Vec<&Job> = jobs
        .iter()
        .filter(|job| !journal.witnesses(job).is_empty())
        .collect();
    let verdicts = workers.map("replaying saved games", &witnessed, |job, worker| {
        plays_as_before(job, &journal.witnesses(job), worker).unwrap_or_else(|error| {
            job.fail(error);
            true
        })
    })?;

    let mut changed = HashSet::new();
    for (job, is_as_before) in witnessed.iter().zip(verdicts) {
        if !is_as_before && changed.insert(job.identity.files.as_str()) {
            let note = format!(
                "{} does not repeat its saved games: something that it depends on has changed, \
                 or it draws random numbers apart from its `seed`; computing all its cells afresh",
                job.cell.name()
            );
            workers.options.tell(Event::Note(&note));
        }
    }
    if !changed.is_empty() {
        journal.forget_programs(&changed)?;
    }
    Ok(())
}

/// Plays each cell's most extreme games again, in new processes. That shows state that builds up
/// slowly, randomness that only rare games have, and numbers that were drawn while a script loaded.
pub fn check_new_work(workers: &Workers, jobs: &[Job]) -> Result<(), RunError> {
    let of_programs = Vec::from_iter(jobs.iter().filter(|job| job.cell.has_programs()));
    if of_programs.is_empty() {
        return Ok(());
    }
    workers.start_anew();
    let found = workers.map("checking the programs", &of_programs, |job, worker| {
        check_job(job, worker).unwrap_or_else(|error| {
            job.fail(error);
            None
        })
    })?;
    for (job, oddity) in of_programs.iter().zip(found) {
        if let Some(warning) = job.warning_about(oddity) {
            workers.options.tell(Event::Warning(&warning));
        }
    }
    let is_all_alike = |job: &&&Job| {
        let tally = &job.state().tally;
        tally.repeats && !tally.irreproducible
    };
    // Only the merge can tell whether the other shards' games are alike too.
    let all_alike = Vec::from_iter(of_programs.iter().filter(is_all_alike));
    if let (Some(first), None) = (all_alike.first(), workers.options.shard) {
        let warning = oddities::all_alike(&first.cell.name().program(), all_alike.len());
        workers.options.tell(Event::Warning(&warning));
    }
    warn_of_changed_arguments(workers, jobs.iter().flat_map(|job| job.cell.programs()));
    Ok(())
}

fn check_job(job: &Job, worker: &mut Worker) -> Result<Option<Oddity>, RunError> {
    if job.is_lost() {
        return Ok(None);
    }
    let simulation = job.guarded(|| job.cell.matchup.prepare())?;
    let is_known_to_differ = job.state().tally.irreproducible;
    let mut differing = None;
    if !is_known_to_differ {
        let extremes = Witness::extremes(&job.state().witnesses);
        for before in extremes {
            let again = simulation.witness(job.streams, before.trial, worker);
            if again.map_err(|error| job.error(error))? != Some(before) {
                differing = Some(before.trial);
            }
        }
    }
    if is_known_to_differ || differing.is_some() {
        let cause = simulation.why_irreproducible(job.streams, worker);
        // It repeats itself now, so the file is its input, and not its output.
        if let Some(file) = job.files().find(|file| file.has_changed())
            && matches!(cause, Some(Cause::KeepsState | Cause::Unclear))
        {
            return Err(job.changed(file));
        }
        let oddity = differing
            .zip(cause)
            .map(|(trial, cause)| Oddity::Irreproducible(trial, cause));
        return Ok(oddity.inspect(|oddity| oddity.mark(&mut job.state().tally)));
    }
    if is_oddly_constant(job) {
        let repeats = simulation.ignores_its_seed(job.streams, worker);
        job.state().tally.repeats = repeats.map_err(|error| job.error(error))?;
    }
    Ok(None)
}

fn is_oddly_constant(job: &Job) -> bool {
    let cell = job.cell;
    let is_a_simulation = cell.study.game.program().is_some();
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

fn plays_as_before(job: &Job, saved: &[Witness], worker: &mut Worker) -> Result<bool, RunError> {
    if job.is_lost() {
        return Ok(true);
    }
    Ok(witness(job, saved.iter().map(|witness| witness.trial), worker)? == saved)
}

/// How a program played some games that every shard plays, so that a merge can tell if it changed
/// between them.
#[derive(Clone, Serialize, Deserialize)]
pub struct Behaviour {
    pub command: String,
    /// `None` if it does not repeat its own games.
    pub games: Option<Vec<Witness>>,
}

/// One for each program, in the order of the plan.
pub fn behaviours(workers: &Workers, jobs: &[Job]) -> Result<Vec<Behaviour>, RunError> {
    let of_programs = jobs.iter().filter(|job| job.cell.has_programs());
    let by_program = Vec::from_iter(group_by(of_programs, |job| &job.identity.files).into_values());
    let found = workers.map("sampling programs", &by_program, |jobs, worker| {
        behaviour(jobs, workers.options.keeps_going, worker)
    })?;
    found.into_iter().collect()
}

fn behaviour(jobs: &[&Job], keeps_going: bool, worker: &mut Worker) -> Result<Behaviour, RunError> {
    let games = match repeated_games(jobs, worker) {
        // The shard that has those games will tell.
        Err(RunError::Strategies(_)) if keeps_going => None,
        games => games?,
    };
    let programs = jobs[0].cell.programs();
    let commands = Vec::from_iter(programs.map(|program| shell_line(&program.command)));
    Ok(Behaviour {
        command: commands.join(" against "),
        games,
    })
}

fn repeated_games(jobs: &[&Job], worker: &mut Worker) -> Result<Option<Vec<Witness>>, RunError> {
    if jobs.iter().any(|job| job.is_lost()) {
        return Ok(None);
    }
    let first = sample_games(jobs, worker)?;
    Ok((first == sample_games(jobs, worker)?).then_some(first))
}

fn sample_games(jobs: &[&Job], worker: &mut Worker) -> Result<Vec<Witness>, RunError> {
    let mut games = Vec::new();
    for job in jobs.iter().rev().step_by(jobs.len().div_ceil(SAMPLE_CELLS)) {
        games.extend(witness(job, 0..SAMPLE_GAMES, worker)?);
    }
    Ok(games)
}
