//! What the games so far have shown of each setting.

use crate::game::Direction;
use crate::stats::Moments;

/// A mean that is to be made as good as possible, or kept within a limit.
#[derive(Clone, Copy)]
pub struct Quantity {
    pub better: Direction,
    /// The best value that one game can have, if the rules tell.
    pub best_possible: Option<f64>,
    /// The most that the mean may be. `None` for the outcome.
    pub limit: Option<f64>,
}

/// With very bad luck, a sample misses a kind of game of which it should have had so many: −ln(0.001).
const UNSEEN: f64 = 7.0;

impl Quantity {
    /// The lowest cost that the true mean may have if a sample of `games` has this `cost`, and has missed
    /// games of the best possible kind. Without such a limit, one unseen game could make up for anything.
    pub fn least_cost(&self, cost: f64, games: f64) -> f64 {
        self.best_possible.map_or(f64::NEG_INFINITY, |best| {
            let best = self.better.cost(best);
            best + (cost - best) * libm::exp(-UNSEEN / games)
        })
    }
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub moments: Moments,
    /// Whether its mean is the true one.
    pub is_exact: bool,
}

#[derive(Default)]
pub struct Setting {
    /// As the simulator counts them.
    pub number: usize,
    pub place: Vec<f64>,
    /// One for each quantity. Empty before its first game, and after a failure.
    pub samples: Vec<Sample>,
    pub has_failed: bool,
    /// For each round in which it has played: its first trial, and where it stood at the end.
    history: Vec<(u64, Vec<Sample>)>,
}

impl Setting {
    pub fn new(number: usize, place: &[f64]) -> Self {
        Self {
            number,
            place: place.into(),
            ..Self::default()
        }
    }

    pub fn record(&mut self, first_trial: u64, samples: Vec<Sample>) {
        self.history.retain(|&(earlier, _)| earlier != first_trial);
        self.history.push((first_trial, samples.clone()));
        self.has_failed = samples.is_empty();
        self.samples = samples;
    }

    pub fn is_scored(&self) -> bool {
        !self.samples.is_empty()
    }

    pub fn games(&self) -> f64 {
        self.samples.first().map_or(0.0, |own| own.moments.count)
    }

    /// Whether more games would tell nothing.
    pub fn is_settled(&self) -> bool {
        self.has_failed || (self.is_scored() && self.samples.iter().all(|own| own.is_exact))
    }

    /// For each round in which it has played: its first trial, its games, and their mean.
    pub fn rounds(&self, quantity: usize) -> impl Iterator<Item = (u64, f64, f64)> {
        let mut before = Moments::default();
        self.history.iter().map(move |(first_trial, samples)| {
            let after = samples[quantity].moments;
            let games = after.count - before.count;
            let mean = after.mean + (after.mean - before.mean) * (before.count / games);
            before = after;
            (*first_trial, games, mean)
        })
    }
}
