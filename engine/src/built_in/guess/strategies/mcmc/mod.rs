//! Guesses wherever a Metropolis–Hastings chain ends. The chain's target favours numbers that
//! contradict few answers: π(x) ∝ exp(−β · violations(x)).
//!
//! `plain` is the readable definition. `fast` has the same distribution and skips most steps. Where
//! few can be skipped, `cohort` makes them all, for many games at once. `routes` chooses.

mod answer_rows;
pub mod cohort;
mod constraints;
pub mod diagnosis;
mod fast;
mod fixed;
mod guesser;
mod landscape;
mod lanes;
mod lockstep;
mod offers;
mod plain;
mod player;
mod proposal;
mod regeneration;
pub mod routes;
mod settings;
mod spread;
pub mod steps;
pub mod stepwise;
#[cfg(test)]
mod tests;
mod warm;
mod watched;
mod ziggurat;

pub use self::player::{NAME, entry, listing, params};
pub use self::proposal::Proposal;
pub use self::settings::{ChainPlayer, Edge, Sigma, Start};
pub use self::watched::watched_guess;
