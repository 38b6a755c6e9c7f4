//! A game that is a program: any simulation that ends in a number.

mod columns;
mod result;

use std::sync::Arc;

use serde_json::Value;

pub(super) use self::columns::trial_of;
use crate::game::program::{self, Event, OpenGame, Protocol, Step};
use crate::game::{
    About, AnyGame, Chance, Draws, Ending, Listing, Matchup, Origin, Play, ProgramReferee,
    Properties, Record, Request, Setup, StrategyError, Terms,
};
use crate::support::input::InputError;
use crate::support::rng::StreamKey;

pub const SUMMARY: &str = "Your own simulation, in any language. Needs --allow-commands.";

/// One study's, since the study says what it is.
pub struct ProgramGame {
    about: About,
    referee: Referee,
}

#[derive(Clone)]
struct Referee {
    terms: Arc<Terms>,
    batch: Option<u64>,
}

impl ProgramGame {
    pub fn new(terms: Terms, batch: Option<u64>) -> Self {
        // Saved games hold only for the terms that they were counted and checked by.
        let all = [&terms.outcome].into_iter().chain(&terms.measures);
        let limits = Vec::from_iter(all.map(|each| (each.least, each.most)));
        let counting = (
            terms.outcome.better,
            terms.resolution,
            terms.allows_missing,
            limits,
        );
        let in_batches = batch.map(|size| format!(" {size}")).unwrap_or_default();
        Self {
            about: About {
                origin: Origin::Program,
                digest: StreamKey::named(&format!("{counting:?}{in_batches}")).hex(),
                ..About::new(program::EXTERNAL, SUMMARY, terms.clone(), i64::MAX as u64)
            },
            referee: Referee {
                terms: Arc::new(terms),
                batch,
            },
        }
    }
}

impl AnyGame for ProgramGame {
    fn about(&self) -> &About {
        &self.about
    }

    /// Only the program knows its strategies.
    fn strategies(&self) -> Vec<&Listing> {
        Vec::new()
    }

    fn matchup(&self, request: &Request) -> Result<Arc<dyn Matchup>, InputError> {
        Ok(Arc::new(ProgramMatchup {
            setup: request.stored(program::EXTERNAL),
            referee: self.referee.clone(),
            is_deterministic: request.player.is_declared_deterministic(),
        }))
    }
}

struct ProgramMatchup {
    setup: Setup,
    referee: Referee,
    is_deterministic: bool,
}

impl Matchup for ProgramMatchup {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn prepare(&self) -> Play {
        Play::WithPrograms(Box::new(self.referee.clone()))
    }

    /// All random numbers are the program's own.
    fn properties(&self) -> Properties {
        Properties {
            chance: Chance::None,
            batch: self.referee.batch,
            announced: Vec::from_iter(self.referee.batch.map(|size| ("size", size.into()))),
            ..Properties::default()
        }
    }

    fn has_deterministic_player(&self) -> bool {
        self.is_deterministic
    }
}

impl ProgramReferee for Referee {
    fn deal(&self, _: &mut Draws, _: &mut Record) -> Box<dyn OpenGame> {
        Box::new(OneQuestion {
            referee: self.clone(),
            outcome: None,
        })
    }
}

/// A whole batch is one game, whose record holds its columns.
struct OneQuestion {
    referee: Referee,
    outcome: Option<f64>,
}

impl OpenGame for OneQuestion {
    fn next(&mut self, _: Protocol) -> Step {
        match self.outcome {
            Some(outcome) => Step::End(Ending {
                outcome,
                finished: true,
            }),
            None => Step::Ask(Event {
                name: "play",
                keys: &[],
                values: Vec::new(),
            }),
        }
    }

    fn accept(&mut self, reply: &Value, record: &mut Record) -> Result<u64, StrategyError> {
        let Referee { terms, batch } = &self.referee;
        self.outcome = Some(match *batch {
            Some(size) => columns::read(reply, terms, size as usize, record)?,
            None => result::read(reply, terms, record)?,
        });
        // In a probe, it tells games apart that only happen to end alike.
        Ok(reply["_draws"].as_u64().unwrap_or(0))
    }
}
