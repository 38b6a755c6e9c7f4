//! When `stop_early` looks at a cell. The counts are fixed, so that no verdict depends on threads.

use std::collections::HashMap;

use super::{Gate, GatedCell, Status};
use crate::analysis::Analysis;
use crate::experiment::{Budget, Plan, PlannedCell};

/// With fewer pairs, the randomisation test has no p small enough for an early look.
const FIRST_LOOK: u64 = 16;
const LEAST_STEP: u64 = 8;
const LOOKS_PER_DOUBLING: u64 = 4;
/// Of a cell's chance of a false alarm, the early looks share this much equally.
const EARLY_SHARE: f64 = 0.2;
/// No game shows a disaster before one meets it. So a clean cell plays at least this share of its trials,
/// and those who ask for more trials are guarded against rarer disasters.
const LEAST_SHARE_TO_CLEAR: f64 = 0.2;

/// The cells that may stop early, by study, label and n.
#[derive(Default)]
pub struct Looks(HashMap<(String, String, u64), Schedule>);

struct Schedule {
    /// The trials of each seed at each look. The last is all of them.
    counts: Vec<u64>,
    reached: usize,
}

/// How a cell's tests are to be read.
#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Only,
    Early {
        /// Of the chance of a false alarm.
        share: f64,
        /// Whether it is late enough to clear a cell.
        may_clear: bool,
    },
    Last,
}

impl Look {
    pub fn share(self) -> f64 {
        match self {
            Self::Only => 1.0,
            Self::Early { share, .. } => share,
            Self::Last => 1.0 - EARLY_SHARE,
        }
    }
}

fn key(cell: &GatedCell) -> (String, String, u64) {
    let (study, label, n) = cell.outcome.group.key();
    (study.into(), label.into(), n)
}

/// In whole rounds of that `length`. Each count is the end of a span, unless rounds forbid it.
fn counts(trials: u64, length: u64) -> Vec<u64> {
    let step = |count: u64| ((1 << count.ilog2()) / LOOKS_PER_DOUBLING).max(LEAST_STEP);
    let looks = std::iter::successors(Some(FIRST_LOOK), |&count| Some(count + step(count)));
    let in_rounds = looks.map(|count| count.next_multiple_of(length));
    let mut counts = Vec::from_iter(in_rounds.take_while(|&count| count < trials));
    counts.push(trials);
    counts.dedup();
    counts
}

impl Looks {
    /// Cells that a claim needs, and those that ask for a precision, are played in full.
    pub fn of(plan: &Plan) -> Self {
        let mut schedules = HashMap::new();
        for cell in plan.cells.iter().filter(|_| plan.outline.check.stop_early) {
            let mut queries = plan.outline.claims.iter().map(|claim| &claim.query);
            if let Budget::Trials(trials) = cell.budget
                && !queries.any(|query| query.needs(cell.study_id(), &cell.label, cell.n()))
                && let counts = counts(trials, cell.matchup.properties().round_length)
                && counts.len() > 1
            {
                schedules.insert(cell.key(), Schedule { counts, reached: 0 });
            }
        }
        Self(schedules)
    }

    /// The trials that `cell` is to have at the next look.
    pub fn limit(&self, cell: &PlannedCell) -> u64 {
        let schedule = self.0.get(&cell.key());
        schedule.map_or(u64::MAX, |schedule| schedule.counts[schedule.reached])
    }

    pub(super) fn at(&self, cell: &GatedCell) -> Look {
        let Some(Schedule { counts, reached }) = self.0.get(&key(cell)) else {
            return Look::Only;
        };
        // A cell has more games than it asked for if another cell plays the same ones.
        let new = cell.rows().find_map(|row| row.new);
        let played = new.map_or(counts[*reached], |new| new.cell.trials);
        let all = counts[counts.len() - 1];
        if played >= all {
            return Look::Last;
        }
        Look::Early {
            share: EARLY_SHARE / (counts.len() - 1) as f64,
            may_clear: played as f64 >= LEAST_SHARE_TO_CLEAR * all as f64,
        }
    }

    pub fn are_over(&self) -> bool {
        self.0.values().all(Schedule::is_over)
    }

    /// Moves each cell whose verdict is not yet sure on to its next look. Gives whether there was any.
    pub fn advance(&mut self, old: &Analysis, new: &Analysis) -> bool {
        let gate = Gate::of_cells(old, new, super::Scope::Everything, self);
        let cells: HashMap<_, _> = gate.cells.iter().map(|cell| (key(cell), cell)).collect();
        let mut has_moved = false;
        for (key, schedule) in &mut self.0 {
            match cells.get(key) {
                _ if schedule.is_over() => continue,
                Some(cell) if cell.is_settled() => continue,
                // A new cell has nothing to be compared with.
                Some(cell) if cell.status() == Status::New => {
                    schedule.reached = schedule.counts.len() - 1
                }
                _ => schedule.reached += 1,
            }
            has_moved = true;
        }
        has_moved
    }
}

impl Schedule {
    fn is_over(&self) -> bool {
        self.reached + 1 == self.counts.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn looks_come_after_whole_rounds_and_end_with_all_trials() {
        let expected = [16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 150];
        assert_eq!(counts(150, 1), expected);
        assert_eq!(counts(300, 100), [100, 200, 300]);
        assert_eq!(counts(16, 1), [16]);
    }
}
