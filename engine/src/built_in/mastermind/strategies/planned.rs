//! Follows the tree of a [`Method`]. All games share it, and it gives the exact values too.

use std::sync::Arc;

use crate::built_in::guess::measures::WORK;
use crate::built_in::mastermind::keys::{OPENING, Opening, Setter};
use crate::built_in::mastermind::method::{Method, Plan};
use crate::built_in::mastermind::search::tree::{Node, Tree};
use crate::built_in::mastermind::{Answer, Code, Mastermind, Strategy, View};
use crate::game::params::{Param, Settings};
use crate::game::{Entry, ExactMeasure, Listing, Native, Player, Simulation, SlowWork};
use crate::stats::Distribution;
use crate::support::rng::Stream;
use crate::support::words::Words;

pub fn entry(method: Method) -> Entry<Mastermind> {
    let summary = match method {
        Method::Knuth => "Guesses the code with the smallest largest part.",
        Method::Expected => "Guesses the code with the smallest expected part.",
        Method::Entropy => "Guesses the code whose answer tells the most.",
        Method::Parts => "Guesses the code with the most parts.",
        Method::First => "Guesses the lowest candidate.",
        Method::Optimal => "Follows a tree with the fewest attempts over all secrets.",
    };
    let opening = Param::custom::<Opening>(OPENING, "The first guess.");
    let new_player = move |rules: &Mastermind, settings: &Settings| {
        let &Opening(opening) = settings.custom(OPENING);
        Plan::new(rules.board, method, opening)
    };
    Entry::new(Listing::new(method.word(), summary, [opening]), new_player)
}

/// Of the guess at `node`, after so many `earlier` ones, as if no tree were kept.
fn work(plan: Plan, node: &Node, earlier: usize) -> u64 {
    let candidates = u64::from(node.candidates);
    let is_given = earlier == 0 && plan.opening.is_some();
    if plan.method == Method::First || is_given {
        return candidates;
    }
    // `optimal` looks at least as far as the rules do. How much further depends on its bounds.
    candidates * plan.board.count_at_most_u64()
}

#[derive(Clone)]
struct Follower {
    plan: Plan,
    tree: Arc<Tree>,
}

impl Follower {
    fn node_after(&self, history: &[(Code, Answer)]) -> &Node {
        let next = |node, &(_, answer): &_| self.tree.next(node, answer);
        let node = history.iter().try_fold(self.tree.root(), next);
        node.expect("the secret gives those answers")
    }
}

impl Strategy for Follower {
    fn guess(&mut self, view: &View, _: &mut Stream) -> Code {
        self.node_after(view.history).guess
    }

    fn work_of_last_guess(&self, view: &View) -> u64 {
        work(self.plan, self.node_after(view.history), view.history.len())
    }
}

impl Player<Mastermind> for Plan {
    fn simulation(&self, rules: &Mastermind) -> Box<dyn Simulation> {
        let (plan, tree) = (*self, self.tree());
        Native::boxed(*rules, Follower { plan, tree })
    }

    fn is_deterministic(&self) -> bool {
        true
    }

    fn exact_distribution(&self, rules: &Mastermind) -> Option<Distribution> {
        let tree = self.tree();
        let attempts = match rules.setter {
            Setter::Fixed(secret) => Distribution::certain(tree.path_to(secret).len() as i64),
            Setter::Uniform | Setter::Each => {
                Distribution::from_weights((1..).zip(tree.found.iter().map(|&count| count as f64)))
            }
        };
        Some(attempts.capped(rules.max_attempts as i64))
    }

    fn exact_measure(&self, rules: &Mastermind, measure: usize) -> ExactMeasure {
        let tree = self.tree();
        let value = |earlier: usize, node: &Node| match measure {
            _ if earlier as u64 >= rules.max_attempts => 0.0,
            WORK => work(*self, node, earlier) as f64,
            _ => f64::from(!node.is_candidate),
        };
        let mut mean = 0.0;
        if let Setter::Fixed(secret) = rules.setter {
            for (earlier, node) in tree.path_to(secret).into_iter().enumerate() {
                mean += value(earlier, node);
            }
        } else {
            for (earlier, level) in tree.levels().into_iter().enumerate() {
                let weighted = |node: &Node| f64::from(node.candidates) * value(earlier, node);
                mean += level.iter().map(weighted).sum::<f64>();
            }
            mean /= f64::from(tree.root().candidates);
        }
        if mean == 0.0 {
            ExactMeasure::AlwaysZero
        } else {
            ExactMeasure::Mean(mean)
        }
    }

    fn slow_work(&self, _: &Mastermind) -> Option<SlowWork> {
        self.cost()
    }

    fn stand_in(&self, rules: &Mastermind) -> Box<dyn Simulation> {
        let method = Method::First;
        Plan { method, ..*self }.simulation(rules)
    }
}
