//! A cell whose games a program plays, be it as a strategy or as the game itself.

mod flights;
mod repeatability;
mod vetting;

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use self::flights::{Dealer, Manner};
use self::vetting::{Conduct, Vetting};
use super::draws::{Draws, Streams};
use super::program::{
    Cause, Opening, Participant, Played, Processes, Program, ProgramReferee, StrategyError,
    awake_time,
};
use super::record::{Ending, Record};
use super::side::Side;
use super::simulation::{Batch, Oddity, Simulation, Worker};
use super::tally::Tally;
use super::witness::Witness;

/// A cell's first games are played again.
const REPEATED_GAMES: u64 = 5;
/// For a program that is declared deterministic, each with this many other seeds.
const OTHER_SEEDS: u64 = 3;
/// So many games of a batch are kept in memory.
const MOST_AT_A_TIME: u64 = 1024;

/// All that the simulations of one matchup have in common.
#[derive(Clone)]
pub struct ProgramPlayer(Arc<Engagement>);

struct Engagement {
    /// No other has it.
    id: u64,
    program: Arc<Program>,
    vetting: Vetting,
    needs_to_be_alone: OnceLock<bool>,
    /// Built when it is needed, since its parameters may be long.
    opening: Box<dyn Fn() -> Opening + Send + Sync>,
}

impl ProgramPlayer {
    pub fn new(
        program: &Arc<Program>,
        opening: impl Fn() -> Opening + Send + Sync + 'static,
    ) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self(Arc::new(Engagement {
            id: NEXT_ID.fetch_add(1, Relaxed),
            program: Arc::clone(program),
            vetting: Vetting::default(),
            needs_to_be_alone: OnceLock::new(),
            opening: Box::new(opening),
        }))
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.0.program
    }

    /// `round_length` is as for [`Rules::round_length`](super::Rules::round_length).
    pub fn before(&self, referee: impl ProgramReferee, round_length: u64) -> Box<dyn Simulation> {
        self.simulation_of(vec![self.on(Side::Player)], referee, round_length)
    }

    /// For a game for two, in which it plays `side`, and the `other` program or the referee the rest.
    pub fn beside(
        &self,
        side: Side,
        other: Option<&Self>,
        referee: impl ProgramReferee,
    ) -> Box<dyn Simulation> {
        let mut participants = vec![self.on(side)];
        participants.extend(other.map(|other| other.on(side.other())));
        self.simulation_of(participants, referee, 1)
    }

    fn on(&self, side: Side) -> Participant {
        Participant {
            side,
            program: Arc::clone(&self.0.program),
            opening: (self.0.opening)(),
        }
    }

    fn simulation_of(
        &self,
        participants: Vec<Participant>,
        referee: impl ProgramReferee,
        round_length: u64,
    ) -> Box<dyn Simulation> {
        Box::new(ProgramSimulation {
            dealer: Dealer {
                referee: Box::new(referee),
                participants,
                matchup: self.0.id,
            },
            engagement: Arc::clone(&self.0),
            round_length,
        })
    }
}

struct ProgramSimulation {
    dealer: Dealer,
    engagement: Arc<Engagement>,
    round_length: u64,
}

impl Simulation for ProgramSimulation {
    /// It leaves some witnesses with the `worker`.
    fn play(&self, batch: &Batch, worker: &mut Worker) -> Result<Tally, StrategyError> {
        worker.witnesses.clear();
        let mut waiting = VecDeque::new();
        let mut is_rounded = false;
        let tally = batch.play_each_recorded(|trial, record| {
            if waiting.is_empty() {
                waiting = self.play_next(batch.streams, trial..batch.trials.end, worker)?;
            }
            let (played, own_record) = waiting.pop_front().expect("at least one was played");
            is_rounded |= own_record.is_rounded;
            record.take_over(own_record);
            Ok(played.ending)
        })?;
        let mut tally = Tally {
            rounded: is_rounded,
            ..tally
        };
        if let Some(oddity) = worker.oddity {
            oddity.mark(&mut tally);
        }
        Ok(tally)
    }

    fn play_one(
        &self,
        draws: Draws,
        worker: &mut Worker,
        record: &mut Record,
    ) -> Result<Ending, StrategyError> {
        // A game that had to start again would tell its first moves twice.
        for Participant { program, .. } in &self.dealer.participants {
            program.uses_global_generators.store(true, Relaxed);
        }
        let records = std::slice::from_mut(record);
        let processes = &mut worker.processes;
        let played = self
            .dealer
            .play(&[draws], records, Manner::USUAL, processes)?;
        Ok(played[0].ending)
    }

    fn play_several(
        &self,
        streams: Streams,
        first: u64,
        worker: &mut Worker,
        records: &mut [Record],
    ) -> Result<Vec<Ending>, StrategyError> {
        let conduct = self.conduct(streams, worker)?;
        let manner = self.manner_for_many(conduct, worker);
        let draws = streams.trials(first..first + records.len() as u64);
        let processes = &mut worker.processes;
        let played = self.dealer.play(&draws, records, manner, processes)?;
        Ok(played.iter().map(|game| game.ending).collect())
    }

    fn witness(
        &self,
        streams: Streams,
        trial: u64,
        worker: &mut Worker,
    ) -> Result<Option<Witness>, StrategyError> {
        let manner = self.conduct(streams, worker)?.manner();
        let draws = [streams.trial(trial)];
        let played = self.dealer.try_out(&draws, manner, &mut worker.processes)?;
        Ok(Some(Witness::new(trial, played[0])))
    }

    fn why_irreproducible(&self, streams: Streams, worker: &Worker) -> Option<Cause> {
        Some(repeatability::diagnose(
            &self.dealer,
            streams,
            &worker.processes,
        ))
    }

    fn ignores_its_seed(
        &self,
        streams: Streams,
        worker: &mut Worker,
    ) -> Result<bool, StrategyError> {
        repeatability::ignores_its_seed(&self.dealer, streams, &mut worker.processes)
    }
}

impl ProgramSimulation {
    fn conduct(&self, streams: Streams, worker: &mut Worker) -> Result<Conduct, StrategyError> {
        if self.round_length == 1 {
            return Ok(Conduct::Irrelevant);
        }
        let began = awake_time();
        let vetting = &self.engagement.vetting;
        let conduct = vetting.conduct(&self.dealer, streams, self.round_length, worker)?;
        worker.repeating += awake_time() - began;
        match conduct {
            Conduct::Remembers => worker.oddity = Some(Oddity::Remembers),
            Conduct::Erratic => worker.oddity = Some(Oddity::Erratic),
            Conduct::Irrelevant | Conduct::Forgets => {}
        }
        Ok(conduct)
    }

    /// A simulation plays one game after another anyway, and vetting has tried a strategy's in company.
    fn manner_for_many(&self, conduct: Conduct, worker: &mut Worker) -> Manner {
        if conduct != Conduct::Irrelevant || self.dealer.is_a_simulation() {
            return conduct.manner();
        }
        let began = awake_time();
        let find_out = || repeatability::needs_to_be_alone(&self.dealer, &mut worker.processes);
        let is_one_by_one = *self.engagement.needs_to_be_alone.get_or_init(find_out);
        worker.repeating += awake_time() - began;
        Manner {
            is_one_by_one,
            ..Manner::USUAL
        }
    }

    /// Plays the first of `trials`, and as many more as is convenient.
    fn play_next<'r>(
        &self,
        streams: Streams,
        trials: Range<u64>,
        worker: &mut Worker,
    ) -> Result<VecDeque<(Played, Record<'r>)>, StrategyError> {
        let conduct = self.conduct(streams, worker)?;
        let first = trials.start;
        let is_repeated = first < REPEATED_GAMES;
        let (count, manner) = if is_repeated {
            (1, conduct.manner())
        } else {
            (MOST_AT_A_TIME, self.manner_for_many(conduct, worker))
        };
        let draws = streams.trials(first..trials.end.min(first + count));
        let mut records = Vec::from_iter(draws.iter().map(|_| Record::default()));
        let processes = &mut worker.processes;
        let played = self.dealer.play(&draws, &mut records, manner, processes)?;
        let began = awake_time();
        if is_repeated {
            self.repeat(first, played[0], streams, manner, worker)?;
        }
        if conduct == Conduct::Forgets {
            vetting::spot_check(&self.dealer, &draws, &played, self.round_length, worker)?;
        }
        worker.repeating += awake_time() - began;
        for (trial, &game) in (first..).zip(&played) {
            worker.witnesses.push(Witness::new(trial, game));
        }
        Witness::thin(&mut worker.witnesses);
        Ok(played.into_iter().zip(records).collect())
    }

    fn repeat(
        &self,
        trial: u64,
        before: Played,
        streams: Streams,
        manner: Manner,
        worker: &mut Worker,
    ) -> Result<(), StrategyError> {
        let processes = &mut worker.processes;
        let alone = [streams.trial(trial)];
        let may_draw = |each: &Participant| !each.program.is_deterministic;
        let participants = &self.dealer.participants;
        let is_tried_again = participants.len() > 1 || participants.iter().any(may_draw);
        // If the game differs even with the same seeds, that may be the other program's doing.
        if !is_tried_again || self.dealer.try_out(&alone, manner, processes)?[0] == before {
            self.vary_the_seeds(&alone, before, manner, processes)?;
        } else {
            let cause = repeatability::diagnose(&self.dealer, streams, processes);
            worker
                .oddity
                .get_or_insert(Oddity::Irreproducible(trial, cause));
        }
        Ok(())
    }

    /// A program that is declared deterministic must play the same game with any seed.
    fn vary_the_seeds(
        &self,
        game: &[Draws],
        before: Played,
        manner: Manner,
        processes: &mut Processes,
    ) -> Result<(), StrategyError> {
        let participants = self.dealer.participants.iter();
        for Participant { side, .. } in participants.filter(|each| each.program.is_deterministic) {
            for variation in 1..=OTHER_SEEDS {
                let manner = manner.reseeding(*side, variation);
                if self.dealer.try_out(game, manner, processes)?[0] != before {
                    return Err(StrategyError::depends_on_its_seed().of(*side));
                }
            }
        }
        Ok(())
    }
}
