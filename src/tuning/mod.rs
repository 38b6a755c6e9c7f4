//! Looks for a strategy's best setting with a budget of games.
//!
//! The engine's `search` decides what is played, and the `population` plays it. The `review` then plays fresh
//! games, since the games that made a setting win flatter it.

mod meter;
mod outcome;
mod population;
mod review;

use self::meter::Meter;
pub use self::outcome::{Failure, Loss, Outcome, Rival, Score};
use self::population::Population;
use crate::experiment::Tuning;
use crate::run::{RunError, RunOptions, Session};
use crate::search::search;
use crate::support::rng::StreamKey;

pub struct Tuned {
    /// In the order of the tunings.
    pub outcomes: Vec<Outcome>,
    /// Games that were taken from saved work.
    pub reused: u64,
}

pub fn run(tunings: &[Tuning], options: &RunOptions) -> Result<Tuned, RunError> {
    let games = tunings.iter().map(review::all_games);
    let meter = Meter::new(games.fold(0, u64::saturating_add), options.on_event);
    let options = RunOptions {
        on_event: &|event| meter.pass_on(event),
        ..options.clone()
    };
    let mut session = Session::start(&options)?;
    let mut outcomes = Vec::new();
    for tuning in tunings {
        let mut population = Population::new(tuning, &mut session, &meter);
        let rng = StreamKey::named(&format!("search {} {}", tuning.n, tuning.seed)).trial(0);
        let finding = search(&mut population, review::games_for_the_search(tuning), rng)?;
        outcomes.push(review::run(&mut population, finding)?);
    }
    let reused = session.reused;
    session.finish(tunings.iter().flat_map(Tuning::programs))?;
    Ok(Tuned { outcomes, reused })
}
