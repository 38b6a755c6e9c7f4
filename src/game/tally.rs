//! What a batch of games leaves behind. Tallies add up to the same result in any order.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::stats::Histogram;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Unfinished games are counted here too, at the cap.
    pub histogram: Histogram,
    pub unfinished: u64,
    /// The lowest-numbered trial with the highest outcome.
    pub worst_trial: Option<u64>,
}

impl Tally {
    pub fn add(&mut self, other: &Self) {
        let badness = |tally: &Self| {
            tally
                .worst_trial
                .map(|trial| (tally.histogram.max(), Reverse(trial)))
        };
        if badness(other) > badness(self) {
            self.worst_trial = other.worst_trial;
        }
        self.histogram.add(&other.histogram);
        self.unfinished += other.unfinished;
    }
}

/// How one game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub outcome: u64,
    pub finished: bool,
}

/// Builds a tally from games played in rising order.
#[derive(Default)]
pub struct Counter {
    small: Vec<u64>,
    large: HashMap<u64, u64>,
    unfinished: u64,
    /// One more than the highest outcome so far.
    ceiling: u64,
    worst_trial: Option<u64>,
}

impl Counter {
    #[inline]
    pub fn record(&mut self, trial: u64, ending: Ending) {
        if ending.outcome >= self.ceiling {
            self.raise_ceiling(trial, ending.outcome);
        }
        match usize::try_from(ending.outcome)
            .ok()
            .and_then(|at| self.small.get_mut(at))
        {
            Some(count) => *count += 1,
            None => *self.large.entry(ending.outcome).or_default() += 1,
        }
        self.unfinished += u64::from(!ending.finished);
    }

    #[cold]
    fn raise_ceiling(&mut self, trial: u64, outcome: u64) {
        self.ceiling = outcome + 1;
        self.worst_trial = Some(trial);
        self.small.resize(self.ceiling.min(4096) as usize, 0);
    }

    pub fn finish(self) -> Tally {
        let histogram = (0..).zip(self.small).chain(self.large).collect();
        Tally {
            histogram,
            unfinished: self.unfinished,
            worst_trial: self.worst_trial,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn tally(first: usize, outcomes: &[u64]) -> Tally {
        let mut counter = Counter::default();
        for (trial, &outcome) in (first as u64..).zip(outcomes) {
            counter.record(
                trial,
                Ending {
                    outcome,
                    finished: outcome % 3 != 0,
                },
            );
        }
        counter.finish()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]
        #[test]
        fn a_split_changes_nothing(outcomes in prop::collection::vec(4090u64..4100, 1..40), cut in 0usize..40) {
            let cut = cut.min(outcomes.len());
            let mut parts = tally(cut, &outcomes[cut..]);
            parts.add(&tally(0, &outcomes[..cut]));
            let worst = outcomes.iter().position(|outcome| Some(outcome) == outcomes.iter().max());
            prop_assert_eq!(parts.worst_trial, worst.map(|trial| trial as u64));
            prop_assert_eq!(parts, tally(0, &outcomes));
        }
    }
}
