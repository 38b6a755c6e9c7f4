//! "Play the trials a..b of this cell, and return a tally."
//!
//! The call for a batch is dynamic, and everything within it static.

use std::ops::Range;

use super::draws::{Draws, Streams};
use super::error::StrategyError;
use super::record::{Ending, Record};
use super::tally::{Recording, Tally, TallyBuilder};

pub trait Simulation: Send + Sync {
    /// It must give what [`Simulation::play_one`] would, trial by trial.
    fn play(&self, batch: &Batch) -> Result<Tally, StrategyError>;

    fn play_one(&self, draws: Draws, record: &mut Record) -> Result<Ending<f64>, StrategyError>;
}

pub struct Batch<'a> {
    pub streams: Streams,
    pub trials: Range<u64>,
    pub recording: &'a Recording,
    /// Whether to keep the sums by which the gate pairs two versions of the cell.
    pub in_spans: bool,
}

impl Batch<'_> {
    pub fn needs_records(&self) -> bool {
        self.recording.by_move || !self.recording.measures.is_empty()
    }

    pub fn empty_tally(&self) -> TallyBuilder {
        TallyBuilder::new(self.recording, self.in_spans)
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
        mut play: impl FnMut(u64, &mut Record) -> Result<Ending<f64>, StrategyError>,
    ) -> Result<Tally, StrategyError> {
        let mut tally = self.empty_tally();
        let mut record = Record::default();
        for trial in self.trials.clone() {
            record.clear();
            let ending = play(trial, &mut record).map_err(|error| error.in_trial(trial))?;
            tally.count_real(trial, ending);
            if self.recording.by_move {
                tally.count_moves(&record.moves);
            }
            for (place, measure) in self.recording.measures.iter().enumerate() {
                tally.count_measure(trial, place, record.measure(measure.index));
            }
        }
        Ok(tally.finish())
    }
}
