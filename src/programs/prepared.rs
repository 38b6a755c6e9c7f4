//! A cell that is ready to be played, with programs or without.

use super::play::{CellPrograms, ProgramSimulation};
use super::worker::Worker;
use crate::game::{
    Batch, Ending, Matchup, Play, Record, Simulation, StrategyError, Streams, Tally,
};

pub enum Prepared {
    Native(Box<dyn Simulation>),
    WithPrograms(ProgramSimulation),
}

impl Prepared {
    pub fn new(play: Play, matchup: &dyn Matchup, programs: Option<&CellPrograms>) -> Self {
        match play {
            Play::Native(simulation) => Self::Native(simulation),
            Play::WithPrograms(referee) => {
                let programs = programs.expect("a cell is planned with its programs");
                Self::WithPrograms(ProgramSimulation::new(programs, matchup, referee))
            }
        }
    }

    pub fn with_programs(&self) -> Option<&ProgramSimulation> {
        match self {
            Self::Native(_) => None,
            Self::WithPrograms(simulation) => Some(simulation),
        }
    }

    pub fn play(&self, batch: &Batch, worker: &mut Worker) -> Result<Tally, StrategyError> {
        match self {
            Self::Native(simulation) => simulation.play(batch),
            Self::WithPrograms(simulation) => simulation.play(batch, worker),
        }
    }

    pub fn play_one(
        &self,
        streams: Streams,
        trial: u64,
        worker: &mut Worker,
        record: &mut Record,
    ) -> Result<Ending<f64>, StrategyError> {
        match self {
            Self::Native(simulation) => simulation.play_one(streams.trial(trial), record),
            Self::WithPrograms(simulation) => simulation.play_one(streams, trial, worker, record),
        }
    }

    /// The trials from `first` on, one for each of `records`.
    pub fn play_several(
        &self,
        streams: Streams,
        first: u64,
        worker: &mut Worker,
        records: &mut [Record],
    ) -> Result<Vec<Ending<f64>>, StrategyError> {
        if let Self::WithPrograms(simulation) = self {
            return simulation.play_several(streams, first, worker, records);
        }
        let mut endings = Vec::new();
        for (trial, record) in (first..).zip(records) {
            let played = self.play_one(streams, trial, worker, record);
            endings.push(played.map_err(|error| error.in_trial(trial))?);
        }
        Ok(endings)
    }
}
