//! Plays the stepwise chain in cohorts. The outcomes are those of the referee.

use std::ops::Range;

use super::cohort::{self, Cohorts, Game, Oracle, Score, Scores};
use super::stepwise::Stepwise;
use crate::built_in::guess::measures::WASTED;
use crate::built_in::guess::referee::GuessReferee;
use crate::built_in::guess::strategy::Secret;
use crate::built_in::guess::{Answer, Strategy, View};
use crate::game::{Native, Record, Simulation, StrategyError, Streams};

struct Truthful;

impl Oracle for Truthful {
    const IS_TRUTHFUL: bool = true;

    #[inline(always)]
    fn says_higher(&mut self, is_higher: bool) -> bool {
        is_higher
    }
}

/// The setter must fix the secret before the game.
pub fn simulation(referee: GuessReferee, strategy: Stepwise) -> Box<dyn Simulation> {
    Box::new(Cohorts {
        one_by_one: Native::boxed(referee.clone(), strategy.clone()),
        steps: strategy.guesser.player.chain.steps,
        play_cohort: move |streams, trials| play_cohort(&referee, &strategy, streams, trials),
    })
}

fn play_cohort(
    referee: &GuessReferee,
    strategy: &Stepwise,
    streams: Streams,
    trials: Range<u64>,
) -> Scores {
    let mut games = Vec::new();
    for trial in trials {
        let mut draws = streams.trial(trial);
        let Secret::Number(secret) = referee.secrets.draw(&mut draws) else {
            unreachable!("the adversary plays the fast chain");
        };
        games.push(Game::new(secret, Truthful, draws.into_player()));
    }
    let mut strategy = strategy.clone();
    let player = strategy.guesser.player;
    let most_guesses = referee.max_attempts.min(strategy.in_lockstep);
    cohort::play(player, games, most_guesses, |game, answers| {
        play_on(referee, game, answers, &mut strategy)
    })
}

/// Hands a long game over to the referee.
fn play_on(
    referee: &GuessReferee,
    mut game: Game<Truthful>,
    answers: Vec<(u64, Answer)>,
    strategy: &mut Stepwise,
) -> Result<Score, StrategyError> {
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
    let ending = referee.play_on(view, secret, strategy, game.rng, Some(&mut record))?;
    let wasted = i64::from(game.wasted) + record.measure(WASTED) as i64;
    Ok(Score { ending, wasted })
}
