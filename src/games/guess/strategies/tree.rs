//! Knows the setter's distribution, and follows the search tree that is best for it (Knuth, 1971).

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::Entry;
use crate::game::Listing;
use crate::games::guess::exact::tree::{MAX_N, Tree};
use crate::games::guess::exact::{rule, within_limit};
use crate::games::guess::rules::Rules;
use crate::games::guess::simulation::simulation;
use crate::games::guess::{Strategy, View};
use crate::support::rng::Stream;
use crate::support::sync::lock;

/// From here on, finding a tree takes much time and memory, while the tree itself is still small.
pub const SMALLEST_LARGE_N: u64 = 3000;
const MOST_KEPT: usize = 100;

pub fn entry() -> Entry {
    let summary =
        "Follows the search tree with the fewest expected attempts for the setter's distribution.";
    Entry {
        check: |rules, _| {
            rules.setter.require_distribution("tree")?;
            within_limit(rules.n, MAX_N, "`tree`, whose table has n² entries")
        },
        is_deterministic: |_| true,
        law: |rules, _| Some(rule::law_of_trees(rules, [(1.0, &*best_tree(rules))])),
        ..Entry::new(
            Listing {
                name: "tree",
                summary,
                params: Vec::new(),
            },
            |rules, _| simulation(rules, Follower(best_tree(rules))),
        )
    }
}

/// Large trees are kept, and are found one at a time, so that threads do not multiply the memory.
fn best_tree(rules: &Rules) -> Arc<Tree> {
    static KEPT: Mutex<VecDeque<(Vec<f64>, Arc<Tree>)>> = Mutex::new(VecDeque::new());
    let weights = rules.setter.weights(rules.n);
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
