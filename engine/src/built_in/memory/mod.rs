//! Solitaire Memory: clear n pairs with as few mismatches as possible.

pub(super) mod deck;
pub mod exact;
pub(super) mod mind;
mod pool;
mod referee;
pub(super) mod retention;
mod rules;
mod solver;
pub mod strategies;
mod strategy;
pub(super) mod turn;

pub use self::rules::Memory;
pub(super) use self::strategy::GONE;
pub use self::strategy::{Card, Strategy, View};

use crate::game::params::Settings;
use crate::game::{
    About, Cap, Entry, ForOne, Measure, Noun, Properties, Rules, SampleStudy, Terms,
};
use crate::support::input::InputError;

const NAME: &str = "memory";

impl Rules for Memory {
    fn about() -> About {
        let summary = "Solitaire Memory: clear n pairs of face-down cards.";
        let help = "The turns that find no pair.";
        let outcome = Measure::cost("mismatches", Noun::new("mismatch", "mismatches"), 0, help);
        let terms = Terms::new(outcome, Noun::new("pair", "pairs"));
        About {
            solver: Some(&solver::MemorySolver),
            sample_studies: SAMPLE_STUDIES,
            ..About::new(NAME, summary, terms, exact::MAX_PAIRS)
        }
    }

    fn new(n: u64, _: &Settings) -> Result<Self, InputError> {
        Ok(Self { pairs: n as usize })
    }

    fn properties(&self) -> Properties {
        Properties {
            cap: Some(Cap {
                feared: self.max_mismatches() as u64,
                is_tight: false,
            }),
            ..Properties::default()
        }
    }
}

impl ForOne for Memory {
    /// A referee needs nothing but the rules.
    type Referee = Self;

    fn strategies() -> Vec<Entry<Self>> {
        strategies::built_in()
    }

    fn referee(&self) -> Self {
        *self
    }
}

const SAMPLE_STUDIES: &[SampleStudy] = &[SampleStudy::new(&[1, 2, 7, 20], "")];
