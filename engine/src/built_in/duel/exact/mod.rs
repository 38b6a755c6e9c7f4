//! The best moves between two players who forget nothing.

pub mod lead;
mod position;
pub mod score;

pub use position::{Choice, Position};

/// For the lead and the best move, which take n²/2 steps.
pub const MAX_PAIRS: u64 = 10_000;
/// For all that takes whole numbers of any length, or a state for each lead.
pub const MAX_EXACT_PAIRS: usize = 200;
