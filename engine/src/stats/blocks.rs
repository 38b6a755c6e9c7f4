//! Sums of trials in blocks, from which two samples give the error of their difference.
//!
//! Trial i goes into block i mod [`BLOCKS`]. Paired samples depend on each other within a trial, and
//! so within a block, but blocks are independent. The spread between the blocks therefore gives the
//! error of any weighted sum of the samples' means, even if their sizes differ.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::estimate::Estimate;
use super::resolution::Resolution;

/// Stored results rely on it.
pub const BLOCKS: u64 = 256;
/// A spread below this share of the samples' own is rounding.
const ROUNDING: f64 = 1e-12;

/// Sums behind its end are 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Blocks(Vec<i128>);

impl Blocks {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn include(&mut self, trial: u64, value: i64) {
        let block = (trial % BLOCKS) as usize;
        if self.0.len() <= block {
            self.0.resize(block + 1, 0);
        }
        self.0[block] += i128::from(value);
    }

    pub fn add(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        for (own, &more) in self.0.iter_mut().zip(&other.0) {
            *own = own.saturating_add(more);
        }
    }

    pub fn total(&self) -> i128 {
        self.0.iter().copied().fold(0, i128::saturating_add)
    }

    fn sum_of(&self, block: u64) -> i128 {
        self.0.get(block as usize).copied().unwrap_or(0)
    }
}

/// As everywhere in our JSON, an integer beyond ±2^53 is a string.
impl Serialize for Blocks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = |&sum: &i128| match sum.unsigned_abs() {
            ..=0x20_0000_0000_0000 => Value::from(sum as i64),
            _ => Value::from(sum.to_string()),
        };
        serializer.collect_seq(self.0.iter().map(stored))
    }
}

impl<'de> Deserialize<'de> for Blocks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut sums = Vec::new();
        for stored in Vec::<Value>::deserialize(deserializer)? {
            let sum = match &stored {
                Value::String(digits) => digits.parse().ok(),
                _ => stored.as_i64().map(i128::from),
            };
            sums.push(sum.ok_or_else(|| de::Error::custom("a block's sum is no whole number"))?);
        }
        if sums.len() as u64 > BLOCKS {
            return Err(de::Error::custom("there are too many blocks"));
        }
        Ok(Self(sums))
    }
}

/// A sample as its blocks show it.
#[derive(Clone, Debug)]
pub struct BlockedMean {
    mean: f64,
    /// For each seed and block, by how much it moves the mean.
    pulls: Vec<Vec<f64>>,
    blocks: usize,
}

impl BlockedMean {
    /// From each seed's blocks and its number of trials, which begin at a multiple of [`BLOCKS`].
    pub fn of(seeds: &[(&Blocks, u64)], resolution: Resolution) -> Self {
        let trials: f64 = seeds.iter().map(|&(_, trials)| trials as f64).sum();
        let total: f64 = seeds.iter().map(|(sums, _)| sums.total() as f64).sum();
        let mean = total / trials;
        let blocks: u64 = seeds.iter().map(|&(_, own)| own.min(BLOCKS)).sum();
        // Bessel's correction, since the mean comes from the same blocks.
        let correction = (blocks as f64 / (blocks as f64 - 1.0)).sqrt();
        let scale = correction * resolution.step() / trials;

        let mut pulls = Vec::new();
        for &(sums, own_trials) in seeds {
            let mut of_seed = Vec::new();
            for block in 0..own_trials.min(BLOCKS) {
                let size = (own_trials - block).div_ceil(BLOCKS) as f64;
                of_seed.push(scale * (sums.sum_of(block) as f64 - size * mean));
            }
            pulls.push(of_seed);
        }
        Self {
            mean: mean * resolution.step(),
            pulls,
            blocks: blocks as usize,
        }
    }

    /// A weighted sum of means, with Student's interval. All have the same seeds in the same order.
    pub fn sum(terms: &[(f64, &Self)]) -> Estimate {
        let value = terms.iter().map(|(weight, term)| weight * term.mean).sum();
        let blocks = terms.iter().map(|(_, term)| term.blocks).min().unwrap_or(0);
        if blocks < 2 {
            return Estimate::between(value, f64::NEG_INFINITY, f64::INFINITY);
        }
        let mut variance = 0.0;
        let mut largest_pull: f64 = 0.0;
        for seed in 0..terms[0].1.pulls.len() {
            let mut together = [0.0; BLOCKS as usize];
            for (weight, term) in terms {
                let pulls = term.pulls.get(seed).map_or(&[][..], Vec::as_slice);
                for (sum, pull) in together.iter_mut().zip(pulls) {
                    *sum += weight * pull;
                    largest_pull = largest_pull.max((weight * pull).abs());
                }
            }
            variance += together.iter().map(|pull| pull * pull).sum::<f64>();
        }
        let se = variance.sqrt();
        let se = if se > ROUNDING * largest_pull {
            se
        } else {
            0.0
        };
        Estimate::student(value, se, blocks as f64 - 1.0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::stats::Histogram;
    use crate::testing::seeded;

    fn blocks(first: u64, values: &[i64]) -> Blocks {
        let mut blocks = Blocks::default();
        for (trial, &value) in (first..).zip(values) {
            blocks.include(trial, value);
        }
        blocks
    }

    fn blocked(values: &[i64]) -> BlockedMean {
        let seeds = [(&blocks(0, values), values.len() as u64)];
        BlockedMean::of(&seeds, Resolution::default())
    }

    /// Student's sleep data, in tenths of an hour, for which R's paired `t.test` gives these.
    #[test]
    fn it_gives_the_published_paired_interval() {
        let first = blocked(&[7, -16, -2, -12, -1, 34, 37, 8, 0, 20]);
        let second = blocked(&[19, 8, 11, 1, -1, 44, 55, 16, 46, 34]);
        let gap = BlockedMean::sum(&[(0.1, &first), (-0.1, &second)]);
        assert!((gap.value + 1.58).abs() < 1e-12);
        assert!((gap.low + 2.4598858).abs() < 1e-6, "{gap:?}");
        assert!((gap.high + 0.7001142).abs() < 1e-6, "{gap:?}");
    }

    #[test]
    fn a_single_trial_has_no_interval_and_a_shift_has_no_spread() {
        let alone = BlockedMean::sum(&[(1.0, &blocked(&[3])), (-1.0, &blocked(&[1, 2]))]);
        assert_eq!((alone.value, alone.se), (1.5, None));
        let shift = BlockedMean::sum(&[(1.0, &blocked(&[1, 2, 8])), (-1.0, &blocked(&[0, 1, 7]))]);
        assert_eq!(shift.se, Some(0.0));
    }

    #[test]
    fn huge_sums_are_stored_whole() {
        let huge = blocks(0, &[1 << 53; 600]);
        let text = serde_json::to_string(&huge).unwrap();
        assert!(text.starts_with("[\"27021597764222976\","));
        assert_eq!(serde_json::from_str::<Blocks>(&text).unwrap(), huge);
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn parts_add_up_in_any_order(
            values in prop::collection::vec(-50..50i64, 1..700),
            cut in any::<prop::sample::Index>(),
        ) {
            let (early, late) = values.split_at(cut.index(values.len()));
            let mut sum = blocks(early.len() as u64, late);
            sum.add(&blocks(0, early));
            prop_assert_eq!(sum, blocks(0, &values));
        }

        #[test]
        fn with_a_trial_in_each_block_it_is_the_interval_of_the_differences(
            pairs in prop::collection::vec((-50..50i64, -50..50i64), 2..256),
        ) {
            let (first, second): (Vec<i64>, Vec<i64>) = pairs.iter().copied().unzip();
            let differences: Histogram = pairs.iter().map(|(a, b)| (a - b, 1)).collect();
            let expected = differences.moments().mean_estimate();
            let found = BlockedMean::sum(&[(1.0, &blocked(&first)), (-1.0, &blocked(&second))]);
            prop_assert!((found.low - expected.low).abs() < 1e-9);
            prop_assert!((found.high - expected.high).abs() < 1e-9);
        }
    }
}
