//! The moves of an external strategy, recorded so that its games can be compared with their repeats.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Fault, Simulation, Worker};
use crate::game::program::{Program, StrategyError, awake_time};
use crate::game::tally::{Counter, Ending, Tally};
use crate::support::rng::StreamKey;

/// A cell's first games are played again.
const REPEATED_GAMES: u64 = 5;
/// For a program that is declared deterministic, each with this many other seeds.
const OTHER_SEEDS: u64 = 3;
/// Of a stretch of games, this many are kept from either end.
const KEPT_AT_EACH_END: usize = 4;

/// A digest of one game's moves. It holds for one build only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Witness {
    pub trial: u64,
    moves: u64,
}

impl Witness {
    /// Plays that game.
    pub fn of(
        simulation: &dyn Simulation,
        streams: StreamKey,
        trial: u64,
        worker: &mut Worker,
    ) -> Result<(Self, Ending), Fault> {
        let mut moves = DefaultHasher::new();
        match simulation.replay(streams.trial(trial), worker, &mut |line| {
            line.hash(&mut moves)
        }) {
            Ok(ending) => Ok((
                Self {
                    trial,
                    moves: moves.finish(),
                },
                ending,
            )),
            Err(failure) => Err(Fault { trial, failure }),
        }
    }

    /// Keeps the first and the last few, between which the program may have changed.
    pub fn thin(witnesses: &mut Vec<Self>) {
        witnesses.sort_by_key(|witness| witness.trial);
        witnesses.dedup();
        if witnesses.len() > 2 * KEPT_AT_EACH_END {
            witnesses.drain(KEPT_AT_EACH_END..witnesses.len() - KEPT_AT_EACH_END);
        }
    }
}

/// A batch of an external strategy. It leaves some witnesses with the `worker`.
pub fn play_each_witnessed(
    simulation: &dyn Simulation,
    program: &Program,
    streams: StreamKey,
    trials: Range<u64>,
    worker: &mut Worker,
) -> Result<Tally, Fault> {
    let mut counter = Counter::default();
    worker.witnesses.clear();
    for trial in trials {
        let (witness, ending) = Witness::of(simulation, streams, trial, worker)?;
        if trial < REPEATED_GAMES {
            let began = awake_time();
            repeat(witness, simulation, program, streams, worker)?;
            worker.repeating += awake_time() - began;
        }
        counter.record(trial, ending);
        worker.witnesses.push(witness);
        Witness::thin(&mut worker.witnesses);
    }
    Ok(counter.finish())
}

fn repeat(
    first: Witness,
    simulation: &dyn Simulation,
    program: &Program,
    streams: StreamKey,
    worker: &mut Worker,
) -> Result<(), Fault> {
    if !program.is_deterministic {
        if Witness::of(simulation, streams, first.trial, worker)?.0 != first {
            worker.irreproducible_trial.get_or_insert(first.trial);
        }
        return Ok(());
    }
    for variation in 1..=OTHER_SEEDS {
        worker.processes.seed_variation = variation;
        let again = Witness::of(simulation, streams, first.trial, worker);
        worker.processes.seed_variation = 0;
        if again?.0 != first {
            let failure = StrategyError::not_deterministic(
                "it made other moves when only its `seed` was changed",
            );
            return Err(Fault {
                trial: first.trial,
                failure,
            });
        }
    }
    Ok(())
}
