//! What can be counted beside the attempts.

use crate::game::{ExactMeasure, Measure, Noun};

/// Their places in [`all`].
pub const WORK: usize = 0;
pub const WASTED: usize = 1;

pub fn work() -> Measure {
    let help = "The steps of the strategy as it is defined, whatever a shortcut skips.";
    Measure::cost("work", Noun::new("step of work", "steps of work"), 0, help)
}

pub fn all() -> Vec<Measure> {
    let unit = Noun::new("wasted guess", "wasted guesses");
    let help = "Guesses that contradict an earlier answer.";
    let mut wasted = Measure::cost("wasted", unit, 0, help);
    wasted.is_within_outcome = true;
    vec![work(), wasted]
}

/// For a strategy that takes one step a guess, and never leaves the interval.
pub fn of_simple_search(measure: usize) -> ExactMeasure {
    match measure {
        WORK => ExactMeasure::EqualsOutcome,
        WASTED => ExactMeasure::AlwaysZero,
        _ => ExactMeasure::Unknown,
    }
}
