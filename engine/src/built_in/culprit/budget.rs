//! What a flaky bisection will cost, with a uniform secret.

use super::information::Bound;
use super::rules::{Culprit, Rates};
use super::strategies::bayes::KnownRates;
use super::strategies::retry::exact::{self, Means};
use super::{DEFAULT_MAX_TESTS, HIGHEST_MAX_TESTS};
use crate::built_in::guess::hider::Hider;
use crate::game::{ForOne, Native, Simulation};
use crate::support::lists::first_where;

/// Shares of wrong answers that differ by less than this share count as equal.
const ROUNDING: f64 = 1e-9;

pub struct Budget {
    pub rules: Culprit,
    pub confidence: f64,
}

/// `retry` with the fewest `times` that reach the confidence, or else with the fewest errors.
pub struct Retries {
    pub times: u64,
    pub means: Means,
    pub is_enough: bool,
}

impl Budget {
    pub fn new(n: u64, rates: Rates, confidence: f64) -> Self {
        let rules = Culprit {
            n,
            rates,
            hider: Hider::uniform(n),
            max_tests: DEFAULT_MAX_TESTS,
        };
        Self { rules, confidence }
    }

    pub fn lower_bound(&self) -> f64 {
        Bound::new(&self.rules).tests(1.0 - self.confidence)
    }

    /// More tries miss fewer failures, but meet more false ones. So the errors fall, and then rise.
    pub fn retries(&self) -> Retries {
        let wrong_at = |times| exact::without_cap(&self.rules, times).wrong;
        let allowed = (1.0 - self.confidence) * (1.0 + ROUNDING);
        let safest = self.safest_times();
        let is_enough = wrong_at(safest) <= allowed;
        let times = if is_enough {
            first_where(1, safest, |times| wrong_at(times) <= allowed)
        } else {
            safest
        };
        Retries {
            times,
            means: exact::without_cap(&self.rules, times),
            is_enough,
        }
    }

    /// It doubles first, since far beyond the safest the errors are flat to the last digit.
    fn safest_times(&self) -> u64 {
        let wrong_at = |times| exact::without_cap(&self.rules, times).wrong;
        let mut best = 1;
        for times in (1..=HIGHEST_MAX_TESTS.ilog2()).map(|power| 1 << power) {
            if wrong_at(times) < wrong_at(best) {
                best = times;
            }
        }
        let highest = (2 * best).min(HIGHEST_MAX_TESTS);
        first_where(best.div_ceil(2), highest, |times| {
            wrong_at(times + 1) >= wrong_at(times)
        })
    }

    /// The games of `bayes`, which knows the rates.
    pub fn bayes(&self) -> Box<dyn Simulation> {
        let player = KnownRates::new(self.rules.rates, self.confidence);
        Native::boxed(self.rules.referee(), player)
    }
}
