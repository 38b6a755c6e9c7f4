//! Strategies and games that are other programs: starting them, talking to them, and leaving none behind.

mod clock;
mod definition;
mod error;
mod family;
mod files;
pub mod flight;
mod open_game;
mod participant;
mod process;
mod protocol;
mod resources;
mod session;

pub use clock::awake_time;
pub use definition::{Cause, Program};
pub use error::StrategyError;
pub use files::{ProgramFile, Role, file_digest};
pub use flight::Played;
pub use open_game::{Dealt, OpenGame, ProgramReferee, Step};
pub use participant::{Opening, Participant};
pub use process::{Processes, Seat, kill_all};
pub use protocol::{Event, Move, Protocol, quoted, whole_number};
pub use session::Session;

/// In experiment files and results, a program is a strategy or a game of this name.
pub const EXTERNAL: &str = "external";
pub const SUMMARY: &str = "Your own program, in any language. Needs --allow-commands.";
