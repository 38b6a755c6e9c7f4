//! Knows the setter's distribution, and follows the search tree that is best for it (Knuth, 1971).

use std::sync::Arc;

use super::Entry;
use crate::games::guess::exact::tree::{MAX_N, Tree};
use crate::games::guess::exact::{rule, within_limit};
use crate::games::guess::rules::Rules;
use crate::games::guess::simulation::simulation;
use crate::games::guess::{Strategy, View};
use crate::rng::Stream;
use crate::sim::Listing;

pub fn entry() -> Entry {
    let summary = "Follows the search tree with the fewest expected attempts for the setter's distribution.";
    Entry {
        check: |rules, _| {
            rules.setter.require_distribution("tree")?;
            within_limit(rules.n, MAX_N, "`tree`, whose table has n² entries")
        },
        is_deterministic: |_| true,
        law: |rules, _| Some(rule::law_of_trees(rules, [(1.0, &best_tree(rules))])),
        ..Entry::new(Listing { name: "tree", summary, params: Vec::new() }, |rules, _| {
            simulation(rules, Follower(Arc::new(best_tree(rules))))
        })
    }
}

fn best_tree(rules: &Rules) -> Tree {
    Tree::optimal(&rules.setter.weights(rules.n))
}

#[derive(Clone)]
struct Follower(Arc<Tree>);

impl Strategy for Follower {
    fn guess(&mut self, view: &View, _: &mut Stream) -> u64 {
        self.0.guess(view.low, view.high)
    }
}
