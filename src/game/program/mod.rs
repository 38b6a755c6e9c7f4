//! Strategies that are other programs: starting them, talking to them, and leaving none behind.

mod clock;
mod definition;
mod error;
mod family;
mod process;
mod session;
mod sources;

pub use clock::awake_time;
pub use definition::{Program, file_digest};
pub use error::StrategyError;
pub use process::{Processes, kill_all};
pub use session::{Invitation, Opening, Session};

/// In experiment files and results, a program is a strategy of this name.
pub const STRATEGY: &str = "external";
pub const SUMMARY: &str = "Your own program, in any language. Needs --allow-commands.";
