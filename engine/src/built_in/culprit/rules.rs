//! One cell's game, apart from the player.

use crate::built_in::guess::hider::Hider;
use crate::support::input::InputError;

pub const REPRO: &str = "repro";
pub const FALSE_FAIL: &str = "false_fail";
pub const MAX_TESTS: &str = "max_tests";
/// Its place among the measures.
pub const WRONG: usize = 0;

#[derive(Clone)]
pub struct Culprit {
    pub n: u64,
    pub rates: Rates,
    pub hider: Hider,
    pub max_tests: u64,
}

/// How often a test fails.
#[derive(Clone, Copy)]
pub struct Rates {
    /// On a bad commit.
    pub repro: f64,
    /// On a good one.
    pub false_fail: f64,
}

impl Rates {
    pub fn new(repro: f64, false_fail: f64) -> Result<Self, InputError> {
        if false_fail < repro {
            return Ok(Self { repro, false_fail });
        }
        if repro == 0.0 {
            let problem = "with `repro` = 0, no test ever shows the bug";
            return Err(InputError::in_key(REPRO, problem, "raise `repro`"));
        }
        Err(InputError::in_key(
            FALSE_FAIL,
            format!("`false_fail` = {false_fail} is not below `repro` = {repro}"),
            "a bad commit must fail more often than a good one: raise `repro`, or lower `false_fail`",
        ))
    }

    #[inline]
    pub fn of_failing(self, is_bad: bool) -> f64 {
        if is_bad { self.repro } else { self.false_fail }
    }

    /// The chance of this result.
    #[inline]
    pub fn of(self, failed: bool, is_bad: bool) -> f64 {
        let failing = self.of_failing(is_bad);
        if failed { failing } else { 1.0 - failing }
    }
}
