//! Exact sums of real numbers are slow, so games are first summed in two floats, for as long as that loses nothing.

use super::blocks::{BLOCKS, Blocks};

#[derive(Clone, Copy, Default)]
pub struct QuickSum([f64; 2]);

/// The rounded sum and its error (Knuth, The Art of Computer Programming 2, section 4.2.2).
#[inline]
fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let of_b = sum - a;
    (sum, (a - (sum - of_b)) + (b - of_b))
}

impl QuickSum {
    /// False, and without effect, if it cannot hold the sum. So it is for a missing value too.
    #[inline]
    pub fn add(&mut self, value: f64) -> bool {
        let (high, error) = two_sum(self.0[0], value);
        let (low, lost) = two_sum(self.0[1], error);
        // A missing value and an overflow make it NaN.
        if lost == 0.0 {
            self.0 = [high, low];
        }
        lost == 0.0
    }

    pub fn settle(self, sums: &mut Blocks, place: usize) {
        for part in self.0 {
            sums.include_at(place, part);
        }
    }
}

/// Adds up the blocks of a paired cell game by game.
#[derive(Clone, Default)]
pub struct BlockCounter {
    sums: Blocks,
    /// Empty while all values are whole, since `sums` is quick for those.
    in_hand: Vec<QuickSum>,
}

impl BlockCounter {
    /// `value` is NaN if it is missing.
    #[inline]
    pub fn include(&mut self, trial: u64, value: f64) {
        if f64::from(value as i32) != value {
            let block = (trial % BLOCKS) as usize;
            if self.in_hand.len() <= block {
                self.in_hand.resize(block + 1, QuickSum::default());
            }
            if self.in_hand[block].add(value) {
                return;
            }
        }
        self.sums.include(trial, value);
    }

    pub fn finish(mut self) -> Blocks {
        for (block, sum) in self.in_hand.into_iter().enumerate() {
            sum.settle(&mut self.sums, block);
        }
        self.sums
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_size, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn it_gives_the_exact_sums(values in prop::collection::vec(prop_oneof![9 => any_size(), 1 => Just(f64::NAN)], 1..900)) {
            let (mut quick, mut plain) = (BlockCounter::default(), Blocks::default());
            for (trial, &value) in (100..).zip(&values) {
                quick.include(trial, value);
                plain.include(trial, value);
            }
            prop_assert_eq!(quick.finish(), plain);
        }
    }
}
