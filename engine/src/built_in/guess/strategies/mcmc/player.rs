//! The parameters of `mcmc`, and the quickest way to play with them.

use super::guesser::Mcmc;
use super::lanes::Lanes;
use super::routes;
use super::settings::{ChainPlayer, Edge, Settings, Start};
use super::spread::Spread;
use super::stepwise::Stepwise;
use crate::built_in::guess::Guess;
use crate::built_in::guess::setter::Setter;
use crate::game::params::{self, Param};
use crate::game::{Entry, ForOne, Listing, Native, Player, Simulation};

pub const NAME: &str = "mcmc";

/// A larger one would overflow, and changes nothing.
const LARGEST_BETA: f64 = 1e300;

pub fn params() -> [Param; 5] {
    let about_sigma = "The standard deviation of a proposed jump; \"width/K\" is never below 1.";
    [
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
    ]
}

pub fn listing() -> Listing {
    let summary = "Guesses the end of a Metropolis–Hastings chain.";
    Listing::new(NAME, summary, params())
}

pub fn entry() -> Entry<Guess> {
    Entry::new(listing(), |rules: &Guess, given| {
        Ok(ChainPlayer::new(rules.n, given))
    })
}

impl ChainPlayer {
    pub fn new(n: u64, given: &params::Settings) -> Self {
        let chain = Settings {
            n,
            beta: given.number("beta").min(LARGEST_BETA),
            steps: given.count("n_iter"),
            sigma: given.custom::<Spread>("sigma").at_size(n),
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
        let guesser = Mcmc::new(self.chain, self.start);
        if rules.setter != Setter::Adversary && routes::begins_in_lockstep(*self) {
            return Box::new(Lanes::new(rules.referee(), Stepwise::new(guesser)));
        }
        Native::boxed(rules.referee(), guesser)
    }
}
