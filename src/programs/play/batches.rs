//! A simulation that plays many trials in one call. Batch k is the dealer's game k, and always holds the same trials.

use super::ProgramSimulation;
use super::flights::PlayMode;
use crate::game::{Ending, Record, StrategyError, Streams};
use crate::programs::game_digest::GameDigest;
use crate::programs::simulation::trial_of;
use crate::programs::worker::{LastBatch, Worker};

impl ProgramSimulation {
    /// One trial of a simulation whose batches have that `size`.
    pub(super) fn trial_of_a_batch(
        &self,
        size: u64,
        streams: Streams,
        trial: u64,
        worker: &mut Worker,
        record: &mut Record,
    ) -> Result<Ending<f64>, StrategyError> {
        let number = trial / size;
        let key = (self.shared.id, streams, number);
        let values = match worker.last_batch.take() {
            Some(last) if last.key == key => last.values,
            _ => self
                .play_batch(size, streams, number, worker)
                .map_err(|error| in_its_batch(error, number, size))?,
        };
        let last = worker.last_batch.insert(LastBatch { key, values });
        Ok(Ending {
            outcome: trial_of(&last.values, size as usize, (trial % size) as usize, record),
            finished: true,
        })
    }

    fn play_batch(
        &self,
        size: u64,
        streams: Streams,
        number: u64,
        worker: &mut Worker,
    ) -> Result<Vec<f64>, StrategyError> {
        let mut record = [Record::default()];
        let draws = [streams.trial(number)];
        let processes = &mut worker.processes;
        let played = self
            .dealer
            .play(&draws, &mut record, PlayMode::USUAL, processes)?[0];
        if self.dealer.participants[0].program.is_deterministic {
            self.vary_the_seeds(&draws, played, PlayMode::USUAL, processes)?;
        }
        worker.remember([GameDigest::new(number * size, played)]);
        Ok(record[0].measures().to_vec())
    }
}

/// A batch fails as a whole, so its first trial is named.
pub(super) fn in_its_batch(mut error: StrategyError, number: u64, size: u64) -> StrategyError {
    let (first, last) = (number * size, (number + 1) * size - 1);
    error.0.trial = Some(first);
    error.0.problem += &format!(", in the batch of the trials {first} to {last}");
    error
}
