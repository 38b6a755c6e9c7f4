//! The built-in guessers. A new one is a file here and a line in [`built_in`].

mod bisect;
mod blind;
mod equilibrium;
mod knuth;
mod learner;
pub mod mcmc;
mod minimax;
mod random;
mod tree;

use super::rules::Guess;
use crate::game::Entry;

pub fn built_in() -> Vec<Entry<Guess>> {
    vec![
        knuth::entry(),
        bisect::entry(),
        minimax::entry(),
        random::entry(),
        blind::entry(),
        mcmc::entry(),
        tree::entry(),
        learner::entry(),
        equilibrium::entry(),
    ]
}
