//! What one thread keeps of its programs from batch to batch.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::definition::Cause;
use super::game_digest::GameDigest;
use super::process::Processes;
use crate::game::{Streams, Tally};

/// What a program does that is worth a warning.
#[derive(Clone, Copy)]
pub enum Anomaly {
    /// It played this trial twice, and differently.
    Irreproducible(u64, Cause),
    /// Its moves depend on its earlier games, so each game gets a new process.
    Remembers,
    /// It might remember, but that cannot be found out.
    Erratic,
    /// All its batches are the same, whatever their seed.
    OneBatch,
}

impl Anomaly {
    pub fn mark(self, tally: &mut Tally) {
        tally.irreproducible |= !matches!(self, Self::Remembers);
        tally.repeats |= matches!(
            self,
            Self::Irreproducible(_, Cause::OwnGenerator) | Self::OneBatch
        );
    }
}

#[derive(Default)]
pub struct Worker {
    pub processes: Processes,
    /// The runner takes it.
    pub anomaly: Option<Anomaly>,
    /// Of the last batch of an external strategy; the runner takes them.
    pub game_digests: Vec<GameDigest>,
    /// The time spent on playing games again as a check.
    pub(super) repeating: Duration,
    pub(super) last_batch: Option<LastBatch>,
}

/// Of a simulation that plays in batches. It is kept, since its trials may be wanted in several parts.
pub(super) struct LastBatch {
    /// Its matchup, its streams and its number.
    pub key: (u64, Streams, u64),
    pub values: Vec<f64>,
}

impl Worker {
    /// One of so many `workers`. Its programs are ended once `stop` is set.
    pub fn new(stop: &Arc<AtomicBool>, workers: usize) -> Self {
        Self {
            processes: Processes::new(Arc::clone(stop), workers),
            ..Self::default()
        }
    }

    pub(super) fn remember(&mut self, games: impl IntoIterator<Item = GameDigest>) {
        self.game_digests.extend(games);
        GameDigest::thin(&mut self.game_digests);
    }

    /// The time since the last call that went into starting and checking programs, and into no
    /// game.
    pub fn take_overhead(&mut self) -> Duration {
        self.processes.take_start_up() + std::mem::take(&mut self.repeating)
    }
}
