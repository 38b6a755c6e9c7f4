//! Makes sure that a strategy's program is still the one that played its earlier games.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::{Deserialize, Serialize};

use super::job::Job;
use super::journal::Journal;
use super::{Crew, Event, RunError, Runner};
use crate::game::program::{Program, StrategyError};
use crate::game::registry::Registry;
use crate::game::{Fault, Simulation, Witness, Worker};
use crate::support::files::FileError;
use crate::support::text::{excerpt, shell_line};

/// A shard shows how a program plays in this many games, in each of this many cells.
const SAMPLE_GAMES: u64 = 3;
const SAMPLE_CELLS: usize = 4;

/// An error if one of the program's files has been written to since it was hashed.
pub fn ensure_unchanged(job: &Job) -> Result<(), RunError> {
    let mut files = job.order.program.iter().flat_map(|program| &program.files);
    let Some(file) = files.find(|file| file.has_changed()) else {
        return Ok(());
    };
    let problem = format!(
        "changed while `{}` was playing",
        excerpt(&job.cell.label, 100)
    );
    let help = "no game played since the change is kept; run the same command again";
    Err(RunError::Changed {
        error: FileError::new(&file.path, problem, help),
        may_be_output: !file.is_surely_input,
    })
}

fn prepare(job: &Job, registry: &Registry) -> Result<Box<dyn Simulation>, RunError> {
    let game = registry.game(&job.cell.setup.game);
    catch_unwind(AssertUnwindSafe(|| {
        game.prepare(&job.cell.setup, job.order.program.as_ref())
    }))
    .map_err(|_| {
        job.error(Fault {
            trial: 0,
            failure: StrategyError::panicked(),
        })
    })
}

/// Whether the program still makes the moves that `saved` recorded.
fn plays_as_before(
    job: &Job,
    saved: &[Witness],
    registry: &Registry,
    worker: &mut Worker,
) -> Result<bool, RunError> {
    let simulation = prepare(job, registry)?;
    let mut is_same = true;
    for witness in saved {
        let again = Witness::of(&*simulation, job.streams, witness.trial, worker)
            .map_err(|fault| job.error(fault))?;
        is_same &= again.0 == *witness;
    }
    ensure_unchanged(job)?;
    Ok(is_same)
}

/// Hashing cannot see all that a program depends on, so this replays a few saved games of each cell,
/// and forgets all saved work of a program that plays one of them differently.
///
/// A program that fails keeps its saved work and loses its jobs. The first such failure is `Ok(Some(_))`.
pub fn check_saved_work(
    runner: &mut Runner,
    crew: &Crew,
    jobs: &[Job],
) -> Result<Option<RunError>, RunError> {
    let Some(journal) = &runner.journal else {
        return Ok(None);
    };
    let witnessed: Vec<(&Job, Vec<Witness>)> = jobs
        .iter()
        .map(|job| (job, journal.witnesses(job)))
        .filter(|(_, saved)| !saved.is_empty())
        .collect();
    let verdicts = crew.each(
        runner,
        "replaying saved games",
        &witnessed,
        |(job, saved), worker| {
            if job.state().failed {
                return Ok(true);
            }
            plays_as_before(job, saved, runner.registry, worker)
                .inspect_err(|_| job.call_off_its_strategy(jobs))
        },
    )?;

    let (mut changed, mut failure) = (HashSet::new(), None);
    for ((job, _), verdict) in witnessed.iter().zip(verdicts) {
        match verdict {
            Ok(true) => {}
            Ok(false) if changed.insert(Journal::script_of(job)) => {
                (runner.on_event)(Event::Note(&format!(
                    "{} does not repeat its saved games: something that it depends on has changed, or it draws \
                 random numbers apart from its `seed`; computing all its cells afresh",
                    job.cell.name()
                )))
            }
            Ok(false) => {}
            Err(error) => failure = failure.or(Some(error)),
        }
    }
    if let Some(journal) = runner.journal.as_mut().filter(|_| !changed.is_empty()) {
        journal.forget_scripts(&changed)?;
    }
    Ok(failure)
}

/// How a program played some games that every shard plays, so that a merge can tell if it changed between them.
#[derive(Clone, Serialize, Deserialize)]
pub struct Behaviour {
    pub command: String,
    /// `None` if it does not repeat its own games.
    pub games: Option<Vec<Witness>>,
}

/// One for each program, in the order of the plan.
pub fn behaviours(runner: &Runner, crew: &Crew, jobs: &[Job]) -> Result<Vec<Behaviour>, RunError> {
    let mut programs: Vec<(&Program, Vec<&Job>)> = Vec::new();
    for job in jobs {
        let Some(program) = job.order.program.as_deref() else {
            continue;
        };
        match programs.iter_mut().find(|(known, _)| *known == program) {
            Some((_, own_jobs)) => own_jobs.push(job),
            None => programs.push((program, vec![job])),
        }
    }
    let found = crew.each(
        runner,
        "sampling programs",
        &programs,
        |(program, own_jobs), worker| {
            let mut sample = || sample_games(own_jobs, runner.registry, worker);
            let (first, second) = (sample()?, sample()?);
            Ok(Behaviour {
                command: shell_line(&program.command),
                games: (first == second).then_some(first),
            })
        },
    )?;
    found.into_iter().collect()
}

fn sample_games(
    jobs: &[&Job],
    registry: &Registry,
    worker: &mut Worker,
) -> Result<Vec<Witness>, RunError> {
    let mut games = Vec::new();
    for job in jobs.iter().rev().step_by(jobs.len().div_ceil(SAMPLE_CELLS)) {
        let simulation = prepare(job, registry)?;
        for trial in 0..SAMPLE_GAMES {
            games.push(
                Witness::of(&*simulation, job.streams, trial, worker)
                    .map_err(|fault| job.error(fault))?
                    .0,
            );
        }
        ensure_unchanged(job)?;
    }
    Ok(games)
}
