//! The built-in guessers. A new one is a file here and a line in [`built_in`].

mod mcmc;
pub mod restart;
mod weighing;

use super::rules::Noisy;
use crate::game::Entry;

pub fn built_in() -> Vec<Entry<Noisy>> {
    vec![
        weighing::bayes(),
        weighing::sample(),
        restart::entry(),
        mcmc::entry(),
    ]
}
