//! The moves of an external strategy, recorded so that its games can be compared with their
//! repeats.

use serde::{Deserialize, Serialize};

/// Of a stretch of games, this many are kept from either end.
const KEPT_AT_EACH_END: usize = 4;

/// A digest of one game's moves and measures. It holds for one build only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Witness {
    pub trial: u64,
    pub(super) digest: u64,
}

impl Witness {
    /// Keeps the first and the last few, between which the program may have changed.
    pub fn thin(witnesses: &mut Vec<Self>) {
        witnesses.sort_by_key(|witness| witness.trial);
        witnesses.dedup();
        if witnesses.len() > 2 * KEPT_AT_EACH_END {
            witnesses.drain(KEPT_AT_EACH_END..witnesses.len() - KEPT_AT_EACH_END);
        }
    }
}
