//! Knows the setter's distribution, and follows the search tree that is best for it (Knuth, 1971).

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::bisect::Bisect;
use crate::built_in::guess::exact::tree::{MAX_N, Tree};
use crate::built_in::guess::exact::{cost, rule, weights};
use crate::built_in::guess::limits::within_limit;
use crate::built_in::guess::{Guess, Strategy, View, measures};
use crate::game::params::{CustomValue, spelled};
use crate::game::{Entry, ExactMeasure, ForOne, Listing, Native, Player, Simulation, SlowWork};
use crate::stats::Distribution;
use crate::support::rng::Stream;
use crate::support::sync::lock;

const SUMMARY: &str =
    "Follows the search tree with the fewest expected attempts for the setter's distribution.";
/// From here on, finding a tree takes much time and memory, while the tree itself is still small.
const SMALLEST_LARGE_N: u64 = 3000;
const MOST_KEPT: usize = 100;

pub fn entry() -> Entry<Guess> {
    Entry::new(Listing::new("tree", SUMMARY, []), |rules: &Guess, _| {
        rules.setter.require_distribution("tree")?;
        within_limit(rules.n, MAX_N, "`tree`, whose table has n² entries")?;
        Ok(BestTree)
    })
}

struct BestTree;

impl Player<Guess> for BestTree {
    fn simulation(&self, rules: &Guess) -> Box<dyn Simulation> {
        Native::boxed(rules.referee(), Follower(best_tree(rules)))
    }

    fn is_deterministic(&self) -> bool {
        true
    }

    fn exact_distribution(&self, rules: &Guess) -> Option<Distribution> {
        let tree = best_tree(rules);
        Some(rules.capped(rule::distribution_of_trees(rules, [(1.0, &*tree)])))
    }

    fn exact_measure(&self, _: &Guess, measure: usize) -> ExactMeasure {
        measures::of_simple_search(measure)
    }

    fn slow_work(&self, rules: &Guess) -> Option<SlowWork> {
        (rules.n >= SMALLEST_LARGE_N)
            .then(|| cost::of_tree(rules.n, &spelled(&rules.setter.stored())))
    }

    fn stand_in(&self, rules: &Guess) -> Box<dyn Simulation> {
        Bisect::default().simulation(rules)
    }
}

/// Large trees are kept, and are found one at a time, so that threads do not multiply the memory.
fn best_tree(rules: &Guess) -> Arc<Tree> {
    static KEPT: Mutex<VecDeque<(Vec<f64>, Arc<Tree>)>> = Mutex::new(VecDeque::new());
    let weights = weights::of_each_number(rules);
    if rules.n < SMALLEST_LARGE_N {
        return Arc::new(Tree::optimal(&weights));
    }
    let mut kept = lock(&KEPT);
    if let Some((_, tree)) = kept.iter().find(|(known, _)| *known == weights) {
        return Arc::clone(tree);
    }
    let tree = Arc::new(Tree::optimal(&weights));
    kept.push_front((weights, Arc::clone(&tree)));
    kept.truncate(MOST_KEPT);
    tree
}

#[derive(Clone)]
struct Follower(Arc<Tree>);

impl Strategy for Follower {
    fn guess(&mut self, view: &View, _: &mut Stream) -> u64 {
        self.0.guess(view.low, view.high)
    }
}
