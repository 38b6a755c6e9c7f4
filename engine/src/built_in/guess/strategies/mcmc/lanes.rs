//! Plays the stepwise chain in cohorts. The outcomes are those of the referee.

use std::ops::Range;

use super::cohort::{self, Cohort, Game, Oracle, Score};
use super::settings::ChainPlayer;
use super::stepwise::Stepwise;
use crate::built_in::guess::measures::WASTED;
use crate::built_in::guess::referee::GuessReferee;
use crate::built_in::guess::strategy::Secret;
use crate::built_in::guess::{Answer, Strategy, View};
use crate::game::StrategyError;
use crate::game::{Batch, Draws, Ending, Native, Record, Simulation, Streams, Tally};

pub struct Lanes {
    one_by_one: Native<GuessReferee, Stepwise>,
    strategy: Stepwise,
}

struct Truthful;

impl Oracle for Truthful {
    const IS_TRUTHFUL: bool = true;

    #[inline(always)]
    fn says_higher(&mut self, is_higher: bool) -> bool {
        is_higher
    }
}

impl Simulation for Lanes {
    fn play(&self, batch: &Batch) -> Result<Tally, StrategyError> {
        if batch.recording.by_move {
            return self.one_by_one.play(batch);
        }
        let steps = self.strategy.guesser.settings.steps;
        cohort::tally(batch, steps, |trials| {
            self.play_cohort(batch.streams, trials)
        })
    }

    fn play_one(&self, draws: Draws, record: &mut Record) -> Result<Ending<f64>, StrategyError> {
        self.one_by_one.play_one(draws, record)
    }
}

impl Lanes {
    /// The setter must fix the secret before the game.
    pub fn new(referee: GuessReferee, strategy: Stepwise) -> Self {
        Self {
            one_by_one: Native::new(referee, strategy.clone()),
            strategy,
        }
    }

    fn play_cohort(
        &self,
        streams: Streams,
        trials: Range<u64>,
    ) -> Result<Vec<Score>, StrategyError> {
        let referee = &self.one_by_one.referee;
        let mut games = Vec::new();
        for trial in trials {
            let mut draws = streams.trial(trial);
            let Secret::Number(secret) = referee.secrets.draw(&mut draws) else {
                unreachable!("the adversary plays the fast chain");
            };
            games.push(Game::new(secret, Truthful, draws.into_player()));
        }
        let mut strategy = self.strategy.clone();
        let player = ChainPlayer {
            chain: strategy.guesser.settings,
            start: strategy.guesser.start,
        };
        let mut cohort = Cohort::new(referee.n, games);
        cohort.play(player, referee.max_attempts.min(strategy.in_lockstep));
        cohort.finish(|game, answers| self.play_on(game, answers, &mut strategy))
    }

    /// Hands a long game over to the referee.
    fn play_on(
        &self,
        mut game: Game<Truthful>,
        answers: Vec<(u64, Answer)>,
        strategy: &mut Stepwise,
    ) -> Result<Score, StrategyError> {
        let referee = &self.one_by_one.referee;
        strategy.start(referee.n, &mut game.rng);
        let mut view = View::opening(referee.n);
        for (guess, answer) in answers {
            // A strategy learns the last answer when it is asked for its next guess.
            if let Some((guess, answer)) = view.last {
                strategy
                    .guesser
                    .chain
                    .learn(guess, answer == Answer::Higher);
            }
            view = view.after(guess, answer);
        }
        let secret = Secret::Number(game.secret());
        let mut record = Record::default();
        let ending = referee.play_on(view, secret, strategy, game.rng, &mut record)?;
        Ok(Score {
            attempts: ending.outcome,
            wasted: i64::from(game.wasted) + record.measure(WASTED) as i64,
            finished: ending.finished,
        })
    }
}
