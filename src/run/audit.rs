//! Makes sure that a program still plays as it did in saved work, or in another shard.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::error::{Result, RunError};
use super::job::Job;
use super::journal::Journal;
use super::options::Event;
use super::segment::{self, Segment};
use super::workers::Workers;
use crate::programs::{GameDigest, Worker};
use crate::support::lists::group_by;
use crate::support::text::shell_line;

/// A shard shows how a program plays in this many games, in each of this many cells.
const SAMPLE_GAMES: u64 = 3;
const SAMPLE_CELLS: usize = 4;
const LEAST_GAMES_CONFIRMED: u64 = 256;
const REPLAYING: &str = "replaying saved games";

fn game_digests(
    job: &Job,
    trials: impl Iterator<Item = u64>,
    worker: &mut Worker,
) -> Result<Vec<GameDigest>> {
    let simulation = job.guarded(|| job.cell.prepare())?;
    let mut game_digests = Vec::new();
    if let Some(simulation) = simulation.with_programs() {
        for trial in trials {
            let game = simulation.game_digest(job.streams, trial, worker);
            game_digests.push(game.map_err(|error| job.error(error))?);
        }
    }
    job.ensure_unchanged()?;
    Ok(game_digests)
}

/// Hashing cannot see all that a program depends on, so this replays a few saved games of each
/// cell, and forgets all saved work of a program that plays one of them differently.
///
/// A program that fails keeps its saved work and loses its jobs.
pub fn check_saved_work(journal: &mut Journal, workers: &Workers, jobs: &[Job]) -> Result<()> {
    journal.take_up_earlier_attempts(jobs, |work| repeats_in_part(workers, work))?;
    let mut with_digests = Vec::from_iter(jobs);
    with_digests.retain(|job| !journal.game_digests(job).is_empty());
    let verdicts = workers.map(REPLAYING, &with_digests, |job, worker| {
        let saved = journal.game_digests(job);
        let trials = saved.iter().map(|game| game.trial);
        let again = job.unless_lost(|| game_digests(job, trials, worker));
        again.is_some_and(|again| again != saved)
    })?;

    let mut changed = HashSet::new();
    for (job, has_changed) in with_digests.iter().zip(verdicts) {
        if has_changed && changed.insert(job.identity.files.as_str()) {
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

/// Whether the first games of each job's saved work come out as they did: an eighth of them, and of
/// few games up to half. A few game digests would miss a change in the rate of a rare event.
fn repeats_in_part(workers: &Workers, work: &[(&Job, &[Segment])]) -> Result<bool> {
    let mut parts = Vec::new();
    for &(job, segments) in work {
        let games: u64 = segments.iter().map(|each| each.to - each.from).sum();
        let mut wanted = (games / 8).max(LEAST_GAMES_CONFIRMED.min(games / 2));
        for (trials, checksum) in segments.iter().flat_map(Segment::parts) {
            if wanted > 0 {
                wanted = wanted.saturating_sub(trials.end - trials.start);
                parts.push((job, trials, checksum));
            }
        }
    }
    let verdicts = workers.map(REPLAYING, &parts, |(job, trials, checksum), worker| {
        let play = || job.cell.prepare().play(&job.batch(trials.clone()), worker);
        let tally = job.guarded(play).ok().and_then(Result::ok);
        tally.is_some_and(|tally| segment::checksum(&tally) == **checksum)
    })?;
    Ok(!verdicts.contains(&false))
}

/// How a program played some games that every shard plays, so that a merge can tell if it changed
/// between them.
#[derive(Clone, Serialize, Deserialize)]
pub struct Behaviour {
    pub command: String,
    /// `None` if it does not repeat its own games.
    pub games: Option<Vec<GameDigest>>,
}

/// One for each program, in the order of the plan.
pub fn behaviours(workers: &Workers, jobs: &[Job]) -> Result<Vec<Behaviour>> {
    let of_programs = jobs.iter().filter(|job| job.cell.has_programs());
    let by_program = Vec::from_iter(group_by(of_programs, |job| &job.identity.files).into_values());
    let found = workers.map("sampling programs", &by_program, |jobs, worker| {
        behaviour(jobs, workers.options.keeps_going, worker)
    })?;
    found.into_iter().collect()
}

fn behaviour(jobs: &[&Job], keeps_going: bool, worker: &mut Worker) -> Result<Behaviour> {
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

fn repeated_games(jobs: &[&Job], worker: &mut Worker) -> Result<Option<Vec<GameDigest>>> {
    if jobs.iter().any(|job| job.is_lost()) {
        return Ok(None);
    }
    let first = sample_games(jobs, worker)?;
    Ok((first == sample_games(jobs, worker)?).then_some(first))
}

fn sample_games(jobs: &[&Job], worker: &mut Worker) -> Result<Vec<GameDigest>> {
    let mut games = Vec::new();
    for job in jobs.iter().rev().step_by(jobs.len().div_ceil(SAMPLE_CELLS)) {
        games.extend(game_digests(job, 0..SAMPLE_GAMES, worker)?);
    }
    Ok(games)
}
