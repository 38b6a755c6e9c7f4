//! Which values share a bin.
//!
//! Values share a bin if they agree in all but the last few bits of their floats, and as few bits are
//! dropped as leave at most [`MOST_BINS`] bins. Each such grid lies within the next coarser one, so
//! the bins do not depend on the order in which values come. Whole numbers stay apart for longest.

use crate::stats::resolution::Resolution;

pub const MOST_BINS: usize = 2048;

/// Values that are counted together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bin {
    /// The lowest and the highest of them.
    pub low: f64,
    pub high: f64,
    pub count: u64,
    /// How many are exactly the lowest, and the highest. A common value, such as a cap, is mostly at an end.
    pub(super) at_the_ends: [u64; 2],
}

impl Bin {
    /// With each end there once, unless they are the same.
    pub(super) fn new(low: f64, high: f64, count: u64) -> Self {
        Self {
            // Adding 0 makes −0 into 0.
            low: low + 0.0,
            high: high + 0.0,
            count,
            at_the_ends: [if low == high { count } else { 1 }; 2],
        }
    }

    /// The values that lie strictly between its ends.
    pub(super) fn inside(&self) -> u64 {
        let [at_low, at_high] = self.at_the_ends;
        self.count.saturating_sub(at_low.saturating_add(at_high))
    }

    /// `other` begins no lower.
    fn absorb(&mut self, other: &Self) {
        let [at_low, at_high] = &mut self.at_the_ends;
        if other.low == self.low {
            *at_low = at_low.saturating_add(other.at_the_ends[0]);
        }
        if other.high > self.high {
            (self.high, *at_high) = (other.high, 0);
        }
        if other.high == self.high {
            *at_high = at_high.saturating_add(other.at_the_ends[1]);
        }
        self.count = self.count.saturating_add(other.count);
    }

    /// Whether all its values are the same.
    pub fn is_exact(&self) -> bool {
        self.low == self.high
    }
}

/// Sorts `bins`, and joins those that the grid does not keep apart.
pub fn join(bins: &mut Vec<Bin>, step: Option<Resolution>) {
    // The stable sort merges two sorted runs in linear time.
    bins.sort_by(|a, b| a.low.total_cmp(&b.low));
    let bits = |value: f64| step.map_or(value, |step| step.round(value)).to_bits();
    // With so many bits dropped, two values agree. Different signs take all 64.
    let distance = |a: f64, b: f64| u64::BITS - (bits(a) ^ bits(b)).leading_zeros();

    let widest = bins.iter().map(|bin| distance(bin.low, bin.high)).max();
    let mut dropped = widest.unwrap_or(0);
    if bins.len() > MOST_BINS {
        let mut gaps_of_width = [0; u64::BITS as usize + 1];
        for pair in bins.windows(2) {
            gaps_of_width[distance(pair[0].low, pair[1].low) as usize] += 1;
        }
        while gaps_of_width[dropped as usize + 1..].iter().sum::<usize>() >= MOST_BINS {
            dropped += 1;
        }
    }
    bins.dedup_by(|next, kept| {
        let is_joined = distance(kept.low, next.low) <= dropped;
        if is_joined {
            kept.absorb(next);
        }
        is_joined
    });
    bins.shrink_to_fit();
}
