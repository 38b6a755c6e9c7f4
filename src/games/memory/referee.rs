//! Plays one game, with a player in Rust or with a program.

use serde_json::json;

use super::deck::Deck;
use super::rules::Memory;
use super::strategy::{Card, GONE, Strategy, View};
use crate::game::program::{Invitation, Session, StrategyError};
use crate::game::{Draws, Ending, ProgramReferee, Record, Referee};
use crate::support::rng::Stream;

/// What the referee needs of a player. Unlike a [`Strategy`], it can fail.
trait Flipper {
    fn first(&mut self, view: &View) -> Result<usize, StrategyError>;
    fn second(&mut self, view: &View, first: Card) -> Result<usize, StrategyError>;
    fn observe(&mut self, first: Card, second: Card);
}

/// Plays one game on the dealt `faces`.
#[inline(always)]
fn run(
    rules: Memory,
    faces: &mut [u32],
    player: &mut impl Flipper,
    mut record: Option<&mut Record>,
) -> Result<Ending, StrategyError> {
    let cap = rules.max_mismatches();
    let mut found = 0;
    let mut mismatches = 0;
    while found < rules.pairs && mismatches < cap {
        let view = View { faces };
        let first = flip(&view, player.first(&view)?, None)?;
        let second = flip(&view, player.second(&view, first)?, Some(first.position))?;
        if let Some(record) = &mut record {
            record.tell(|| turn_in_words(found as i64 + mismatches + 1, first, second));
        }
        player.observe(first, second);
        if first.face == second.face {
            faces[first.position] = GONE;
            faces[second.position] = GONE;
            found += 1;
        } else {
            mismatches += 1;
        }
    }
    Ok(Ending {
        outcome: mismatches,
        finished: found == rules.pairs,
    })
}

#[inline]
fn flip(view: &View, position: usize, face_up: Option<usize>) -> Result<Card, StrategyError> {
    if view.is_on_table(position) && face_up != Some(position) {
        return Ok(Card {
            position,
            face: view.see_through(position),
        });
    }
    Err(illegal(view, position))
}

#[cold]
fn illegal(view: &View, position: usize) -> StrategyError {
    let last = view.faces.len() - 1;
    let reason = if position > last {
        "does not exist"
    } else if view.is_on_table(position) {
        "is already face up"
    } else {
        "has left the table"
    };
    StrategyError::new(
        format!("made an illegal move: card {position} {reason}"),
        format!(
            "flip two different cards that are still on the table; positions run from 0 to {last}"
        ),
    )
}

fn turn_in_words(turn: i64, first: Card, second: Card) -> String {
    let result = if first.face == second.face {
        "pair"
    } else {
        "mismatch"
    };
    format!(
        "{turn:>3}. card {} shows {}, card {} shows {}: {result}",
        first.position, first.face, second.position, second.face
    )
}

struct InRust<'a, S> {
    strategy: &'a mut S,
    rng: Stream,
}

impl<S: Strategy> Flipper for InRust<'_, S> {
    #[inline]
    fn first(&mut self, view: &View) -> Result<usize, StrategyError> {
        Ok(self.strategy.first(view, &mut self.rng))
    }

    #[inline]
    fn second(&mut self, view: &View, first: Card) -> Result<usize, StrategyError> {
        Ok(self.strategy.second(view, first, &mut self.rng))
    }

    #[inline]
    fn observe(&mut self, first: Card, second: Card) {
        self.strategy.observe(first, second, &mut self.rng);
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
        record: Option<&mut Record>,
    ) -> Result<Ending, StrategyError> {
        let faces = deck.deal(draws.game());
        let mut rng = draws.into_player();
        strategy.start(self.pairs, &mut rng);
        run(*self, faces, &mut InRust { strategy, rng }, record)
    }
}

impl Flipper for Session<'_> {
    fn first(&mut self, _: &View) -> Result<usize, StrategyError> {
        let reply = self.ask(&json!({ "event": "first" }))?;
        Ok(position(reply.number))
    }

    fn second(&mut self, _: &View, first: Card) -> Result<usize, StrategyError> {
        let reply =
            self.ask(&json!({ "event": "second", "card": first.position, "face": first.face }))?;
        Ok(position(reply.number))
    }

    fn observe(&mut self, first: Card, second: Card) {
        self.tell(&json!({
            "event": "turn",
            "cards": [first.position, second.position],
            "faces": [first.face, second.face],
            "match": first.face == second.face,
        }));
    }
}

fn position(answer: u64) -> usize {
    answer.try_into().unwrap_or(usize::MAX)
}

impl ProgramReferee for Memory {
    fn play_program(
        &self,
        invitation: Invitation,
        mut draws: Draws,
        record: &mut Record,
    ) -> Result<Ending, StrategyError> {
        let mut deck = Deck::new(self.pairs);
        let faces = deck.deal(draws.game());
        let mut session = invitation.start(draws.player())?;
        let result = run(*self, faces, &mut session, Some(record));
        session.finish(result)
    }
}
