//! Guesses wherever a Metropolis–Hastings chain ends. The chain's target favours numbers that
//! contradict few answers: π(x) ∝ exp(−β · violations(x)).
//!
//! `plain` is the readable definition, and `fast` has the same distribution.

mod fast;
mod fixed;
mod landscape;
mod offers;
#[cfg(test)]
mod plain;
mod proposal;
mod regeneration;
mod settings;
mod spread;
#[cfg(test)]
mod tests;
mod walls;
mod warm;
mod ziggurat;

use self::fast::FastChain;
use self::settings::{Edge, Settings};
use self::spread::Spread;
use crate::game::params::{self, Param};
use crate::game::{Entry, Listing, Native, Player, Rules, Simulation};
use crate::games::guess::{Answer, Guess, Strategy, View};
use crate::support::rng::Stream;
use crate::support::words::words;

/// A larger one would overflow, and changes nothing.
const LARGEST_BETA: f64 = 1e300;

words! {
    enum Start {
        Uniform = "uniform",
        Previous = "previous",
    }
}

pub fn entry() -> Entry<Guess> {
    let about_sigma = "The standard deviation of a proposed jump; \"width/K\" is never below 1.";
    let params = [
        Param::number(
            "beta",
            10.0,
            0.0..=f64::INFINITY,
            "The penalty for each contradicted answer.",
        ),
        Param::count(
            "n_iter",
            500,
            0..=1_000_000_000_000,
            "Steps of the chain for each guess.",
        ),
        Param::custom::<Spread>("sigma", about_sigma),
        Param::word::<Edge>("edge", "What becomes of a jump out of 1..=n."),
        Param::word::<Start>(
            "start",
            "Where the chain starts: anywhere, or at the last guess.",
        ),
    ];
    let listing = Listing::new(
        "mcmc",
        "Guesses the end of a Metropolis–Hastings chain.",
        params,
    );
    Entry::new(listing, |rules, given| Ok(ChainPlayer::new(rules, given)))
}

#[derive(Clone, Copy)]
struct ChainPlayer {
    chain: Settings,
    start: Start,
}

impl ChainPlayer {
    fn new(rules: &Guess, given: &params::Settings) -> Self {
        let chain = Settings {
            n: rules.n,
            beta: given.number("beta").min(LARGEST_BETA),
            steps: given.count("n_iter"),
            sigma: given.custom::<Spread>("sigma").at_size(rules.n),
            edge: given.word("edge"),
        };
        Self {
            chain,
            start: given.word("start"),
        }
    }
}

impl Player<Guess> for ChainPlayer {
    fn simulation(&self, rules: &Guess) -> Box<dyn Simulation> {
        let strategy = Mcmc {
            chain: FastChain::new(self.chain),
            steps: self.chain.steps,
            start: self.start,
        };
        Native::boxed(rules.referee(), strategy)
    }
}

#[derive(Clone)]
struct Mcmc {
    chain: FastChain,
    steps: u64,
    start: Start,
}

impl Strategy for Mcmc {
    fn start(&mut self, _: u64, _: &mut Stream) {
        self.chain.reset();
    }

    fn guess(&mut self, view: &View, rng: &mut Stream) -> u64 {
        if let Some((guess, answer)) = view.last {
            self.chain.learn(guess, answer == Answer::Higher);
        }
        let start = match view.last {
            Some((guess, _)) if self.start == Start::Previous => guess,
            _ => 1 + rng.below(view.n),
        };
        self.chain.run(start, rng)
    }

    fn work_of_last_guess(&self, _: &View) -> u64 {
        self.steps
    }
}
