//! Many games of the tabled chain in lockstep, each from its own trial's draws.
//!
//! All games of a heat make their k-th guess together, so all have equally many answers. A game that
//! ends gives its lane to the last one. The outcomes are those of the referee.

use std::ops::Range;

use super::lockstep::{self, Ground, LANES, Row, States, Wall};
use super::settings::Start;
use super::step_table::{STEPS_PER_WORD, Step};
use super::tabled::{MOST_GUESSES, Tabled};
use crate::game::program::StrategyError;
use crate::game::{Batch, Draws, Ending, Native, Record, Simulation, Streams, Tally, Worker};
use crate::games::guess::measures::{WASTED, WORK};
use crate::games::guess::referee::GuessReferee;
use crate::games::guess::strategy::Secret;
use crate::games::guess::{Answer, Strategy, View};
use crate::support::rng::Stream;

/// The more, the less the last few games with their empty lanes matter.
const GAMES_PER_HEAT: u64 = 2048;
/// They are drawn this many at a time, which keeps them in the nearest cache.
const STEPS_AT_ONCE: usize = 16 * STEPS_PER_WORD;

pub struct Lanes {
    one_by_one: Native<GuessReferee, Tabled>,
    strategy: Tabled,
}

/// A game that goes on.
#[derive(Clone)]
struct Game {
    rng: Stream,
    /// Like the last guess, counted from 0.
    secret: i16,
    last_guess: i16,
    wasted: u16,
    /// In its heat.
    place: u16,
}

#[derive(Clone, Copy, Default)]
struct Score {
    attempts: i64,
    wasted: i64,
    finished: bool,
}

struct Heat {
    games: Vec<Game>,
    /// For each block of `LANES` games, a row for each guess so far.
    walls: Vec<Vec<Row<Wall>>>,
    scores: Vec<Score>,
}

impl Simulation for Lanes {
    fn play(&self, batch: &Batch, worker: &mut Worker) -> Result<Tally, StrategyError> {
        if batch.recording.by_move {
            return self.one_by_one.play(batch, worker);
        }
        let steps = self.strategy.later.settings.steps as i64;
        let mut scores = Vec::new();
        batch.play_each_recorded(|trial, record| {
            let place = (trial - batch.trials.start) % GAMES_PER_HEAT;
            // Heat by heat, so that memory does not grow with the batch.
            if place == 0 {
                let end = batch.trials.end.min(trial + GAMES_PER_HEAT);
                scores = self.play_heat(batch.streams, trial..end)?;
            }
            let score = scores[place as usize];
            record.add(WORK, score.attempts.saturating_mul(steps));
            record.add(WASTED, score.wasted);
            Ok(Ending {
                outcome: score.attempts,
                finished: score.finished,
            })
        })
    }

    fn play_one(
        &self,
        draws: Draws,
        worker: &mut Worker,
        record: &mut Record,
    ) -> Result<Ending, StrategyError> {
        self.one_by_one.play_one(draws, worker, record)
    }
}

impl Lanes {
    /// The setter must fix the secret before the game.
    pub fn new(referee: GuessReferee, strategy: Tabled) -> Self {
        Self {
            one_by_one: Native::new(referee, strategy.clone()),
            strategy,
        }
    }

    fn play_heat(&self, streams: Streams, trials: Range<u64>) -> Result<Vec<Score>, StrategyError> {
        let mut heat = self.deal(streams, trials);
        let mut steps = [[Step::default(); LANES]; STEPS_AT_ONCE];
        let cap = self.one_by_one.referee.max_attempts;
        for attempts in 1..=cap.min(MOST_GUESSES as u64) {
            for (games, walls) in heat.games.chunks_mut(LANES).zip(&mut heat.walls) {
                let ends = self.run_chains(games, walls, &mut steps);
                walls.push(answer(games, &ends));
            }
            heat.retire_winners(attempts as i64);
        }
        let mut strategy = self.strategy.clone();
        for (lane, game) in heat.games.iter().enumerate() {
            let walls = heat.walls[lane / LANES].iter().map(|row| row[lane % LANES]);
            heat.scores[usize::from(game.place)] = self.play_on(game, walls, &mut strategy)?;
        }
        Ok(heat.scores)
    }

    fn deal(&self, streams: Streams, trials: Range<u64>) -> Heat {
        let mut games = Vec::new();
        for (place, trial) in (0..).zip(trials) {
            let mut draws = streams.trial(trial);
            let Secret::Number(secret) = self.one_by_one.referee.secrets.draw(&mut draws) else {
                unreachable!("the adversary plays the fast chain");
            };
            games.push(Game {
                rng: draws.into_player(),
                secret: secret as i16 - 1,
                last_guess: 0,
                wasted: 0,
                place,
            });
        }
        Heat {
            walls: vec![Vec::new(); games.len().div_ceil(LANES)],
            scores: vec![Score::default(); games.len()],
            games,
        }
    }

    /// For one guess of one block. `steps` is only room to work in.
    fn run_chains(
        &self,
        games: &mut [Game],
        walls: &[Row<Wall>],
        steps: &mut [Row<Step>],
    ) -> States {
        let settings = self.strategy.later.settings;
        let goes_on = self.strategy.later.start == Start::Previous && !walls.is_empty();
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
            walls,
        };
        let mut left = settings.steps;
        loop {
            let count = left.min(STEPS_AT_ONCE as u64) as usize;
            self.draw_steps(games, &mut steps[..count.next_multiple_of(STEPS_PER_WORD)]);
            lockstep::walk(&mut states, &steps[..count], ground);
            left -= count as u64;
            if left == 0 {
                return states;
            }
        }
    }

    #[inline(never)]
    fn draw_steps(&self, games: &mut [Game], steps: &mut [Row<Step>]) {
        let table = &*self.strategy.table;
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

    /// Hands a long game over to the referee.
    fn play_on(
        &self,
        game: &Game,
        walls: impl Iterator<Item = Wall>,
        strategy: &mut Tabled,
    ) -> Result<Score, StrategyError> {
        let referee = &self.one_by_one.referee;
        let mut rng = game.rng.clone();
        strategy.start(referee.n, &mut rng);
        let mut view = View::opening(referee.n);
        for wall in walls {
            // A strategy learns the last answer when it is asked for its next guess.
            if let Some((guess, answer)) = view.last {
                strategy.learn(guess, answer == Answer::Higher);
            }
            let answer = if wall.secret_is_higher() {
                Answer::Higher
            } else {
                Answer::Lower
            };
            view = view.after(wall.guess() as u64 + 1, answer);
        }
        let secret = Secret::Number(game.secret as u64 + 1);
        let mut record = Record::default();
        let ending = referee.play_on(view, secret, &mut strategy.later, rng, &mut record)?;
        Ok(Score {
            attempts: ending.outcome,
            wasted: i64::from(game.wasted) + record.measure(WASTED),
            finished: ending.finished,
        })
    }
}

fn answer(games: &mut [Game], ends: &States) -> Row<Wall> {
    let mut walls = [Wall::default(); LANES];
    for (lane, game) in (0..LANES).zip(games) {
        game.last_guess = ends.positions[lane];
        game.wasted += u16::from(ends.levels[lane] > 0);
        walls[lane] = Wall::new(game.last_guess, game.secret > game.last_guess);
    }
    walls
}

impl Heat {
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
                self.walls[lane / LANES][guess][lane % LANES] =
                    self.walls[last / LANES][guess][last % LANES];
            }
        }
    }
}
