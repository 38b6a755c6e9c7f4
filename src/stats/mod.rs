//! Statistics on histograms of whole numbers. Knows nothing of games or files.

pub mod curves;
mod distribution;
mod estimate;
pub mod fit;
mod histogram;
mod moments;
mod permutation;
pub mod prediction;
mod sample;
pub mod significance;
pub mod variance_shares;

pub use distribution::Distribution;
pub use estimate::{Addition, Estimate};
pub use histogram::Histogram;
pub use moments::Moments;
pub use sample::Sample;
