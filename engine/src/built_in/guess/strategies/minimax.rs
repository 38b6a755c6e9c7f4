//! Any guess that keeps the worst case optimal. Usually there are many.

use crate::built_in::guess::exact::{optimal, rule};
use crate::built_in::guess::{Guess, Setter, Strategy, View, measures};
use crate::game::params::Param;
use crate::game::{Entry, ExactMeasure, ForOne, Listing, Native, Player, Simulation};
use crate::stats::Distribution;
use crate::support::rng::Stream;
use crate::support::words::words;

words! {
    enum Tie {
        Middle = "middle",
        Lowest = "lowest",
        Random = "random",
    }
}

pub fn entry() -> Entry<Guess> {
    let tie = Param::word::<Tie>("tie", "Which of the optimal guesses to take.");
    let summary = "Makes a guess that keeps the worst case optimal.";
    let listing = Listing::new("minimax", summary, [tie]);
    Entry::new(listing, |_, settings| Ok(Minimax(settings.word("tie"))))
}

#[derive(Clone)]
struct Minimax(Tie);

fn lowest_optimal(view: &View) -> u64 {
    let (lowest, _) = optimal::first_guesses(view.low, view.high);
    lowest
}

fn middle_optimal(view: &View) -> u64 {
    let (lowest, highest) = optimal::first_guesses(view.low, view.high);
    optimal::middle(lowest, highest)
}

impl Strategy for Minimax {
    fn guess(&mut self, view: &View, rng: &mut Stream) -> u64 {
        match self.0 {
            Tie::Middle => middle_optimal(view),
            Tie::Lowest => lowest_optimal(view),
            Tie::Random => {
                let (lowest, highest) = optimal::first_guesses(view.low, view.high);
                rng.between(lowest, highest)
            }
        }
    }
}

impl Player<Guess> for Minimax {
    fn simulation(&self, rules: &Guess) -> Box<dyn Simulation> {
        Native::boxed(rules.referee(), self.clone())
    }

    fn is_deterministic(&self) -> bool {
        self.0 != Tie::Random
    }

    fn exact_distribution(&self, rules: &Guess) -> Option<Distribution> {
        let attempts = match self.0 {
            Tie::Middle => rule::distribution(rules, &middle_optimal),
            Tie::Lowest => rule::distribution(rules, &lowest_optimal),
            // It never needs more than the optimum, and the adversary never grants less.
            Tie::Random if rules.setter == Setter::Adversary => {
                Distribution::certain(optimal::worst(rules.n) as i64)
            }
            Tie::Random => return None,
        };
        Some(rules.capped(attempts))
    }

    fn exact_measure(&self, _: &Guess, measure: usize) -> ExactMeasure {
        measures::of_simple_search(measure)
    }
}
