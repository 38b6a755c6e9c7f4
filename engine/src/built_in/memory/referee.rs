//! Plays one game, with a player in Rust or with a program.

use serde_json::{Value, json};

use super::deck::Deck;
use super::rules::Memory;
use super::strategy::{Card, GONE, Strategy, View};
use super::turn::{self, flip};
use crate::game::program::{Event, OpenGame, Protocol, Step};
use crate::game::{Draws, Ending, ProgramReferee, Record, Referee, StrategyError};

/// How far a game has come.
#[derive(Default)]
struct Score {
    pairs: usize,
    mismatches: i64,
}

impl Score {
    /// `None` while the game goes on.
    #[inline(always)]
    fn ending(&self, rules: Memory) -> Option<Ending> {
        let finished = self.pairs == rules.pairs;
        (finished || self.mismatches >= rules.max_mismatches()).then_some(Ending {
            outcome: self.mismatches,
            finished,
        })
    }

    #[inline(always)]
    fn count(&mut self, faces: &mut [u32], first: Card, second: Card) {
        if first.face == second.face {
            faces[first.position] = GONE;
            faces[second.position] = GONE;
            self.pairs += 1;
        } else {
            self.mismatches += 1;
        }
    }

    /// Before the turn is counted.
    fn take_down(&self, record: &mut Record, first: Card, second: Card) {
        let number = self.pairs as i64 + self.mismatches + 1;
        record.tell(
            || format!("{number:>3}. {}", turn::in_words(first, second)),
            || turn::event(first, second).into_table(),
        );
    }
}

impl<S: Strategy> Referee<S> for Memory {
    type Equipment = Deck;

    fn equipment(&self) -> Deck {
        Deck::new(self.pairs)
    }

    #[inline(always)]
    fn play(
        &self,
        deck: &mut Deck,
        strategy: &mut S,
        mut draws: Draws,
        mut record: Option<&mut Record>,
    ) -> Result<Ending, StrategyError> {
        let faces = deck.deal(draws.game());
        if let Some(record) = &mut record {
            record.reveal(|| json!(faces));
        }
        let mut rng = draws.into_player();
        strategy.start(self.pairs, &mut rng);
        let mut score = Score::default();
        loop {
            if let Some(ending) = score.ending(*self) {
                return Ok(ending);
            }
            let view = View { faces };
            let first = flip(&view, strategy.first(&view, &mut rng), None)?;
            let chosen = strategy.second(&view, first, &mut rng);
            let second = flip(&view, chosen, Some(first))?;
            if let Some(record) = &mut record {
                score.take_down(record, first, second);
            }
            strategy.observe(first, second, &mut rng);
            score.count(faces, first, second);
        }
    }
}

impl ProgramReferee for Memory {
    fn deal(&self, draws: &mut Draws, record: &mut Record) -> Box<dyn OpenGame> {
        let faces = Deck::new(self.pairs).deal(draws.game()).to_vec();
        record.reveal(|| json!(faces));
        Box::new(WithAProgram {
            rules: *self,
            faces,
            score: Score::default(),
            face_up: None,
            notice: None,
        })
    }
}

struct WithAProgram {
    rules: Memory,
    faces: Vec<u32>,
    score: Score,
    /// The first card of a turn.
    face_up: Option<Card>,
    /// A turn that has been counted, but of which the program is yet to be told.
    notice: Option<Event>,
}

impl OpenGame for WithAProgram {
    fn next(&mut self, _: Protocol) -> Step {
        if let Some(turn) = self.notice.take() {
            return Step::Tell(turn);
        }
        match (self.score.ending(self.rules), self.face_up) {
            (Some(ending), _) => Step::End(ending.real()),
            (None, Some(first)) => Step::Ask(turn::second_event(first)),
            (None, None) => Step::Ask(Event {
                name: "first",
                keys: &[],
                values: Vec::new(),
            }),
        }
    }

    fn accept(&mut self, reply: &Value, record: &mut Record) -> Result<u64, StrategyError> {
        let position = turn::position_in(reply)?;
        let card = flip(&View { faces: &self.faces }, position, self.face_up)?;
        if let Some(first) = self.face_up.take() {
            self.score.take_down(record, first, card);
            self.score.count(&mut self.faces, first, card);
            self.notice = Some(turn::event(first, card));
        } else {
            self.face_up = Some(card);
        }
        Ok(position as u64)
    }
}
