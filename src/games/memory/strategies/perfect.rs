//! Forgets nothing. Takes a pair it knows; otherwise flips an unseen card, and then its partner if
//! that is known, or else another unseen card. Velleman and Warrington (2013) analyse this play.

use super::Entry;
use crate::games::memory::exact::{means, states};
use crate::games::memory::simulation::simulation;
use crate::games::memory::{Card, Strategy, View};
use crate::rng::Stream;
use crate::sim::Listing;

pub fn entry() -> Entry {
    let listing =
        Listing { name: "perfect", summary: "Forgets nothing, and uses the best tactic.", params: Vec::new() };
    Entry {
        mean: |pairs, _| Some(means::perfect(pairs)),
        law: |pairs, _| states::perfect_law(pairs),
        ..Entry::new(listing, |pairs, _| simulation(pairs, Perfect::default()))
    }
}

/// The deal is uniform, so the leftmost unseen card is as random as any.
#[derive(Clone, Default)]
struct Perfect {
    next_unseen: usize,
    /// Where each face was first seen.
    seen_at: Vec<Option<usize>>,
    /// The later card of a pair that a mismatch revealed.
    known_pair: Option<usize>,
}

impl Perfect {
    fn unseen(&mut self) -> usize {
        self.next_unseen += 1;
        self.next_unseen - 1
    }
}

impl Strategy for Perfect {
    fn start(&mut self, pairs: usize, _: &mut Stream) {
        self.next_unseen = 0;
        self.seen_at.clear();
        self.seen_at.resize(pairs, None);
    }

    fn first(&mut self, _: &View, _: &mut Stream) -> usize {
        self.known_pair.take().unwrap_or_else(|| self.unseen())
    }

    fn second(&mut self, _: &View, first: Card, _: &mut Stream) -> usize {
        self.seen_at[first.face].unwrap_or_else(|| self.unseen())
    }

    fn observe(&mut self, first: Card, second: Card, _: &mut Stream) {
        if first.face != second.face {
            self.seen_at[first.face] = Some(first.position);
            match self.seen_at[second.face] {
                Some(_) => self.known_pair = Some(second.position),
                None => self.seen_at[second.face] = Some(second.position),
            }
        }
    }
}
