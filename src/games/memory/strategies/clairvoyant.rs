//! Sees through the cards. It stands for a player whom luck cannot touch.

use super::Entry;
use crate::game::Listing;
use crate::games::memory::simulation::simulation;
use crate::games::memory::{Card, Strategy, View};
use crate::stats::Distribution;
use crate::support::rng::Stream;

pub fn entry() -> Entry {
    let listing = Listing {
        name: "clairvoyant",
        summary: "Sees through the cards.",
        params: Vec::new(),
    };
    Entry {
        mean: |_, _| Some(0.0),
        law: |_, _| Some(Distribution::certain(0)),
        ..Entry::new(listing, |pairs, _| {
            simulation(pairs, Clairvoyant::default())
        })
    }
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
