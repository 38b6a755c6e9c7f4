//! A histogram as it is stored: `(value, count)` pairs, and details where those do not say all.

use serde::{Deserialize, Serialize};

use super::Histogram;
use super::grid::Bin;
use crate::stats::power_sums::PowerSums;
use crate::stats::resolution::Resolution;
use crate::support::json::Number;

/// Counts up to here are exact as floats, and so in any JSON reader.
const LARGEST_COUNT: u64 = 1 << 53;

pub type Pairs = Vec<(Number, u64)>;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    #[serde(skip_serializing_if = "is_zero")]
    missing: u64,
    /// What the values of the pairs are rounded to.
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<Resolution>,
    /// Each bin's lowest value, unless the pairs have it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lows: Vec<Number>,
    /// Each bin's highest value, unless it is the lowest too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    highs: Vec<Number>,
    /// For each bin with several values, of which an end is there more than once: its place, and the
    /// count at each end.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    repeated_ends: Vec<(usize, u64, u64)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sums: Option<Box<PowerSums>>,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl Histogram {
    pub fn stored(&self) -> (Pairs, Details) {
        let pairs = Vec::from_iter(self.pairs().map(|(value, count)| (Number(value), count)));
        let ends = |end: fn(&Bin) -> f64| Vec::from_iter(self.bins.iter().map(end).map(Number));
        let mut details = Details {
            missing: self.missing,
            step: self.step,
            sums: self.sums.clone(),
            ..Details::default()
        };
        let mut lows = self.pairs().zip(&self.bins);
        if lows.any(|((value, _), bin)| value != bin.low) {
            details.lows = ends(|bin| bin.low);
        }
        if !self.is_exact() {
            details.highs = ends(|bin| bin.high);
            for (place, bin) in self.bins.iter().enumerate() {
                let [at_low, at_high] = bin.at_the_ends;
                if !bin.is_exact() && at_low.max(at_high) > 1 {
                    details.repeated_ends.push((place, at_low, at_high));
                }
            }
        }
        (pairs, details)
    }

    /// Keeps all bins, however many. The error says what is wrong with them.
    pub fn from_stored(pairs: &Pairs, details: Details) -> Result<Self, &'static str> {
        let mut bins = Vec::with_capacity(pairs.len());
        for (place, &(value, count)) in pairs.iter().enumerate() {
            let low = details.lows.get(place).unwrap_or(&value);
            let high = details.highs.get(place).unwrap_or(low);
            bins.push(Bin::new(low.0, high.0, count));
        }
        for (place, at_low, at_high) in details.repeated_ends {
            let bin = bins.get_mut(place).filter(|bin| !bin.is_exact());
            bin.ok_or("a histogram counts the ends of a bin that it lacks")?
                .at_the_ends = [at_low, at_high];
        }
        bins.retain(|bin| bin.count > 0);
        bins.sort_by(|a, b| a.low.total_cmp(&b.low));
        let counts = bins.iter().map(|bin| bin.count);
        if counts.fold(details.missing, u64::saturating_add) > LARGEST_COUNT {
            return Err("a histogram counts more than 2^53 games");
        }
        let is_possible = |bin: &Bin| {
            let [at_low, at_high] = bin.at_the_ends;
            bin.low <= bin.high
                && (bin.is_exact()
                    || (at_low.min(at_high) > 0 && at_low.saturating_add(at_high) <= bin.count))
                && ((bin.low < 0.0) == (bin.high < 0.0) || details.step.is_some())
                && [bin.low, bin.high].into_iter().all(Self::can_hold)
        };
        let are_apart = bins.windows(2).all(|pair| pair[0].high < pair[1].low);
        if !are_apart || !bins.iter().all(is_possible) {
            return Err("the bins of a histogram overlap, or are out of range");
        }
        let histogram = Self {
            bins,
            missing: details.missing,
            step: details.step,
            sums: details.sums,
        };
        if histogram.is_exact() == histogram.sums.is_some() || !histogram.has_possible_sums() {
            return Err("the sums of a histogram do not fit its bins");
        }
        Ok(histogram)
    }

    fn has_possible_sums(&self) -> bool {
        self.sums.is_none() || {
            let moments = self.moments();
            (self.min()..=self.max()).contains(&moments.mean)
                && moments.sd <= self.max() - self.min()
                && moments.skewness.is_finite()
                && (1.0 - 1e-9..f64::INFINITY).contains(&moments.kurtosis)
        }
    }
}
