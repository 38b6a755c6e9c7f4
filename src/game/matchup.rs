//! One strategy in one game at one n: how to play it, and what is known of it without playing.

use std::sync::Arc;

use super::about::Variable;
use super::moves::ExactMove;
use super::program::Program;
use super::setup::Setup;
use super::simulation::Simulation;
use crate::stats::Distribution;

/// It lives as long as its plan, so whatever is large belongs in its [`Simulation`].
pub trait Matchup: Send + Sync {
    /// With the defaults filled in that depend on n.
    fn setup(&self) -> &Setup;

    /// Does, once, the work that all trials share.
    fn prepare(&self) -> Box<dyn Simulation>;

    /// Those that take part in its games.
    fn programs(&self) -> &[Arc<Program>] {
        &[]
    }

    /// A hash of any data that a game has read while the program ran.
    fn data_digest(&self) -> &str {
        ""
    }

    /// A hash of what its study says of the game, if that is a program.
    fn terms_digest(&self) -> &str {
        ""
    }

    /// Whether every trial is the same game.
    fn is_deterministic(&self) -> bool {
        false
    }

    /// As [`Rules::round_length`](super::Rules::round_length).
    fn round_length(&self) -> u64 {
        1
    }

    /// Whether a round holds every game that there can be, so that its mean is exact.
    fn is_exhaustive(&self) -> bool {
        false
    }

    fn exact_mean(&self, _variable: Variable) -> Option<f64> {
        None
    }

    fn exact_distribution(&self, _variable: Variable) -> Option<Distribution> {
        None
    }

    /// At least the first `moves` moves of a search, if it has that many.
    fn exact_moves(&self, _moves: usize) -> Option<Vec<ExactMove>> {
        None
    }

    /// Preparation or exact values that take too long for a dry run to try them out.
    fn slow_work(&self) -> Vec<SlowWork> {
        Vec::new()
    }

    /// Games that take about as long as the real ones, but need none of that slow work.
    fn prepare_stand_in(&self) -> Box<dyn Simulation> {
        self.prepare()
    }

    /// The setups that its [`Matchup::split`] needs to have simulated. It must be quick.
    fn companions(&self) -> Vec<Setup> {
        Vec::new()
    }

    /// A strategy has one in all its cells, or in none.
    fn split(&self) -> Option<Split> {
        None
    }

    /// In a game for two: all that its players are made of, if that is known.
    fn attributes(&self) -> Vec<Attribute> {
        Vec::new()
    }
}

/// A way in which players differ, such as their memory.
pub struct Attribute {
    /// The catalogue has it as a word.
    pub name: &'static str,
    /// That of each side, as a label would spell it.
    pub values: [String; 2],
}

pub struct SlowWork {
    /// Of all work with one name, only the longest is done.
    pub name: String,
    /// An estimate for this machine.
    pub seconds: f64,
    /// Whether it keeps other slow work waiting.
    pub is_one_at_a_time: bool,
}

/// Causes that sum to the mean outcome, the unavoidable one first.
pub struct Split {
    pub parts: Vec<Part>,
    /// A study's splits are shown if any of them is notable.
    pub is_notable: bool,
    /// The message that says what a reader must know before quoting the parts.
    pub caveat: &'static str,
}

/// `exact` plus a weighted sum of simulated means.
pub struct Part {
    /// The catalogue has it as a word.
    pub name: &'static str,
    pub exact: f64,
    pub terms: Vec<Term>,
}

pub struct Term {
    pub weight: f64,
    pub setup: Setup,
}
