//! A game that is a program: any simulation that ends in a number.

mod result;

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::{Value, json};

use super::about::{About, Listing, Terms};
use super::any_game::AnyGame;
use super::choice::PlayerChoice;
use super::draws::Draws;
use super::matchup::Matchup;
use super::program::ProgramReferee;
use super::program::{self, Event, OpenGame, Opening, Program, Protocol, Step, StrategyError};
use super::program_play::ProgramPlayer;
use super::record::{Ending, Record};
use super::setup::{Request, Setup};
use super::simulation::Simulation;
use crate::support::input::InputError;
use crate::support::rng::StreamKey;

pub const SUMMARY: &str = "Your own simulation, in any language. Needs --allow-commands.";

/// One study's, since the study says what it is.
pub struct ProgramGame {
    about: About,
    program: Arc<Program>,
    referee: Referee,
}

#[derive(Clone)]
struct Referee(Arc<Expected>);

/// What the program must report of a game.
struct Expected {
    terms: Terms,
    possible: RangeInclusive<f64>,
    /// Of all that decides how its answers are counted.
    digest: String,
}

impl ProgramGame {
    /// An outcome that is not `possible` is an error.
    pub fn new(program: Arc<Program>, terms: Terms, possible: RangeInclusive<f64>) -> Self {
        let counting = format!("{:?}", (terms.outcome.better, terms.resolution, &possible));
        let digest = StreamKey::named(&counting).hex();
        let about = About {
            name: program::EXTERNAL,
            summary: SUMMARY,
            terms: terms.clone(),
            max_n: i64::MAX as u64,
            params: Vec::new(),
            opponent: None,
            extent: None,
            extras: Vec::new(),
            plays_programs: false,
            is_built_in: false,
        };
        Self {
            about,
            program,
            referee: Referee(Arc::new(Expected {
                terms,
                possible,
                digest,
            })),
        }
    }
}

impl AnyGame for ProgramGame {
    fn about(&self) -> &About {
        &self.about
    }

    /// Only the program knows them.
    fn strategies(&self) -> Vec<&Listing> {
        Vec::new()
    }

    fn program(&self) -> Option<&Arc<Program>> {
        Some(&self.program)
    }

    fn matchup(&self, request: &Request) -> Result<Arc<dyn Matchup>, InputError> {
        let PlayerChoice::Named { program, .. } = &request.player else {
            unreachable!("a game that is a program has no other strategies");
        };
        let setup = Arc::new(request.stored(program::EXTERNAL));
        let shared = Arc::clone(&setup);
        let resolution = self.about.terms.resolution;
        let opening = move || Opening {
            game: program::EXTERNAL,
            strategy: Some(shared.strategy.clone()),
            n: shared.n,
            told: Vec::new(),
            params: json!(shared.lists.params_in_full(&shared.params)),
            resolution,
        };
        Ok(Arc::new(ProgramMatchup {
            setup,
            player: ProgramPlayer::new(program, opening),
            referee: self.referee.clone(),
        }))
    }
}

struct ProgramMatchup {
    setup: Arc<Setup>,
    player: ProgramPlayer,
    referee: Referee,
}

impl Matchup for ProgramMatchup {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn prepare(&self) -> Box<dyn Simulation> {
        self.player.before(self.referee.clone(), 1)
    }

    fn programs(&self) -> &[Arc<Program>] {
        std::slice::from_ref(self.player.program())
    }

    fn terms_digest(&self) -> &str {
        &self.referee.0.digest
    }

    fn is_deterministic(&self) -> bool {
        self.player.program().is_deterministic
    }
}

impl ProgramReferee for Referee {
    fn deal(&self, _: &mut Draws, _: &mut Record) -> Box<dyn OpenGame> {
        Box::new(OneQuestion {
            expected: Arc::clone(&self.0),
            outcome: None,
        })
    }
}

struct OneQuestion {
    expected: Arc<Expected>,
    outcome: Option<i64>,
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
        self.outcome = Some(result::read(reply, &self.expected, record)?);
        // In a probe, it tells games apart that only happen to end alike.
        Ok(reply["_draws"].as_u64().unwrap_or(0))
    }
}
