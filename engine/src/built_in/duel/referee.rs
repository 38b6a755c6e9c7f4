//! Plays one game between any two: strategies in Rust, programs, or one of each.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use serde_json::Value;

use super::model::Model;
use super::rules::Duel;
use super::strategy::{AnyStrategy, Move};
use super::table::Table;
use crate::built_in::memory::{Card, turn};
use crate::game::program::{Event, OpenGame, Protocol, Step};
use crate::game::{
    Batch, Draws, Ending, ProgramReferee, Record, Side, Simulation, StrategyError, Tally,
};
use crate::support::rng::Stream;

/// Stands for a pass among the positions that a program has chosen.
const PASS: u64 = u64::MAX;

/// Who can take a seat.
#[derive(Clone)]
pub enum Contestant {
    /// A built-in strategy.
    Model(Model),
    /// Builds a user's strategy in Rust.
    Added(Arc<dyn Fn() -> Box<dyn AnyStrategy> + Send + Sync>),
}

pub struct DuelReferee {
    rules: Duel,
    /// `None` for a program.
    seats: [Option<Contestant>; 2],
    /// Each game starts from a copy. It is built in a game, where a panic can be laid to its side.
    prototypes: [OnceLock<Box<dyn AnyStrategy>>; 2],
}

impl DuelReferee {
    pub fn new(rules: &Duel, seats: [Option<Contestant>; 2]) -> Self {
        Self {
            rules: rules.clone(),
            seats,
            prototypes: Default::default(),
        }
    }

    /// `None` for a program.
    fn started(&self, side: Side, rng: &mut Stream) -> Option<Box<dyn AnyStrategy>> {
        let contestant = self.seats[side.index()].as_ref()?;
        let prototype = self.prototypes[side.index()].get_or_init(|| match contestant {
            Contestant::Model(model) => Box::new(model.player(self.rules.pairs)),
            Contestant::Added(build) => build(),
        });
        Some(prototype.for_a_game(self.rules.pairs, rng))
    }

    /// Plays until a program is needed.
    fn begin(&self, draws: &mut Draws, record: &mut Record) -> Game {
        let lot = self.rules.draw_the_lot(draws);
        let mut game = Game {
            table: Table::deal(&self.rules, lot, record),
            rngs: Side::BOTH.map(|_| draws.player().fork()),
            in_rust: [None, None],
            busy: Side::Player,
            face_up: None,
            notices: VecDeque::new(),
            failure: None,
        };
        game.guarded(|game| {
            for side in Side::BOTH {
                game.busy = side;
                game.in_rust[side.index()] = self.started(side, &mut game.rngs[side.index()]);
            }
            game.let_rust_move(record)
        });
        game
    }
}

/// For two strategies in Rust.
impl Simulation for DuelReferee {
    fn play(&self, batch: &Batch) -> Result<Tally, StrategyError> {
        batch.play_each_recorded(|trial, record| self.play_one(batch.streams.trial(trial), record))
    }

    fn play_one(
        &self,
        mut draws: Draws,
        record: &mut Record,
    ) -> Result<Ending<f64>, StrategyError> {
        let game = self.begin(&mut draws, record);
        if let Some(error) = game.failure {
            return Err(error);
        }
        let ending = game.table.ending();
        Ok(ending.expect("no program is waited for").real())
    }
}

impl ProgramReferee for DuelReferee {
    fn deal(&self, draws: &mut Draws, record: &mut Record) -> Box<dyn OpenGame> {
        Box::new(self.begin(draws, record))
    }
}

struct Game {
    table: Table,
    in_rust: [Option<Box<dyn AnyStrategy>>; 2],
    rngs: [Stream; 2],
    /// The side that was last given something to do.
    busy: Side,
    /// The first card of a program's turn.
    face_up: Option<Card>,
    /// What programs are yet to be told.
    notices: VecDeque<(Side, Event)>,
    /// Of a strategy in Rust.
    failure: Option<StrategyError>,
}

impl Game {
    /// Runs strategies in Rust, and lays what goes wrong to the side that was busy.
    fn guarded(&mut self, work: impl FnOnce(&mut Self) -> Result<(), StrategyError>) {
        let result = catch_unwind(AssertUnwindSafe(|| work(self)))
            .unwrap_or_else(|payload| Err(StrategyError::panicked(&*payload)));
        self.failure = result.err().map(|error| error.of(self.busy));
    }

    fn let_rust_move(&mut self, record: &mut Record) -> Result<(), StrategyError> {
        while self.table.ending().is_none() {
            self.busy = self.table.mover;
            let Some(strategy) = &mut self.in_rust[self.busy.index()] else {
                break;
            };
            let rng = &mut self.rngs[self.busy.index()];
            let view = self.table.view();
            match strategy.open_turn(&view, rng) {
                Move::Pass => self.pass(record)?,
                Move::Turn(position) => {
                    let first = self.table.flip(position, None)?;
                    let chosen = strategy.close_turn(&view, first, rng);
                    let second = self.table.flip(chosen, Some(first))?;
                    self.finish_turn(first, second, record);
                }
            }
        }
        Ok(())
    }

    fn pass(&mut self, record: &mut Record) -> Result<(), StrategyError> {
        let mover = self.table.mover;
        self.table.pass(record)?;
        for side in Side::BOTH {
            if self.in_rust[side.index()].is_none() {
                let event = Event {
                    name: "pass",
                    keys: &["mine"],
                    values: vec![(side == mover).into()],
                };
                self.notices.push_back((side, event));
            }
        }
        Ok(())
    }

    fn finish_turn(&mut self, first: Card, second: Card, record: &mut Record) {
        let mover = self.table.mover;
        self.table.finish_turn(first, second, record);
        for side in Side::BOTH {
            self.busy = side;
            match &mut self.in_rust[side.index()] {
                Some(strategy) => strategy.watch(first, second, &mut self.rngs[side.index()]),
                None => {
                    let mut event = turn::event(first, second);
                    event.keys = &["cards", "faces", "match", "mine"];
                    event.values.push((side == mover).into());
                    self.notices.push_back((side, event));
                }
            }
        }
    }

    fn question(&self) -> Event {
        if let Some(first) = self.face_up {
            return turn::second_event(first);
        }
        let view = self.table.view();
        Event {
            name: "first",
            keys: &["lead", "may_pass", "after_pass"],
            values: vec![
                view.lead.into(),
                view.may_pass.into(),
                view.after_pass.into(),
            ],
        }
    }
}

impl OpenGame for Game {
    fn next(&mut self, _: Protocol) -> Step {
        if let Some(error) = self.failure.take() {
            return Step::Fail(error);
        }
        if let Some((side, event)) = self.notices.pop_front() {
            self.busy = side;
            return Step::Tell(event);
        }
        if let Some(ending) = self.table.ending() {
            return Step::End(ending.real());
        }
        self.busy = self.table.mover;
        Step::Ask(self.question())
    }

    fn addressee(&self) -> Side {
        self.busy
    }

    fn accept(&mut self, reply: &Value, record: &mut Record) -> Result<u64, StrategyError> {
        if is_a_pass(reply) {
            if self.face_up.is_some() {
                return Err(StrategyError::new(
                    "made an illegal move: it passed with a card face up",
                    "pass in place of the first card; to give nothing away, turn a known card second",
                ));
            }
            self.pass(record)?;
            self.guarded(|game| game.let_rust_move(record));
            return Ok(PASS);
        }
        let position = turn::position_in(reply)?;
        let card = self.table.flip(position, self.face_up)?;
        match self.face_up.take() {
            None => self.face_up = Some(card),
            Some(first) => self.guarded(|game| {
                game.finish_turn(first, card, record);
                game.let_rust_move(record)
            }),
        }
        Ok(position as u64)
    }
}

/// In protocol 1, the word may come with or without JSON's quotes.
fn is_a_pass(reply: &Value) -> bool {
    let word = reply.as_str().unwrap_or_default().trim_matches('"');
    word.eq_ignore_ascii_case("pass")
}
