//! Any number that is still possible, each equally likely.

use super::Entry;
use crate::games::guess::exact::random as exact;
use crate::games::guess::setter::Setter;
use crate::games::guess::simulation::simulation;
use crate::games::guess::{Strategy, View};
use crate::rng::Stream;
use crate::sim::Listing;

pub fn entry() -> Entry {
    let listing = Listing { name: "random", summary: "Guesses uniformly within the interval.", params: Vec::new() };
    Entry {
        law: |rules, _| match rules.setter {
            Setter::Uniform => Some(exact::uniform_law(rules.n)),
            Setter::Fixed(secret) => Some(exact::fixed_law(rules.n, secret)),
            _ => None,
        },
        mean: |rules, _| match rules.setter {
            _ if rules.max_attempts < rules.n.min(exact::LONGEST) => None,
            Setter::Uniform => Some(exact::uniform_mean(rules.n)),
            Setter::Fixed(secret) => Some(exact::fixed_mean(rules.n, secret)),
            Setter::Weighted(_) => Some(exact::weighted_mean(&rules.setter.weights(rules.n))),
            Setter::Adversary => None,
        },
        ..Entry::new(listing, |rules, _| simulation(rules, Random))
    }
}

#[derive(Clone)]
struct Random;

impl Strategy for Random {
    #[inline]
    fn guess(&mut self, view: &View, rng: &mut Stream) -> u64 {
        view.low + rng.below(view.width())
    }
}
