//! Puts a guesser in front of the referee, batch by batch.

use std::ops::Range;
use std::sync::Arc;

use serde_json::{Value, json};

use super::rules::{Answer, Rules, Strategy, View, told};
use crate::game::program::{Program, Session, StrategyError};
use crate::game::tally::{Ending, Tally};
use crate::game::{Fault, Simulation, Worker, play_each, play_each_witnessed};
use crate::support::json;
use crate::support::rng::{Stream, StreamKey};

pub fn simulation(rules: &Rules, strategy: impl Strategy) -> Box<dyn Simulation> {
    Box::new(Native {
        rules: rules.clone(),
        strategy,
    })
}

pub struct Native<S> {
    pub rules: Rules,
    pub strategy: S,
}

impl<S: Strategy> Native<S> {
    #[inline]
    fn game(
        &self,
        strategy: &mut S,
        mut rng: Stream,
        watch: impl FnMut(&View, u64, Option<Answer>),
    ) -> Result<Ending, StrategyError> {
        let secret = self.rules.setter.draw(self.rules.n, &mut rng);
        strategy.start(self.rules.n, &mut rng);
        self.rules
            .referee(secret, |view| Ok(strategy.guess(view, &mut rng)), watch)
    }
}

impl<S: Strategy> Simulation for Native<S> {
    fn play(&self, streams: StreamKey, trials: Range<u64>, _: &mut Worker) -> Result<Tally, Fault> {
        let mut strategy = self.strategy.clone();
        play_each(streams, trials, |_, rng| {
            self.game(&mut strategy, rng, |_, _, _| ())
        })
    }

    fn replay(
        &self,
        rng: Stream,
        _: &mut Worker,
        tell: &mut dyn FnMut(String),
    ) -> Result<Ending, StrategyError> {
        self.game(&mut self.strategy.clone(), rng, |view, guess, answer| {
            tell(told(view, guess, answer))
        })
    }
}

/// Starts each game from a copy, so that a user's strategy cannot carry anything into the next.
#[derive(Clone)]
pub struct Fresh<S> {
    pub template: S,
    pub playing: S,
}

impl<S: Strategy> Strategy for Fresh<S> {
    fn start(&mut self, n: u64, rng: &mut Stream) {
        self.playing.clone_from(&self.template);
        self.playing.start(n, rng);
    }

    fn guess(&mut self, view: &View, rng: &mut Stream) -> u64 {
        self.playing.guess(view, rng)
    }
}

pub struct External {
    pub rules: Rules,
    pub program: Arc<Program>,
    pub params: Value,
}

impl Simulation for External {
    fn play(
        &self,
        streams: StreamKey,
        trials: Range<u64>,
        worker: &mut Worker,
    ) -> Result<Tally, Fault> {
        play_each_witnessed(self, &self.program, streams, trials, worker)
    }

    fn replay(
        &self,
        mut rng: Stream,
        worker: &mut Worker,
        tell: &mut dyn FnMut(String),
    ) -> Result<Ending, StrategyError> {
        let secret = self.rules.setter.draw(self.rules.n, &mut rng);
        let game = (super::ABOUT.name, self.rules.n, &self.params);
        let mut session = Session::start(&mut worker.processes, &self.program, game, &mut rng)?;
        let ask = |view: &View| {
            let last = view.last.map(
                |(guess, answer)| json!({ "guess": json::integer(guess), "answer": answer.word() }),
            );
            session.ask(&json!({ "event": "guess", "low": json::integer(view.low), "high": json::integer(view.high), "last": last }))
        };
        let result = self.rules.referee(secret, ask, |view, guess, answer| {
            tell(told(view, guess, answer))
        });
        session.finish(result)
    }
}
