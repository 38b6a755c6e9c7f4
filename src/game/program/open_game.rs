//! A game as programs play it.

use serde_json::Value;

use super::error::StrategyError;
use super::protocol::{Event, Protocol};
use crate::game::draws::Draws;
use crate::game::record::{Ending, Record};
use crate::game::side::Side;

/// Knows the game's part of the protocol.
pub trait ProgramReferee: Send + Sync + 'static {
    /// Draws all that the game needs.
    fn deal(&self, draws: &mut Draws, record: &mut Record) -> Box<dyn OpenGame>;
}

/// A game that goes on step by step, so that many can be open at once.
pub trait OpenGame {
    /// `protocol` is that of the first program.
    fn next(&mut self, protocol: Protocol) -> Step;

    /// Whom the last [`Step::Ask`] or [`Step::Tell`] was for.
    fn addressee(&self) -> Side {
        Side::Player
    }

    /// Takes the reply to its last question, and gives the move that was made.
    fn accept(&mut self, reply: &Value, record: &mut Record) -> Result<u64, StrategyError>;
}

pub enum Step {
    Ask(Event),
    Tell(Event),
    End(Ending),
    /// The fault is that of a side which is no program.
    Fail(StrategyError),
}

/// A game that is ready to start.
pub struct Dealt {
    pub game: Box<dyn OpenGame>,
    pub trial: u64,
    /// For the program of each side.
    pub seeds: [u64; 2],
    /// Whether the Python module is to add to a simulation's result what it has drawn.
    pub is_a_probe: bool,
}
