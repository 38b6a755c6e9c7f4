//! Remembers nothing: two cards at random, every turn.

use super::forgetful::Traits;
use crate::built_in::memory::exact::blind as exact;
use crate::built_in::memory::pool::Pool;
use crate::built_in::memory::{Card, Memory, Strategy, View};
use crate::game::{Entry, Listing, Native, Player, Simulation, Split};
use crate::stats::Distribution;
use crate::support::rng::Stream;

pub fn entry() -> Entry<Memory> {
    let listing = Listing::new("blind", "Flips two cards at random.", []);
    Entry::new(listing, |rules: &Memory, _| {
        rules.allow_long_games("blind")?;
        Ok(Blind::default())
    })
}

#[derive(Clone, Default)]
struct Blind {
    table: Pool,
}

impl Strategy for Blind {
    fn start(&mut self, pairs: usize, _: &mut Stream) {
        self.table.fill(2 * pairs);
    }

    fn first(&mut self, _: &View, rng: &mut Stream) -> usize {
        self.table.choose(rng).unwrap_or_default()
    }

    fn second(&mut self, _: &View, first: Card, rng: &mut Stream) -> usize {
        let other = self.table.choose_other_than(first.position, rng);
        other.unwrap_or_default()
    }

    fn observe(&mut self, first: Card, second: Card, _: &mut Stream) {
        if first.face == second.face {
            self.table.remove(first.position);
            self.table.remove(second.position);
        }
    }
}

impl Player<Memory> for Blind {
    fn simulation(&self, rules: &Memory) -> Box<dyn Simulation> {
        Native::boxed(*rules, self.clone())
    }

    fn exact_mean(&self, rules: &Memory) -> Option<f64> {
        Some(exact::mean(rules.pairs))
    }

    fn exact_distribution(&self, rules: &Memory) -> Option<Distribution> {
        exact::distribution(rules.pairs)
    }

    fn split(&self, rules: &Memory) -> Option<Split> {
        Some(Traits::with_capacity(Some(0)).causes(*rules))
    }
}
