//! Guesses any candidate, each equally likely.

use std::sync::Arc;

use crate::built_in::guess::measures::WASTED;
use crate::built_in::mastermind::method::ensure_listable;
use crate::built_in::mastermind::search::lanes::Blocks;
use crate::built_in::mastermind::{Code, Mastermind, Strategy, View};
use crate::game::{Entry, ExactMeasure, Listing, Native, Player, Simulation};
use crate::support::rng::Stream;

const NAME: &str = "random";

pub fn entry() -> Entry<Mastermind> {
    let listing = Listing::new(NAME, "Guesses any candidate.", []);
    Entry::new(listing, |rules: &Mastermind, _| {
        ensure_listable(rules.board, NAME)?;
        Ok(Random)
    })
}

struct Random;

impl Player<Mastermind> for Random {
    fn simulation(&self, rules: &Mastermind) -> Box<dyn Simulation> {
        let guesser = Guesser {
            all: Arc::new(Blocks::of_all_codes(rules.board)),
            left: Vec::new(),
        };
        Native::boxed(*rules, guesser)
    }

    fn exact_measure(&self, _: &Mastermind, measure: usize) -> ExactMeasure {
        match measure {
            WASTED => ExactMeasure::AlwaysZero,
            _ => ExactMeasure::Unknown,
        }
    }
}

#[derive(Clone)]
struct Guesser {
    all: Arc<Blocks>,
    /// The candidates, from the second guess on.
    left: Vec<Code>,
}

impl Guesser {
    fn candidates(&self, view: &View) -> &[Code] {
        if view.history.is_empty() {
            &self.all.codes
        } else {
            &self.left
        }
    }
}

impl Strategy for Guesser {
    fn guess(&mut self, view: &View, rng: &mut Stream) -> Code {
        match view.history {
            [] => {}
            [(guess, answer)] => self.left = self.all.those_that_answer(guess, *answer),
            [.., (guess, answer)] => self.left.retain(|code| code.answer(guess) == *answer),
        }
        let candidates = self.candidates(view);
        candidates[rng.below(candidates.len() as u64) as usize]
    }

    /// Each candidate is held against the guess, to find those that are left.
    fn work_of_last_guess(&self, view: &View) -> u64 {
        self.candidates(view).len() as u64
    }
}
