//! Where a round holds each secret once, a program that remembers earlier games knows which secrets
//! are left. This finds such a program, so that it can be given a new process for each game.

use std::collections::HashMap;
use std::sync::Mutex;

use super::flights::{Dealer, Manner};
use crate::game::draws::{Draws, Streams};
use crate::game::program::{Played, StrategyError};
use crate::game::simulation::Worker;
use crate::support::sync::lock;

/// Of a longer round, only the first are tried.
const MOST_GAMES: u64 = 1000;
/// A program must see some games end before others begin.
const LEAST_FLIGHTS: usize = 4;
const LARGEST_FLIGHT: usize = 64;

/// What was found for each seed.
#[derive(Default)]
pub struct Vetting(Mutex<HashMap<Streams, bool>>);

impl Vetting {
    /// The first thread to ask finds out, while the others wait.
    pub fn remembers(
        &self,
        dealer: &Dealer,
        streams: Streams,
        round_length: u64,
        worker: &Worker,
    ) -> Result<bool, StrategyError> {
        let mut found = lock(&self.0);
        if let Some(&remembers) = found.get(&streams) {
            return Ok(remembers);
        }
        let round = streams.trials(0..round_length.min(MOST_GAMES));
        let remembers = depends_on_earlier_games(dealer, &round, worker)?;
        found.insert(streams, remembers);
        Ok(remembers)
    }
}

fn depends_on_earlier_games(
    dealer: &Dealer,
    round: &[Draws],
    worker: &Worker,
) -> Result<bool, StrategyError> {
    let in_order = in_a_new_process(dealer, round, worker)?;
    let after_others = in_a_new_process(dealer, &every_other_backwards(round), worker)?;
    if after_others == every_other_backwards(&in_order) {
        return Ok(false);
    }
    // If it cannot even repeat itself, it ignores its seed, and gets the warning for that.
    Ok(in_a_new_process(dealer, round, worker)? == in_order)
}

fn every_other_backwards<T: Clone>(items: &[T]) -> Vec<T> {
    items.iter().rev().step_by(2).cloned().collect()
}

fn in_a_new_process(
    dealer: &Dealer,
    games: &[Draws],
    worker: &Worker,
) -> Result<Vec<Played>, StrategyError> {
    let mut processes = worker.processes.new_alike();
    let mut played = Vec::new();
    for flight in games.chunks(games.len().div_ceil(LEAST_FLIGHTS).min(LARGEST_FLIGHT)) {
        played.extend(dealer.try_out(flight, Manner::USUAL, &mut processes)?);
    }
    Ok(played)
}
