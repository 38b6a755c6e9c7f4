//! One cell's game and strategies: how to play them, and what is known of them without playing.

use super::moves::ExactMove;
use super::program::ProgramReferee;
use super::properties::{Chance, Properties, SlowWork};
use super::setup::Setup;
use super::simulation::Simulation;
use super::terms::Variable;
use crate::stats::Distribution;

/// A matchup lives as long as its plan, so whatever is large belongs in its [`Play`]. The optional
/// methods are those of a [`Player`](super::Player), with the rules filled in.
pub trait Matchup: Send + Sync {
    fn setup(&self) -> &Setup;

    /// Does, once, the work that all trials share.
    fn prepare(&self) -> Play;

    fn prepare_stand_in(&self) -> Play {
        self.prepare()
    }

    fn properties(&self) -> Properties {
        Properties::default()
    }

    fn has_deterministic_player(&self) -> bool {
        false
    }

    fn exact_mean(&self, _variable: Variable) -> Option<f64> {
        None
    }

    fn exact_distribution(&self, _variable: Variable) -> Option<Distribution> {
        None
    }

    fn exact_moves(&self, _moves: usize) -> Option<Vec<ExactMove>> {
        None
    }

    fn slow_work(&self) -> Option<SlowWork> {
        None
    }

    fn split(&self) -> Option<Split> {
        None
    }

    fn attributes(&self) -> Vec<Attribute> {
        Vec::new()
    }
}

impl dyn Matchup {
    /// Whether every trial is the same game.
    pub fn is_deterministic(&self) -> bool {
        self.has_deterministic_player() && self.properties().chance == Chance::None
    }

    /// Whether a round of trials holds every game that there can be, so that its mean is exact.
    pub fn is_exhaustive(&self) -> bool {
        self.has_deterministic_player() && {
            let properties = self.properties();
            properties.round_length > 1 && properties.chance != Chance::Throughout
        }
    }
}

/// Who drives a cell's games.
pub enum Play {
    Native(Box<dyn Simulation>),
    /// External programs take part, so the caller must carry each question and reply.
    WithPrograms(Box<dyn ProgramReferee>),
}

/// A way in which players differ, such as their memory.
pub struct Attribute {
    /// The catalogue has it as a word.
    pub name: &'static str,
    /// The value of each side, as a label would spell it.
    pub values: [String; 2],
}

/// Causes that sum to the mean outcome, the unavoidable one first.
pub struct Split {
    /// Computing the parts may take long.
    pub parts: Box<dyn Fn() -> Vec<Part>>,
    /// A study's splits are shown if any of them is notable. Only notable ones have terms.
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
