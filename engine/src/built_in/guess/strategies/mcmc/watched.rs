//! One game of the plain chain, for a reader to follow guess by guess.

use serde::Serialize;

use super::diagnosis::Situation;
use super::settings::ChainPlayer;
use crate::built_in::guess::hints::WrongGuess;
use crate::built_in::guess::{Answer, Guess, View};
use crate::game::{Draws, ForOne};
use crate::support::input::InputError;
use crate::support::lists::evenly;

const MOST_STATES: usize = 501;

#[derive(Serialize)]
pub struct WatchedGuess {
    /// The numbers that fit all earlier answers.
    interval: [u64; 2],
    /// All numbers in stretches of equal chance: the first, the last, and their chance together.
    target: Vec<(u64, u64, f64)>,
    steps: u64,
    /// At even steps from the start to the guess.
    states: Vec<u64>,
    answer: &'static str,
}

/// The guess with `earlier` ones before it, or the last one of a shorter game.
pub fn watched_guess(
    rules: &Guess,
    player: ChainPlayer,
    mut draws: Draws,
    earlier: usize,
) -> Result<WatchedGuess, InputError> {
    let secret = rules.referee().secrets.draw(&mut draws);
    let mut view = View::opening(rules.n);
    let mut answers = Vec::new();
    loop {
        let situation = Situation::new(player, answers)?;
        let states = situation.trace(&mut draws.player().fork());
        let guess = states[states.len() - 1];
        let answer = secret.answer(&view, guess);
        if let Some(answer) = answer
            && situation.answers.len() < earlier
        {
            view = view.after(guess, answer);
            answers = situation.answers;
            answers.push(WrongGuess::new(guess, answer));
            continue;
        }
        let stretches = situation.stretches.iter().map(|stretch| stretch.numbers);
        let target = stretches.map(|each| (each.low, each.high, situation.target(each)));
        return Ok(WatchedGuess {
            interval: [view.low, view.high],
            target: target.collect(),
            steps: player.chain.steps,
            states: evenly(&states, MOST_STATES).into_iter().copied().collect(),
            answer: answer.map_or("correct", Answer::word),
        });
    }
}
