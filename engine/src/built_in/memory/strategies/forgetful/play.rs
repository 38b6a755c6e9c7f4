//! How a forgetful player chooses its cards.

use super::traits::{Tactic, Traits};
use crate::built_in::memory::mind::Mind;
use crate::built_in::memory::{Card, Strategy, View};
use crate::support::rng::Stream;

#[derive(Clone)]
pub struct Forgetful {
    traits: Traits,
    mind: Mind,
    /// The second card, if the first was chosen as one of a remembered pair.
    planned: Option<usize>,
}

impl Forgetful {
    pub fn new(traits: Traits) -> Self {
        Self {
            traits,
            mind: Mind::default(),
            planned: None,
        }
    }
}

impl Strategy for Forgetful {
    fn start(&mut self, pairs: usize, _: &mut Stream) {
        self.mind.reset(pairs);
    }

    #[inline]
    fn first(&mut self, _: &View, rng: &mut Stream) -> usize {
        let mind = &self.mind;
        let pool = match self.traits.tactic {
            Tactic::AnyFirst => &mind.table,
            _ if mind.paired.len() > 0 => &mind.paired,
            Tactic::KnownFirst if mind.remembered.len() > 0 => &mind.remembered,
            _ => &mind.unknown,
        };
        let position = pool.choose(rng).unwrap_or_default();
        self.planned = mind.rest_of_pair(position);
        position
    }

    #[inline]
    fn second(&mut self, _: &View, first: Card, rng: &mut Stream) -> usize {
        let partner = match self.traits.tactic {
            Tactic::BothAtOnce => self.planned,
            _ => self.mind.partner(first.face, first.position),
        };
        partner
            .or_else(|| self.mind.unknown.choose_other_than(first.position, rng))
            .or_else(|| self.mind.table.choose_other_than(first.position, rng))
            .unwrap_or_default()
    }

    #[inline]
    fn observe(&mut self, first: Card, second: Card, rng: &mut Stream) {
        self.mind.observe(first, second, self.traits.retention, rng);
    }
}
