//! An external program as a player of any game.

use std::sync::Arc;

use serde_json::json;

use super::draws::{Draws, Streams};
use super::params::{Lists, Params};
use super::program::{Invitation, Opening, Program, StrategyError, awake_time};
use super::record::{Ending, Record};
use super::rules::{Player, ProgramReferee, Rules};
use super::simulation::{Batch, Simulation, Worker};
use super::tally::Tally;
use super::witness::Witness;

/// A cell's first games are played again.
const REPEATED_GAMES: u64 = 5;
/// For a program that is declared deterministic, each with this many other seeds.
const OTHER_SEEDS: u64 = 3;

pub struct ProgramPlayer {
    pub program: Arc<Program>,
    pub n: u64,
    pub params: Params,
    pub lists: Lists,
}

impl<R: Rules> Player<R> for ProgramPlayer {
    fn simulation(&self, rules: &R) -> Box<dyn Simulation> {
        let params = json!(self.lists.params_in_full(&self.params));
        Box::new(ProgramSimulation {
            referee: Box::new(rules.referee()),
            program: Arc::clone(&self.program),
            opening: Opening {
                game: R::NAME,
                n: self.n,
                params,
            },
        })
    }

    fn is_deterministic(&self) -> bool {
        self.program.is_deterministic
    }
}

struct ProgramSimulation {
    referee: Box<dyn ProgramReferee>,
    program: Arc<Program>,
    opening: Opening,
}

impl Simulation for ProgramSimulation {
    /// It leaves some witnesses with the `worker`.
    fn play(&self, batch: &Batch, worker: &mut Worker) -> Result<Tally, StrategyError> {
        worker.witnesses.clear();
        batch.play_each_recorded(|trial, record| {
            let game = self.play_witnessed(batch.streams, trial, worker)?;
            if trial < REPEATED_GAMES {
                let began = awake_time();
                self.repeat(game.witness, batch.streams, worker)?;
                worker.repeating += awake_time() - began;
            }
            worker.witnesses.push(game.witness);
            Witness::thin(&mut worker.witnesses);
            for (measure, amount) in game.measures.into_iter().enumerate() {
                record.add(measure, amount);
            }
            record.moves = game.moves;
            Ok(game.ending)
        })
    }

    fn play_one(
        &self,
        draws: Draws,
        worker: &mut Worker,
        record: &mut Record,
    ) -> Result<Ending, StrategyError> {
        let invitation = Invitation {
            processes: &mut worker.processes,
            program: &self.program,
            opening: &self.opening,
        };
        self.referee.play_program(invitation, draws, record)
    }
}

impl ProgramSimulation {
    fn repeat(
        &self,
        first: Witness,
        streams: Streams,
        worker: &mut Worker,
    ) -> Result<(), StrategyError> {
        if !self.program.is_deterministic {
            if self.play_witnessed(streams, first.trial, worker)?.witness != first {
                worker.irreproducible_trial.get_or_insert(first.trial);
            }
            return Ok(());
        }
        for variation in 1..=OTHER_SEEDS {
            worker.processes.seed_variation = variation;
            let again = self.play_witnessed(streams, first.trial, worker);
            worker.processes.seed_variation = 0;
            if again?.witness != first {
                let sign = "it made other moves when only its `seed` was changed";
                return Err(StrategyError::not_deterministic(sign));
            }
        }
        Ok(())
    }
}
