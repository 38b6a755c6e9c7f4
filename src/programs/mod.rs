//! Strategies and games that are other programs: starting them, talking to them, and leaving none behind.

mod clock;
mod definition;
mod family;
mod files;
mod flight;
mod participant;
mod play;
mod prepared;
mod process;
mod resources;
mod session;
pub mod simulation;
mod wire;
mod witness;
mod worker;

pub use self::clock::awake_time;
pub use self::definition::{Cause, Program};
pub use self::files::{ProgramFile, Role, file_digest};
pub use self::play::{CellPrograms, ProgramSimulation};
pub use self::prepared::Prepared;
pub use self::process::kill_all;
pub use self::witness::Witness;
pub use self::worker::{Oddity, Worker};

pub const SUMMARY: &str = "Your own program, in any language. Needs --allow-commands.";
