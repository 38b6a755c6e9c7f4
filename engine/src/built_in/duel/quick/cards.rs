//! Sets of cards as the bits of one word. Bits 2f and 2f + 1 are the cards of face f.

use crate::support::rng::Stream;

pub const MOST_CARDS: usize = 64;
const DIGITS_AT_A_TIME: usize = 6;
/// The first card of each face.
const EVEN_BITS: u64 = 0x5555_5555_5555_5555;

#[inline(always)]
pub fn partners(cards: u64) -> u64 {
    (cards & EVEN_BITS) << 1 | (cards >> 1) & EVEN_BITS
}

/// Of the lowest. It is 0 if there is none.
#[inline(always)]
pub fn number_of(card: u64) -> usize {
    card.trailing_zeros() as usize % MOST_CARDS
}

/// The one of `cards` that has `rank` others below it.
#[inline(always)]
pub fn nth_card(mut cards: u64, rank: u64) -> u64 {
    for _ in 0..rank {
        cards &= cards - 1;
    }
    cards & cards.wrapping_neg()
}

/// Each card stays if a random number of its own is below `chance`. All those numbers are drawn at
/// once, binary digit by digit, and each digit decides half the cards that are left.
#[inline(always)]
pub fn survivors(cards: u64, mut chance: u64, rng: &mut Stream) -> u64 {
    let mut kept = 0;
    let mut undecided = cards;
    while undecided != 0 {
        // Asking after each digit would mostly guess wrong, and cost more than a few spare ones.
        for _ in 0..DIGITS_AT_A_TIME {
            let digit_of_the_chance = (chance >> 63).wrapping_neg();
            let differing = undecided & (rng.bits() ^ digit_of_the_chance);
            kept |= differing & digit_of_the_chance;
            undecided &= !differing;
            chance <<= 1;
        }
    }
    kept
}
