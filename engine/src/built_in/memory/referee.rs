//! Plays one game, with a player in Rust or with a program.

use serde_json::{Value, json};

use super::deck::Deck;
use super::rules::Memory;
use super::strategy::{Card, GONE, Strategy, View};
use super::turn::{self, flip};
use crate::game::StrategyError;
use crate::game::program::{Event, OpenGame, Protocol, Step};
use crate::game::{Draws, Ending, ProgramReferee, Record, Referee};
use crate::support::rng::Stream;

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

/// Plays one game on the dealt `faces`.
#[inline(always)]
fn run(
    rules: Memory,
    faces: &mut [u32],
    strategy: &mut impl Strategy,
    mut rng: Stream,
    mut record: Option<&mut Record>,
) -> Result<Ending, StrategyError> {
    let mut score = Score::default();
    loop {
        if let Some(ending) = score.ending(rules) {
            return Ok(ending);
        }
        let view = View { faces };
        let first = flip(&view, strategy.first(&view, &mut rng), None)?;
        let chosen = strategy.second(&view, first, &mut rng);
        let second = flip(&view, chosen, Some(first.position))?;
        if let Some(record) = &mut record {
            score.take_down(record, first, second);
        }
        strategy.observe(first, second, &mut rng);
        score.count(faces, first, second);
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
        run(*self, faces, strategy, rng, record)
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
            face_up: FaceUp::Nothing,
        })
    }
}

struct WithAProgram {
    rules: Memory,
    faces: Vec<u32>,
    score: Score,
    face_up: FaceUp,
}

#[derive(Clone, Copy)]
enum FaceUp {
    Nothing,
    One(Card),
    /// The turn has been counted, but the program is yet to be told.
    Two(Card, Card),
}

impl OpenGame for WithAProgram {
    fn next(&mut self, _: Protocol) -> Step {
        match (self.face_up, self.score.ending(self.rules)) {
            (FaceUp::Two(first, second), _) => {
                self.face_up = FaceUp::Nothing;
                Step::Tell(turn::event(first, second))
            }
            (_, Some(ending)) => Step::End(ending.real()),
            (FaceUp::Nothing, None) => Step::Ask(Event {
                name: "first",
                keys: &[],
                values: Vec::new(),
            }),
            (FaceUp::One(first), None) => Step::Ask(turn::second_event(first)),
        }
    }

    fn accept(&mut self, reply: &Value, record: &mut Record) -> Result<u64, StrategyError> {
        let position = turn::position_in(reply)?;
        let view = View { faces: &self.faces };
        if let FaceUp::One(first) = self.face_up {
            let second = flip(&view, position, Some(first.position))?;
            self.score.take_down(record, first, second);
            self.score.count(&mut self.faces, first, second);
            self.face_up = FaceUp::Two(first, second);
        } else {
            self.face_up = FaceUp::One(flip(&view, position, None)?);
        }
        Ok(position as u64)
    }
}
