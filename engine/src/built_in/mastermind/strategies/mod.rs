//! The built-in guessers. A new one is a file here and a line in [`built_in`].

mod mcmc;
mod planned;
mod random;

use super::method::Method;
use super::rules::Mastermind;
use crate::game::Entry;

pub fn built_in() -> Vec<Entry<Mastermind>> {
    vec![
        planned::entry(
            Method::Knuth,
            "Guesses the code with the smallest largest part.",
        ),
        planned::entry(
            Method::Expected,
            "Guesses the code with the smallest expected part.",
        ),
        planned::entry(
            Method::Entropy,
            "Guesses the code whose answer tells the most.",
        ),
        planned::entry(Method::Parts, "Guesses the code with the most parts."),
        planned::entry(Method::First, "Guesses the lowest candidate."),
        planned::entry(
            Method::Optimal,
            "Follows a tree with the fewest attempts over all secrets.",
        ),
        random::entry(),
        mcmc::entry(),
    ]
}
