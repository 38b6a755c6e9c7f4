//! A sample of real numbers in bounded memory. Adding samples is exact, and free of order.
//!
//! While there are few different values, each has a bin of its own. Once bins are joined, exact sums
//! give the moments, and the bins serve only shapes and percentiles.

mod grid;
mod stored;

use std::ops::RangeInclusive;

pub use self::grid::{Bin, MOST_BINS};
pub use self::stored::{Details, Pairs};
use super::exact_sum::ExactSum;
use super::moments::Moments;
use super::power_sums::PowerSums;
use super::resolution::Resolution;
use crate::support::json;
use crate::support::rng::StreamKey;

/// With fewer games away from the commonest value, the spread is a guess.
const ENOUGH_TO_SHOW_SPREAD: u64 = 50;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Histogram {
    /// From the lowest. None is empty.
    bins: Vec<Bin>,
    /// Games without a value. No other method counts them.
    pub missing: u64,
    /// Values that round to the same multiple of it share a bin.
    step: Option<Resolution>,
    /// `None` while each bin holds one value.
    sums: Option<Box<PowerSums>>,
}

impl FromIterator<(f64, u64)> for Histogram {
    fn from_iter<I: IntoIterator<Item = (f64, u64)>>(pairs: I) -> Self {
        Self::of(pairs.into_iter().collect(), None)
    }
}

impl FromIterator<(i64, u64)> for Histogram {
    fn from_iter<I: IntoIterator<Item = (i64, u64)>>(pairs: I) -> Self {
        let pairs = pairs.into_iter();
        pairs.map(|(value, count)| (value as f64, count)).collect()
    }
}

impl Histogram {
    /// Up to this size, sums and intervals of values do not overflow.
    pub const LARGEST: f64 = 1e305;

    pub fn can_hold(value: f64) -> bool {
        value.abs() <= Self::LARGEST
    }

    /// From `(value, count)` pairs in any order.
    pub fn of(mut pairs: Vec<(f64, u64)>, step: Option<Resolution>) -> Self {
        pairs.retain(|&(_, count)| count > 0);
        pairs.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let single = |&(value, count): &(f64, u64)| Bin::new(value, value, count);
        let mut histogram = Self {
            bins: pairs.iter().map(single).collect(),
            step,
            ..Self::default()
        };
        grid::join(&mut histogram.bins, step);
        histogram.sums = (!histogram.is_exact()).then(|| Box::new(PowerSums::of(&pairs)));
        histogram
    }

    /// Where the two have different steps, the coarser one serves.
    pub fn add(&mut self, other: &Self) {
        let mut bins = [&self.bins[..], &other.bins].concat();
        if other.step > self.step {
            self.step = other.step;
        }
        grid::join(&mut bins, self.step);
        if !bins.iter().all(Bin::is_exact) {
            let mut sums = self.power_sums();
            sums.add(&other.power_sums());
            self.sums = Some(Box::new(sums));
        }
        self.bins = bins;
        self.missing = self.missing.saturating_add(other.missing);
    }

    fn power_sums(&self) -> PowerSums {
        let pairs = self.bins.iter().map(|bin| (bin.low, bin.count));
        match &self.sums {
            Some(sums) => PowerSums::clone(sums),
            None => PowerSums::of(&Vec::from_iter(pairs)),
        }
    }

    /// It adds as histograms do, and two samples that differ hardly ever have the same.
    pub fn checksum(&self) -> ExactSum {
        let sums = self.power_sums();
        let terms = [
            sums.of_power(1).clone(),
            sums.of_power(2) * &3.0.into(),
            ExactSum::new(self.missing, -2000),
        ];
        terms.into_iter().sum()
    }

    pub fn negated(&self) -> Self {
        let mirrored = |bin: &Bin| Bin {
            low: 0.0 - bin.high,
            high: 0.0 - bin.low,
            count: bin.count,
            at_the_ends: [bin.at_the_ends[1], bin.at_the_ends[0]],
        };
        Self {
            bins: self.bins.iter().rev().map(mirrored).collect(),
            sums: self.sums.as_ref().map(|sums| Box::new(sums.negated())),
            ..*self
        }
    }

    /// A short hash of its bins and its exact sum.
    pub fn digest(&self) -> String {
        let name = json::compact(&(Vec::from_iter(self.pairs()), self.moments().mean));
        StreamKey::named(&name).hex()[..12].into()
    }

    pub fn bins(&self) -> &[Bin] {
        &self.bins
    }

    pub fn step(&self) -> Option<Resolution> {
        self.step
    }

    /// Each bin's lowest value, rounded to any step, with its count.
    pub fn pairs(&self) -> impl Iterator<Item = (f64, u64)> {
        let rounded = |bin: &Bin| self.step.map_or(bin.low, |step| step.round(bin.low));
        self.bins.iter().map(move |bin| (rounded(bin), bin.count))
    }

    /// `(value, weight)` pairs that stand for the sample, from the lowest. The values inside a bin
    /// count half for each of its ends.
    pub fn weighted(&self) -> impl DoubleEndedIterator<Item = (f64, f64)> + Clone {
        self.bins.iter().flat_map(|bin| {
            let ends = if bin.is_exact() { 1 } else { 2 };
            let inside = bin.inside() as f64 / 2.0;
            let [low, high] = bin.at_the_ends.map(|count| count as f64 + inside);
            [(bin.low, low), (bin.high, high)].into_iter().take(ends)
        })
    }

    /// Whether every value is known as it was given.
    pub fn is_exact(&self) -> bool {
        self.bins.iter().all(Bin::is_exact)
    }

    /// Whether the values are whole numbers, as far as the bins show.
    pub fn is_whole(&self) -> bool {
        // Every float above this is whole.
        let is_whole = |value: f64| value.fract() == 0.0 && value.abs() <= (1u64 << 53) as f64;
        let mut bins = self.bins.iter();
        bins.all(|bin| is_whole(bin.low) && is_whole(bin.high))
    }

    pub fn is_constant(&self) -> bool {
        self.min() == self.max()
    }

    pub fn total(&self) -> u64 {
        let counts = self.bins.iter().map(|bin| bin.count);
        counts.fold(0, u64::saturating_add)
    }

    /// How many games are away from the commonest value, at the least.
    pub fn away_from_the_mode(&self) -> u64 {
        let commonest = self.bins.iter().map(|bin| bin.count).max().unwrap_or(0);
        let in_other_bins = self.total() - commonest;
        if self.is_exact() {
            return in_other_bins;
        }
        // With k outliers among otherwise equal games, this is at most k.
        let moments = self.moments();
        in_other_bins.max((moments.count / moments.kurtosis.max(2.0)) as u64)
    }

    pub fn shows_its_spread(&self) -> bool {
        self.away_from_the_mode() >= ENOUGH_TO_SHOW_SPREAD
    }

    /// 0 for an empty sample.
    pub fn min(&self) -> f64 {
        self.bins.first().map_or(0.0, |bin| bin.low)
    }

    /// 0 for an empty sample.
    pub fn max(&self) -> f64 {
        self.bins.last().map_or(0.0, |bin| bin.high)
    }

    /// The fewest and the most games that can lie strictly above `threshold`.
    pub fn count_above(&self, threshold: f64) -> RangeInclusive<u64> {
        let from = self.bins.partition_point(|bin| bin.high <= threshold);
        let all: u64 = self.bins[from..].iter().map(|bin| bin.count).sum();
        match self.bins.get(from) {
            Some(bin) if bin.low <= threshold => {
                let most = all - bin.at_the_ends[0];
                most - bin.inside()..=most
            }
            _ => all..=all,
        }
    }

    /// The games strictly above `threshold`, taking those inside a bin to be evenly spread.
    pub fn about_above(&self, threshold: f64) -> u64 {
        let (fewest, most) = self.count_above(threshold).into_inner();
        let from = self.bins.partition_point(|bin| bin.high <= threshold);
        match self.bins.get(from) {
            Some(bin) if fewest < most => {
                let share = (bin.high - threshold) / (bin.high - bin.low);
                fewest + (share * (most - fewest) as f64).round() as u64
            }
            _ => fewest,
        }
    }

    /// For whole numbers: the games from `low` to `high`.
    pub fn count_within(&self, low: i64, high: i64) -> u64 {
        self.about_above(low as f64 - 0.5) - self.about_above(high as f64 + 0.5)
    }

    /// The bin that holds place `rank` (from 1) of the sorted sample, and the place within it.
    fn locate(&self, rank: u64) -> Option<(&Bin, u64)> {
        let mut place = rank.clamp(1, self.total().max(1));
        for bin in &self.bins {
            if place <= bin.count {
                return Some((bin, place));
            }
            place -= bin.count;
        }
        None
    }

    /// Where the value in place `rank` (from 1) of the sorted sample lies.
    pub fn range_at_rank(&self, rank: u64) -> RangeInclusive<f64> {
        match self.locate(rank) {
            None => 0.0..=0.0,
            Some((bin, place)) if place <= bin.at_the_ends[0] => bin.low..=bin.low,
            Some((bin, place)) if place > bin.count - bin.at_the_ends[1] => bin.high..=bin.high,
            Some((bin, _)) => bin.low..=bin.high,
        }
    }

    /// The value in place `rank` (from 1), taking those inside a bin to be evenly spread.
    pub fn at_rank(&self, rank: u64) -> f64 {
        let (low, high) = self.range_at_rank(rank).into_inner();
        let Some((bin, place)) = self.locate(rank).filter(|_| low < high) else {
            return low;
        };
        let along =
            (high - low) * ((place - bin.at_the_ends[0]) as f64 / (bin.inside() + 1) as f64);
        let is_whole = self.is_whole();
        (low + if is_whole { along.round() } else { along }).min(high)
    }

    /// The nearest-rank percentile.
    pub fn percentile(&self, percent: u64) -> f64 {
        self.at_rank((u128::from(self.total()) * u128::from(percent)).div_ceil(100) as u64)
    }

    pub fn sum(&self) -> ExactSum {
        let product = |bin: &Bin| &ExactSum::from(bin.low) * &(bin.count as f64).into();
        match &self.sums {
            Some(sums) => sums.of_power(1).clone(),
            None => self.bins.iter().map(product).sum(),
        }
    }

    /// Of the values as they were given. The mean is the float nearest to the true one.
    pub fn moments(&self) -> Moments {
        match &self.sums {
            Some(sums) => sums.moments(self.total()),
            None => Moments::of(self.weighted()).moved_to(self.sum().over(self.total().max(1))),
        }
    }

    /// The mean distance from zero, which margins and changes are shares of. Without negative
    /// values it is the mean. Unlike the mean, it does not vanish where wins and losses cancel.
    pub fn mean_size(&self) -> f64 {
        if self.min() >= 0.0 || self.max() <= 0.0 {
            return self.moments().mean.abs();
        }
        self.power_sums().of_sizes().over(self.total())
    }
}

#[cfg(test)]
mod tests;
