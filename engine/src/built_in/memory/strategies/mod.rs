//! The built-in players. A new one is a file here and a line in [`built_in`].

mod blind;
mod clairvoyant;
pub mod forgetful;
pub mod perfect;
mod split;

use super::rules::Memory;
use crate::game::Entry;

pub fn built_in() -> Vec<Entry<Memory>> {
    vec![
        perfect::entry(),
        blind::entry(),
        clairvoyant::entry(),
        forgetful::entry(),
    ]
}
