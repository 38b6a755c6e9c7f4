//! Ignores the answers, and goes through the numbers in a random order.

use std::collections::HashSet;

use super::random::Random;
use crate::built_in::guess::measures::{WASTED, WORK};
use crate::built_in::guess::{Guess, Setter, Strategy, View};
use crate::game::params::Settings;
use crate::game::{Entry, ExactMeasure, ForOne, Listing, Native, Player, Simulation};
use crate::stats::Distribution;
use crate::support::input::InputError;
use crate::support::rng::Stream;
use crate::support::text::grouped;

/// Up to here, one bit per number is the cheapest record of what has been tried.
const MAX_BITMAP_N: u64 = 1 << 26;
/// The limit on attempts where there is no bitmap, and so every guess takes memory.
const MAX_REMEMBERED: u64 = 10_000_000;

pub fn entry() -> Entry<Guess> {
    let summary = "Ignores the answers, and never repeats a guess.";
    Entry::new(Listing::new("blind", summary, []), Blind::new)
}

#[derive(Clone, Default)]
struct Blind {
    bitmap: Vec<u64>,
    /// The words of `bitmap` to clear before the next game.
    touched: Vec<u32>,
    tried: HashSet<u64>,
}

impl Blind {
    fn new(rules: &Guess, _: &Settings) -> Result<Self, InputError> {
        if rules.n > MAX_BITMAP_N && rules.max_attempts > MAX_REMEMBERED {
            let (n, limit) = (rules.n, grouped(MAX_REMEMBERED));
            let problem = format!("at n = {n}, `blind` has a limit of {limit} attempts");
            let help = "lower `max_attempts`";
            return Err(InputError::in_key("max_attempts", problem, help));
        }
        Ok(Self::default())
    }

    /// Whether it is tried for the first time.
    fn try_out(&mut self, index: u64) -> bool {
        let Some(word) = self.bitmap.get_mut((index / 64) as usize) else {
            return self.tried.insert(index);
        };
        let before = *word;
        *word |= 1 << (index % 64);
        if before == 0 {
            self.touched.push((index / 64) as u32);
        }
        before != *word
    }
}

impl Strategy for Blind {
    fn start(&mut self, n: u64, _: &mut Stream) {
        if self.bitmap.is_empty() && n <= MAX_BITMAP_N {
            self.bitmap = vec![0; n.div_ceil(64) as usize];
        }
        for word in self.touched.drain(..) {
            self.bitmap[word as usize] = 0;
        }
        self.tried.clear();
    }

    /// Redrawing repeats costs two draws per guess on average.
    fn guess(&mut self, view: &View, rng: &mut Stream) -> u64 {
        loop {
            let index = rng.below(view.n);
            if self.try_out(index) {
                return index + 1;
            }
        }
    }
}

impl Player<Guess> for Blind {
    fn simulation(&self, rules: &Guess) -> Box<dyn Simulation> {
        Native::boxed(rules.referee(), self.clone())
    }

    fn exact_distribution(&self, rules: &Guess) -> Option<Distribution> {
        if rules.setter == Setter::Adversary {
            return None;
        }
        Some(rules.capped(Distribution::uniform(1, rules.n as i64)))
    }

    fn exact_measure(&self, rules: &Guess, measure: usize) -> ExactMeasure {
        match measure {
            WORK => ExactMeasure::EqualsOutcome,
            // The guesses that it does not waste are uniform in the interval, as `random`'s are.
            WASTED if !rules.has_tight_cap() => {
                match (self.exact_mean(rules), Random.exact_mean(rules)) {
                    (Some(all), Some(useful)) => ExactMeasure::Mean((all - useful).max(0.0)),
                    _ => ExactMeasure::Unknown,
                }
            }
            _ => ExactMeasure::Unknown,
        }
    }
}
