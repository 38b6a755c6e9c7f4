//! Tests of all forms of the chain, and the statistics that they share.

mod large;
mod lockstep;
mod parts;
mod small;

use std::fmt::Debug;

use super::fast::FastChain;
use super::plain;
use super::settings::{Edge, Settings, Sigma};
use crate::built_in::guess::Answer;
use crate::built_in::guess::hints::WrongGuess;
use crate::stats::distributions::normal_tail;
use crate::support::rng::{Stream, StreamKey};

const EDGES: &[Edge] = &[Edge::Clamp, Edge::Reject];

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

fn settings(n: u64, beta: f64, steps: u64, sigma: Sigma, edge: Edge) -> Settings {
    Settings {
        n,
        beta,
        steps,
        sigma,
        edge,
    }
}

/// The state of the plain chain after all steps from `start`.
fn run_plain(chain: Settings, secret: u64, guesses: &[u64], start: u64, rng: &mut Stream) -> u64 {
    let answer = |&guess| WrongGuess::new(guess, Answer::higher_if(secret > guess));
    let answers = Vec::from_iter(guesses.iter().map(answer));
    let below = guesses.iter().filter(|&&guess| guess < secret).max();
    let above = guesses.iter().filter(|&&guess| guess > secret).min();
    let width = above.unwrap_or(&(chain.n + 1)) - below.unwrap_or(&0) - 1;
    let sigma = chain.sigma.at_width(width);
    (0..chain.steps).fold(start, |x, _| plain::step(chain, sigma, &answers, x, rng))
}

/// A chain's task: its settings, the wrong guesses so far, and where it starts.
#[derive(Debug)]
struct Case {
    settings: Settings,
    secret: u64,
    guesses: Vec<u64>,
    start: u64,
}

impl Case {
    fn new(settings: Settings, secret: u64, guesses: Vec<u64>, start: u64) -> Self {
        Self {
            settings,
            secret,
            guesses,
            start,
        }
    }

    fn fast(&self) -> FastChain {
        let mut chain = FastChain::new(self.settings);
        for &guess in &self.guesses {
            chain.learn(guess, self.secret > guess);
        }
        chain
    }

    fn run_plain(&self, rng: &mut Stream) -> u64 {
        run_plain(self.settings, self.secret, &self.guesses, self.start, rng)
    }

    fn violations(&self, x: u64) -> usize {
        let between = x.min(self.secret)..=x.max(self.secret);
        self.guesses.iter().filter(|g| between.contains(g)).count()
    }
}

/// Checks the fit of each of so many cases, and of all together, which shows a bias too small for
/// any one of them.
fn check_cases(
    name: &str,
    cases: u64,
    draw_case: impl Fn(&mut Stream) -> Case,
    fit: impl Fn(&Case, &mut Stream) -> ChiSquare,
) {
    let mut overall = ChiSquare::default();
    for index in 0..cases {
        let rng = &mut stream(name, index);
        let case = draw_case(rng);
        let fit = fit(&case, rng);
        fit.assert_fits(&case);
        overall.statistic += fit.statistic;
        overall.freedom += fit.freedom;
    }
    overall.assert_fits(name);
}

/// Pearson's statistic.
#[derive(Clone, Copy, Default)]
struct ChiSquare {
    statistic: f64,
    freedom: f64,
}

impl ChiSquare {
    /// Compares counts with the probabilities of their bins.
    fn against(counts: &[u64], probabilities: &[f64]) -> Self {
        let total = counts.iter().sum::<u64>() as f64;
        Self::of_bins(counts, probabilities.iter().map(|chance| chance * total))
    }

    /// Compares two samples of equal size.
    fn between_samples(first: &[u64], second: &[u64]) -> Self {
        let means = first.iter().zip(second).map(|(a, b)| (a + b) as f64 / 2.0);
        let mut fit = Self::of_bins(first, means);
        // The second sample is as far from the mean of the two as the first.
        fit.statistic *= 2.0;
        fit
    }

    /// Joins neighbouring bins until each expects at least [`SMALLEST_BIN`].
    fn of_bins(counts: &[u64], expectations: impl Iterator<Item = f64>) -> Self {
        let mut pools = Vec::new();
        let (mut seen, mut expected) = (0.0, 0.0);
        for (&count, expectation) in counts.iter().zip(expectations) {
            (seen, expected) = (seen + count as f64, expected + expectation);
            if expected >= SMALLEST_BIN {
                pools.push((seen, expected));
                (seen, expected) = (0.0, 0.0);
            }
        }
        let last = pools.last_mut().expect("the sample fills a bin");
        *last = (last.0 + seen, last.1 + expected);
        let term = |&(seen, expected): &(f64, f64)| (seen - expected).powi(2) / expected;
        Self {
            statistic: pools.iter().map(term).sum(),
            freedom: (pools.len() - 1) as f64,
        }
    }

    /// Uses Wilson and Hilferty's cube root, which is close to normal.
    #[track_caller]
    fn assert_fits(self, what: impl Debug) {
        if self.freedom > 0.0 {
            let variance = 2.0 / (9.0 * self.freedom);
            let root = libm::cbrt(self.statistic / self.freedom);
            let errors = (root - 1.0 + variance) / variance.sqrt();
            assert!(errors < LIMIT, "{errors:.1} standard errors: {what:?}");
        }
    }
}
