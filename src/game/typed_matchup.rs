//! A built-in game's rules and one of its players, as the rest of the program sees them.

use std::sync::Arc;

use super::about::Variable;
use super::matchup::{Attribute, Matchup, SlowWork, Split};
use super::moves::ExactMove;
use super::program::Program;
use super::rules::{ExactMeasure, Player, Rules};
use super::setup::Setup;
use super::simulation::Simulation;
use crate::stats::Distribution;

pub struct TypedMatchup<R> {
    pub rules: R,
    pub player: Box<dyn Player<R>>,
    pub setup: Setup,
    pub programs: Vec<Arc<Program>>,
}

impl<R: Rules> TypedMatchup<R> {
    fn what_is_known(&self, variable: Variable) -> ExactMeasure {
        match variable {
            Variable::Outcome => ExactMeasure::EqualsOutcome,
            Variable::Measure(measure) => self.player.exact_measure(&self.rules, measure),
        }
    }
}

impl<R: Rules> Matchup for TypedMatchup<R> {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn prepare(&self) -> Box<dyn Simulation> {
        self.player.simulation(&self.rules)
    }

    fn programs(&self) -> &[Arc<Program>] {
        &self.programs
    }

    fn is_deterministic(&self) -> bool {
        !self.rules.has_chance() && self.player.is_deterministic()
    }

    fn round_length(&self) -> u64 {
        self.rules.round_length()
    }

    fn is_exhaustive(&self) -> bool {
        self.rules.round_length() > 1 && !self.rules.has_noise() && self.player.is_deterministic()
    }

    fn exact_mean(&self, variable: Variable) -> Option<f64> {
        match self.what_is_known(variable) {
            ExactMeasure::Unknown => None,
            ExactMeasure::AlwaysZero => Some(0.0),
            ExactMeasure::EqualsOutcome => self.player.exact_mean(&self.rules),
            ExactMeasure::Mean(mean) => Some(mean),
        }
    }

    fn exact_distribution(&self, variable: Variable) -> Option<Distribution> {
        match self.what_is_known(variable) {
            ExactMeasure::Unknown | ExactMeasure::Mean(_) => None,
            ExactMeasure::AlwaysZero => Some(Distribution::certain(0)),
            ExactMeasure::EqualsOutcome => self.player.exact_distribution(&self.rules),
        }
    }

    fn exact_moves(&self, moves: usize) -> Option<Vec<ExactMove>> {
        self.player.exact_moves(&self.rules, moves)
    }

    fn slow_work(&self) -> Vec<SlowWork> {
        [self.rules.slow_work(), self.player.slow_work(&self.rules)]
            .into_iter()
            .flatten()
            .collect()
    }

    fn prepare_stand_in(&self) -> Box<dyn Simulation> {
        self.player.stand_in(&self.rules.stand_in())
    }

    fn companions(&self) -> Vec<Setup> {
        self.player.companions(&self.rules)
    }

    fn split(&self) -> Option<Split> {
        self.player.split(&self.rules)
    }

    fn attributes(&self) -> Vec<Attribute> {
        self.player.attributes(&self.rules)
    }
}
