//! A program's games, recorded so that they can be compared with their repeats.

use serde::{Deserialize, Serialize};

use super::flight::Played;

/// Of a stretch of games, this many are kept from either end.
const KEPT_AT_EACH_END: usize = 4;

/// A digest of one game's moves and measures. It holds for one build only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameDigest {
    pub trial: u64,
    /// The outcome as a whole number that sorts as the float does.
    outcome: i64,
    digest: u64,
}

impl GameDigest {
    pub(super) fn new(trial: u64, played: Played) -> Self {
        let bits = played.ending.outcome.to_bits() as i64;
        Self {
            trial,
            outcome: if bits < 0 { bits ^ i64::MAX } else { bits },
            digest: played.digest,
        }
    }

    /// The same for two games that went alike.
    pub fn content(&self) -> u64 {
        self.digest
    }

    /// Keeps the first and the last few, between which the program may have changed, and the
    /// extremes.
    pub fn thin(games: &mut Vec<Self>) {
        games.sort_by_key(|game| game.trial);
        games.dedup();
        let extremes = Self::extremes(games);
        if games.len() > 2 * KEPT_AT_EACH_END {
            let middle = KEPT_AT_EACH_END..games.len() - KEPT_AT_EACH_END;
            let others = games.extract_if(middle, |game| !extremes.contains(game));
            others.for_each(drop);
        }
    }

    /// The first game with the lowest outcome, and the last with the highest. Where nearly all
    /// games end alike, only these would show a change.
    pub fn extremes(games: &[Self]) -> Vec<Self> {
        let order = |game: &&Self| (game.outcome, game.trial);
        let ends = [
            games.iter().min_by_key(order),
            games.iter().max_by_key(order),
        ];
        ends.into_iter().flatten().copied().collect()
    }
}
