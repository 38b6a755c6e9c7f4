//! Remembers nothing: two cards at random, every turn.

use super::{Entry, MAX_QUADRATIC_PAIRS};
use crate::game::Listing;
use crate::games::memory::exact::blind as exact;
use crate::games::memory::pool::Pool;
use crate::games::memory::simulation::simulation;
use crate::games::memory::{Card, Strategy, View};
use crate::support::rng::Stream;

pub fn entry() -> Entry {
    let listing = Listing {
        name: "blind",
        summary: "Flips two cards at random.",
        params: Vec::new(),
    };
    Entry {
        max_pairs: MAX_QUADRATIC_PAIRS,
        mean: |pairs, _| Some(exact::mean(pairs)),
        law: |pairs, _| exact::law(pairs),
        ..Entry::new(listing, |pairs, _| simulation(pairs, Blind::default()))
    }
}

#[derive(Clone, Default)]
struct Blind {
    table: Pool,
}

impl Strategy for Blind {
    fn start(&mut self, pairs: usize, _: &mut Stream) {
        self.table.fill(2 * pairs);
    }

    fn first(&mut self, _: &View, rng: &mut Stream) -> usize {
        self.table.choose(rng).unwrap_or_default()
    }

    fn second(&mut self, _: &View, first: Card, rng: &mut Stream) -> usize {
        self.table
            .choose_other_than(first.position, rng)
            .unwrap_or_default()
    }

    fn observe(&mut self, first: Card, second: Card, _: &mut Stream) {
        if first.face == second.face {
            self.table.remove(first.position);
            self.table.remove(second.position);
        }
    }
}
