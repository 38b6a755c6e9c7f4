//! Many games of the tabled chain in lockstep, each from its own trial's draws.
//!
//! All games of a cohort make their k-th guess together, so all have equally many answers. A game that
//! ends gives its lane to the last one.

use std::ops::Range;

use super::lockstep::{self, Constraint, Ground, LANES, Row, States};
use super::settings::{ChainPlayer, Start};
use super::step_table::{STEPS_PER_WORD, Step, StepTable};
use super::tabled::MOST_GUESSES;
use crate::built_in::guess::Answer;
use crate::built_in::guess::measures::{WASTED, WORK};
use crate::game::StrategyError;
use crate::game::{Batch, Ending, Tally};
use crate::support::rng::Stream;

/// The more, the less the last few games with their empty lanes matter.
const GAMES_PER_COHORT: u64 = 2048;
/// They are drawn this many at a time, which keeps them in the nearest cache.
const STEPS_AT_ONCE: usize = 16 * STEPS_PER_WORD;

/// Gives the answers of one game.
pub trait Oracle {
    fn says_higher(&mut self, is_higher: bool) -> bool;
}

/// A game that goes on.
pub struct Game<T> {
    pub rng: Stream,
    pub oracle: T,
    /// Like the last guess, counted from 0.
    secret: i16,
    last_guess: i16,
    pub wasted: u16,
    /// In its cohort.
    place: u16,
}

impl<T> Game<T> {
    pub fn new(secret: u64, oracle: T, rng: Stream) -> Self {
        Self {
            rng,
            oracle,
            secret: secret as i16 - 1,
            last_guess: 0,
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
    /// For each block of `LANES` games, a row for each guess so far.
    constraints: Vec<Vec<Row<Constraint>>>,
    scores: Vec<Score>,
}

impl<T: Oracle> Cohort<T> {
    pub fn new(mut games: Vec<Game<T>>) -> Self {
        for (place, game) in (0..).zip(&mut games) {
            game.place = place;
        }
        Self {
            constraints: vec![Vec::new(); games.len().div_ceil(LANES)],
            scores: vec![Score::default(); games.len()],
            games,
        }
    }

    /// As far as the table serves, or up to the `cap`.
    pub fn play(&mut self, player: ChainPlayer, table: &StepTable, cap: u64) {
        let mut steps = [[Step::default(); LANES]; STEPS_AT_ONCE];
        for attempts in 1..=cap.min(MOST_GUESSES as u64) {
            for (games, constraints) in self.games.chunks_mut(LANES).zip(&mut self.constraints) {
                let ends = run_chains(player, table, games, constraints, &mut steps);
                constraints.push(answer(games, &ends));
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
            let mut answers = Vec::new();
            for row in &self.constraints[lane / LANES] {
                let constraint = row[lane % LANES];
                let answer = Answer::higher_if(constraint.secret_is_higher());
                answers.push((constraint.guess() as u64 + 1, answer));
            }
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
            let last = self.games.len();
            for guess in 0..attempts as usize {
                self.constraints[lane / LANES][guess][lane % LANES] =
                    self.constraints[last / LANES][guess][last % LANES];
            }
        }
    }
}

/// For one guess of one block. `steps` is only room to work in.
fn run_chains<T>(
    player: ChainPlayer,
    table: &StepTable,
    games: &mut [Game<T>],
    constraints: &[Row<Constraint>],
    steps: &mut [Row<Step>],
) -> States {
    let settings = player.chain;
    let goes_on = player.start == Start::Previous && !constraints.is_empty();
    let mut states = States::default();
    for (position, game) in states.positions.iter_mut().zip(games.iter_mut()) {
        *position = if goes_on {
            game.last_guess
        } else {
            game.rng.below(settings.n) as i16
        };
    }
    let ground = Ground {
        n: settings.n as i16,
        edge: settings.edge,
        constraints,
    };
    let mut left = settings.steps;
    loop {
        let count = left.min(STEPS_AT_ONCE as u64) as usize;
        let whole_words = count.next_multiple_of(STEPS_PER_WORD);
        draw_steps(table, games, &mut steps[..whole_words]);
        lockstep::walk(&mut states, &steps[..count], ground);
        left -= count as u64;
        if left == 0 {
            return states;
        }
    }
}

#[inline(never)]
fn draw_steps<T>(table: &StepTable, games: &mut [Game<T>], steps: &mut [Row<Step>]) {
    for (lane, game) in (0..LANES).zip(games) {
        let mut rng = game.rng.clone();
        for rows in steps.as_chunks_mut::<STEPS_PER_WORD>().0 {
            for (row, step) in rows.iter_mut().zip(table.draw(&mut rng)) {
                row[lane] = step;
            }
        }
        game.rng = rng;
    }
}

fn answer<T: Oracle>(games: &mut [Game<T>], ends: &States) -> Row<Constraint> {
    let mut constraints = [Constraint::default(); LANES];
    for (lane, game) in (0..LANES).zip(games) {
        game.last_guess = ends.positions[lane];
        game.wasted += u16::from(ends.levels[lane] > 0);
        let says_higher = game.oracle.says_higher(game.secret > game.last_guess);
        constraints[lane] = Constraint::new(game.last_guess, says_higher);
    }
    constraints
}
