//! Binary search: the lower middle of the interval.

use super::Entry;
use crate::game::Listing;
use crate::game::params::{Param, Params};
use crate::games::guess::exact::{optimal, rule};
use crate::games::guess::simulation::simulation;
use crate::games::guess::{MAX_N, Strategy, View};
use crate::support::input::InputError;
use crate::support::rng::Stream;

pub fn entry() -> Entry {
    let params = vec![Param::count_or(
        "first",
        "middle",
        1..=MAX_N,
        "The first guess.",
    )];
    let listing = Listing {
        name: "bisect",
        summary: "Guesses the lower middle of the interval.",
        params,
    };
    Entry {
        check: |rules, params| match Bisect::new(params).first {
            Some(first) if first > rules.n => Err(InputError::in_key(
                "first",
                format!("the first guess {first} is outside 1..={}", rules.n),
                "choose one of at most n",
            )),
            _ => Ok(()),
        },
        is_deterministic: |_| true,
        law: |rules, params| {
            let bisect = Bisect::new(params);
            Some(rule::law(rules, |view| bisect.choose(view)))
        },
        ..Entry::new(listing, |rules, params| {
            simulation(rules, Bisect::new(params))
        })
    }
}

#[derive(Clone)]
struct Bisect {
    first: Option<u64>,
}

impl Bisect {
    fn new(params: &Params) -> Self {
        Self {
            first: params.count_if_given("first"),
        }
    }

    fn choose(&self, view: &View) -> u64 {
        self.first
            .filter(|_| view.attempts == 0)
            .unwrap_or(optimal::middle(view.low, view.high))
    }
}

impl Strategy for Bisect {
    fn guess(&mut self, view: &View, _: &mut Stream) -> u64 {
        self.choose(view)
    }
}
