//! "Play the trials a..b of this cell, and return a tally."
//!
//! The call for a batch is dynamic, and everything within it static.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::draws::{Draws, Streams};
use super::program::{Cause, Processes, StrategyError};
use super::record::{Ending, Record};
use super::tally::{Recording, Tally, TallyBuilder};
use super::witness::Witness;
use crate::stats::Histogram;

pub trait Simulation: Send + Sync {
    /// It must give what [`Simulation::play_one`] would, trial by trial.
    fn play(&self, batch: &Batch, worker: &mut Worker) -> Result<Tally, StrategyError>;

    fn play_one(
        &self,
        draws: Draws,
        worker: &mut Worker,
        record: &mut Record,
    ) -> Result<Ending, StrategyError>;

    /// The trials from `first` on, one for each of `records`.
    fn play_several(
        &self,
        streams: Streams,
        first: u64,
        worker: &mut Worker,
        records: &mut [Record],
    ) -> Result<Vec<Ending>, StrategyError> {
        let mut endings = Vec::new();
        for (trial, record) in (first..).zip(records) {
            let played = self.play_one(streams.trial(trial), worker, record);
            endings.push(played.map_err(|error| error.in_trial(trial))?);
        }
        Ok(endings)
    }

    /// Plays one game, if a program takes part. The others cannot change within a build.
    fn witness(
        &self,
        _streams: Streams,
        _trial: u64,
        _worker: &mut Worker,
    ) -> Result<Option<Witness>, StrategyError> {
        Ok(None)
    }

    /// For programs that have played one game in two ways. `None` if no program takes part.
    fn why_irreproducible(&self, _streams: Streams, _worker: &Worker) -> Option<Cause> {
        None
    }

    /// Whether a program plays the same game whatever its seed.
    fn ignores_its_seed(
        &self,
        _streams: Streams,
        _worker: &mut Worker,
    ) -> Result<bool, StrategyError> {
        Ok(false)
    }
}

pub struct Batch<'a> {
    pub streams: Streams,
    pub trials: Range<u64>,
    pub recording: &'a Recording,
}

impl Batch<'_> {
    pub fn needs_records(&self) -> bool {
        self.recording.by_move || !self.recording.measures.is_empty()
    }

    pub fn empty_tally(&self) -> TallyBuilder {
        TallyBuilder::new(self.recording)
    }

    /// The loop of a batch that needs no records.
    #[inline]
    pub fn play_each(
        &self,
        mut play: impl FnMut(Draws) -> Result<Ending, StrategyError>,
    ) -> Result<Tally, StrategyError> {
        let mut tally = self.empty_tally();
        for trial in self.trials.clone() {
            let ending = play(self.streams.trial(trial)).map_err(|error| error.in_trial(trial))?;
            tally.count(trial, ending);
        }
        Ok(tally.finish())
    }

    /// The loop of any batch. `play` is given the trial's number.
    pub fn play_each_recorded(
        &self,
        mut play: impl FnMut(u64, &mut Record) -> Result<Ending, StrategyError>,
    ) -> Result<Tally, StrategyError> {
        let mut tally = self.empty_tally();
        let mut record = Record::default();
        for trial in self.trials.clone() {
            record.clear();
            let ending = play(trial, &mut record).map_err(|error| error.in_trial(trial))?;
            tally.count(trial, ending);
            if self.recording.by_move {
                tally.count_moves(&record.moves);
            }
            for (place, measure) in self.recording.measures.iter().enumerate() {
                let value = record.measure(measure.index);
                if !Histogram::can_hold(value) {
                    return Err(too_large(&measure.name).in_trial(trial));
                }
                tally.count_measure(trial, place, value);
            }
        }
        Ok(tally.finish())
    }
}

fn too_large(measure: &str) -> StrategyError {
    StrategyError::new(
        format!("took its `{measure}` past the limit of 2^53 in one game"),
        "choose smaller parameters, or take that name out of `measures`",
    )
}

/// What a program does that is worth a warning.
#[derive(Clone, Copy)]
pub enum Oddity {
    /// It played this trial twice, and differently.
    Irreproducible(u64, Cause),
    /// Its moves depend on its earlier games, so each game gets a new process.
    Remembers,
    /// It might remember, but that cannot be found out.
    Erratic,
}

impl Oddity {
    pub fn mark(self, tally: &mut Tally) {
        tally.irreproducible |= !matches!(self, Self::Remembers);
        tally.repeats |= matches!(self, Self::Irreproducible(_, Cause::OwnGenerator));
    }
}

/// What one thread keeps from batch to batch.
#[derive(Default)]
pub struct Worker {
    pub processes: Processes,
    /// The runner takes it.
    pub oddity: Option<Oddity>,
    /// Of the last batch of an external strategy; the runner takes them.
    pub witnesses: Vec<Witness>,
    /// The time spent on playing games again as a check.
    pub(super) repeating: Duration,
}

impl Worker {
    /// One of so many `workers`. Its programs are ended once `stop` is set.
    pub fn new(stop: &Arc<AtomicBool>, workers: usize) -> Self {
        Self {
            processes: Processes::new(Arc::clone(stop), workers),
            ..Self::default()
        }
    }

    /// The time since the last call that went into starting and checking programs, and into no
    /// game.
    pub fn take_overhead(&mut self) -> Duration {
        self.processes.take_start_up() + std::mem::take(&mut self.repeating)
    }
}
