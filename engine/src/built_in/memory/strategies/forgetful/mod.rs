//! A player with a limited, leaky memory and one of four tactics. At its extremes it is `perfect`
//! and `blind`.

mod play;
mod split;
mod traits;

use self::play::Forgetful;
use self::traits::Tactic;
pub use self::traits::Traits;
use crate::built_in::memory::Memory;
use crate::built_in::memory::exact::{blind, states};
use crate::game::{Entry, Listing, Native, Player, Simulation, Split};
use crate::stats::Distribution;

pub fn entry() -> Entry<Memory> {
    let summary = "Has a limited, leaky memory and one of four tactics.";
    Entry::new(
        Listing::new(traits::NAME, summary, traits::params()),
        |rules: &Memory, settings| {
            rules.allow_long_games(traits::NAME)?;
            Ok(Traits::read(settings))
        },
    )
}

impl Player<Memory> for Traits {
    fn simulation(&self, rules: &Memory) -> Box<dyn Simulation> {
        Native::boxed(*rules, Forgetful::new(*self))
    }

    fn exact_mean(&self, rules: &Memory) -> Option<f64> {
        self.known_mean(rules.pairs)
    }

    fn exact_distribution(&self, rules: &Memory) -> Option<Distribution> {
        if self.retention.keeps_nothing() {
            blind::distribution(rules.pairs)
        } else if self.remembers_all(rules.pairs) && self.tactic == Tactic::Best {
            states::perfect_distribution(rules.pairs)
        } else {
            None
        }
    }

    fn split(&self, rules: &Memory) -> Option<Split> {
        Some(Split {
            is_notable: true,
            ..self.causes(*rules)
        })
    }
}
