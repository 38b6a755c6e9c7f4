//! Ignores the answers, and goes through the numbers in a random order.

use std::collections::HashSet;

use super::Entry;
use crate::game::Listing;
use crate::games::guess::setter::Setter;
use crate::games::guess::simulation::simulation;
use crate::games::guess::{Strategy, View};
use crate::stats::Distribution;
use crate::support::input::InputError;
use crate::support::rng::Stream;
use crate::support::text::grouped;

/// Up to here, one bit per number is the cheapest record of what has been tried.
const MAX_BITMAP_N: u64 = 1 << 26;
/// Above it, every guess takes memory.
const MAX_REMEMBERED: u64 = 10_000_000;

pub fn entry() -> Entry {
    let listing = Listing {
        name: "blind",
        summary: "Ignores the answers, and never repeats a guess.",
        params: Vec::new(),
    };
    Entry {
        check: |rules, _| {
            if rules.n > MAX_BITMAP_N && rules.max_attempts > MAX_REMEMBERED {
                let problem = format!(
                    "at n = {}, `blind` has a limit of {} attempts",
                    rules.n,
                    grouped(MAX_REMEMBERED)
                );
                return Err(InputError::in_key(
                    "max_attempts",
                    problem,
                    "lower `max_attempts`",
                ));
            }
            Ok(())
        },
        law: |rules, _| {
            (!matches!(rules.setter, Setter::Adversary)).then(|| Distribution::uniform(1, rules.n))
        },
        ..Entry::new(listing, |rules, _| simulation(rules, Blind::default()))
    }
}

#[derive(Clone, Default)]
struct Blind {
    bitmap: Vec<u64>,
    /// The words of `bitmap` to clear before the next game.
    touched: Vec<u32>,
    tried: HashSet<u64>,
}

impl Blind {
    fn is_new(&mut self, index: u64) -> bool {
        let Some(word) = self.bitmap.get_mut((index / 64) as usize) else {
            return self.tried.insert(index);
        };
        let before = std::mem::replace(word, *word | 1 << (index % 64));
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
        self.touched
            .drain(..)
            .for_each(|word| self.bitmap[word as usize] = 0);
        self.tried.clear();
    }

    /// Redrawing repeats costs two draws per guess on average.
    fn guess(&mut self, view: &View, rng: &mut Stream) -> u64 {
        loop {
            let index = rng.below(view.n);
            if self.is_new(index) {
                return index + 1;
            }
        }
    }
}
