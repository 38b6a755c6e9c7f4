//! Many games of the stepwise chain in lockstep, each from its own trial's draws.
//!
//! All games of a cohort make their k-th guess together, so all have equally many answers. A game that
//! ends gives its lane to the last one.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::answer_rows::{AnswerRows, Counting, LANES, Row};
use super::lockstep::{Chains, States};
use super::settings::{ChainPlayer, Start};
use crate::built_in::guess::Answer;
use crate::built_in::guess::measures::{WASTED, WORK};
use crate::game::StrategyError;
use crate::game::{Batch, Ending, Tally};
use crate::support::rng::Stream;

/// The more, the less the last few games with their empty lanes matter.
const GAMES_PER_COHORT: u64 = 2048;
/// A block looks at so many rows of answers in the time that one game alone takes for a step.
const ROWS_FOR_ONE_STEP_ALONE: u64 = 64;

/// Gives the answers of one game.
pub trait Oracle {
    const IS_TRUTHFUL: bool;

    fn says_higher(&mut self, is_higher: bool) -> bool;
}

/// A game that goes on.
pub struct Game<T> {
    pub rng: Stream,
    pub oracle: T,
    /// Like the last guess, counted from 0.
    secret: i32,
    last_guess: i32,
    /// The lowest and the highest position that fit all answers, if those are true.
    interval: [i32; 2],
    pub wasted: u16,
    /// In its cohort.
    place: u16,
}

impl<T> Game<T> {
    pub fn new(secret: u64, oracle: T, rng: Stream) -> Self {
        Self {
            rng,
            oracle,
            secret: secret as i32 - 1,
            last_guess: 0,
            interval: [0, i32::MAX],
            wasted: 0,
            place: 0,
        }
    }

    pub fn secret(&self) -> u64 {
        self.secret as u64 + 1
    }
}

#[derive(Clone, Copy, Default)]
pub struct Score {
    pub attempts: i64,
    pub wasted: i64,
    pub finished: bool,
}

/// Plays a batch cohort by cohort, so that memory does not grow with it. A guess takes so many `steps`.
pub fn tally(
    batch: &Batch,
    steps: u64,
    play_cohort: impl Fn(Range<u64>) -> Result<Vec<Score>, StrategyError>,
) -> Result<Tally, StrategyError> {
    let mut scores = Vec::new();
    batch.play_each_recorded(|trial, record| {
        let place = (trial - batch.trials.start) % GAMES_PER_COHORT;
        if place == 0 {
            scores = play_cohort(trial..batch.trials.end.min(trial + GAMES_PER_COHORT))?;
        }
        let score = scores[place as usize];
        record.add(WORK, score.attempts as f64 * steps as f64);
        record.add(WASTED, score.wasted as f64);
        Ok(Ending {
            outcome: score.attempts as f64,
            finished: score.finished,
        })
    })
}

pub struct Cohort<T> {
    games: Vec<Game<T>>,
    /// For each block of `LANES` games.
    answers: Vec<AnswerRows>,
    scores: Vec<Score>,
}

impl<T: Oracle> Cohort<T> {
    pub fn new(n: u64, mut games: Vec<Game<T>>) -> Self {
        for (place, game) in (0..).zip(&mut games) {
            game.place = place;
        }
        Self {
            answers: vec![
                AnswerRows::new(Counting::new(n, T::IS_TRUTHFUL));
                games.len().div_ceil(LANES)
            ],
            scores: vec![Score::default(); games.len()],
            games,
        }
    }

    /// Plays until the games that are left have made the `most_guesses`, or are too few to share the work.
    pub fn play(&mut self, player: ChainPlayer, most_guesses: u64) {
        let mut chains = Chains::new(player.chain);
        for attempts in 1..=most_guesses {
            // The last few are played sooner one by one, with the same steps.
            if self.games.len() as u64 <= 1 + attempts / ROWS_FOR_ONE_STEP_ALONE {
                return;
            }
            for (games, answers) in self.games.chunks_mut(LANES).zip(&mut self.answers) {
                start_chains(player, games, attempts == 1, &mut chains);
                chains.run(answers);
                answers.push(&chains.states.positions, &answer(games, &chains.states));
            }
            self.retire_winners(attempts as i64);
        }
    }

    /// The scores of all games. `play_on` ends each one that is left, given its answers so far.
    pub fn finish(
        mut self,
        mut play_on: impl FnMut(Game<T>, Vec<(u64, Answer)>) -> Result<Score, StrategyError>,
    ) -> Result<Vec<Score>, StrategyError> {
        for (lane, game) in self.games.into_iter().enumerate() {
            let answers = self.answers[lane / LANES]
                .of_lane(lane % LANES, game.secret)
                .map(|(guess, says_higher)| (guess as u64 + 1, Answer::higher_if(says_higher)))
                .collect();
            let place = usize::from(game.place);
            self.scores[place] = play_on(game, answers)?;
        }
        Ok(self.scores)
    }

    fn retire_winners(&mut self, attempts: i64) {
        for lane in (0..self.games.len()).rev() {
            if self.games[lane].last_guess != self.games[lane].secret {
                continue;
            }
            let winner = self.games.swap_remove(lane);
            self.scores[usize::from(winner.place)] = Score {
                attempts,
                wasted: winner.wasted.into(),
                finished: true,
            };
            AnswerRows::copy_lane(&mut self.answers, self.games.len(), lane);
        }
    }
}

fn start_chains<T>(
    player: ChainPlayer,
    games: &mut [Game<T>],
    is_first_guess: bool,
    chains: &mut Chains,
) {
    let settings = player.chain;
    let goes_on = player.start == Start::Previous && !is_first_guess;
    for (lane, game) in (0..LANES).zip(games) {
        chains.states.positions[lane] = if goes_on {
            game.last_guess
        } else {
            game.rng.below(settings.n) as i32
        };
        let [low, high] = game.interval;
        let width = (high.min(settings.n as i32 - 1) - low + 1).max(1);
        chains
            .dice
            .set_sigma(lane, settings.sigma.at_width(width as u64));
        chains.dice.seed(lane, &mut game.rng);
    }
}

/// Whether each game's answer is "higher".
fn answer<T: Oracle>(games: &mut [Game<T>], ends: &States) -> Row<bool> {
    let mut answers = [false; LANES];
    for (lane, game) in (0..LANES).zip(games) {
        game.last_guess = ends.positions[lane];
        game.wasted += u16::from(ends.levels[lane] > 0);
        let says_higher = game.oracle.says_higher(game.secret > game.last_guess);
        let [low, high] = game.interval;
        game.interval = [
            select_unpredictable(says_higher, low.max(game.last_guess + 1), low),
            select_unpredictable(says_higher, high, high.min(game.last_guess - 1)),
        ];
        answers[lane] = says_higher;
    }
    answers
}
