//! Forgets nothing. Takes a pair it knows; otherwise flips an unseen card, and then its partner if
//! that is known, or else another unseen card. Velleman and Warrington (2013) analyse this play.

use std::ops::Range;

use super::Entry;
use crate::game::program::StrategyError;
use crate::game::tally::{Ending, Tally};
use crate::game::{Fault, Listing, Simulation, Worker, play_each};
use crate::games::memory::deck::Deck;
use crate::games::memory::exact::{means, states};
use crate::games::memory::simulation::Native;
use crate::games::memory::{Card, Strategy, View};
use crate::support::rng::{Stream, StreamKey};

pub fn entry() -> Entry {
    let listing = Listing {
        name: "perfect",
        summary: "Forgets nothing, and uses the best tactic.",
        params: Vec::new(),
    };
    Entry {
        mean: |pairs, _| Some(means::perfect(pairs)),
        law: |pairs, _| states::perfect_law(pairs),
        ..Entry::new(listing, |pairs, _| {
            Box::new(Quick(Native {
                pairs,
                strategy: Perfect::default(),
            }))
        })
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

/// The same games on the same deals, without the referee's unpredictable branches.
struct Quick(Native<Perfect>);

impl Simulation for Quick {
    fn play(&self, streams: StreamKey, trials: Range<u64>, _: &mut Worker) -> Result<Tally, Fault> {
        let (mut deck, mut seen) = (Deck::new(self.0.pairs), vec![false; self.0.pairs]);
        play_each(streams, trials, |_, mut rng| {
            Ok(Ending {
                outcome: mismatches(deck.deal(&mut rng), &mut seen),
                finished: true,
            })
        })
    }

    fn replay(
        &self,
        rng: Stream,
        worker: &mut Worker,
        tell: &mut dyn FnMut(String),
    ) -> Result<Ending, StrategyError> {
        self.0.replay(rng, worker, tell)
    }
}

/// Flips the unseen cards from left to right. Taking a known pair never costs anything, so it is skipped.
fn mismatches(faces: &[u32], seen: &mut [bool]) -> u64 {
    seen.fill(false);
    let (mut count, mut is_second, mut previous) = (0, false, 0);
    for &face in faces {
        count += u64::from(is_second & (face != previous));
        is_second = !is_second & !std::mem::replace(&mut seen[face as usize], true);
        previous = face;
    }
    count
}
