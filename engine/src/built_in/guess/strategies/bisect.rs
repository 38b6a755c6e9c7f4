//! Binary search: the lower middle of the interval.

use crate::built_in::guess::exact::{optimal, rule};
use crate::built_in::guess::{Guess, Strategy, View, limits, measures};
use crate::game::params::{Param, Settings};
use crate::game::{Entry, ExactMeasure, ExactMove, ForOne, Listing, Native, Player, Simulation};
use crate::stats::Distribution;
use crate::support::input::InputError;
use crate::support::rng::Stream;

pub fn entry() -> Entry<Guess> {
    let first = Param::count_or("first", "middle", 1..=limits::MAX_N, "The first guess.");
    let summary = "Guesses the lower middle of the interval.";
    Entry::new(Listing::new("bisect", summary, [first]), Bisect::new)
}

#[derive(Clone, Default)]
pub struct Bisect {
    first: Option<u64>,
}

impl Bisect {
    fn new(rules: &Guess, settings: &Settings) -> Result<Self, InputError> {
        match settings.count_if_given("first") {
            Some(first) if first > rules.n => Err(InputError::in_key(
                "first",
                format!("the first guess {first} is outside 1..={}", rules.n),
                "choose one of at most n",
            )),
            first => Ok(Self { first }),
        }
    }

    pub fn choose(&self, view: &View) -> u64 {
        match self.first {
            Some(first) if view.attempts == 0 => first,
            _ => optimal::middle(view.low, view.high),
        }
    }
}

impl Strategy for Bisect {
    fn guess(&mut self, view: &View, _: &mut Stream) -> u64 {
        self.choose(view)
    }
}

impl Player<Guess> for Bisect {
    fn simulation(&self, rules: &Guess) -> Box<dyn Simulation> {
        Native::boxed(rules.referee(), self.clone())
    }

    fn is_deterministic(&self) -> bool {
        true
    }

    fn exact_distribution(&self, rules: &Guess) -> Option<Distribution> {
        Some(rules.capped(rule::distribution(rules, &|view| self.choose(view))))
    }

    fn exact_moves(&self, rules: &Guess, _: usize) -> Option<Vec<ExactMove>> {
        rule::moves(rules, &|view| self.choose(view))
    }

    fn exact_measure(&self, _: &Guess, measure: usize) -> ExactMeasure {
        measures::of_simple_search(measure)
    }
}
