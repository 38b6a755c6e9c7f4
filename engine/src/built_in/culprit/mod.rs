//! Bisecting with a flaky test: find the first bad commit in as few tests as possible.

pub mod budget;
pub mod information;
mod referee;
pub mod rules;
mod solver;
pub mod strategies;
mod strategy;
#[cfg(test)]
mod tests;

pub use self::rules::Culprit;
pub use self::strategy::{Move, Strategy, Test, View};

use self::referee::CulpritReferee;
use self::rules::{FALSE_FAIL, MAX_TESTS, REPRO, Rates};
use super::guess::hider::Hider;
use super::guess::limits::MAX_N;

use crate::game::params::{Param, Settings};
use crate::game::{
    About, Cap, Chance, Entry, ForOne, Measure, Noun, Properties, Rules, SampleStudy, Terms,
};
use crate::support::input::InputError;
use crate::support::json;

const DEFAULT_MAX_TESTS: u64 = 100_000;
/// A game keeps the result of every test.
const HIGHEST_MAX_TESTS: u64 = 100_000_000;

fn terms() -> Terms {
    let help = "The tests that were run. Naming a commit is free.";
    let tests = Measure::cost("tests", Noun::new("test", "tests"), 0, help);
    let help = "1 if the commit named is not the first bad one. It is always measured.";
    let mut wrong = Measure::cost("wrong", Noun::new("wrong answer", "wrong answers"), 0, help);
    wrong.most = Some(1.0);
    wrong.is_error = true;
    Terms {
        is_logarithmic: true,
        measures: vec![wrong],
        conditions: [Hider::KEY, REPRO, FALSE_FAIL].map(String::from).into(),
        ..Terms::new(tests, Noun::new("commit", "commits"))
    }
}

impl Rules for Culprit {
    fn about() -> About {
        let summary = "Bisect with a flaky test: find the first bad one of n commits.";
        let about_repro = "The chance that a test of a bad commit fails.";
        let about_false_fail = "The chance that a test of a good commit fails; below `repro`.";
        let about_the_cap = "A game that reaches so many tests is unfinished, and wrong.";
        let possible_caps = 1..=HIGHEST_MAX_TESTS;
        About {
            params: vec![
                Param::number(REPRO, 0.5, 0.0..=1.0, about_repro),
                Param::number(FALSE_FAIL, 0.0, 0.0..=1.0, about_false_fail),
                Hider::param("How the first bad commit is chosen."),
                Param::count(MAX_TESTS, DEFAULT_MAX_TESTS, possible_caps, about_the_cap),
            ],
            solver: Some(&solver::CulpritSolver),
            sample_studies: SAMPLE_STUDIES,
            ..About::new("culprit", summary, terms().capped_by(MAX_TESTS), MAX_N)
        }
    }

    fn new(n: u64, settings: &Settings) -> Result<Self, InputError> {
        Ok(Self {
            n,
            rates: Rates::new(settings.number(REPRO), settings.number(FALSE_FAIL))?,
            hider: Hider::new(n, settings)?,
            max_tests: settings.count(MAX_TESTS),
        })
    }

    fn properties(&self) -> Properties {
        let Rates { repro, false_fail } = self.rates;
        Properties {
            chance: Chance::of(!self.hider.is_fixed(), repro < 1.0 || false_fail > 0.0),
            round_length: self.hider.round_length(),
            cap: Some(Cap {
                feared: self.max_tests,
                is_tight: false,
            }),
            announced: vec![
                (REPRO, repro.into()),
                (FALSE_FAIL, false_fail.into()),
                (MAX_TESTS, json::integer(self.max_tests)),
            ],
            ..Properties::default()
        }
    }
}

impl ForOne for Culprit {
    type Referee = CulpritReferee;

    fn strategies() -> Vec<Entry<Self>> {
        strategies::built_in()
    }

    fn referee(&self) -> CulpritReferee {
        CulpritReferee {
            rules: self.clone(),
            secrets: self.hider.secrets(),
        }
    }
}

const SAMPLE_STUDIES: &[SampleStudy] = &[
    SampleStudy::new(&[1, 2, 7, 20], "repro = [0.6, 1]\nfalse_fail = [0, 0.2]"),
    SampleStudy::new(
        &[7],
        "secret = [7, { weights = [3, 0, 1, 1, 0, 5, 2] }]\nmax_tests = [3, 500]",
    ),
    SampleStudy::new(
        &[2, 20],
        "secret = ['each', 2]\nrepro = [0.7, 1]\npaired = true",
    ),
];
