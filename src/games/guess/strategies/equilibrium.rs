//! Draws one search tree per game from the mix that leaves the setter no good hiding place.

use std::sync::Arc;

use super::Entry;
use crate::game::Listing;
use crate::games::guess::exact::equilibrium::Equilibrium;
use crate::games::guess::exact::{equilibrium_within_limit, rule, solved};
use crate::games::guess::simulation::simulation;
use crate::games::guess::{Strategy, View};
use crate::support::rng::Stream;

pub fn entry() -> Entry {
    let summary =
        "Draws a search tree from the mix that minimises the worst secret's expected attempts.";
    Entry {
        check: |rules, _| equilibrium_within_limit(rules.n),
        law: |rules, _| {
            Some(rule::law_of_trees(
                rules,
                solved(rules.n)
                    .mix
                    .iter()
                    .map(|(share, tree)| (*share, tree)),
            ))
        },
        ..Entry::new(
            Listing {
                name: "equilibrium",
                summary,
                params: Vec::new(),
            },
            |rules, _| {
                let equilibrium = solved(rules.n);
                let running = equilibrium.mix.iter().scan(0.0, |sum, (share, _)| {
                    *sum += share;
                    Some(*sum)
                });
                simulation(
                    rules,
                    Mixer {
                        running_shares: running.collect(),
                        equilibrium,
                        drawn: 0,
                    },
                )
            },
        )
    }
}

#[derive(Clone)]
struct Mixer {
    equilibrium: Arc<Equilibrium>,
    running_shares: Arc<[f64]>,
    drawn: usize,
}

impl Strategy for Mixer {
    fn start(&mut self, _: u64, rng: &mut Stream) {
        let target = rng.unit();
        self.drawn = self
            .running_shares
            .partition_point(|&sum| sum <= target)
            .min(self.running_shares.len() - 1);
    }

    fn guess(&mut self, view: &View, _: &mut Stream) -> u64 {
        self.equilibrium.mix[self.drawn]
            .1
            .guess(view.low, view.high)
    }
}
