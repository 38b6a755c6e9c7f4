//! Statistics on histograms of whole numbers. Knows nothing of games or files.

mod blocks;
pub mod convergence;
pub mod correlation;
pub mod curves;
mod distribution;
mod estimate;
pub mod fit;
mod fourier;
pub mod gaussian_process;
mod histogram;
mod moments;
mod permutation;
pub mod prediction;
mod resolution;
mod sample;
pub mod significance;
mod sums;
pub mod variance_shares;

pub use blocks::{BLOCKS, BlockedMean, Blocks};
pub use distribution::Distribution;
pub use estimate::{Addition, Estimate};
pub use histogram::Histogram;
pub use moments::Moments;
pub use resolution::Resolution;
pub use sample::Sample;
pub use sums::Sums;
