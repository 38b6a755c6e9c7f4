//! Tests of both chains, and the statistics that they share.

mod exact_law;
mod large;
mod parts;

use std::f64::consts::FRAC_1_SQRT_2;

use super::fast::FastChain;
use super::plain::PlainChain;
use super::settings::{Edge, Settings, Sigma};
use crate::support::rng::{Stream, StreamKey};

/// The standard errors that a comparison may be off by. Chance exceeds it once in 3 million.
const LIMIT: f64 = 5.0;

/// Bins are pooled up to this count, so that the chi-square law holds far into its tail.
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

/// Pearson's statistic. Sums of independent ones show a bias too small for any one of them.
#[derive(Clone, Copy, Debug, Default)]
struct ChiSquare {
    statistic: f64,
    freedom: f64,
}

impl ChiSquare {
    /// Compares counts with the probabilities of their bins.
    fn against_law(counts: &[u64], law: &[f64]) -> Self {
        let total = counts.iter().sum::<u64>() as f64;
        let bins = counts.iter().zip(law);
        let bins = bins.map(|(&count, chance)| (count as f64, chance * total));
        Self::pooled(bins, 1.0)
    }

    /// Compares two samples of equal size.
    fn between_samples(first: &[u64], second: &[u64]) -> Self {
        let bins = first.iter().zip(second);
        Self::pooled(bins.map(|(&a, &b)| (a as f64, (a + b) as f64 / 2.0)), 2.0)
    }

    fn pooled(bins: impl Iterator<Item = (f64, f64)>, samples: f64) -> Self {
        let mut pools = vec![(0.0, 0.0)];
        for (seen, expected) in bins {
            let pool = pools.last_mut().unwrap();
            *pool = (pool.0 + seen, pool.1 + expected);
            if pool.1 >= SMALLEST_BIN {
                pools.push((0.0, 0.0));
            }
        }
        let rest = pools.pop().unwrap();
        let last = pools.last_mut().unwrap();
        *last = (last.0 + rest.0, last.1 + rest.1);
        let terms = pools.iter().map(|(a, b)| (a - b) * (a - b) / b);
        Self {
            statistic: samples * terms.sum::<f64>(),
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
