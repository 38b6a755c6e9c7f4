//! The parameters of `mcmc`, and the quickest way to play with them.

use super::fast::FastChain;
use super::guesser::Mcmc;
use super::settings::{ChainPlayer, Edge, Settings, Start};
use super::spread::Spread;
use super::stepwise::Stepwise;
use super::{lanes, routes};
use crate::built_in::guess::{Guess, Setter};
use crate::game::params::{self, Param};
use crate::game::{Entry, ForOne, Listing, Native, Player, Simulation};

pub const NAME: &str = "mcmc";

/// A larger beta would overflow, and changes nothing.
const LARGEST_BETA: f64 = 1e300;

pub fn params() -> [Param; 5] {
    let about_beta = "The penalty for each contradicted answer.";
    let about_steps = "Steps of the chain for each guess.";
    let about_sigma = "The standard deviation of a proposed jump; \"width/K\" is never below 1.";
    let about_start = "Where the chain starts: anywhere, or at the last guess.";
    [
        Param::number("beta", 10.0, 0.0..=f64::INFINITY, about_beta),
        Param::count("n_iter", 500, 0..=1_000_000_000_000, about_steps),
        Param::custom::<Spread>("sigma", about_sigma),
        Param::word::<Edge>("edge", "What becomes of a jump out of 1..=n."),
        Param::word::<Start>("start", about_start),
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
        let start = given.word("start");
        Self { chain, start }
    }
}

impl Player<Guess> for ChainPlayer {
    fn simulation(&self, rules: &Guess) -> Box<dyn Simulation> {
        let (chain, player) = (FastChain::new(self.chain), *self);
        let guesser = Mcmc { chain, player };
        if rules.setter != Setter::Adversary && routes::begins_in_lockstep(player) {
            return lanes::simulation(rules.referee(), Stepwise::new(guesser));
        }
        Native::boxed(rules.referee(), guesser)
    }
}
