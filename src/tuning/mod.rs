//! Looks for a strategy's best setting with a budget of games.
//!
//! The `population` holds every setting that was tried, with its games. The `scales` make their results
//! comparable, a `model` pools them, and `proposals` are new settings for it to choose from.
//! The `search` goes through its stages with these, up to the `judging`. The `review` then plays fresh games, since the
//! games that made a setting win flatter it.
//!
//! Every decision is made between rounds, from whole tallies, so threads and interruptions change
//! nothing.

mod judging;
mod meter;
mod model;
mod outcome;
mod population;
mod proposals;
mod review;
mod scales;
mod search;

use self::meter::Meter;
pub use self::outcome::{Outcome, Profile, Rival, Score, Standing};
use self::population::Population;
use crate::experiment::TuningPlan;
use crate::run::{RunError, RunOptions, Session};

pub struct Tuned {
    /// In the order of the plan's tunings.
    pub outcomes: Vec<Outcome>,
    /// Games that were taken from saved work.
    pub reused: u64,
}

pub fn run(plan: &TuningPlan, options: &RunOptions) -> Result<Tuned, RunError> {
    let games = plan.tunings.iter().map(review::all_games);
    let meter = Meter::new(games.fold(0, u64::saturating_add), options.on_event);
    let options = RunOptions {
        on_event: &|event| meter.pass_on(event),
        stop: options.stop.clone(),
        ..*options
    };
    let mut session = Session::start(&options)?;
    let mut outcomes = Vec::new();
    for tuning in &plan.tunings {
        let mut population = Population::new(tuning, &mut session, &meter);
        let shortlist = search::run(&mut population, review::games_for_the_search(tuning))?;
        outcomes.push(review::run(&mut population, &shortlist)?);
    }
    let reused = session.reused;
    session.finish(plan.programs())?;
    Ok(Tuned { outcomes, reused })
}
