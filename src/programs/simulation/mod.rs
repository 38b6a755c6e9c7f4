//! A game that is a program: any simulation that ends in a number.

mod result;

use std::sync::Arc;

use serde_json::Value;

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
struct Referee(Arc<Terms>);

impl ProgramGame {
    pub fn new(terms: Terms) -> Self {
        // Saved games hold only for the terms that they were counted and checked by.
        let all = [&terms.outcome].into_iter().chain(&terms.measures);
        let limits = Vec::from_iter(all.map(|each| (each.least, each.most)));
        let counting = (
            terms.outcome.better,
            terms.resolution,
            terms.allows_missing,
            limits,
        );
        Self {
            about: About {
                origin: Origin::Program,
                digest: StreamKey::named(&format!("{counting:?}")).hex(),
                ..About::new(program::EXTERNAL, SUMMARY, terms.clone(), i64::MAX as u64)
            },
            referee: Referee(Arc::new(terms)),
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
            terms: Arc::clone(&self.0),
            outcome: None,
        })
    }
}

struct OneQuestion {
    terms: Arc<Terms>,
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
        self.outcome = Some(result::read(reply, &self.terms, record)?);
        // In a probe, it tells games apart that only happen to end alike.
        Ok(reply["_draws"].as_u64().unwrap_or(0))
    }
}
