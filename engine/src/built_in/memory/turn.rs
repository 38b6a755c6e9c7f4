//! Flipping cards, and telling of it.

use serde_json::{Value, json};

use super::strategy::{Card, View};
use crate::game::StrategyError;
use crate::game::program::{Event, Move};

#[inline]
pub fn flip(view: &View, position: usize, face_up: Option<Card>) -> Result<Card, StrategyError> {
    if view.is_on_table(position) && face_up.is_none_or(|card| card.position != position) {
        let face = view.see_through(position);
        return Ok(Card { position, face });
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

/// The position that a program has answered with.
pub fn position_in(reply: &Value) -> Result<usize, StrategyError> {
    Ok(Move::read(reply)?.number.try_into().unwrap_or(usize::MAX))
}

pub fn in_words(first: Card, second: Card) -> String {
    let result = if first.face == second.face {
        "pair"
    } else {
        "mismatch"
    };
    format!(
        "card {} shows {}, card {} shows {}: {result}",
        first.position, first.face, second.position, second.face
    )
}

/// Asks for the second card.
pub fn second_event(first: Card) -> Event {
    Event {
        name: "second",
        keys: &["card", "face"],
        values: vec![first.position.into(), first.face.into()],
    }
}

pub fn event(first: Card, second: Card) -> Event {
    Event {
        name: "turn",
        keys: &["cards", "faces", "match"],
        values: vec![
            json!([first.position, second.position]),
            json!([first.face, second.face]),
            (first.face == second.face).into(),
        ],
    }
}
