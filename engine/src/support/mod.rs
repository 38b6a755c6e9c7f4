//! Tools that know nothing of games.

pub mod formula;
pub mod input;
pub mod json;
pub mod lists;
pub mod parallel;
pub mod rng;
pub mod shuffle;
pub mod sync;
pub mod text;
pub mod vectors;
pub mod words;
