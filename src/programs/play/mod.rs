//! A cell whose games a program plays, be it as a strategy or as the game itself.

mod batches;
mod flights;
mod repeatability;
mod vetting;

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use self::flights::{Dealer, PlayMode};
use self::vetting::{Statefulness, Vetting};
use super::clock::awake_time;
use super::definition::{Cause, Program};
use super::flight::Played;
use super::game_digest::GameDigest;
use super::participant::Participant;
use super::process::Processes;
use super::worker::{Anomaly, Worker};
use crate::game::{
    Batch, Draws, Ending, Matchup, ProgramReferee, Record, Side, StrategyError, Streams, Tally,
};

/// A cell's first games are played again.
const REPEATED_GAMES: u64 = 5;
/// For a program that is declared deterministic, each with this many other seeds.
const OTHER_SEEDS: u64 = 3;
/// So many games are kept in memory.
const MOST_AT_A_TIME: u64 = 1024;

/// The programs of one matchup, and what has been found out about them. Its seeds share it.
#[derive(Clone)]
pub struct CellPrograms(Arc<Shared>);

struct Shared {
    /// No other matchup has it.
    id: u64,
    seats: Vec<(Side, Arc<Program>)>,
    vetting: Vetting,
    needs_to_be_alone: OnceLock<bool>,
}

impl CellPrograms {
    /// `None` if neither seat has a program.
    pub fn new(player: Option<&Arc<Program>>, opponent: Option<&Arc<Program>>) -> Option<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let taken =
            |(side, program): (Side, Option<&Arc<Program>>)| Some((side, Arc::clone(program?)));
        let sides = Side::BOTH.into_iter().zip([player, opponent]);
        let seats = Vec::from_iter(sides.filter_map(taken));
        (!seats.is_empty()).then(|| {
            Self(Arc::new(Shared {
                id: NEXT_ID.fetch_add(1, Relaxed),
                seats,
                vetting: Vetting::default(),
                needs_to_be_alone: OnceLock::new(),
            }))
        })
    }

    /// With other programs in the same seats.
    pub fn replaced(&self, mut by: impl FnMut(&Arc<Program>) -> Arc<Program>) -> Option<Self> {
        let [player, opponent] = Side::BOTH.map(|side| {
            let seat = self.0.seats.iter().find(|(own, _)| *own == side);
            seat.map(|(_, program)| by(program))
        });
        Self::new(player.as_ref(), opponent.as_ref())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Program>> {
        self.0.seats.iter().map(|(_, program)| program)
    }
}

pub struct ProgramSimulation {
    dealer: Dealer,
    shared: Arc<Shared>,
    round_length: u64,
    batch: Option<u64>,
}

impl ProgramSimulation {
    pub(super) fn new(
        programs: &CellPrograms,
        matchup: &dyn Matchup,
        referee: Box<dyn ProgramReferee>,
    ) -> Self {
        let seats = programs.0.seats.iter();
        let participants = seats.map(|(side, program)| Participant::new(*side, program, matchup));
        Self {
            dealer: Dealer {
                referee,
                participants: participants.collect(),
                matchup: programs.0.id,
            },
            shared: Arc::clone(&programs.0),
            round_length: matchup.properties().round_length,
            batch: matchup.properties().batch,
        }
    }

    /// It leaves some game digests with the `worker`.
    pub(super) fn play(&self, batch: &Batch, worker: &mut Worker) -> Result<Tally, StrategyError> {
        worker.game_digests.clear();
        let mut waiting = VecDeque::new();
        let mut tally = batch.play_each_recorded(|trial, record| {
            if let Some(size) = self.batch {
                return self.trial_of_a_batch(size, batch.streams, trial, worker, record);
            }
            if waiting.is_empty() {
                waiting = self.play_next(batch.streams, trial..batch.trials.end, worker)?;
            }
            let (played, own_record) = waiting.pop_front().expect("at least one was played");
            record.take_over(own_record);
            Ok(played.ending)
        })?;
        if let Some(anomaly) = worker.anomaly {
            anomaly.mark(&mut tally);
        }
        Ok(tally)
    }

    pub(super) fn play_one(
        &self,
        streams: Streams,
        trial: u64,
        worker: &mut Worker,
        record: &mut Record,
    ) -> Result<Ending<f64>, StrategyError> {
        if let Some(size) = self.batch {
            return self.trial_of_a_batch(size, streams, trial, worker, record);
        }
        // A game that had to start again would tell its first moves twice.
        for Participant { program, .. } in &self.dealer.participants {
            program.uses_global_generators.store(true, Relaxed);
        }
        let records = std::slice::from_mut(record);
        let processes = &mut worker.processes;
        let played =
            self.dealer
                .play(&[streams.trial(trial)], records, PlayMode::USUAL, processes)?;
        Ok(played[0].ending)
    }

    pub(super) fn play_several(
        &self,
        streams: Streams,
        first: u64,
        worker: &mut Worker,
        records: &mut [Record],
    ) -> Result<Vec<Ending<f64>>, StrategyError> {
        if self.batch.is_some() {
            let each = |(trial, record)| self.play_one(streams, trial, worker, record);
            return (first..).zip(records).map(each).collect();
        }
        let statefulness = self.statefulness(streams, worker)?;
        let play_mode = self.play_mode_for_many(statefulness, worker);
        let draws = streams.trials(first..first + records.len() as u64);
        let processes = &mut worker.processes;
        let played = self.dealer.play(&draws, records, play_mode, processes)?;
        Ok(played.iter().map(|game| game.ending).collect())
    }

    /// Plays one game, or its whole batch, that does not count.
    pub fn game_digest(
        &self,
        streams: Streams,
        trial: u64,
        worker: &mut Worker,
    ) -> Result<GameDigest, StrategyError> {
        let play_mode = self.statefulness(streams, worker)?.play_mode();
        let number = trial / self.batch.unwrap_or(1);
        let played =
            self.dealer
                .try_out(&[streams.trial(number)], play_mode, &mut worker.processes);
        let played = played.map_err(|error| match self.batch {
            Some(size) => batches::in_its_batch(error, number, size),
            None => error,
        })?;
        Ok(GameDigest::new(trial, played[0]))
    }

    /// For programs that have played one game in two ways.
    pub fn why_irreproducible(&self, streams: Streams, worker: &Worker) -> Cause {
        repeatability::diagnose(&self.dealer, streams, &worker.processes)
    }

    /// Whether a program plays the same game whatever its seed.
    pub fn ignores_its_seed(
        &self,
        streams: Streams,
        worker: &mut Worker,
    ) -> Result<bool, StrategyError> {
        repeatability::ignores_its_seed(&self.dealer, streams, &mut worker.processes)
    }

    fn statefulness(
        &self,
        streams: Streams,
        worker: &mut Worker,
    ) -> Result<Statefulness, StrategyError> {
        if self.round_length == 1 {
            return Ok(Statefulness::Irrelevant);
        }
        let began = awake_time();
        let vetting = &self.shared.vetting;
        let statefulness =
            vetting.statefulness(&self.dealer, streams, self.round_length, worker)?;
        worker.repeating += awake_time() - began;
        match statefulness {
            Statefulness::Remembers => worker.anomaly = Some(Anomaly::Remembers),
            Statefulness::Erratic => worker.anomaly = Some(Anomaly::Erratic),
            Statefulness::Irrelevant | Statefulness::Forgets => {}
        }
        Ok(statefulness)
    }

    /// A simulation plays one game after another anyway, and vetting has tried a strategy's in company.
    fn play_mode_for_many(&self, statefulness: Statefulness, worker: &mut Worker) -> PlayMode {
        if statefulness != Statefulness::Irrelevant || self.dealer.is_a_simulation() {
            return statefulness.play_mode();
        }
        let began = awake_time();
        let find_out = || repeatability::needs_to_be_alone(&self.dealer, &mut worker.processes);
        let is_one_by_one = *self.shared.needs_to_be_alone.get_or_init(find_out);
        worker.repeating += awake_time() - began;
        PlayMode {
            is_one_by_one,
            ..PlayMode::USUAL
        }
    }

    /// Plays the first of `trials`, and as many more as is convenient.
    fn play_next<'r>(
        &self,
        streams: Streams,
        trials: Range<u64>,
        worker: &mut Worker,
    ) -> Result<VecDeque<(Played, Record<'r>)>, StrategyError> {
        let statefulness = self.statefulness(streams, worker)?;
        let first = trials.start;
        let is_repeated = first < REPEATED_GAMES;
        let count = if is_repeated { 1 } else { MOST_AT_A_TIME };
        let mut play_mode = statefulness.play_mode();
        if !is_repeated {
            play_mode = self.play_mode_for_many(statefulness, worker);
        }
        let draws = streams.trials(first..trials.end.min(first + count));
        let mut records = Vec::from_iter(draws.iter().map(|_| Record::default()));
        let processes = &mut worker.processes;
        let played = self
            .dealer
            .play(&draws, &mut records, play_mode, processes)?;
        let began = awake_time();
        if is_repeated {
            self.repeat(first, played[0], streams, play_mode, worker)?;
        }
        if statefulness == Statefulness::Forgets {
            vetting::spot_check(&self.dealer, &draws, &played, self.round_length, worker)?;
        }
        worker.repeating += awake_time() - began;
        let games = (first..).zip(&played);
        worker.remember(games.map(|(trial, &game)| GameDigest::new(trial, game)));
        Ok(played.into_iter().zip(records).collect())
    }

    fn repeat(
        &self,
        trial: u64,
        before: Played,
        streams: Streams,
        play_mode: PlayMode,
        worker: &mut Worker,
    ) -> Result<(), StrategyError> {
        let processes = &mut worker.processes;
        let alone = [streams.trial(trial)];
        let may_draw = |each: &Participant| !each.program.is_deterministic;
        let participants = &self.dealer.participants;
        let is_tried_again = participants.len() > 1 || participants.iter().any(may_draw);
        // If the game differs even with the same seeds, that may be the other program's doing.
        if !is_tried_again || self.dealer.try_out(&alone, play_mode, processes)?[0] == before {
            self.vary_the_seeds(&alone, before, play_mode, processes)?;
        } else {
            let cause = repeatability::diagnose(&self.dealer, streams, processes);
            worker
                .anomaly
                .get_or_insert(Anomaly::Irreproducible(trial, cause));
        }
        Ok(())
    }

    /// A program that is declared deterministic must play the same game with any seed.
    fn vary_the_seeds(
        &self,
        game: &[Draws],
        before: Played,
        play_mode: PlayMode,
        processes: &mut Processes,
    ) -> Result<(), StrategyError> {
        let participants = self.dealer.participants.iter();
        for Participant { side, .. } in participants.filter(|each| each.program.is_deterministic) {
            for variation in 1..=OTHER_SEEDS {
                let play_mode = play_mode.reseeding(*side, variation);
                if self.dealer.try_out(game, play_mode, processes)?[0] != before {
                    return Err(StrategyError::depends_on_its_seed().of(*side));
                }
            }
        }
        Ok(())
    }
}
