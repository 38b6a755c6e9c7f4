//! A program's games, recorded so that they can be compared with their repeats.

use serde::{Deserialize, Serialize};

use super::flight::Played;

/// Of a stretch of games, this many are kept from either end.
const KEPT_AT_EACH_END: usize = 4;

/// A digest of one game's moves and measures. It holds for one build only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Witness {
    pub trial: u64,
    outcome: i64,
    digest: u64,
}

impl Witness {
    pub(super) fn new(trial: u64, played: Played) -> Self {
        Self {
            trial,
            outcome: played.ending.outcome,
            digest: played.digest,
        }
    }

    /// Keeps the first and the last few, between which the program may have changed, and the
    /// extremes.
    pub fn thin(witnesses: &mut Vec<Self>) {
        witnesses.sort_by_key(|witness| witness.trial);
        witnesses.dedup();
        let extremes = Self::extremes(witnesses);
        if witnesses.len() > 2 * KEPT_AT_EACH_END {
            let middle = KEPT_AT_EACH_END..witnesses.len() - KEPT_AT_EACH_END;
            witnesses
                .extract_if(middle, |witness| !extremes.contains(witness))
                .for_each(drop);
        }
    }

    /// The first game with the lowest outcome, and the last with the highest. Where nearly all
    /// games end alike, only these would show a change.
    pub fn extremes(witnesses: &[Self]) -> Vec<Self> {
        let order = |witness: &&Self| (witness.outcome, witness.trial);
        let ends = [
            witnesses.iter().min_by_key(order),
            witnesses.iter().max_by_key(order),
        ];
        ends.into_iter().flatten().copied().collect()
    }
}
