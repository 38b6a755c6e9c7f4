//! From histograms to estimates, comparisons and verdicts. Every verdict is computed here, once,
//! as data; `output` puts it into words.

pub mod attribute_shares;
pub mod claims;
mod comparison;
pub mod findings;
pub mod gate;
mod group;
pub mod ranking;
pub mod split;
mod study;
pub mod sweeps;
pub mod target;
pub mod trade_off;
mod whole;

#[cfg(test)]
pub use comparison::WeightedSum;
pub use group::{Group, at_commonest_size};
pub use study::{StudyData, Variant};
pub use whole::Analysis;
