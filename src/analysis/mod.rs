//! From histograms to estimates, comparisons and verdicts. Every verdict is computed here, once,
//! as data; `output` puts it into words.

pub mod claims;
mod comparison;
pub mod field;
pub mod findings;
pub mod gate;
mod group;
pub mod leaderboard;
pub mod reliability;
pub mod round_robin;
pub mod split;
mod study;
pub mod sweeps;
pub mod trade_off;
mod whole;

#[cfg(test)]
pub use comparison::{Comparison, ratio_by_pairs};
pub use group::{Group, at_commonest_size};
pub use study::{StudyData, Variant};
pub use whole::Analysis;
