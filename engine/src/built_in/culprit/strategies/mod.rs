//! The built-in players. A new one is a file here and a line in [`built_in`].

pub mod bayes;
pub mod retry;

use super::rules::Culprit;
use crate::game::Entry;

pub fn built_in() -> Vec<Entry<Culprit>> {
    vec![retry::entry(), bayes::entry()]
}
