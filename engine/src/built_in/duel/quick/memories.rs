//! What both sides remember, without a loop in an ordinary turn.
//!
//! Each card of a mismatch takes the next free *slot*. A side's oldest card is then the one in the
//! lowest slot that it holds.

use super::cards::{MOST_CARDS, number_of, survivors};
use crate::built_in::memory::retention::Retention;
use crate::game::Side;
use crate::support::rng::Stream;

#[derive(Clone)]
pub struct Memories {
    sides: [Memory; 2],
    /// If neither has a limit, no slots are needed.
    has_a_limit: bool,
    leaks: bool,
    slots: Slots,
}

#[derive(Clone, Copy)]
struct Memory {
    cards: u64,
    /// Those of its cards.
    slots: u64,
    capacity: u32,
    /// In units of 2^-64. `None` if nothing leaks.
    recall: Option<u64>,
}

#[derive(Clone)]
struct Slots {
    used: usize,
    /// The number of the card in each.
    cards: [u8; MOST_CARDS],
    /// For each card's number, its latest slot as a bit, or else 0.
    of_cards: [u64; MOST_CARDS],
}

impl Memories {
    /// For a deck of so many `cards`.
    pub fn new(retentions: [Retention; 2], cards: usize) -> Self {
        let sides = retentions.map(|Retention { capacity, recall }| Memory {
            cards: 0,
            slots: 0,
            capacity: capacity.map_or(u32::MAX, |most| most as u32),
            recall: (recall < 1.0).then(|| libm::ldexp(recall, 64) as u64),
        });
        Self {
            sides,
            has_a_limit: sides.iter().any(|side| (side.capacity as usize) < cards),
            leaks: sides.iter().any(|side| side.recall.is_some()),
            slots: Slots::EMPTY,
        }
    }

    #[inline(always)]
    pub fn known(&self, side: Side) -> u64 {
        match side {
            Side::Player => self.sides[0].cards,
            Side::Opponent => self.sides[1].cards,
        }
    }

    #[inline(always)]
    pub fn see_a_pair(&mut self, first: u64, second: u64, rng: &mut Stream) {
        for side in &mut self.sides {
            side.cards &= !(first | second);
        }
        if self.has_a_limit {
            self.release(first, second);
        }
        self.leak(rng);
    }

    #[inline(always)]
    pub fn see_a_mismatch(&mut self, first: u64, second: u64, rng: &mut Stream) {
        for side in &mut self.sides {
            side.cards |= first | second;
        }
        if !self.has_a_limit {
            return self.leak(rng);
        }
        self.release(first, second);
        if self.slots.used + 2 > MOST_CARDS {
            self.sides = self.slots.close_ranks(self.sides);
        }
        let newest = self.slots.take(number_of(first)) | self.slots.take(number_of(second));
        for side in &mut self.sides {
            side.slots |= newest;
        }
        self.leak(rng);
        for side in &mut self.sides {
            // A turn adds two cards at most.
            side.drop_the_oldest_if_full(&self.slots);
            side.drop_the_oldest_if_full(&self.slots);
        }
    }

    #[inline(always)]
    fn release(&mut self, first: u64, second: u64) {
        let held = self.slots.of(first) | self.slots.of(second);
        for side in &mut self.sides {
            side.slots &= !held;
        }
    }

    #[inline(always)]
    fn leak(&mut self, rng: &mut Stream) {
        if self.leaks {
            let slots = self.has_a_limit.then_some(&self.slots);
            let [player, opponent] = &mut self.sides;
            player.leak(slots, rng);
            opponent.leak(slots, rng);
        }
    }
}

impl Memory {
    #[inline(always)]
    fn leak(&mut self, slots: Option<&Slots>, rng: &mut Stream) {
        let Some(recall) = self.recall else { return };
        let mut lost = self.cards & !survivors(self.cards, recall, rng);
        self.cards &= !lost;
        while let Some(slots) = slots
            && lost != 0
        {
            self.slots &= !slots.of(lost);
            lost &= lost - 1;
        }
    }

    #[inline(always)]
    fn drop_the_oldest_if_full(&mut self, slots: &Slots) {
        let is_full = u64::from(self.slots.count_ones() > self.capacity);
        self.cards &= !(is_full << slots.cards[number_of(self.slots)]);
        self.slots &= self.slots - is_full;
    }
}

impl Slots {
    const EMPTY: Self = Self {
        used: 0,
        cards: [0; MOST_CARDS],
        of_cards: [0; MOST_CARDS],
    };

    /// Of the lowest of `cards`.
    #[inline(always)]
    fn of(&self, cards: u64) -> u64 {
        self.of_cards[number_of(cards)]
    }

    #[inline(always)]
    fn take(&mut self, card: usize) -> u64 {
        let slot = 1 << self.used;
        self.cards[self.used] = card as u8;
        self.of_cards[card] = slot;
        self.used += 1;
        slot
    }

    /// Frees the slots that nobody holds, and keeps the order of the others.
    #[cold]
    fn close_ranks(&mut self, before: [Memory; 2]) -> [Memory; 2] {
        let old = std::mem::replace(self, Self::EMPTY);
        let mut after = before.map(|side| Memory { slots: 0, ..side });
        let mut held = before[0].slots | before[1].slots;
        while held != 0 {
            let oldest = number_of(held);
            let slot = self.take(old.cards[oldest].into());
            for (before, after) in before.iter().zip(&mut after) {
                after.slots |= slot * (before.slots >> oldest & 1);
            }
            held &= held - 1;
        }
        after
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::built_in::memory::Card;
    use crate::built_in::memory::mind::Mind;
    use crate::support::rng::StreamKey;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn they_hold_what_a_mind_holds(
            capacities in prop::array::uniform2(prop::option::weighted(0.9, 0..=64u64)),
            turns in prop::collection::vec((0..MOST_CARDS, 0..MOST_CARDS), 0..600),
        ) {
            let mut rng = StreamKey::named("unused").trial(0);
            let retentions = capacities.map(Retention::of);
            let mut memories = Memories::new(retentions, MOST_CARDS);
            let mut minds = [Mind::default(), Mind::default()];
            minds.iter_mut().for_each(|mind| mind.reset(MOST_CARDS / 2));
            for (first, second) in turns {
                let table = &minds[0].table;
                if first == second || !table.contains(first) || !table.contains(second) {
                    continue;
                }
                if first / 2 == second / 2 {
                    memories.see_a_pair(1 << first, 1 << second, &mut rng);
                } else {
                    memories.see_a_mismatch(1 << first, 1 << second, &mut rng);
                }
                let [first, second] = [first, second].map(|position| Card { position, face: position / 2 });
                for side in Side::BOTH {
                    let mind = &mut minds[side.index()];
                    mind.observe(first, second, retentions[side.index()], &mut rng);
                    let remembered = (0..MOST_CARDS).filter(|&card| mind.remembered.contains(card));
                    prop_assert_eq!(memories.known(side), remembered.map(|card| 1 << card).sum::<u64>());
                }
            }
        }
    }
}
