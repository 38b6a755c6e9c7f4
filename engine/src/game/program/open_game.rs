//! A game as programs play it.

use serde_json::Value;

use super::protocol::{Event, Protocol};
use crate::game::draws::Draws;
use crate::game::error::StrategyError;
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
    End(Ending<f64>),
    /// The fault is that of a side which is no program.
    Fail(StrategyError),
}
