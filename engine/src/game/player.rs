//! A strategy of a built-in game.

use std::sync::Arc;

use super::about::Listing;
use super::matchup::{Attribute, Split};
use super::moves::ExactMove;
use super::params::Settings;
use super::properties::SlowWork;
use super::simulation::Simulation;
use crate::stats::Distribution;
use crate::support::input::InputError;

/// A strategy with its parameters read, under the rules `R`. Only `simulation` is required; the rest
/// is what is known without playing.
pub trait Player<R>: Send + Sync {
    /// Does, once, the work that all trials share.
    fn simulation(&self, rules: &R) -> Box<dyn Simulation>;

    /// Whether its moves depend on nothing but the game so far.
    fn is_deterministic(&self) -> bool {
        false
    }

    /// The distribution of the outcome, under the cap.
    fn exact_distribution(&self, _rules: &R) -> Option<Distribution> {
        None
    }

    /// Override it where the mean is cheaper than the distribution, or known without it.
    fn exact_mean(&self, rules: &R) -> Option<f64> {
        Some(self.exact_distribution(rules)?.mean())
    }

    /// `measure` is an index into the measures of the game's terms.
    fn exact_measure(&self, _rules: &R, _measure: usize) -> ExactMeasure {
        ExactMeasure::Unknown
    }

    /// At least the first `moves` moves of a search, if it has that many.
    fn exact_moves(&self, _rules: &R, _moves: usize) -> Option<Vec<ExactMove>> {
        None
    }

    fn slow_work(&self, _rules: &R) -> Option<SlowWork> {
        None
    }

    /// Games that take about as long as the real ones, but need no [`Player::slow_work`].
    fn stand_in(&self, rules: &R) -> Box<dyn Simulation> {
        self.simulation(rules)
    }

    /// A strategy has a split in all its cells, or in none.
    fn split(&self, _rules: &R) -> Option<Split> {
        None
    }

    /// In a game for two: all that the two strategies are made of, if that is known.
    fn attributes(&self, _rules: &R) -> Vec<Attribute> {
        Vec::new()
    }
}

/// What is known of a measure without playing.
pub enum ExactMeasure {
    Unknown,
    AlwaysZero,
    /// In every game.
    EqualsOutcome,
    Mean(f64),
}

type Build<R, S> = dyn Fn(&R, &Settings) -> Result<S, InputError> + Send + Sync;

/// A strategy in a game's catalogue. `S` is what it becomes once its parameters are read.
pub struct Entry<R, S = Box<dyn Player<R>>> {
    pub listing: Listing,
    pub(super) build: Arc<Build<R, S>>,
}

impl<R, S> Clone for Entry<R, S> {
    fn clone(&self) -> Self {
        Self {
            listing: self.listing.clone(),
            build: Arc::clone(&self.build),
        }
    }
}

impl<R, S> Entry<R, S> {
    /// `build` reads the strategy's parameters, and refuses rules that it cannot play.
    pub fn building(
        listing: Listing,
        build: impl Fn(&R, &Settings) -> Result<S, InputError> + Send + Sync + 'static,
    ) -> Self {
        let build = Arc::new(build);
        Self { listing, build }
    }
}

impl<R: 'static> Entry<R> {
    /// [`Entry::building`] for a game for one.
    pub fn new<P: Player<R> + 'static>(
        listing: Listing,
        build: impl Fn(&R, &Settings) -> Result<P, InputError> + Send + Sync + 'static,
    ) -> Self {
        Self::building(listing, move |rules, settings| {
            Ok(Box::new(build(rules, settings)?))
        })
    }
}
