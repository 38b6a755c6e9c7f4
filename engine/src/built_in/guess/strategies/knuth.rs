//! Tries every candidate as the guess, and takes the one whose weaker answer removes the most.
//! After Knuth's method for Mastermind. It ends up bisecting; the quadratic scan is what is
//! measured.

use super::bisect::Bisect;
use crate::built_in::guess::exact::{optimal, rule};
use crate::built_in::guess::limits::within_limit;
use crate::built_in::guess::measures::{WASTED, WORK};
use crate::built_in::guess::{Guess, Strategy, View};
use crate::game::{Entry, ExactMeasure, ExactMove, ForOne, Listing, Native, Player, Simulation};
use crate::stats::Distribution;
use crate::support::rng::Stream;

const SUMMARY: &str =
    "Scans all candidates for the guess whose weaker answer removes the most; O(n²) a move.";
/// A game at this size takes seconds.
const MAX_N: u64 = 1 << 17;

pub fn entry() -> Entry<Guess> {
    Entry::new(Listing::new("knuth", SUMMARY, []), |rules: &Guess, _| {
        within_limit(rules.n, MAX_N, "`knuth`, whose moves cost n² steps")?;
        Ok(Knuth::default())
    })
}

#[derive(Clone, Default)]
struct Knuth {
    candidates: Vec<u32>,
}

impl Knuth {
    /// How many candidates the weaker of the two answers would remove.
    fn removed_at_least(&self, guess: u32) -> u32 {
        let mut by_higher = 0;
        let mut by_lower = 0;
        for &candidate in &self.candidates {
            by_higher += u32::from(candidate <= guess);
            by_lower += u32::from(candidate >= guess);
        }
        by_higher.min(by_lower)
    }
}

impl Strategy for Knuth {
    fn start(&mut self, n: u64, _: &mut Stream) {
        self.candidates.clear();
        self.candidates.extend(1..=n as u32);
    }

    fn guess(&mut self, view: &View, _: &mut Stream) -> u64 {
        self.candidates
            .retain(|&candidate| (view.low..=view.high).contains(&candidate.into()));
        // Of equal maxima the last is kept, so going down leaves the lowest.
        let downward = self.candidates.iter().copied().rev();
        let best = downward.max_by_key(|&guess| self.removed_at_least(guess));
        best.map_or(view.low, u64::from)
    }

    /// One step for each pair of a guess and a candidate.
    fn work_of_last_guess(&self, view: &View) -> u64 {
        view.width().pow(2)
    }
}

impl Player<Guess> for Knuth {
    fn simulation(&self, rules: &Guess) -> Box<dyn Simulation> {
        Native::boxed(rules.referee(), self.clone())
    }

    fn is_deterministic(&self) -> bool {
        true
    }

    fn exact_distribution(&self, rules: &Guess) -> Option<Distribution> {
        Bisect::default().exact_distribution(rules)
    }

    fn exact_moves(&self, rules: &Guess, moves: usize) -> Option<Vec<ExactMove>> {
        Bisect::default().exact_moves(rules, moves)
    }

    fn exact_measure(&self, rules: &Guess, measure: usize) -> ExactMeasure {
        match measure {
            WORK if rules.max_attempts >= optimal::worst(rules.n) => {
                let middle = |view: &View| Bisect::default().choose(view);
                let steps = |view: &View| self.work_of_last_guess(view) as f64;
                ExactMeasure::Mean(rule::mean_cost(rules, &middle, steps))
            }
            WASTED => ExactMeasure::AlwaysZero,
            _ => ExactMeasure::Unknown,
        }
    }
}
