//! Judges one game by its number of mismatches.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use crate::built_in::memory::Memory;
use crate::built_in::memory::exact::{self, State};
use crate::built_in::memory::strategies::forgetful::Traits;
use crate::game::{Batch, Player, Recording, Streams};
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
    capacities: Capacities,
}

/// The memories with which the best tactic ordinarily gives such a result.
enum Capacities {
    NotComputed,
    None,
    /// Twice the pairs stands for unlimited.
    Some {
        least: u64,
        most: u64,
    },
}

impl Review {
    /// `distribution` is that of perfect play, if it is known.
    pub fn new(
        mismatches: u64,
        state: State,
        distribution: Option<&[f64]>,
        note: &dyn Fn(&str),
    ) -> Self {
        let pairs = state.pairs as u64;
        let worst = exact::worst(pairs, state.known as u64);
        let p_perfect_as_bad = match distribution {
            _ if mismatches == 0 => Some(1.0),
            _ if mismatches > worst => Some(0.0),
            Some(chances) => Some(
                chances[mismatches as usize..]
                    .iter()
                    .sum::<f64>()
                    .clamp(LEAST_CHANCE, 1.0),
            ),
            None => None,
        };
        let is_whole_game = state.known == 0 && pairs > 0;
        let capacities = if is_whole_game
            && fits(
                state,
                MAX_CAPACITY_PAIRS,
                "the matching memory capacity",
                note,
            ) {
            plausible_capacities(Memory { pairs: state.pairs }, mismatches as i64)
        } else {
            Capacities::NotComputed
        };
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
        answer["capacity"] = match self.capacities {
            Capacities::Some { least, most } => json!([least, most]),
            Capacities::NotComputed | Capacities::None => Value::Null,
        };
    }

    pub fn in_words(&self) -> Vec<String> {
        let mut lines = vec![
            String::new(),
            format!("A game with {}:", counted(self.mismatches, "mismatch")),
        ];
        if self.mismatches > self.worst {
            let avoidable = counted(self.avoidable_at_least(), "mismatch");
            lines.push(format!(
                "Perfect play never does this badly: its worst is {}.",
                self.worst
            ));
            lines.push(format!(
                "So at least {avoidable} could surely have been avoided."
            ));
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
        let range = match self.capacities {
            Capacities::NotComputed => return None,
            Capacities::None => {
                return Some(
                    "No memory capacity ordinarily plays like that with the best tactic.".into(),
                );
            }
            Capacities::Some { least, most } if most == 2 * self.pairs => {
                format!("{} or more", counted(least, "card"))
            }
            Capacities::Some { least, most } if least == most => counted(least, "card"),
            Capacities::Some { least, most } => format!("{least} to {most} cards"),
        };
        Some(format!(
            "With the best tactic, a memory capacity of {range} plays like that: the result is in \
             the central 95% of {} simulated games. One game says little.",
            grouped(CAPACITY_TRIALS)
        ))
    }
}

/// More memory only helps, so each end is found by bisection.
fn plausible_capacities(rules: Memory, mismatches: i64) -> Capacities {
    let all: Vec<u64> = (0..=2 * rules.pairs as u64).collect();
    let too_small =
        all.partition_point(|&capacity| share_within(rules, capacity, 0..=mismatches) < TAIL);
    let not_too_large = all
        .partition_point(|&capacity| share_within(rules, capacity, mismatches..=i64::MAX) >= TAIL);
    if too_small < not_too_large {
        Capacities::Some {
            least: too_small as u64,
            most: not_too_large as u64 - 1,
        }
    } else {
        Capacities::None
    }
}

fn share_within(rules: Memory, capacity: u64, mismatches: RangeInclusive<i64>) -> f64 {
    let (low, high) = mismatches.into_inner();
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
    let histogram = tally
        .expect("a built-in strategy makes legal moves")
        .histogram;
    histogram.count_within(low, high) as f64 / CAPACITY_TRIALS as f64
}

/// Whether `what` can be computed. If not, a note says so.
pub fn fits(state: State, limit: u64, what: &str, note: &dyn Fn(&str)) -> bool {
    let checked = State::within_limit(state.pairs as u64, state.known as u64, limit, what);
    if let Err(error) = &checked {
        note(&format!("{}, which is left out", error.problem));
    }
    checked.is_ok()
}
