//! The built-in games. Each is one folder, and the rest of the program sees it only as an
//! `AnyGame`.

pub mod culprit;
pub mod duel;
pub mod guess;
pub mod mastermind;
pub mod memory;
pub mod noisy;
