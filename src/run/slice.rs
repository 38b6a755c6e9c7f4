//! Which trials a shard plays.

use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::support::rng::StreamKey;

/// Part `index` (from 1) of `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Shard {
    /// Slices rotate from cell to cell, by its `digest`, so that remainders spread evenly.
    pub(super) fn slice(self, trials: u64, digest: StreamKey) -> Range<u64> {
        let count = u64::from(self.count);
        let slice = (u64::from(self.index) + digest.trial(u64::MAX).below(count)) % count;
        let boundary =
            |slice: u64| (u128::from(trials) * u128::from(slice) / u128::from(count)) as u64;
        boundary(slice)..boundary(slice + 1)
    }

    pub fn name(self) -> String {
        format!("shard-{}-of-{}", self.index, self.count)
    }

    pub fn file_in(self, folder: &Path) -> PathBuf {
        folder.join(self.name() + ".json")
    }
}
