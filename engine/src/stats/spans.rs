//! Sums of consecutive trials, by which two versions of a cell are compared game for game.
//!
//! The first 64 trials have a span each, and after that each doubling of the trials adds 32 spans.
//! So a few hundred sums serve any number of trials, and a short run shares its spans with a long one.

use super::blocks::Blocks;
use super::quick_sum::QuickSum;

/// Stored results rely on it.
const SPANS_PER_DOUBLING: u64 = 32;
/// Those of 2^64 trials.
pub const MOST_SPANS: usize = span_of(u64::MAX) + 1;

#[inline]
pub const fn span_of(trial: u64) -> usize {
    let doublings = ((trial / SPANS_PER_DOUBLING) | 1).ilog2();
    (doublings as u64 * SPANS_PER_DOUBLING + (trial >> doublings)) as usize
}

fn first_trial_of(span: usize) -> u64 {
    let doublings = (span as u64 / SPANS_PER_DOUBLING).saturating_sub(1);
    (span as u64 - doublings * SPANS_PER_DOUBLING) << doublings
}

/// Adds up spans game by game.
#[derive(Clone, Default)]
pub struct SpanCounter {
    sums: Blocks,
    span: usize,
    in_hand: QuickSum,
}

impl SpanCounter {
    /// `value` is NaN if it is missing.
    #[inline]
    pub fn include(&mut self, trial: u64, value: f64) {
        if span_of(trial) != self.span {
            self.settle();
            self.span = span_of(trial);
        }
        if !self.in_hand.add(value) {
            self.sums.include_at(self.span, value);
        }
    }

    fn settle(&mut self) {
        std::mem::take(&mut self.in_hand).settle(&mut self.sums, self.span);
    }

    pub fn finish(mut self) -> Blocks {
        self.settle();
        self.sums
    }
}

/// The same trials as two versions played them: first the old one, and then the new.
pub type Pair = [Part; 2];

#[derive(Clone, Copy)]
pub struct Part {
    /// Those that have a value.
    pub games: u64,
    /// Arbitrary if there is no game.
    pub mean: f64,
}

impl Part {
    fn of(sums: &Blocks, place: usize, trials: u64) -> Self {
        let games = sums.games_in(place, trials);
        let mean = sums.sum_of(place).over(games.max(1));
        Self { games, mean }
    }
}

/// The spans that both sides have played alike. Each side is its spans and its number of trials.
pub fn common_spans(
    [(old, before), (new, after)]: [(&Blocks, u64); 2],
) -> impl Iterator<Item = Pair> {
    let trials = before.min(after);
    // Only with equal trials do both sides break off their last span at the same place.
    let spans = span_of(trials) + usize::from(before == after);
    (0..spans).map(move |span| {
        let end = if span == span_of(trials) {
            trials
        } else {
            first_trial_of(span + 1)
        };
        [old, new].map(|sums| Part::of(sums, span, end - first_trial_of(span)))
    })
}

/// The blocks of a paired study serve too, where both sides have played all of so many `trials`.
pub fn common_blocks(sides: [&Blocks; 2], trials: u64) -> impl Iterator<Item = Pair> {
    (0..trials.min(super::BLOCKS)).map(move |block| {
        let games = (trials - block).div_ceil(super::BLOCKS);
        sides.map(|sums| Part::of(sums, block as usize, games))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_size, seeded};

    fn spans(trials: u64) -> Blocks {
        let mut sums = Blocks::default();
        (0..trials).for_each(|trial| sums.include_at(span_of(trial), trial as f64));
        sums
    }

    #[test]
    fn spans_are_where_stored_results_have_them() {
        let trials = [0, 63, 64, 65, 66, 127, 128, 131, 132, 9999];
        let spans = [0, 63, 64, 64, 65, 95, 96, 96, 97, 295];
        assert_eq!(trials.map(span_of), spans);
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn the_counter_loses_nothing(values in prop::collection::vec(prop_oneof![any_size(), 0.0..1.0, Just(f64::NAN)], 1..200)) {
            let (mut counter, mut plain) = (SpanCounter::default(), Blocks::default());
            for (trial, &value) in (4000..).zip(&values) {
                counter.include(trial, value);
                plain.include_at(span_of(trial), value);
            }
            prop_assert_eq!(counter.finish(), plain);
        }

        #[test]
        fn common_spans_cover_nearly_all_common_trials(before in 1..3000u64, more in prop_oneof![Just(0), 0..3000u64]) {
            let (old, new) = (spans(before), spans(before + more));
            let mut next = 0;
            for [old, new] in common_spans([(&old, before), (&new, before + more)]).filter(|pair| pair[0].games > 0) {
                prop_assert_eq!([old.mean, new.mean], [next as f64 + (old.games - 1) as f64 / 2.0; 2]);
                next += old.games;
            }
            prop_assert!(next <= before && before - next <= more.min(1) * before / 32);
        }
    }
}
