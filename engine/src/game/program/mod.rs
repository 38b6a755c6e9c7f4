//! A game as external programs play it: step by step, with events and replies as JSON values.

mod open_game;
mod protocol;

pub use open_game::{OpenGame, ProgramReferee, Step};
pub use protocol::{
    Event, LONGEST_QUOTED, Move, ONE_LINE_EACH, Protocol, last_move, quoted, whole_number,
};

/// In experiment files and results, a program is a strategy or a game of this name.
pub const EXTERNAL: &str = "external";
