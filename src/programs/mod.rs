//! Strategies and games that are other programs: starting them, talking to them, and leaving none behind.

mod clock;
mod definition;
mod family;
mod files;
mod flight;
mod game_digest;
mod names;
mod participant;
mod play;
mod prepared;
mod process;
mod resources;
mod session;
pub mod simulation;
mod wire;
mod worker;

pub use self::clock::awake_time;
pub use self::definition::{Cause, Program};
pub use self::files::{ProgramFile, Role, file_digest};
pub use self::game_digest::GameDigest;
pub use self::play::{CellPrograms, ProgramSimulation};
pub use self::prepared::Prepared;
pub use self::process::{kill_all, run_to_its_end};
pub use self::worker::{Anomaly, Worker};

pub const SUMMARY: &str = "Your own program, in any language. Needs --allow-commands.";
