//! Bisects as if all answers were true, and starts again when no number is left.

mod distribution;
mod mean;

use crate::built_in::guess::exact::optimal;
use crate::built_in::noisy::{Answer, Noisy, Strategy, View};
use crate::game::{Entry, ExactMeasure, ForOne, Listing, Native, Player, Simulation};
use crate::stats::Distribution;
use crate::support::rng::Stream;

/// So few attempts do not show in a float beside the mean.
const NEGLIGIBLE: f64 = 1e-17;

pub fn entry() -> Entry<Noisy> {
    let summary = "Bisects, and starts again when no number is left.";
    let listing = Listing::new("restart", summary, []);
    Entry::new(listing, |_, _| Ok(Restart::default()))
}

#[derive(Clone, Default)]
struct Restart {
    low: u64,
    high: u64,
}

impl Strategy for Restart {
    #[inline]
    fn guess(&mut self, view: &View, _: &mut Stream) -> u64 {
        match view.history.last() {
            Some(&(guess, Answer::Higher)) => self.low = guess + 1,
            Some(&(guess, Answer::Lower)) => self.high = guess - 1,
            None => {}
        }
        if view.history.is_empty() || self.low > self.high {
            (self.low, self.high) = (1, view.n);
        }
        optimal::middle(self.low, self.high)
    }
}

impl Player<Noisy> for Restart {
    fn simulation(&self, rules: &Noisy) -> Box<dyn Simulation> {
        Native::boxed(rules.referee(), self.clone())
    }

    fn is_deterministic(&self) -> bool {
        true
    }

    fn exact_distribution(&self, rules: &Noisy) -> Option<Distribution> {
        let attempts = distribution::without_cap(rules)?;
        Some(attempts.capped(rules.max_attempts as i64))
    }

    fn exact_mean(&self, rules: &Noisy) -> Option<f64> {
        if may_reach_the_cap(rules) {
            Some(self.exact_distribution(rules)?.mean())
        } else {
            Some(mean::without_cap(rules))
        }
    }

    /// Its only measure is the work, of one step a guess.
    fn exact_measure(&self, _: &Noisy, _: usize) -> ExactMeasure {
        ExactMeasure::EqualsOutcome
    }
}

/// Whether games reach the cap often enough to change the mean.
pub fn may_reach_the_cap(rules: &Noisy) -> bool {
    (rules.max_attempts as f64) < longest_game_that_counts(rules)
}

/// A pass from 1..=n takes at most as many guesses as bisection does, and finds the secret if all
/// its answers are true.
fn longest_game_that_counts(rules: &Noisy) -> f64 {
    let longest_pass = optimal::worst(rules.n) as f64;
    let least_success = libm::pow(1.0 - rules.noise, longest_pass - 1.0);
    let passes = libm::log(NEGLIGIBLE) / libm::log1p(-least_success);
    longest_pass * passes.ceil().max(1.0)
}
