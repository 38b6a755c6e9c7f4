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
}

impl Bin {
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
            kept.high = kept.high.max(next.high);
            kept.count = kept.count.saturating_add(next.count);
        }
        is_joined
    });
    bins.shrink_to_fit();
}
