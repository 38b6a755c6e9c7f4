//! Exact answers for higher or lower.

pub mod cost;
pub mod equilibria;
pub mod equilibrium;
pub mod narrowing;
pub mod optimal;
pub mod random;
pub mod rule;
pub mod tree;
pub mod weights;

/// The numbers that are still possible.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub low: u64,
    pub high: u64,
}

impl Interval {
    pub fn width(self) -> u64 {
        self.high - self.low + 1
    }
}
