//! Any number that is still possible, each equally likely.

mod lanes;

use super::Entry;
use crate::game::Listing;
use crate::games::guess::exact::random as exact;
use crate::games::guess::setter::Setter;
use crate::games::guess::simulation::{Native, simulation};
use crate::games::guess::{Strategy, View};
use crate::support::rng::{NarrowStream, Stream};

/// Up to here, a 32-bit draw rarely needs to be drawn again.
const MAX_NARROW_N: u64 = 1 << 24;

pub fn entry() -> Entry {
    let listing = Listing {
        name: "random",
        summary: "Guesses uniformly within the interval.",
        params: Vec::new(),
    };
    Entry {
        law: |rules, _| match rules.setter {
            Setter::Uniform => Some(exact::uniform_law(rules.n)),
            Setter::Fixed(secret) if secret == 1 || secret == rules.n => {
                Some(exact::law_at_an_end(rules.n))
            }
            _ => None,
        },
        mean: |rules, _| match rules.setter {
            _ if rules.max_attempts < rules.n.min(exact::LONGEST) => None,
            Setter::Uniform => Some(exact::uniform_mean(rules.n)),
            Setter::Fixed(secret) => Some(exact::fixed_mean(rules.n, secret)),
            Setter::Weighted(_) => Some(exact::weighted_mean(&rules.setter.weights(rules.n))),
            Setter::Adversary => None,
        },
        ..Entry::new(listing, |rules, _| match rules.setter {
            _ if rules.n > MAX_NARROW_N => simulation(rules, Random),
            Setter::Adversary => simulation(rules, Random),
            _ => Box::new(lanes::Lanes(Native {
                rules: rules.clone(),
                strategy: NarrowRandom::default(),
            })),
        })
    }
}

#[derive(Clone)]
struct Random;

impl Strategy for Random {
    #[inline]
    fn guess(&mut self, view: &View, rng: &mut Stream) -> u64 {
        view.low + rng.below(view.width())
    }
}

/// The same strategy on 32-bit draws, of which [`lanes`] can make eight at a time.
#[derive(Clone, Default)]
struct NarrowRandom(NarrowStream);

impl Strategy for NarrowRandom {
    fn start(&mut self, _: u64, rng: &mut Stream) {
        self.0 = NarrowStream::new(rng);
    }

    fn guess(&mut self, view: &View, _: &mut Stream) -> u64 {
        view.low + u64::from(self.0.below(view.width() as u32))
    }
}
