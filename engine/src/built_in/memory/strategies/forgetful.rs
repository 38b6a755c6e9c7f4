//! A player with a limited, leaky memory and one of four tactics. At its extremes it is `perfect`
//! and `blind`.

use crate::built_in::memory::exact::{blind, means, states};
use crate::built_in::memory::mind::Mind;
use crate::built_in::memory::retention::Retention;
use crate::built_in::memory::{self, Card, Memory, Strategy, View};
use crate::game::params::{Lists, Param};
use crate::game::{Entry, Listing, Native, Player, Setup, Simulation, Split};
use crate::stats::Distribution;
use crate::support::rng::Stream;
use crate::support::words::{Words, words};

const NAME: &str = "forgetful";

words! {
    pub enum Tactic {
        /// A remembered pair, or else an unknown card first.
        Best = "best",
        /// A remembered pair, or else a remembered card first, which teaches nothing.
        KnownFirst = "known-first",
        /// Any card first.
        AnyFirst = "any-first",
        /// Chooses both cards before seeing either.
        BothAtOnce = "both-at-once",
    }
}

/// What tells one forgetful player from another.
#[derive(Clone, Copy)]
pub struct Traits {
    pub retention: Retention,
    pub tactic: Tactic,
}

pub fn entry() -> Entry<Memory> {
    let summary = "Has a limited, leaky memory and one of four tactics.";
    let [capacity, recall] = Retention::params();
    let tactic = Param::word::<Tactic>("tactic", "How it chooses its cards.");
    let listing = Listing::new(NAME, summary, [capacity, recall, tactic]);
    Entry::new(listing, |rules: &Memory, settings| {
        rules.allow_long_games(NAME)?;
        let (retention, tactic) = (Retention::read(settings), settings.word("tactic"));
        Ok(Traits { retention, tactic })
    })
}

impl Traits {
    /// The best tactic, with a memory that does not leak.
    pub fn with_capacity(capacity: Option<u64>) -> Self {
        Self {
            retention: Retention::of(capacity),
            tactic: Tactic::Best,
        }
    }

    /// As a cell with these parameters would be stored.
    pub fn setup(self, rules: Memory) -> Setup {
        let mut params = self.retention.stored();
        params.set("tactic", self.tactic.word());
        Setup {
            game: memory::NAME.into(),
            strategy: NAME.into(),
            n: rules.pairs as u64,
            params,
            lists: Lists::default(),
        }
    }
}

impl Player<Memory> for Traits {
    fn simulation(&self, rules: &Memory) -> Box<dyn Simulation> {
        let player = Forgetful {
            traits: *self,
            mind: Mind::default(),
            planned: None,
        };
        Native::boxed(*rules, player)
    }

    fn exact_mean(&self, &Memory { pairs }: &Memory) -> Option<f64> {
        match self.tactic {
            _ if self.retention.keeps_nothing() => Some(blind::mean(pairs)),
            _ if !self.retention.keeps(2 * pairs) => None,
            Tactic::Best => Some(means::perfect(pairs)),
            Tactic::BothAtOnce => Some((pairs * (2 * pairs - 2)) as f64 / (2 * pairs - 1) as f64),
            Tactic::KnownFirst | Tactic::AnyFirst => None,
        }
    }

    fn exact_distribution(&self, rules: &Memory) -> Option<Distribution> {
        if self.retention.keeps_nothing() {
            blind::distribution(rules.pairs)
        } else if self.retention.keeps(2 * rules.pairs) && self.tactic == Tactic::Best {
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

#[derive(Clone)]
struct Forgetful {
    traits: Traits,
    mind: Mind,
    /// The second card, if the first was chosen as one of a remembered pair.
    planned: Option<usize>,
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
