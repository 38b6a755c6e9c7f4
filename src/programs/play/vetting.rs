//! Where a round holds each secret once, a program that remembers earlier games knows which secrets
//! are left. This finds such a program, so that it can be given a new process for each game.

use std::collections::HashMap;
use std::sync::Mutex;

use super::flights::{Dealer, PlayMode};
use crate::game::{Draws, Side, StrategyError, Streams};
use crate::programs::flight::Played;
use crate::programs::worker::Worker;
use crate::support::sync::lock;

/// Of a longer round, only the first are tried.
const MOST_GAMES: u64 = 1000;
/// A program must see some games end before others begin.
const LEAST_FLIGHTS: usize = 4;
const LARGEST_FLIGHT: usize = 64;

/// A process is checked again after twice the games that were tried, and then ever more rarely.
const GROWTH_BETWEEN_CHECKS: u64 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Statefulness {
    /// The secrets are independent, so there is nothing to remember.
    Irrelevant,
    Forgets,
    Remembers,
    /// It does not even repeat itself, so there is no telling.
    Erratic,
}

impl Statefulness {
    pub fn play_mode(self) -> PlayMode {
        PlayMode {
            is_isolated: self == Self::Remembers,
            ..PlayMode::USUAL
        }
    }
}

/// What was found for each seed.
#[derive(Default)]
pub struct Vetting(Mutex<HashMap<Streams, Statefulness>>);

impl Vetting {
    /// The first thread to ask finds out, while the others wait.
    pub fn statefulness(
        &self,
        dealer: &Dealer,
        streams: Streams,
        round_length: u64,
        worker: &Worker,
    ) -> Result<Statefulness, StrategyError> {
        let mut found = lock(&self.0);
        if let Some(&statefulness) = found.get(&streams) {
            return Ok(statefulness);
        }
        let round = streams.trials(0..round_length.min(MOST_GAMES));
        let statefulness = try_a_round(dealer, &round, worker)?;
        found.insert(streams, statefulness);
        Ok(statefulness)
    }
}

fn try_a_round(
    dealer: &Dealer,
    round: &[Draws],
    worker: &Worker,
) -> Result<Statefulness, StrategyError> {
    let play = |games: &[Draws], play_mode| in_a_new_process(dealer, games, play_mode, worker);
    let in_order = play(round, PlayMode::USUAL)?;
    // Its mean will pass for exact, so every secret must bear its declaration out.
    if dealer.participants[0].program.is_deterministic {
        let reseeded = play(round, PlayMode::USUAL.reseeding(Side::Player, 1))?;
        if let Some(trial) = first_difference(round, &in_order, &reseeded) {
            return Err(StrategyError::depends_on_its_seed().in_trial(trial));
        }
    }
    if play(&every_other_backwards(round), PlayMode::USUAL)? == every_other_backwards(&in_order) {
        Ok(Statefulness::Forgets)
    } else if play(round, PlayMode::USUAL)? == in_order {
        Ok(Statefulness::Remembers)
    } else {
        Ok(Statefulness::Erratic)
    }
}

/// A program may begin to use what it remembers only later. So some of the `games` that it has just
/// `played` are now and then played by a new process.
pub fn spot_check(
    dealer: &Dealer,
    games: &[Draws],
    played: &[Played],
    round_length: u64,
    worker: &mut Worker,
) -> Result<(), StrategyError> {
    let Some(age) = worker.processes.age_of(&dealer.participants[0].program) else {
        return Ok(());
    };
    age.games += games.len() as u64;
    if age.games < (GROWTH_BETWEEN_CHECKS * age.checked_at).max(2 * round_length.min(MOST_GAMES)) {
        return Ok(());
    }
    age.checked_at = age.games;
    let mut some = every_other_backwards(games);
    some.truncate(LARGEST_FLIGHT);
    let again = in_a_new_process(dealer, &some, PlayMode::USUAL, worker)?;
    let Some(trial) = first_difference(&some, &again, &every_other_backwards(played)) else {
        return Ok(());
    };
    let error = StrategyError::new(
        "played this game differently after many others than in a new process",
        "with secret = \"each\" that could tell it which secrets are left: keep nothing from game \
         to game, and draw all random numbers from the game's `seed` (with `serve`, from `rng`)",
    );
    Err(error.in_trial(trial))
}

fn first_difference(games: &[Draws], one: &[Played], other: &[Played]) -> Option<u64> {
    let place = one.iter().zip(other).position(|(a, b)| a != b)?;
    Some(games[place].trial())
}

fn every_other_backwards<T: Clone>(items: &[T]) -> Vec<T> {
    items.iter().rev().step_by(2).cloned().collect()
}

fn in_a_new_process(
    dealer: &Dealer,
    games: &[Draws],
    play_mode: PlayMode,
    worker: &Worker,
) -> Result<Vec<Played>, StrategyError> {
    let mut processes = worker.processes.new_alike();
    let mut played = Vec::new();
    for flight in games.chunks(games.len().div_ceil(LEAST_FLIGHTS).min(LARGEST_FLIGHT)) {
        played.extend(dealer.try_out(flight, play_mode, &mut processes)?);
    }
    Ok(played)
}
