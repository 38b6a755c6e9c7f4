//! How much memory a run takes at its peak, which is while it writes its outputs.
//!
//! The sizes are in bytes, and include the tables of those outputs. They were fitted to measured runs.

use crate::game::Tally;
use crate::stats::{BLOCKS, Histogram, MOST_BINS};

pub const PER_RUN: f64 = 30e6;
const PER_CELL: f64 = 1800.0;
/// For the outcome, and for each measure.
const PER_VARIABLE: f64 = 2000.0;
/// With whole numbers, and with real ones.
const PER_BIN: [f64; 2] = [55.0, 90.0];
const PER_BLOCK: [f64; 2] = [2.0, 50.0];

/// Of a cell that will play so many `trials`, and whose first games are `sample`.
pub fn of_a_cell(sample: &Tally, trials: u64) -> f64 {
    let most_blocks = if sample.blocks.is_empty() { 0 } else { BLOCKS };
    let blocks = trials.min(most_blocks);
    let of_a_variable = |values: &Histogram| {
        let kind = usize::from(!values.is_whole());
        let finest = f64::from(values.is_whole());
        let step = values.step().map_or(finest, |step| step.step());
        // `max` passes over the NaN of a constant real number.
        let possible = ((values.max() - values.min()) / step).max(0.0) + 1.0;
        let bins = possible.min(trials as f64).min(MOST_BINS as f64);
        PER_VARIABLE + bins * PER_BIN[kind] + blocks as f64 * PER_BLOCK[kind]
    };
    PER_CELL + sample.histograms().map(of_a_variable).sum::<f64>()
}
