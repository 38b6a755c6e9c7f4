//! The built-in guessers. A new one is a file here and an entry in [`built_in`].

mod mcmc;
mod planned;
mod random;

use super::Mastermind;
use super::method::Method;
use crate::game::Entry;
use crate::support::words::Words;

pub fn built_in() -> Vec<Entry<Mastermind>> {
    let methods = Method::WORDS.iter();
    let planned = methods.map(|&(_, method)| planned::entry(method));
    planned.chain([random::entry(), mcmc::entry()]).collect()
}
