//! The built-in players. A new one is a file here and a line in [`built_in`].

mod blind;
mod clairvoyant;
pub mod forgetful;
mod perfect;

use super::exact::MAX_PAIRS;
use crate::game::params::Params;
use crate::game::program as external;
use crate::game::{Listing, Simulation};
use crate::stats::Distribution;

/// For players that may need n² turns.
const MAX_QUADRATIC_PAIRS: u64 = 10_000;

pub fn built_in() -> Vec<Entry> {
    let external = Listing {
        name: external::STRATEGY,
        summary: external::SUMMARY,
        params: Vec::new(),
    };
    vec![
        perfect::entry(),
        blind::entry(),
        clairvoyant::entry(),
        forgetful::entry(),
        Entry::new(external, |_, _| {
            unreachable!("an external strategy is prepared from its program")
        }),
    ]
}

type Build = dyn Fn(usize, &Params) -> Box<dyn Simulation> + Send + Sync;

/// Each function takes the number of pairs.
pub struct Entry {
    pub listing: Listing,
    pub build: Box<Build>,
    pub max_pairs: u64,
    pub mean: fn(usize, &Params) -> Option<f64>,
    pub law: fn(usize, &Params) -> Option<Distribution>,
}

impl Entry {
    pub fn new(
        listing: Listing,
        build: impl Fn(usize, &Params) -> Box<dyn Simulation> + Send + Sync + 'static,
    ) -> Self {
        Self {
            listing,
            build: Box::new(build),
            max_pairs: MAX_PAIRS,
            mean: |_, _| None,
            law: |_, _| None,
        }
    }
}
