//! Tries every candidate as the guess, and takes the one whose weaker answer removes the most.
//! After Knuth's method for Mastermind. It ends up bisecting; the quadratic scan is what is measured.

use super::Entry;
use crate::game::Listing;
use crate::games::guess::exact::{optimal, rule, within_limit};
use crate::games::guess::simulation::simulation;
use crate::games::guess::{Strategy, View};
use crate::support::rng::Stream;

/// A game at this size takes seconds.
const MAX_N: u64 = 1 << 17;

pub fn entry() -> Entry {
    let summary =
        "Scans all candidates for the guess whose weaker answer removes the most; O(n²) a move.";
    Entry {
        check: |rules, _| within_limit(rules.n, MAX_N, "`knuth`, whose moves cost n² steps"),
        is_deterministic: |_| true,
        law: |rules, _| {
            Some(rule::law(rules, |view| {
                optimal::middle(view.low, view.high)
            }))
        },
        ..Entry::new(
            Listing {
                name: "knuth",
                summary,
                params: Vec::new(),
            },
            |rules, _| simulation(rules, Knuth::default()),
        )
    }
}

#[derive(Clone, Default)]
struct Knuth {
    candidates: Vec<u32>,
}

impl Strategy for Knuth {
    fn start(&mut self, n: u64, _: &mut Stream) {
        self.candidates.clear();
        self.candidates.extend(1..=n as u32);
    }

    fn guess(&mut self, view: &View, _: &mut Stream) -> u64 {
        self.candidates
            .retain(|&candidate| (view.low..=view.high).contains(&candidate.into()));
        let removed_at_least = |guess: u32| {
            let (by_higher, by_lower) =
                self.candidates
                    .iter()
                    .fold((0u32, 0u32), |(by_higher, by_lower), &candidate| {
                        (
                            by_higher + u32::from(candidate <= guess),
                            by_lower + u32::from(candidate >= guess),
                        )
                    });
            by_higher.min(by_lower)
        };
        // Of equal maxima the last is kept, so going down leaves the lowest.
        self.candidates
            .iter()
            .rev()
            .max_by_key(|&&guess| removed_at_least(guess))
            .map_or(view.low, |&guess| guess.into())
    }
}
