//! Judges one game by its number of mismatches.

use std::ops::Range;

use serde_json::{Value, json};

use crate::built_in::memory::Memory;
use crate::built_in::memory::exact::{self, State};
use crate::built_in::memory::strategies::forgetful::Traits;
use crate::game::{Batch, Player, Recording, Streams};
use crate::per_game::solve::Note;
use crate::support::text::{counted, grouped, percent};

/// Stands for a chance that is too small for a float, but not zero.
const LEAST_CHANCE: f64 = 1e-300;
/// The most pairs for which capacities are simulated, and the games for each.
const MAX_CAPACITY_PAIRS: u64 = 100;
const CAPACITY_TRIALS: u64 = 10_000;
/// A result is ordinary if at least this share of games is as good, and as many are as bad.
const TAIL: f64 = 0.025;

pub struct Review {
    mismatches: u64,
    pairs: u64,
    /// Of perfect play.
    worst: u64,
    p_perfect_as_bad: Option<f64>,
    /// The memories with which the best tactic ordinarily gives such a result, if they are computed.
    /// Twice the pairs stands for unlimited.
    capacities: Option<Range<u64>>,
}

impl Review {
    /// `distribution` is that of perfect play, if it is known.
    pub fn new(mismatches: u64, state: State, distribution: Option<&[f64]>, note: Note) -> Self {
        let pairs = state.pairs as u64;
        let worst = exact::worst(pairs, state.known as u64);
        let p_perfect_as_bad = match distribution {
            _ if mismatches == 0 => Some(1.0),
            _ if mismatches > worst => Some(0.0),
            Some(chances) => {
                let as_bad: f64 = chances[mismatches as usize..].iter().sum();
                Some(as_bad.clamp(LEAST_CHANCE, 1.0))
            }
            None => None,
        };
        let is_whole_game = state.known == 0 && pairs > 0;
        let what = "the matching memory capacity";
        let capacities = (is_whole_game && fits(state, MAX_CAPACITY_PAIRS, what, note))
            .then(|| plausible_capacities(Memory { pairs: state.pairs }, mismatches as i64));
        Self {
            mismatches,
            pairs,
            worst,
            p_perfect_as_bad,
            capacities,
        }
    }

    fn avoidable_at_least(&self) -> u64 {
        self.mismatches.saturating_sub(self.worst)
    }

    pub fn add_to(&self, answer: &mut Value) {
        answer["mismatches"] = self.mismatches.into();
        answer["avoidable_at_least"] = self.avoidable_at_least().into();
        answer["p_perfect_as_bad"] = self.p_perfect_as_bad.into();
        answer["capacity"] = match &self.capacities {
            Some(range) if !range.is_empty() => json!([range.start, range.end - 1]),
            _ => Value::Null,
        };
    }

    pub fn in_words(&self) -> Vec<String> {
        let (mismatches, worst) = (counted(self.mismatches, "mismatch"), self.worst);
        let mut lines = vec![String::new(), format!("A game with {mismatches}:")];
        if self.mismatches > worst {
            let avoidable = counted(self.avoidable_at_least(), "mismatch");
            lines.extend([
                format!("Perfect play never does this badly: its worst is {worst}."),
                format!("So at least {avoidable} could surely have been avoided."),
            ]);
        } else {
            if let Some(p) = self.p_perfect_as_bad {
                let bound = if p == LEAST_CHANCE { "less than " } else { "" };
                lines.push(format!(
                    "Perfect play does this badly or worse in {bound}{} of games.",
                    percent(p)
                ));
            }
            lines.push("The count alone does not prove that any mismatch was avoidable.".into());
        }
        lines.extend(self.capacities_in_words());
        lines
    }

    fn capacities_in_words(&self) -> Option<String> {
        let Range { start: least, end } = self.capacities.clone()?;
        if end <= least {
            let none = "No memory capacity ordinarily plays like that with the best tactic.";
            return Some(none.into());
        }
        let range = match end - 1 {
            most if most == 2 * self.pairs => format!("{} or more", counted(least, "card")),
            most if most == least => counted(least, "card"),
            most => format!("{least} to {most} cards"),
        };
        Some(format!(
            "With the best tactic, a memory capacity of {range} plays like that: the result is in \
             the central 95% of {} simulated games. One game says little.",
            grouped(CAPACITY_TRIALS)
        ))
    }
}

/// More memory only helps, so each end is found by bisection.
fn plausible_capacities(rules: Memory, mismatches: i64) -> Range<u64> {
    let all: Vec<u64> = (0..=2 * rules.pairs as u64).collect();
    let is_too_small = |&capacity: &u64| share_within(rules, capacity, 0, mismatches) < TAIL;
    let is_small_enough =
        |&capacity: &u64| share_within(rules, capacity, mismatches, i64::MAX) >= TAIL;
    all.partition_point(is_too_small) as u64..all.partition_point(is_small_enough) as u64
}

/// Of games with from `low` to `high` mismatches.
fn share_within(rules: Memory, capacity: u64, low: i64, high: i64) -> f64 {
    let player = Traits::with_capacity(Some(capacity));
    if let Some(distribution) = player.exact_distribution(&rules) {
        return distribution.within(low, high);
    }
    let batch = Batch {
        streams: Streams::Shared(player.setup(rules).digest(0)),
        trials: 0..CAPACITY_TRIALS,
        recording: &Recording::default(),
        in_spans: false,
    };
    let tally = player.simulation(&rules).play(&batch);
    let tally = tally.expect("a built-in strategy makes legal moves");
    tally.histogram.count_within(low, high) as f64 / CAPACITY_TRIALS as f64
}

/// Whether `what` can be computed. If not, a note says so.
pub fn fits(state: State, limit: u64, what: &str, note: Note) -> bool {
    let checked = State::within_limit(state.pairs as u64, state.known as u64, limit, what);
    if let Err(error) = &checked {
        note(&format!("{}, which is left out", error.problem));
    }
    checked.is_ok()
}
