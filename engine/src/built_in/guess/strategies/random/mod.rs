//! Any number that is still possible, each equally likely.

mod lanes;

use self::lanes::Lanes;
use crate::built_in::guess::exact::{narrowing, random as exact, weights};
use crate::built_in::guess::{Guess, Setter, Strategy, View, measures};
use crate::game::{Entry, ExactMeasure, ExactMove, ForOne, Listing, Native, Player, Simulation};
use crate::stats::Distribution;
use crate::support::rng::Stream;

pub fn entry() -> Entry<Guess> {
    let summary = "Guesses uniformly within the interval.";
    Entry::new(Listing::new("random", summary, []), |_, _| Ok(Random))
}

#[derive(Clone)]
pub struct Random;

impl Strategy for Random {
    #[inline]
    fn guess(&mut self, view: &View, rng: &mut Stream) -> u64 {
        view.low + rng.below(view.width())
    }
}

impl Player<Guess> for Random {
    fn simulation(&self, rules: &Guess) -> Box<dyn Simulation> {
        if rules.n > lanes::MAX_N || rules.setter == Setter::Adversary {
            Native::boxed(rules.referee(), Random)
        } else {
            Box::new(Lanes::new(rules.referee()))
        }
    }

    fn exact_distribution(&self, rules: &Guess) -> Option<Distribution> {
        let attempts = match rules.setter {
            Setter::Uniform => exact::uniform_distribution(rules.n),
            Setter::Fixed(secret) if secret == 1 || secret == rules.n => {
                exact::distribution_at_an_end(rules.n)
            }
            _ => return None,
        };
        Some(rules.capped(attempts))
    }

    fn exact_mean(&self, rules: &Guess) -> Option<f64> {
        if rules.max_attempts < rules.n.min(exact::LONGEST) {
            return Some(self.exact_distribution(rules)?.mean());
        }
        match rules.setter {
            Setter::Uniform | Setter::Each => Some(exact::uniform_mean(rules.n)),
            Setter::Fixed(secret) => Some(exact::fixed_mean(rules.n, secret)),
            Setter::Adversary => None,
            Setter::Equilibrium | Setter::Zipf(_) | Setter::Weights(_) => {
                Some(exact::weighted_mean(&weights::of_each_number(rules)))
            }
        }
    }

    fn exact_moves(&self, rules: &Guess, moves: usize) -> Option<Vec<ExactMove>> {
        if rules.setter != Setter::Uniform {
            return None;
        }
        narrowing::of_random(rules.n, moves)
    }

    fn exact_measure(&self, _: &Guess, measure: usize) -> ExactMeasure {
        measures::of_simple_search(measure)
    }
}
