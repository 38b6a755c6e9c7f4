//! Bisecting with a flaky test: find the first bad commit in as few tests as possible.

mod budget;
mod information;
mod referee;
mod rules;
mod solve_command;
mod solver;
mod strategies;
mod strategy;
#[cfg(test)]
mod tests;

pub(crate) use rules::Culprit;
pub use strategy::{Move, Strategy, Test, View};

use serde_json::Value;

use self::referee::CulpritReferee;
use self::rules::{FALSE_FAIL, MAX_TESTS, REPRO, Rates};
use super::guess::Guess;
use super::guess::hider::Hider;
use crate::content::Noun;
#[cfg(test)]
use crate::game::SampleStudy;
use crate::game::params::{Param, Settings};
use crate::game::{Cap, Entry, Measure, NoExtra, Rules, Solver, Terms};
use crate::stats::Resolution;
use crate::support::input::InputError;
use crate::support::json;

const DEFAULT_MAX_TESTS: u64 = 100_000;
/// A game keeps the result of every test.
const HIGHEST_MAX_TESTS: u64 = 100_000_000;

impl Rules for Culprit {
    const NAME: &str = "culprit";
    const SUMMARY: &str = "Bisect with a flaky test: find the first bad one of n commits.";
    const MAX_N: u64 = Guess::MAX_N;
    #[cfg(test)]
    const SAMPLE_STUDIES: &[SampleStudy] = &[
        SampleStudy {
            sizes: &[1, 2, 7, 20],
            keys: "repro = [0.6, 1]\nfalse_fail = [0, 0.2]",
            refused_by: &[],
        },
        SampleStudy {
            sizes: &[7],
            keys: "secret = [7, { weights = [3, 0, 1, 1, 0, 5, 2] }]\nmax_tests = [3, 500]",
            refused_by: &[],
        },
        SampleStudy {
            sizes: &[2, 20],
            keys: "secret = ['each', 2]\nrepro = [0.7, 1]\npaired = true",
            refused_by: &[],
        },
    ];

    type Extra = NoExtra;
    type Referee = CulpritReferee;

    fn terms() -> Terms {
        let help = "The tests that were run. Naming a commit is free.";
        let wrong = Measure::cost(
            "wrong",
            Noun::new("wrong answer", "wrong answers"),
            0,
            "1 if the commit named is not the first bad one. It is always measured.",
        );
        Terms {
            outcome: Measure::cost("tests", Noun::new("test", "tests"), 0, help),
            size: Noun::new("commit", "commits"),
            is_logarithmic: true,
            measures: vec![Measure {
                most: Some(1),
                is_error: true,
                ..wrong
            }],
            conditions: [Hider::KEY, REPRO, FALSE_FAIL].map(String::from).into(),
            resolution: Resolution::default(),
        }
    }

    fn params() -> Vec<Param> {
        let about_repro = "The chance that a test of a bad commit fails.";
        let about_false_fail = "The chance that a test of a good commit fails; below `repro`.";
        let about_the_cap = "A game that reaches so many tests is unfinished, and wrong.";
        vec![
            Param::number(REPRO, 0.5, 0.0..=1.0, about_repro),
            Param::number(FALSE_FAIL, 0.0, 0.0..=1.0, about_false_fail),
            Hider::param("How the first bad commit is chosen."),
            Param::count(
                MAX_TESTS,
                DEFAULT_MAX_TESTS,
                1..=HIGHEST_MAX_TESTS,
                about_the_cap,
            ),
        ]
    }

    fn built_in_strategies() -> Vec<Entry<Self>> {
        strategies::built_in()
    }

    fn new(n: u64, settings: &Settings) -> Result<Self, InputError> {
        Ok(Self {
            n,
            rates: Rates::new(settings.number(REPRO), settings.number(FALSE_FAIL))?,
            hider: Hider::new(n, settings)?,
            max_tests: settings.count(MAX_TESTS),
        })
    }

    fn referee(&self) -> CulpritReferee {
        CulpritReferee::new(self)
    }

    fn has_chance(&self) -> bool {
        self.has_noise() || !self.hider.is_fixed()
    }

    fn has_noise(&self) -> bool {
        self.rates.repro < 1.0 || self.rates.false_fail > 0.0
    }

    fn round_length(&self) -> u64 {
        self.hider.round_length()
    }

    fn told(&self) -> Vec<(&'static str, Value)> {
        vec![
            (REPRO, self.rates.repro.into()),
            (FALSE_FAIL, self.rates.false_fail.into()),
            (MAX_TESTS, json::integer(self.max_tests)),
        ]
    }

    fn best_means_at(&self, errors: &[f64]) -> Option<Vec<f64>> {
        let bound = information::Bound::new(self);
        Some(errors.iter().map(|&wrong| bound.tests(wrong)).collect())
    }

    fn cap(&self) -> Option<Cap> {
        Some(Cap {
            feared: self.max_tests,
            is_tight: false,
        })
    }

    fn solver() -> Option<&'static dyn Solver> {
        Some(&solver::CulpritSolver)
    }
}
