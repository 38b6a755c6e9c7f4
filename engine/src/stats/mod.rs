//! Statistics on samples of real numbers. Knows nothing of games or files.

mod blocks;
pub mod convergence;
pub mod correlation;
mod differences;
pub mod distributions;
mod estimate;
mod exact_distribution;
mod exact_sum;
pub mod fit;
mod fourier;
mod histogram;
mod moments;
mod packed;
mod permutation;
mod power_sums;
pub mod prediction;
pub mod quick_sum;
mod resolution;
mod sample;
pub mod significance;
pub mod spans;
mod sums;
mod tail;
pub mod variance_shares;

pub use blocks::{BLOCKS, BlockedMean, Blocks, PairedSum};
pub use differences::Differences;
pub use estimate::{Addition, Estimate, ROUNDING, SOLVER_ERROR, TAIL};
pub use exact_distribution::Distribution;
pub use exact_sum::ExactSum;
pub use histogram::{Bin, Details, Histogram, MOST_BINS, Pairs};
pub use moments::Moments;
pub use resolution::Resolution;
pub use sample::{Limit, Sample, gaffke, skew_allowance};
pub use sums::Sums;
