//! Forgets nothing. Takes a pair it knows; otherwise flips an unseen card, and then its partner if
//! that is known, or else another unseen card. Velleman and Warrington (2013) analyse this play.

use super::forgetful::Traits;
use crate::built_in::memory::deck::Deck;
use crate::built_in::memory::exact::{means, states};
use crate::built_in::memory::{Card, Memory, Strategy, View};
use crate::game::{
    Batch, Draws, Ending, Entry, Listing, Native, Player, Record, Simulation, SlowWork, Split,
    StrategyError, Tally,
};
use crate::stats::Distribution;
use crate::support::rng::Stream;

pub const NAME: &str = "perfect";

pub fn entry() -> Entry<Memory> {
    let listing = Listing::new(NAME, "Forgets nothing, and uses the best tactic.", []);
    Entry::new(listing, |_, _| Ok(Perfect::default()))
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

impl Player<Memory> for Perfect {
    fn simulation(&self, rules: &Memory) -> Box<dyn Simulation> {
        Box::new(Shortcut(*rules))
    }

    fn exact_mean(&self, rules: &Memory) -> Option<f64> {
        Some(means::perfect(rules.pairs))
    }

    fn exact_distribution(&self, rules: &Memory) -> Option<Distribution> {
        states::perfect_distribution(rules.pairs)
    }

    fn slow_work(&self, rules: &Memory) -> Option<SlowWork> {
        means::slow_work(rules.pairs)
    }

    fn split(&self, rules: &Memory) -> Option<Split> {
        Some(Traits::with_capacity(None).causes(*rules))
    }
}

/// The same games on the same deals, without the referee's unpredictable branches.
struct Shortcut(Memory);

impl Simulation for Shortcut {
    fn play(&self, batch: &Batch) -> Result<Tally, StrategyError> {
        let mut deck = Deck::new(self.0.pairs);
        let mut seen = vec![false; self.0.pairs];
        batch.play_each(|mut draws| {
            let count = mismatches(deck.deal(draws.game()), &mut seen);
            Ok(Ending::after(count))
        })
    }

    fn play_one(&self, draws: Draws, record: &mut Record) -> Result<Ending<f64>, StrategyError> {
        Native::new(self.0, Perfect::default()).play_one(draws, record)
    }
}

/// Flips the unseen cards from left to right. Taking a known pair costs nothing, so it is skipped.
fn mismatches(faces: &[u32], seen: &mut [bool]) -> u64 {
    seen.fill(false);
    let mut count = 0;
    let mut is_second = false;
    let mut previous = 0;
    for &face in faces {
        count += u64::from(is_second & (face != previous));
        let was_seen = std::mem::replace(&mut seen[face as usize], true);
        is_second = !is_second & !was_seen;
        previous = face;
    }
    count
}
