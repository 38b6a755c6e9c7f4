//! Any guess that keeps the worst case optimal. Usually there are many.

use super::Entry;
use crate::game::Listing;
use crate::game::params::{Param, Params};
use crate::games::guess::exact::{optimal, rule};
use crate::games::guess::setter::Setter;
use crate::games::guess::simulation::simulation;
use crate::games::guess::{Strategy, View};
use crate::stats::Distribution;
use crate::support::rng::Stream;

pub fn entry() -> Entry {
    let params = vec![Param::choice(
        "tie",
        &["middle", "lowest", "random"],
        "Which of the optimal guesses to take.",
    )];
    let listing = Listing {
        name: "minimax",
        summary: "Makes a guess that keeps the worst case optimal.",
        params,
    };
    Entry {
        is_deterministic: |params| Minimax::new(params) != Minimax::Random,
        law: |rules, params| match (Minimax::new(params), &rules.setter) {
            // It never needs more than the optimum, and the adversary never grants less.
            (Minimax::Random, Setter::Adversary) => {
                Some(Distribution::certain(optimal::worst(rules.n)))
            }
            (Minimax::Random, _) => None,
            (tie, _) => Some(rule::law(rules, |view| tie.choices(view).0)),
        },
        ..Entry::new(listing, |rules, params| {
            simulation(rules, Minimax::new(params))
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Minimax {
    Middle,
    Lowest,
    Random,
}

impl Minimax {
    fn new(params: &Params) -> Self {
        match params.choice("tie") {
            "middle" => Self::Middle,
            "lowest" => Self::Lowest,
            _ => Self::Random,
        }
    }

    fn choices(self, view: &View) -> (u64, u64) {
        let (lowest, highest) = optimal::first_guesses(view.low, view.high);
        match self {
            Self::Middle => [optimal::middle(lowest, highest); 2].into(),
            Self::Lowest => (lowest, lowest),
            Self::Random => (lowest, highest),
        }
    }
}

impl Strategy for Minimax {
    fn guess(&mut self, view: &View, rng: &mut Stream) -> u64 {
        let (lowest, highest) = self.choices(view);
        if *self == Self::Random {
            rng.between(lowest, highest)
        } else {
            lowest
        }
    }
}
