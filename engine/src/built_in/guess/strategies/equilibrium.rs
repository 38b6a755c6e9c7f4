//! Draws one search tree per game from the mix that leaves the setter no good hiding place.

use std::sync::Arc;

use super::bisect::Bisect;
use crate::built_in::guess::exact::equilibrium::Equilibrium;
use crate::built_in::guess::exact::{cost, equilibria, rule};
use crate::built_in::guess::limits::equilibrium_within_limit;
use crate::built_in::guess::secrets::running_sums;
use crate::built_in::guess::{Guess, Strategy, View, measures};
use crate::game::{Entry, ExactMeasure, ForOne, Listing, Native, Player, Simulation, SlowWork};
use crate::stats::Distribution;
use crate::support::rng::Stream;

const SUMMARY: &str =
    "Draws a search tree from the mix that minimises the worst secret's expected attempts.";

pub fn entry() -> Entry<Guess> {
    let mut listing = Listing::new("equilibrium", SUMMARY, []);
    listing.is_native_only = true;
    Entry::new(listing, |rules: &Guess, _| {
        equilibrium_within_limit(rules.n)?;
        Ok(BestMix)
    })
}

struct BestMix;

impl Player<Guess> for BestMix {
    fn simulation(&self, rules: &Guess) -> Box<dyn Simulation> {
        let equilibrium = equilibria::solved(rules.n);
        let shares = equilibrium.mix.iter().map(|(share, _)| *share);
        let mixer = Mixer {
            running_shares: running_sums(shares.collect()),
            equilibrium,
            drawn: 0,
        };
        Native::boxed(rules.referee(), mixer)
    }

    fn exact_distribution(&self, rules: &Guess) -> Option<Distribution> {
        let equilibrium = equilibria::solved(rules.n);
        let mix = equilibrium.mix.iter().map(|(share, tree)| (*share, tree));
        Some(rules.capped(rule::distribution_of_trees(rules, mix)))
    }

    fn exact_measure(&self, _: &Guess, measure: usize) -> ExactMeasure {
        measures::of_simple_search(measure)
    }

    fn slow_work(&self, rules: &Guess) -> Option<SlowWork> {
        cost::of_equilibrium(rules.n)
    }

    fn stand_in(&self, rules: &Guess) -> Box<dyn Simulation> {
        Bisect::default().simulation(rules)
    }
}

#[derive(Clone)]
struct Mixer {
    equilibrium: Arc<Equilibrium>,
    running_shares: Arc<Vec<f64>>,
    drawn: usize,
}

impl Strategy for Mixer {
    fn start(&mut self, _: u64, rng: &mut Stream) {
        let target = rng.unit();
        let passed = self.running_shares.partition_point(|&sum| sum <= target);
        self.drawn = passed.min(self.running_shares.len() - 1);
    }

    fn guess(&mut self, view: &View, _: &mut Stream) -> u64 {
        let (_, tree) = &self.equilibrium.mix[self.drawn];
        tree.guess(view.low, view.high)
    }
}
