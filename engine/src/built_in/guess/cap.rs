//! The key `max_attempts`.

use super::limits::MAX_N;
use crate::game::params::{Param, Settings};

pub const KEY: &str = "max_attempts";
/// Without the key, a game may take this many attempts for each number, up to a limit.
const PER_NUMBER: u64 = 10;
const HIGHEST_DEFAULT: u64 = 1_000_000;

pub fn param() -> Param {
    param_with(
        "A game stops here and counts as unfinished. \"auto\" is 10·n, but at most 1,000,000.",
    )
}

pub fn param_with(help: &'static str) -> Param {
    Param::count_or(KEY, "auto", 1..=MAX_N, help)
}

pub fn read(n: u64, settings: &Settings) -> u64 {
    let default = n.saturating_mul(PER_NUMBER).min(HIGHEST_DEFAULT);
    settings.count_if_given(KEY).unwrap_or(default)
}

/// A low cap says nothing about how long a game would have gone on.
pub fn feared(n: u64, max_attempts: u64) -> u64 {
    max_attempts.max(n.saturating_mul(PER_NUMBER))
}
