//! What a built-in game supplies: its rules, and its strategies.

use std::sync::Arc;

use serde_json::Value;

use super::about::{Cap, Extent, Listing, Opponent, Terms, Widget};
use super::matchup::{Attribute, SlowWork, Split};
use super::moves::ExactMove;
use super::params::{Param, Params, Settings};
use super::program::ProgramReferee;
use super::program_play::ProgramPlayer;
use super::setup::Setup;
use super::simulation::Simulation;
use super::solver::Solver;
use crate::content::{Exhibit, Language};
use crate::stats::Distribution;
use crate::support::input::InputError;
use crate::support::words::Words;

/// One cell's game, apart from the player. The functions without `self` are about the whole game.
pub trait Rules: Clone + Send + Sync + 'static {
    const NAME: &'static str;
    const SUMMARY: &'static str;
    const MAX_N: u64;
    /// Studies in which the contract tests play every strategy.
    #[cfg(test)]
    const SAMPLE_STUDIES: &'static [SampleStudy];

    /// What a study can ask for with `extras`.
    type Extra: Words;
    type Referee: ProgramReferee;

    fn terms() -> Terms;

    /// The keys that stand in a study.
    fn params() -> Vec<Param> {
        Vec::new()
    }

    fn opponent() -> Option<Opponent> {
        None
    }

    fn extent() -> Option<Extent> {
        None
    }

    fn built_in_strategies() -> Vec<Entry<Self>>;

    /// Refuses what cannot be played. It must be quick.
    fn new(n: u64, settings: &Settings) -> Result<Self, InputError>;

    /// Writes out the defaults that depend on n.
    fn fill_in(&self, _stored: &mut Params) {}

    /// Builds any tables that its games need.
    fn referee(&self) -> Self::Referee;

    fn played_by(&self, program: &ProgramPlayer) -> Box<dyn Simulation> {
        program.before(self.referee(), self.round_length())
    }

    /// Only a game for two is asked.
    fn take_as_opponent(&mut self, _program: &ProgramPlayer) {}

    /// Whether the game itself draws anything.
    fn has_chance(&self) -> bool {
        true
    }

    /// Whether it draws more than its secret, such as wrong answers.
    fn has_noise(&self) -> bool {
        false
    }

    /// Above 1 if so many trials make a round, which holds each of the game's secrets once. A cell
    /// then plays whole rounds.
    fn round_length(&self) -> u64 {
        1
    }

    /// What a program is told of them at the start of a game, beside n.
    fn told(&self) -> Vec<(&'static str, Value)> {
        Vec::new()
    }

    /// As [`AnyGame::best_means_at`](super::AnyGame::best_means_at).
    fn best_means_at(&self, _errors: &[f64]) -> Option<Vec<f64>> {
        None
    }

    /// Where the game has an [`Extent`].
    fn own_extent(&self) -> Option<f64> {
        None
    }

    fn cap(&self) -> Option<Cap> {
        None
    }

    fn slow_work(&self) -> Option<SlowWork> {
        None
    }

    /// Rules whose games take about as long, without that slow work.
    fn stand_in(&self) -> Self {
        self.clone()
    }

    /// Adds to the figure of the mean outcomes against n what the game knows, such as a bound.
    fn refine_means(_figure: &mut Exhibit, _cells: &[Played<Self>], _language: &Language) {}

    /// Refuses extras that these cells cannot give. It must be quick.
    fn check_extras(_extras: &[Self::Extra], _cells: &[Played<Self>]) -> Result<(), InputError> {
        Ok(())
    }

    fn exhibits(
        _extras: &[Self::Extra],
        _cells: &[Played<Self>],
        _language: &Language,
    ) -> Vec<Exhibit> {
        Vec::new()
    }

    fn widget(_language: &Language) -> Option<Widget> {
        None
    }

    fn solver() -> Option<&'static dyn Solver> {
        None
    }
}

/// For a game that has no extras.
#[derive(Clone, Copy, PartialEq)]
pub enum NoExtra {}

impl Words for NoExtra {
    const WORDS: &'static [(&'static str, Self)] = &[];

    fn word(self) -> &'static str {
        match self {}
    }
}

/// A cell of a study, for the game's own figures.
pub struct Played<'a, R> {
    pub rules: R,
    pub strategy: &'a str,
    pub setup: &'a Setup,
    pub label: &'a str,
    pub seed: u64,
}

#[cfg(test)]
pub struct SampleStudy {
    pub sizes: &'static [u64],
    /// In TOML.
    pub keys: &'static str,
    /// Every other strategy must accept it.
    pub refused_by: &'static [&'static str],
}

/// A strategy with its parameters read. The methods mean what those of a
/// [`Matchup`](super::Matchup) do.
pub trait Player<R: Rules>: Send + Sync {
    fn simulation(&self, rules: &R) -> Box<dyn Simulation>;

    /// In a game for two: makes it the opponent.
    fn sit_opposite(&self, _rules: &mut R) {}

    /// Whether its moves depend on nothing but the game so far.
    fn is_deterministic(&self) -> bool {
        false
    }

    /// Of the outcome, under the cap.
    fn exact_distribution(&self, _rules: &R) -> Option<Distribution> {
        None
    }

    /// Override it where the mean is cheaper than the distribution, or known without it.
    fn exact_mean(&self, rules: &R) -> Option<f64> {
        Some(self.exact_distribution(rules)?.mean())
    }

    fn exact_measure(&self, _rules: &R, _measure: usize) -> ExactMeasure {
        ExactMeasure::Unknown
    }

    fn exact_moves(&self, _rules: &R, _moves: usize) -> Option<Vec<ExactMove>> {
        None
    }

    fn slow_work(&self, _rules: &R) -> Option<SlowWork> {
        None
    }

    fn stand_in(&self, rules: &R) -> Box<dyn Simulation> {
        self.simulation(rules)
    }

    fn companions(&self, _rules: &R) -> Vec<Setup> {
        Vec::new()
    }

    fn split(&self, _rules: &R) -> Option<Split> {
        None
    }

    fn attributes(&self, _rules: &R) -> Vec<Attribute> {
        Vec::new()
    }
}

impl<R: Rules> Player<R> for ProgramPlayer {
    fn simulation(&self, rules: &R) -> Box<dyn Simulation> {
        rules.played_by(self)
    }

    fn sit_opposite(&self, rules: &mut R) {
        rules.take_as_opponent(self);
    }

    fn is_deterministic(&self) -> bool {
        self.program().is_deterministic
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

type NewPlayer<R> = dyn Fn(&R, &Settings) -> Result<Box<dyn Player<R>>, InputError> + Send + Sync;

/// A strategy in a game's catalogue.
#[derive(Clone)]
pub struct Entry<R> {
    pub listing: Listing,
    pub(super) new_player: Arc<NewPlayer<R>>,
}

impl<R: Rules> Entry<R> {
    /// `new_player` reads the strategy's parameters, and refuses rules that it cannot play.
    pub fn new<P: Player<R> + 'static>(
        listing: Listing,
        new_player: impl Fn(&R, &Settings) -> Result<P, InputError> + Send + Sync + 'static,
    ) -> Self {
        let boxed = move |rules: &R, settings: &Settings| {
            let player: Box<dyn Player<R>> = Box::new(new_player(rules, settings)?);
            Ok(player)
        };
        Self {
            listing,
            new_player: Arc::new(boxed),
        }
    }
}
