//! The built-in guessers. A new one is a file here and a line in [`built_in`].

mod bisect;
mod blind;
mod equilibrium;
mod knuth;
mod learner;
mod mcmc;
mod minimax;
mod random;
pub mod tree;

use super::rules::Rules;
use crate::game::params::Params;
use crate::game::program as external;
use crate::game::{Listing, Simulation};
use crate::stats::Distribution;
use crate::support::input::InputError;

pub fn built_in() -> Vec<Entry> {
    let external = Listing {
        name: external::STRATEGY,
        summary: external::SUMMARY,
        params: Vec::new(),
    };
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
        Entry::new(external, |_, _| {
            unreachable!("an external strategy is prepared from its program")
        }),
    ]
}

type Build = dyn Fn(&Rules, &Params) -> Box<dyn Simulation> + Send + Sync;

pub struct Entry {
    pub listing: Listing,
    pub build: Box<Build>,
    /// Refuses rules that it cannot play.
    pub check: fn(&Rules, &Params) -> Result<(), InputError>,
    /// Whether it draws no random number.
    pub is_deterministic: fn(&Params) -> bool,
    /// The exact law without the cap, which is applied afterwards.
    pub law: fn(&Rules, &Params) -> Option<Distribution>,
    /// The exact mean under the cap, where it is cheaper than the law or known without it.
    pub mean: fn(&Rules, &Params) -> Option<f64>,
}

impl Entry {
    pub fn new(
        listing: Listing,
        build: impl Fn(&Rules, &Params) -> Box<dyn Simulation> + Send + Sync + 'static,
    ) -> Self {
        Self {
            listing,
            build: Box::new(build),
            check: |_, _| Ok(()),
            is_deterministic: |_| false,
            law: |_, _| None,
            mean: |_, _| None,
        }
    }
}
