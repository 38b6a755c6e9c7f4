//! Dealing the cards.

use crate::support::rng::Stream;

/// One random word places six cards among the first 2^9, or two among the first 2^28. Either way
/// the outcomes are far fewer than the 2^64 words, so a word is rarely drawn again.
const SIX_AT_A_TIME_LIMIT: usize = 1 << 9;
const TWO_AT_A_TIME_LIMIT: usize = 1 << 28;

pub struct Deck {
    faces: Vec<u32>,
}

impl Deck {
    pub fn new(pairs: usize) -> Self {
        let faces = vec![0; 2 * pairs];
        Self { faces }
    }

    /// A uniformly random order: each card in turn takes a random place, and the card that lay
    /// there moves to the end.
    #[inline]
    pub fn deal(&mut self, rng: &mut Stream) -> &mut [u32] {
        let dealt = self.deal_in_handfuls::<6>(0, SIX_AT_A_TIME_LIMIT, rng);
        let dealt = self.deal_in_handfuls::<2>(dealt, TWO_AT_A_TIME_LIMIT, rng);
        debug_assert_eq!(dealt, self.faces.len());
        &mut self.faces
    }

    /// Goes on from card `dealt`, `SIZE` cards at a time, without passing `limit` or the end of
    /// the deck. Returns how many cards are then dealt.
    #[inline]
    fn deal_in_handfuls<const SIZE: usize>(
        &mut self,
        mut dealt: usize,
        limit: usize,
        rng: &mut Stream,
    ) -> usize {
        let most_ways = (limit as u64).pow(SIZE as u32);
        while dealt + SIZE <= self.faces.len().min(limit) {
            let places = rng.below_each::<SIZE>(dealt as u64 + 1, most_ways);
            for (end, place) in (dealt..).zip(places) {
                self.faces[end] = self.faces[place as usize];
                self.faces[place as usize] = end as u32 / 2;
            }
            dealt += SIZE;
        }
        dealt
    }
}

/// Every order of a deck that has so many `copies` of each face.
#[cfg(test)]
pub fn all_deals(copies: &[usize]) -> Vec<Vec<usize>> {
    let mut deals = vec![Vec::new()];
    for _ in 0..copies.iter().sum() {
        for deal in std::mem::take(&mut deals) {
            for (face, &most) in copies.iter().enumerate() {
                if deal.iter().filter(|&&dealt| dealt == face).count() < most {
                    deals.push([&deal[..], &[face]].concat());
                }
            }
        }
    }
    deals
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::support::rng::StreamKey;

    #[test]
    fn every_deal_is_equally_likely() {
        // Four pairs take one handful of each size, and can lie in 2,520 ways.
        const WAYS: u64 = 2520;
        const TRIALS_PER_WAY: u64 = 100;

        let streams = StreamKey::named("deals");
        let mut deck = Deck::new(4);
        let mut counts: HashMap<Vec<u32>, f64> = HashMap::new();
        for trial in 0..WAYS * TRIALS_PER_WAY {
            let deal = deck.deal(&mut streams.trial(trial)).to_vec();
            *counts.entry(deal).or_default() += 1.0;
        }
        assert_eq!(counts.len() as u64, WAYS);

        let expected = TRIALS_PER_WAY as f64;
        let misfit = |count: &f64| (count - expected).powi(2) / expected;
        let chi_square: f64 = counts.values().map(misfit).sum();
        let freedom = (WAYS - 1) as f64;
        let sd = (2.0 * freedom).sqrt();
        assert!((chi_square - freedom).abs() < 4.0 * sd, "{chi_square}");
    }
}
