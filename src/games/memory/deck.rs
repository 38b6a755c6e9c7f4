//! Dealing the cards.

use crate::support::rng::Stream;

pub struct Deck {
    faces: Vec<u32>,
}

impl Deck {
    pub fn new(pairs: usize) -> Self {
        Self {
            faces: vec![0; 2 * pairs],
        }
    }

    /// A uniformly random order: each card in turn takes a random place, whose card moves to the end.
    #[inline]
    pub fn deal(&mut self, rng: &mut Stream) -> &mut [u32] {
        let dealt = self.deal_in_handfuls::<6>(0, 1 << 9, rng);
        let dealt = self.deal_in_handfuls::<2>(dealt, 1 << 28, rng);
        debug_assert_eq!(dealt, self.faces.len());
        &mut self.faces
    }

    /// Deals on from card `dealt`, as far as `limit` and whole handfuls go, and returns how far that is.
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

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::support::rng::StreamKey;

    #[test]
    fn every_deal_is_equally_likely() {
        // Four pairs take one handful of each size, and can lie in 2,520 ways.
        let (streams, mut deck, mut counts) =
            (StreamKey::named("deals"), Deck::new(4), HashMap::new());
        (0..252_000).for_each(|trial| {
            *counts
                .entry(deck.deal(&mut streams.trial(trial)).to_vec())
                .or_insert(0.0) += 1.0
        });
        let chi_square: f64 = counts
            .values()
            .map(|count: &f64| (count - 100.0).powi(2) / 100.0)
            .sum();
        assert_eq!(counts.len(), 2520);
        assert!(
            (chi_square - 2519.0).abs() < 4.0 * (2.0f64 * 2519.0).sqrt(),
            "{chi_square}"
        );
    }
}
