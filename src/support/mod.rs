//! Tools that know nothing of games: the engine's, and those for files and flags.

pub mod arguments;
pub mod files;
pub mod text;

pub use guesslab_engine::support::*;
