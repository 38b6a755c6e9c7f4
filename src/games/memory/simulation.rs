//! Puts a player in front of the referee, batch by batch.

use std::ops::Range;
use std::sync::Arc;

use serde_json::{Value, json};

use super::deck::Deck;
use super::rules::{Card, Player, Strategy, View, narrator, referee};
use crate::game::program::{Program, Session, StrategyError};
use crate::game::tally::{Ending, Tally};
use crate::game::{Fault, Simulation, Worker, play_each, play_each_witnessed};
use crate::support::rng::{Stream, StreamKey};

pub fn simulation(pairs: usize, strategy: impl Strategy) -> Box<dyn Simulation> {
    Box::new(Native { pairs, strategy })
}

pub struct Native<S> {
    pub pairs: usize,
    pub strategy: S,
}

impl<S: Strategy> Native<S> {
    #[inline]
    fn game(
        &self,
        deck: &mut Deck,
        strategy: &mut S,
        mut rng: Stream,
        watch: impl FnMut(Card, Card),
    ) -> Result<Ending, StrategyError> {
        let faces = deck.deal(&mut rng);
        strategy.start(self.pairs, &mut rng);
        referee(faces, &mut (strategy, rng), watch)
    }
}

impl<S: Strategy> Player for (&mut S, Stream) {
    #[inline]
    fn first(&mut self, view: &View) -> Result<usize, StrategyError> {
        Ok(self.0.first(view, &mut self.1))
    }

    #[inline]
    fn second(&mut self, view: &View, first: Card) -> Result<usize, StrategyError> {
        Ok(self.0.second(view, first, &mut self.1))
    }

    #[inline]
    fn observe(&mut self, first: Card, second: Card) {
        self.0.observe(first, second, &mut self.1);
    }
}

impl<S: Strategy> Simulation for Native<S> {
    fn play(&self, streams: StreamKey, trials: Range<u64>, _: &mut Worker) -> Result<Tally, Fault> {
        let (mut deck, mut strategy) = (Deck::new(self.pairs), self.strategy.clone());
        play_each(streams, trials, |_, rng| {
            self.game(&mut deck, &mut strategy, rng, |_, _| ())
        })
    }

    fn replay(
        &self,
        rng: Stream,
        _: &mut Worker,
        tell: &mut dyn FnMut(String),
    ) -> Result<Ending, StrategyError> {
        self.game(
            &mut Deck::new(self.pairs),
            &mut self.strategy.clone(),
            rng,
            narrator(tell),
        )
    }
}

/// Starts each game from a copy, so that a user's strategy cannot carry anything into the next.
#[derive(Clone)]
pub struct Fresh<S> {
    pub template: S,
    pub playing: S,
}

impl<S: Strategy> Strategy for Fresh<S> {
    fn start(&mut self, pairs: usize, rng: &mut Stream) {
        self.playing.clone_from(&self.template);
        self.playing.start(pairs, rng);
    }

    fn first(&mut self, view: &View, rng: &mut Stream) -> usize {
        self.playing.first(view, rng)
    }

    fn second(&mut self, view: &View, first: Card, rng: &mut Stream) -> usize {
        self.playing.second(view, first, rng)
    }

    fn observe(&mut self, first: Card, second: Card, rng: &mut Stream) {
        self.playing.observe(first, second, rng);
    }
}

pub struct External {
    pub pairs: usize,
    pub program: Arc<Program>,
    pub params: Value,
}

impl Player for Session<'_> {
    fn first(&mut self, _: &View) -> Result<usize, StrategyError> {
        self.ask(&json!({ "event": "first" })).map(position)
    }

    fn second(&mut self, _: &View, first: Card) -> Result<usize, StrategyError> {
        self.ask(&json!({ "event": "second", "card": first.position, "face": first.face }))
            .map(position)
    }

    fn observe(&mut self, first: Card, second: Card) {
        let (cards, faces) = ([first.position, second.position], [first.face, second.face]);
        self.tell(&json!({ "event": "turn", "cards": cards, "faces": faces, "match": first.face == second.face }));
    }
}

fn position(answer: u64) -> usize {
    answer.try_into().unwrap_or(usize::MAX)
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
        let mut deck = Deck::new(self.pairs);
        let faces = deck.deal(&mut rng);
        let game = (super::ABOUT.name, self.pairs as u64, &self.params);
        let mut session = Session::start(&mut worker.processes, &self.program, game, &mut rng)?;
        let result = referee(faces, &mut session, narrator(tell));
        session.finish(result)
    }
}
