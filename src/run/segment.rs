//! A stretch of finished trials.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::game::{Tally, Witness};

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
    pub witnesses: Vec<Witness>,
}

impl Segment {
    pub fn is_sound(&self) -> bool {
        self.tally.is_sound()
            && self.to.checked_sub(self.from) == Some(self.tally.games())
            && self.seconds >= 0.0
    }

    /// Joins neighbours, and sorts by start, the longer first.
    pub fn coalesce(segments: &mut Vec<Self>) {
        if segments.len() == 1 {
            return;
        }
        segments.sort_by_key(|segment| (segment.goal, segment.from));
        let mut joined: Vec<Self> = Vec::new();
        for segment in segments.drain(..) {
            match joined.last_mut() {
                Some(last) if last.goal == segment.goal && last.to == segment.from => {
                    last.append(segment)
                }
                _ => joined.push(segment),
            }
        }
        joined.sort_by_key(|segment| (segment.from, Reverse(segment.to)));
        *segments = joined;
    }

    fn append(&mut self, later: Self) {
        self.to = later.to;
        self.seconds += later.seconds;
        self.tally.add(&later.tally);
        self.witnesses.extend(later.witnesses);
        Witness::thin(&mut self.witnesses);
    }
}
