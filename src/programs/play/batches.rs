//! A simulation that plays many trials in one call. Batch k is the dealer's game k, and always holds the same trials.

use super::ProgramSimulation;
use super::flights::PlayMode;
use crate::game::{Ending, Record, StrategyError, Streams};
use crate::programs::game_digest::GameDigest;
use crate::programs::simulation::Columns;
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
        let key = (self.shared.id, streams, trial / size);
        if worker
            .last_batch
            .as_ref()
            .is_none_or(|last| last.key != key)
        {
            let values = self.play_batch(size, streams, trial / size, worker);
            let values = values.map_err(|error| in_its_batch(error, trial / size, size))?;
            worker.last_batch = Some(LastBatch { key, values });
        }
        let columns = Columns {
            values: &worker
                .last_batch
                .as_ref()
                .expect("it has just been played")
                .values,
            size: size as usize,
        };
        Ok(Ending {
            outcome: columns.game((trial % size) as usize, record),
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
        let played =
            self.dealer
                .play(&draws, &mut record, PlayMode::USUAL, &mut worker.processes)?[0];
        if self.dealer.participants[0].program.is_deterministic {
            self.vary_the_seeds(&draws, played, PlayMode::USUAL, &mut worker.processes)?;
        }
        worker
            .game_digests
            .push(GameDigest::new(number * size, played));
        GameDigest::thin(&mut worker.game_digests);
        Ok(record[0].measures().to_vec())
    }
}

/// A batch fails as a whole, so its first trial is named.
pub(super) fn in_its_batch(mut error: StrategyError, number: u64, size: u64) -> StrategyError {
    error.0.trial = Some(number * size);
    error.0.problem += &format!(
        ", in the batch of the trials {} to {}",
        number * size,
        (number + 1) * size - 1
    );
    error
}
