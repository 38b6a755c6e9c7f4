//! Exact answers for Memory.
//!
//! F(n,m) is the expected number of mismatches under perfect play from the [`State`] (n, m).

pub mod blind;
pub mod means;
pub mod states;
#[cfg(test)]
mod tests;

use std::sync::Mutex;

use num_bigint::BigUint;

use crate::support::input::InputError;
use crate::support::sync::lock;
use crate::support::text::grouped;

/// For the mean, which takes n²/2 steps.
pub const MAX_PAIRS: u64 = 200_000;

#[derive(Clone, Copy)]
pub struct State {
    /// n: pairs of which no card has been seen.
    pub pairs: usize,
    /// m: further unseen cards, whose partner has been seen.
    pub known: usize,
}

impl State {
    /// Refuses a state whose pairs and known cards together are past the limit for `what`.
    pub fn within_limit(
        pairs: u64,
        known: u64,
        limit: u64,
        what: &str,
    ) -> Result<Self, InputError> {
        if pairs.saturating_add(known) <= limit {
            let [pairs, known] = [pairs, known].map(|count| count as usize);
            return Ok(Self { pairs, known });
        }
        let mut cards = format!("{} pairs", grouped(pairs));
        if known > 0 {
            cards += &format!(" with {} known cards", grouped(known));
        }
        let limit = grouped(limit);
        let problem = format!("{cards} are past the limit of {limit} for {what}");
        Err(InputError::in_key("n", problem, "choose fewer"))
    }
}

/// Every mismatch turns up at least one new pair, and the very first turns up two.
pub fn worst(pairs: u64, known: u64) -> u64 {
    if known == 0 {
        pairs.saturating_sub(1)
    } else {
        pairs
    }
}

/// From 0! on.
pub fn factorials(last: usize) -> Vec<BigUint> {
    let mut all = vec![BigUint::from(1u8)];
    for factor in 1..=last {
        all.push(&all[factor - 1] * factor);
    }
    all
}

/// The value for so many `pairs`. One `sweep` gives all smaller sizes too, so they are kept.
fn cached<T: Clone>(cache: &Mutex<Vec<T>>, pairs: usize, sweep: fn(usize) -> Vec<T>) -> T {
    let mut cache = lock(cache);
    if cache.len() <= pairs {
        // Growing by a quarter at least spares a rising series of sizes a sweep for each.
        *cache = sweep(pairs.max(cache.len() * 5 / 4));
    }
    cache[pairs].clone()
}
