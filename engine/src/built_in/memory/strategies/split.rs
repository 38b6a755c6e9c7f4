//! How much of a result is luck, memory and tactics.

use super::forgetful::{Tactic, Traits};
use crate::built_in::memory::Memory;
use crate::built_in::memory::exact::means;
use crate::built_in::memory::retention::Retention;
use crate::game::{Part, Player, Split, Term};

/// Exact values that cancel leave a crumb of less than this share of the luck.
const ROUNDING: f64 = 1e-12;

impl Traits {
    pub fn causes(self, rules: Memory) -> Split {
        Split {
            parts: Box::new(move || self.parts(rules)),
            is_notable: false,
            caveat: "memory-split-caveat",
        }
    }

    /// Luck is what perfect play needs. The excess is shared out by Shapley's rule: the average of
    /// mending the memory first and mending the tactic first.
    fn parts(self, rules: Memory) -> Vec<Part> {
        let luck = means::perfect(rules.pairs);
        let (mut full_memory, mut best_tactic) = (self, self);
        full_memory.retention = Retention::FULL;
        best_tactic.tactic = Tactic::Best;
        let memory = [(0.5, self), (-0.5, full_memory), (0.5, best_tactic)];
        let tactics = [(0.5, self), (-0.5, best_tactic), (0.5, full_memory)];
        vec![
            Part {
                name: "luck",
                exact: luck,
                terms: Vec::new(),
            },
            part("memory", memory, luck, rules),
            part("tactics", tactics, luck, rules),
        ]
    }
}

/// The weighted sum of the players' means, less half the luck.
fn part(name: &'static str, players: [(f64, Traits); 3], luck: f64, rules: Memory) -> Part {
    let mut exact = -0.5 * luck;
    let mut terms: Vec<Term> = Vec::new();
    for (weight, player) in players {
        let setup = player.setup(rules);
        if let Some(mean) = player.exact_mean(&rules) {
            exact += weight * mean;
        } else if let Some(same) = terms.iter_mut().find(|term| term.setup == setup) {
            same.weight += weight;
        } else {
            terms.push(Term { weight, setup });
        }
    }
    terms.retain(|term| term.weight != 0.0);
    if exact.abs() < ROUNDING * luck {
        exact = 0.0;
    }
    Part { name, exact, terms }
}
