//! What defines a chain.

use crate::support::rng::Stream;
use crate::support::words::words;

/// The parameters of a chain on 1..=n.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The largest number, from 1 to 2^63 − 1.
    pub n: u64,
    /// The cost of one violation: the target is proportional to exp(−beta · violations).
    pub beta: f64,
    /// The number of steps made for each guess.
    pub steps: u64,
    /// The scale of a proposed jump.
    pub sigma: Sigma,
    /// What becomes of a proposal outside 1..=n.
    pub edge: Edge,
}

/// The strategy `mcmc`, with its parameters read.
#[derive(Clone, Copy, Debug)]
pub struct ChainPlayer {
    pub chain: Settings,
    pub start: Start,
}

impl ChainPlayer {
    /// Where the chain of the next guess begins.
    #[inline]
    pub fn first_state(&self, last_guess: Option<u64>, rng: &mut Stream) -> u64 {
        match last_guess {
            Some(guess) if self.start == Start::Previous => guess,
            _ => 1 + rng.below(self.chain.n),
        }
    }
}

/// The standard deviation of a jump, before it is rounded toward zero.
#[derive(Clone, Copy, Debug)]
pub enum Sigma {
    /// One value throughout the game.
    Fixed(f64),
    /// The interval's width divided by this, and never below 1.
    WidthOver(f64),
}

impl Sigma {
    /// The value while `width` numbers agree with all answers. It is always finite.
    #[inline]
    pub fn at_width(self, width: u64) -> f64 {
        match self {
            Self::Fixed(sigma) => sigma,
            Self::WidthOver(divisor) => (width as f64 / divisor).max(1.0),
        }
        .min(f64::MAX)
    }
}

words! {
    /// What becomes of a proposal outside 1..=n.
    pub enum Edge {
        /// It moves to the nearer end.
        Clamp = "clamp",
        /// The chain stays where it is.
        Reject = "reject",
    }
}

words! {
    /// Where a chain begins.
    pub enum Start {
        Uniform = "uniform",
        /// At the last guess, if there is one.
        Previous = "previous",
    }
}
