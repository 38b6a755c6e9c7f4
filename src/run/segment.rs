//! A range of finished trials.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::game::Tally;
use crate::programs::GameDigest;
use crate::stats::ExactSum;

#[derive(Clone, Serialize, Deserialize)]
pub struct Segment {
    pub from: u64,
    pub to: u64,
    /// The number of trials that it was played for. Work for different goals may overlap, and is
    /// never joined.
    pub goal: u64,
    pub seconds: f64,
    pub tally: Tally,
    /// For an external strategy, some of these games.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub game_digests: Vec<GameDigest>,
    /// For users' code, a sum over the games of each [`stretch`], by the stretch's first trial.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub checksums: BTreeMap<u64, ExactSum>,
}

/// The trials up to the next power of two. A batch of users' code stays within one stretch, so that
/// two runs can be compared however their batches were cut.
pub fn stretch(trial: u64) -> Range<u64> {
    const FIRST_END: u64 = 16;
    let end = (trial + 1).next_power_of_two();
    if end <= FIRST_END {
        0..FIRST_END
    } else {
        end / 2..end
    }
}

/// The checksums of two tallies add up to that of their sum.
pub fn checksum(tally: &Tally) -> ExactSum {
    // Without weights, two measures could swap their values unseen.
    let weighted = (1..).zip(tally.histograms());
    weighted
        .map(|(weight, values)| &values.checksum() * &f64::from(weight).into())
        .sum()
}

impl Segment {
    pub fn is_sound(&self) -> bool {
        self.tally.is_sound()
            && self.to.checked_sub(self.from) == Some(self.tally.games())
            && self.seconds >= 0.0
    }

    /// Its trials within each stretch, with their checksum.
    pub fn parts(&self) -> impl Iterator<Item = (Range<u64>, &ExactSum)> {
        let within = |first| self.from.max(first)..self.to.min(stretch(first).end);
        let checksums = self.checksums.iter();
        checksums.map(move |(&first, sum)| (within(first), sum))
    }

    /// Whether both have played all of some stretch, and with different results.
    pub fn contradicts(&self, other: &Self) -> bool {
        let shared = self.from.max(other.from)..self.to.min(other.to);
        self.checksums.iter().any(|(&first, sum)| {
            shared.contains(&first)
                && stretch(first).end <= shared.end
                && other.checksums.get(&first) != Some(sum)
        })
    }

    /// Joins neighbours, and sorts by start, the longer first.
    pub fn coalesce(segments: &mut Vec<Self>) {
        segments.sort_by_key(|segment| (segment.goal, segment.from));
        segments.dedup_by(|later, earlier| {
            let is_next = earlier.goal == later.goal && earlier.to == later.from;
            if is_next {
                earlier.append(later);
            }
            is_next
        });
        segments.sort_by_key(|segment| (segment.from, Reverse(segment.to)));
        segments.shrink_to_fit();
    }

    fn append(&mut self, later: &Self) {
        self.to = later.to;
        self.seconds += later.seconds;
        self.tally.add(&later.tally);
        self.game_digests.extend(&later.game_digests);
        GameDigest::thin(&mut self.game_digests);
        for (&stretch, sum) in &later.checksums {
            *self.checksums.entry(stretch).or_default() += sum;
        }
    }
}
