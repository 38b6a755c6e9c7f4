//! Looks for the setting with the best mean, with a budget of noisy games.
//!
//! The `evidence` holds what each setting has scored. `noise` tells how much its games vary, which its
//! own may be too few to show. A `model` pools all settings, and the `allocation` asks it which games
//! would settle the most. The `stages` put these together, up to the `judging`.
//!
//! Every decision is made between rounds, from whole samples, so threads and interruptions change nothing.

mod allocation;
mod evidence;
mod gaussian_process;
mod judging;
mod model;
mod noise;
mod proposals;
mod reading;
mod stages;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use self::evidence::{Quantity, Sample};
pub use self::judging::{Finding, Ranked};
pub use self::proposals::{Axis, across, distance};
pub use self::stages::{MOST_ROUNDS, search};

/// The games of a strategy, as a search sees them. A setting is a *place*: a position from 0 to 1 on each axis.
pub trait Simulator {
    type Axis: Axis;
    type Error;

    fn axes(&self) -> &[Self::Axis];

    /// The outcome, and then each measure that has a limit.
    fn quantities(&self) -> Vec<Quantity>;

    /// Whether all settings meet the same luck in the same trial.
    fn is_paired(&self) -> bool;

    /// The number of the setting at a snapped place, or `None` if the game refuses it. New settings are
    /// numbered from 0 in turn.
    fn enter(&mut self, place: &[f64]) -> Option<usize>;

    /// An answer for each order. No two orders are for one setting.
    fn play(&mut self, orders: &[Order]) -> Result<Vec<Played>, Self::Error>;
}

#[derive(Clone)]
pub struct Order {
    pub setting: usize,
    pub trials: Range<u64>,
}

pub struct Played {
    /// Fewer than were ordered if the setting failed, or if its means are known exactly.
    pub games: u64,
    /// For each quantity, of all the setting's games so far. Empty if the setting has failed.
    pub samples: Vec<Sample>,
}

/// The first of the items with the least `key`.
fn least_by<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> f64) -> Option<T> {
    let keyed = items.into_iter().map(|item| (key(&item), item));
    Some(keyed.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
}
