//! Sees through the cards. It stands for a player whom luck cannot touch.

use crate::built_in::memory::{Card, Memory, Strategy, View};
use crate::game::{Entry, Listing, Native, Player, Simulation};
use crate::stats::Distribution;
use crate::support::rng::Stream;

pub fn entry() -> Entry<Memory> {
    let listing = Listing::new("clairvoyant", "Sees through the cards.", []);
    Entry::new(listing, |_, _| Ok(Clairvoyant::default()))
}

#[derive(Clone, Default)]
struct Clairvoyant {
    /// The two positions of each face still on the table.
    places: Vec<[usize; 2]>,
}

impl Strategy for Clairvoyant {
    fn first(&mut self, view: &View, _: &mut Stream) -> usize {
        if self.places.is_empty() {
            self.places.resize(view.pairs(), [0; 2]);
            for position in view.on_table() {
                let places = &mut self.places[view.see_through(position)];
                *places = [places[1], position];
            }
        }
        self.places[self.places.len() - 1][0]
    }

    fn second(&mut self, _: &View, _: Card, _: &mut Stream) -> usize {
        self.places.pop().unwrap_or_default()[1]
    }
}

impl Player<Memory> for Clairvoyant {
    fn simulation(&self, rules: &Memory) -> Box<dyn Simulation> {
        Native::boxed(*rules, self.clone())
    }

    fn exact_distribution(&self, _: &Memory) -> Option<Distribution> {
        Some(Distribution::certain(0))
    }
}
