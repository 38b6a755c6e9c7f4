//! Many games of the stepwise chain in lockstep, each from its own trial's draws.
//!
//! All games of a cohort make their k-th guess together, so all have equally many answers. A game that
//! ends gives its lane to the last one.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::answer_rows::{AnswerRows, Counting, LANES, Row};
use super::lockstep::Chains;
use super::settings::{ChainPlayer, Start};
use crate::built_in::guess::Answer;
use crate::built_in::guess::measures::{WASTED, WORK};
use crate::game::{Batch, Draws, Ending, Record, Simulation, StrategyError, Streams, Tally};
use crate::support::rng::Stream;

/// The larger a cohort, the less it matters that its last few games leave lanes empty.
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
    /// The secret and the last guess are positions, which count from 0.
    secret: i32,
    last_guess: i32,
    /// The lowest and the highest position that fit all answers, if those are true.
    interval: [i32; 2],
    pub wasted: u16,
    /// Its place among the trials of its cohort.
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

#[derive(Clone, Copy)]
pub struct Score {
    pub ending: Ending,
    pub wasted: i64,
}

impl Score {
    fn won(attempts: u64, wasted: u16) -> Self {
        let (ending, wasted) = (Ending::after(attempts), wasted.into());
        Self { ending, wasted }
    }
}

/// One for each game of a cohort, in the order of the trials.
pub type Scores = Result<Vec<Score>, StrategyError>;

/// Plays a batch cohort by cohort, so that memory does not grow with it.
pub struct Cohorts<F> {
    /// The same games, for when their single moves are wanted.
    pub one_by_one: Box<dyn Simulation>,
    /// The steps of the chain for each guess.
    pub steps: u64,
    pub play_cohort: F,
}

impl<F: Fn(Streams, Range<u64>) -> Scores + Send + Sync> Simulation for Cohorts<F> {
    fn play(&self, batch: &Batch) -> Result<Tally, StrategyError> {
        if batch.recording.by_move {
            return self.one_by_one.play(batch);
        }
        let mut scores = Vec::new();
        batch.play_each_recorded(|trial, record| {
            let place = (trial - batch.trials.start) % GAMES_PER_COHORT;
            if place == 0 {
                let end = batch.trials.end.min(trial + GAMES_PER_COHORT);
                scores = (self.play_cohort)(batch.streams, trial..end)?;
            }
            let Score { ending, wasted } = scores[place as usize];
            record.add(WORK, ending.outcome as f64 * self.steps as f64);
            record.add(WASTED, wasted as f64);
            Ok(ending.real())
        })
    }

    fn play_one(&self, draws: Draws, record: &mut Record) -> Result<Ending<f64>, StrategyError> {
        self.one_by_one.play_one(draws, record)
    }
}

/// Plays one cohort. Its games are in lockstep until they have made the `most_guesses`, or
/// are too few to share the work. Then `play_on` ends each one that is left, given its answers.
pub fn play<T: Oracle>(
    player: ChainPlayer,
    mut games: Vec<Game<T>>,
    most_guesses: u64,
    mut play_on: impl FnMut(Game<T>, Vec<(u64, Answer)>) -> Result<Score, StrategyError>,
) -> Scores {
    for (place, game) in (0..).zip(&mut games) {
        game.place = place;
    }
    let mut scores = vec![Score::won(0, 0); games.len()];
    let counting = Counting::new(player.chain.n, T::IS_TRUTHFUL);
    let mut blocks = vec![AnswerRows::new(counting); games.len().div_ceil(LANES)];
    let mut chains = Chains::new(player.chain);
    for attempts in 1..=most_guesses {
        // The last few are played sooner one by one, with the same steps.
        if games.len() as u64 <= 1 + attempts / ROWS_FOR_ONE_STEP_ALONE {
            break;
        }
        for (games, answers) in games.chunks_mut(LANES).zip(&mut blocks) {
            start_chains(player, games, attempts == 1, &mut chains);
            chains.run(answers);
            answers.push(&chains.positions, &answer(games, &chains));
        }
        for lane in (0..games.len()).rev() {
            if games[lane].last_guess == games[lane].secret {
                let winner = games.swap_remove(lane);
                scores[usize::from(winner.place)] = Score::won(attempts, winner.wasted);
                AnswerRows::copy_lane(&mut blocks, games.len(), lane);
            }
        }
    }
    for (lane, game) in games.into_iter().enumerate() {
        let answers = blocks[lane / LANES]
            .of_lane(lane % LANES, game.secret)
            .map(|(guess, says_higher)| (guess as u64 + 1, Answer::higher_if(says_higher)))
            .collect();
        let place = usize::from(game.place);
        scores[place] = play_on(game, answers)?;
    }
    Ok(scores)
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
        chains.positions[lane] = if goes_on {
            game.last_guess
        } else {
            game.rng.below(settings.n) as i32
        };
        let [low, high] = game.interval;
        let width = (high.min(settings.n as i32 - 1) - low + 1).max(1);
        let sigma = settings.sigma.at_width(width as u64);
        chains.dice.set_sigma(lane, sigma);
        chains.dice.seed(lane, &mut game.rng);
    }
}

/// Whether each game's answer is "higher".
fn answer<T: Oracle>(games: &mut [Game<T>], ends: &Chains) -> Row<bool> {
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
