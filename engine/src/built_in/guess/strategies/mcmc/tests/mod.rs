//! Tests of all forms of the chain, and the statistics that they share.

mod large;
mod lockstep;
mod parts;
mod small;

use std::f64::consts::FRAC_1_SQRT_2;

use super::fast::FastChain;
use super::plain::PlainChain;
use super::settings::{Edge, Settings, Sigma};
use crate::support::rng::{Stream, StreamKey};

/// The standard errors that a comparison may be off by. Chance exceeds it once in 3 million.
const LIMIT: f64 = 5.0;

/// Bins are pooled up to this count, so that the chi-square distribution holds far into its tail.
const SMALLEST_BIN: f64 = 50.0;

fn stream(name: &str, index: u64) -> Stream {
    StreamKey::named(name).trial(index)
}

fn pick<T: Copy>(choices: &[T], rng: &mut Stream) -> T {
    choices[rng.below(choices.len() as u64) as usize]
}

/// The probability that a standard normal draw exceeds `x`.
fn normal_tail(x: f64) -> f64 {
    0.5 * libm::erfc(x * FRAC_1_SQRT_2)
}

/// A chain's task: its settings, the wrong guesses so far, and where it starts.
#[derive(Clone, Debug)]
struct Case {
    settings: Settings,
    secret: u64,
    guesses: Vec<u64>,
    start: u64,
}

impl Case {
    fn fast(&self) -> FastChain {
        let mut chain = FastChain::new(self.settings);
        for &guess in &self.guesses {
            chain.learn(guess, self.secret > guess);
        }
        chain
    }

    fn plain(&self) -> PlainChain {
        let mut chain = PlainChain::new(self.settings);
        for &guess in &self.guesses {
            chain.learn(guess, self.secret > guess);
        }
        chain
    }

    fn violations(&self, x: u64) -> usize {
        let between = x.min(self.secret)..=x.max(self.secret);
        self.guesses.iter().filter(|g| between.contains(g)).count()
    }
}

#[derive(Clone, Copy, Default)]
struct Bin {
    seen: f64,
    expected: f64,
}

impl Bin {
    fn add(&mut self, other: Bin) {
        self.seen += other.seen;
        self.expected += other.expected;
    }
}

/// Joins neighbouring bins until each expects at least [`SMALLEST_BIN`].
fn pooled(bins: &[Bin]) -> Vec<Bin> {
    let mut pools = Vec::new();
    let mut open = Bin::default();
    for &bin in bins {
        open.add(bin);
        if open.expected >= SMALLEST_BIN {
            pools.push(open);
            open = Bin::default();
        }
    }
    pools.last_mut().expect("the sample fills a bin").add(open);
    pools
}

/// Pearson's statistic. Sums of independent ones show a bias too small for any one of them.
#[derive(Clone, Copy, Debug, Default)]
struct ChiSquare {
    statistic: f64,
    freedom: f64,
}

impl ChiSquare {
    /// Compares counts with the probabilities of their bins.
    fn against(counts: &[u64], probabilities: &[f64]) -> Self {
        let total = counts.iter().sum::<u64>() as f64;
        let mut bins = Vec::new();
        for (&count, probability) in counts.iter().zip(probabilities) {
            bins.push(Bin {
                seen: count as f64,
                expected: probability * total,
            });
        }
        Self::of_bins(&bins)
    }

    /// Compares two samples of equal size.
    fn between_samples(first: &[u64], second: &[u64]) -> Self {
        let mut bins = Vec::new();
        for (&a, &b) in first.iter().zip(second) {
            bins.push(Bin {
                seen: a as f64,
                expected: (a + b) as f64 / 2.0,
            });
        }
        let mut fit = Self::of_bins(&bins);
        // The second sample is as far from the mean of the two as the first.
        fit.statistic *= 2.0;
        fit
    }

    fn of_bins(bins: &[Bin]) -> Self {
        let pools = pooled(bins);
        let mut statistic = 0.0;
        for pool in &pools {
            statistic += (pool.seen - pool.expected).powi(2) / pool.expected;
        }
        Self {
            statistic,
            freedom: (pools.len() - 1) as f64,
        }
    }

    fn add(&mut self, other: Self) {
        self.statistic += other.statistic;
        self.freedom += other.freedom;
    }

    /// Uses Wilson and Hilferty's cube root, which is close to normal.
    #[track_caller]
    fn assert_fits(self, what: impl std::fmt::Debug) {
        if self.freedom > 0.0 {
            let variance = 2.0 / (9.0 * self.freedom);
            let root = libm::cbrt(self.statistic / self.freedom);
            let errors = (root - 1.0 + variance) / variance.sqrt();
            assert!(errors < LIMIT, "{errors:.1} standard errors: {what:?}");
        }
    }
}
