//! Sums of trials in blocks, from which two samples give the error of their difference.
//!
//! Trial i goes into block i mod [`BLOCKS`]. Paired samples depend on each other within a trial, and
//! so within a block, but blocks are independent. The spread between the blocks therefore gives the
//! error of any weighted sum of the samples' means, even if their sizes differ.

use super::estimate::{Estimate, ROUNDING};
use super::exact_sum::ExactSum;
use super::histogram::Histogram;
use super::moments::Moments;
use super::packed::Packed;
use super::sample::{Sample, gaffke};

/// Stored results rely on it.
pub const BLOCKS: u64 = 256;

/// The sums of a cell's blocks, or of its [spans](super::spans). Each list is 0 behind its end.
#[derive(Clone, Debug, Default)]
pub struct Blocks {
    /// A block's sum is that of its items in these three. Whole numbers are counted in `whole`, and
    /// then kept in `packed`, since a run may hold the blocks of a million cells.
    whole: Vec<i32>,
    packed: Packed,
    rest: Vec<ExactSum>,
    /// The games without a value.
    missing: Vec<u64>,
}

impl PartialEq for Blocks {
    fn eq(&self, other: &Self) -> bool {
        self.sums() == other.sums() && self.missing == other.missing
    }
}

fn grown<T: Default>(items: &mut Vec<T>, place: usize) -> &mut T {
    if items.len() <= place {
        items.resize_with(place + 1, T::default);
    }
    &mut items[place]
}

impl Blocks {
    /// `None` if there are more than `most`.
    pub fn new(sums: Vec<ExactSum>, missing: Vec<u64>, most: usize) -> Option<Self> {
        let mut blocks = Self {
            missing,
            ..Self::default()
        };
        for (block, sum) in sums.iter().enumerate() {
            blocks.add_to(block, sum);
        }
        blocks.shrink();
        (sums.len().max(blocks.missing.len()) <= most).then_some(blocks)
    }

    fn shrink(&mut self) {
        self.packed = Packed::of(&std::mem::take(&mut self.whole));
        self.rest.shrink_to_fit();
    }

    fn len(&self) -> usize {
        let of_whole_numbers = self.whole.len().max(self.packed.len());
        let of_the_others = self.rest.len().max(self.missing.len());
        of_whole_numbers.max(of_the_others)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// `value` is NaN if it is missing.
    #[inline]
    pub fn include(&mut self, trial: u64, value: f64) {
        self.include_at((trial % BLOCKS) as usize, value);
    }

    #[inline]
    pub fn include_at(&mut self, block: usize, value: f64) {
        if value.is_nan() {
            *grown(&mut self.missing, block) += 1;
        } else {
            self.add_to(block, &value.into());
        }
    }

    #[inline]
    fn add_to(&mut self, block: usize, amount: &ExactSum) {
        if let ExactSum::Float(value) = *amount
            && f64::from(value as i32) == value
            && let sum = grown(&mut self.whole, block)
            && let Some(larger) = sum.checked_add(value as i32)
        {
            *sum = larger;
        } else {
            *grown(&mut self.rest, block) += amount;
        }
    }

    pub fn add(&mut self, other: &Self) {
        let own = std::mem::take(&mut self.packed);
        let parts = own.iter().enumerate();
        let parts = parts.chain(other.packed.iter().enumerate());
        for (block, sum) in parts.chain(other.whole.iter().copied().enumerate()) {
            self.add_to(block, &f64::from(sum).into());
        }
        for (block, sum) in other.rest.iter().enumerate() {
            *grown(&mut self.rest, block) += sum;
        }
        for (block, &count) in other.missing.iter().enumerate() {
            let own = grown(&mut self.missing, block);
            *own = own.saturating_add(count);
        }
        self.shrink();
    }

    pub(super) fn sum_of(&self, block: usize) -> ExactSum {
        let whole = self.whole.get(block).copied().unwrap_or(0);
        let mut sum = (f64::from(whole) + f64::from(self.packed.get(block))).into();
        if let Some(rest) = self.rest.get(block) {
            sum += rest;
        }
        sum
    }

    /// How many of the `trials` of a block have a value.
    pub(super) fn games_in(&self, block: usize, trials: u64) -> u64 {
        trials.saturating_sub(self.missing.get(block).copied().unwrap_or(0))
    }

    pub fn sums(&self) -> Vec<ExactSum> {
        (0..self.len()).map(|block| self.sum_of(block)).collect()
    }

    pub fn missing(&self) -> &[u64] {
        &self.missing
    }

    /// Rounds each sum to a float, which takes less room. Only a finished cell may be rounded, since
    /// adding to it would no longer be free of order.
    pub fn round(&mut self) {
        if !self.rest.is_empty() {
            self.rest = self.sums().iter().map(ExactSum::rounded).collect();
            (self.whole, self.packed) = Default::default();
        }
    }

    /// Whether these could be the blocks of `histogram`.
    pub fn fit(&self, histogram: &Histogram) -> bool {
        let count = histogram.total().max(1);
        let mean = self.sums().into_iter().sum::<ExactSum>().over(count);
        let size = histogram.min().abs().max(histogram.max().abs());
        (mean - histogram.sum().over(count)).abs() <= ROUNDING * size
            && self.missing.iter().copied().fold(0, u64::saturating_add) == histogram.missing
    }
}

/// A sample as its blocks show it.
#[derive(Clone)]
pub struct BlockedMean<'a> {
    pub mean: f64,
    /// The games that have a value.
    pub count: u64,
    /// Each seed's blocks with its number of trials, which begin at a multiple of [`BLOCKS`].
    pub seeds: Vec<(&'a Blocks, u64)>,
}

impl BlockedMean<'_> {
    /// A block's own mean, and its share of the sample. `None` if it has no game.
    fn block(&self, seed: usize, block: u64) -> Option<(f64, f64)> {
        let &(blocks, trials) = self.seeds.get(seed)?;
        let trials = trials.saturating_sub(block).div_ceil(BLOCKS);
        let games = blocks.games_in(block as usize, trials);
        let share = games as f64 / self.count as f64;
        (games > 0).then(|| (blocks.sum_of(block as usize).over(games), share))
    }
}

/// A weighted sum of the means of paired samples.
pub struct PairedSum {
    value: f64,
    /// For each block, the sum as that block alone estimates it, less `value`.
    deviations: Histogram,
    /// Of `deviations`.
    moments: Moments,
    /// The sum as each block that all samples have estimates it.
    by_block: Histogram,
    /// The fewest blocks that any one sample has, on which the interval rests.
    pub fewest_blocks: u64,
    /// The blocks in which the samples differ otherwise than in most.
    pub differing: u64,
}

impl PairedSum {
    /// All samples have the same seeds in the same order.
    pub fn of(terms: &[(f64, &BlockedMean)]) -> Self {
        let value = terms.iter().map(|(weight, term)| weight * term.mean).sum();
        let seeds = terms.iter().map(|(_, term)| term.seeds.len()).max();
        let mut blocks_of_each = vec![0; terms.len()];
        // For each block, how far it moves the sum, and the sum of its own means.
        let (mut pulls, mut own_sums) = (Vec::new(), Vec::new());
        let mut largest: f64 = 0.0;
        let blocks_of = |seed| (0..BLOCKS).map(move |block| (seed, block));
        for (seed, block) in (0..seeds.unwrap_or(0)).flat_map(blocks_of) {
            let (mut pull, mut own_sum, mut present) = (0.0, 0.0, 0);
            for ((weight, term), blocks) in terms.iter().zip(&mut blocks_of_each) {
                if let Some((mean, share)) = term.block(seed, block) {
                    pull += weight * (mean - term.mean) * share;
                    own_sum += weight * mean;
                    largest = largest.max((weight * mean).abs());
                    present += 1;
                    *blocks += 1;
                }
            }
            pulls.extend((present > 0).then_some(pull));
            own_sums.extend((present == terms.len()).then_some(own_sum));
        }
        // Samples that differ by a constant would otherwise differ by the rounding of floats too.
        let noise = ROUNDING * largest;
        let count = pulls.len() as f64;
        let is_noise = pulls.iter().all(|pull| (count * pull).abs() <= noise);
        let deviation = |pull: f64| (if is_noise { 0.0 } else { count * pull }, 1);
        let deviations = Histogram::from_iter(pulls.into_iter().map(deviation));
        own_sums.sort_by(f64::total_cmp);
        let median = own_sums.get(own_sums.len() / 2).copied().unwrap_or(0.0);
        let differing = own_sums.iter().filter(|sum| (*sum - median).abs() > noise);
        Self {
            value,
            moments: Moments::of(deviations.weighted()).moved_to(0.0),
            deviations,
            by_block: own_sums.iter().map(|&sum| (sum, 1)).collect(),
            fewest_blocks: blocks_of_each.into_iter().min().unwrap_or(0),
            differing: differing.count() as u64,
        }
    }

    /// The skewness of the sum's sampling distribution.
    pub fn skewness(&self) -> f64 {
        self.moments.skewness / self.moments.count.sqrt()
    }

    pub fn student(&self) -> Estimate {
        let df = self.fewest_blocks as f64 - 1.0;
        Estimate::student(self.value, self.moments.se(), df)
    }

    /// The median over the blocks, with the sign test's interval.
    pub fn median(&self) -> Estimate {
        Sample::unbounded(&self.by_block).quantile(0.5)
    }

    /// By the blocks' own tails: how far one more block, with a game that was missed, may move the
    /// sum down, and up.
    pub fn unseen_by_its_tails(&self) -> [f64; 2] {
        let ends = Sample::unbounded(&self.deviations).unseen();
        ends.map(|end| end.abs() / self.moments.count)
    }

    /// Allows for one more block, which would move the sum down or up by these amounts.
    pub fn conservative(&self, [down, up]: [f64; 2]) -> Estimate {
        let count = self.moments.count;
        let lowest = self.deviations.min().min(-down * count);
        let highest = self.deviations.max().max(up * count);
        let error = gaffke(&self.moments, [lowest, highest]);
        Estimate::between(self.value, self.value + error.low, self.value + error.high)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_size, seeded};

    fn blocks(first: u64, values: &[f64]) -> Blocks {
        let mut blocks = Blocks::default();
        for (trial, &value) in (first..).zip(values) {
            blocks.include(trial, value);
        }
        blocks
    }

    fn moments(values: impl Iterator<Item = f64> + Clone) -> Moments {
        let present = values.filter(|value| !value.is_nan());
        Moments::of(present.map(|value| (value, 1.0)))
    }

    fn difference(first: &[f64], second: &[f64]) -> PairedSum {
        let sums = [first, second].map(|values| blocks(0, values));
        let [first, second] = [(first, &sums[0]), (second, &sums[1])].map(|(values, sums)| {
            let Moments { mean, count, .. } = moments(values.iter().copied());
            let (count, seeds) = (count as u64, vec![(sums, values.len() as u64)]);
            BlockedMean { mean, count, seeds }
        });
        PairedSum::of(&[(1.0, &first), (-1.0, &second)])
    }

    /// Student's sleep data, for which R's paired `t.test` gives these.
    #[test]
    fn it_gives_the_published_paired_interval() {
        let first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0];
        let second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];
        let gap = difference(&first, &second).student();
        assert!((gap.value + 1.58).abs() < 1e-12);
        assert!((gap.low + 2.4598858).abs() < 1e-6, "{gap:?}");
        assert!((gap.high + 0.7001142).abs() < 1e-6, "{gap:?}");
    }

    #[test]
    fn a_single_trial_has_no_interval_and_a_shift_has_no_spread() {
        let alone = difference(&[3.0], &[1.0, 2.0]).student();
        assert_eq!((alone.value, alone.se), (1.5, None));
        let shift = difference(&[1.1, 2.2, 8.3], &[0.1, 1.2, 7.3]);
        assert_eq!((shift.student().se, shift.differing), (Some(0.0), 0));
    }

    #[test]
    fn a_missing_value_is_no_zero() {
        let values = [101.0, f64::NAN, 103.0, 102.0];
        let gap = difference(&values, &[0.0; 4]).student();
        assert_eq!(gap.value, 102.0);
        assert!((gap.se.unwrap() / moments(values.into_iter()).se() - 1.0).abs() < 0.1);
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn parts_add_up_in_any_order(
            values in prop::collection::vec(prop_oneof![any_size(), Just(2e9), Just(f64::NAN)], 1..700),
            cut in any::<prop::sample::Index>(),
        ) {
            let (early, late) = values.split_at(cut.index(values.len()));
            let mut sum = blocks(early.len() as u64, late);
            sum.add(&blocks(0, early));
            prop_assert_eq!(sum, blocks(0, &values));
        }

        #[test]
        fn with_a_trial_in_each_block_it_is_the_interval_of_the_differences(
            pairs in prop::collection::vec((-50.0..50.0, -50.0..50.0), 2..256),
        ) {
            let (first, second): (Vec<f64>, Vec<f64>) = pairs.iter().copied().unzip();
            let expected = moments(pairs.iter().map(|&(a, b): &(f64, f64)| a - b)).mean_estimate();
            let found = difference(&first, &second).student();
            prop_assert!((found.low - expected.low).abs() < 1e-9);
            prop_assert!((found.high - expected.high).abs() < 1e-9);
        }
    }
}
