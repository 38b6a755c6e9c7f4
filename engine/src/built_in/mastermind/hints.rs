//! Answers given so far, written as `1122:1/0,1344:0/2`.

use super::board::Board;
use super::code::{Answer, Code};
use super::keys::HOW_TO_WRITE_A_CODE;
use super::search::tree::Position;
use super::strategy::View;
use crate::support::input::InputError;
use crate::support::text::{excerpt, listed};

pub const KEY: &str = "after";

type Hint = (Code, Answer);

fn quoted((guess, answer): &Hint) -> String {
    format!("`{guess}:{answer}`")
}

/// Of a game that goes on. The board's codes must be few enough to list.
pub fn position(board: Board, text: &str) -> Result<Position, InputError> {
    let mut hints = Vec::new();
    let pieces = text.split([',', ';']).map(str::trim);
    for piece in pieces.filter(|piece| !piece.is_empty()) {
        hints.push(read(piece, board)?);
    }
    let mut candidates = Vec::from_iter(board.codes());
    for (place, (guess, answer)) in hints.iter().enumerate() {
        candidates.retain(|code| code.answer(guess) == *answer);
        if candidates.is_empty() {
            return Err(contradiction(board, &hints[..=place]));
        }
    }
    let winning = board.winning_answer();
    if let Some(hint) = hints.iter().find(|&&(_, answer)| answer == winning) {
        let problem = format!("after {} the game is over", quoted(hint));
        return Err(InputError::in_key(KEY, problem, "leave that hint out"));
    }
    let guesses = hints.iter().map(|&(guess, _)| guess).collect();
    Ok(Position::new(candidates, guesses))
}

fn read(text: &str, board: Board) -> Result<Hint, InputError> {
    let written = excerpt(text, 60);
    let guess = text.split([':', '=']).next().unwrap_or_default();
    if guess.contains('0') {
        let problem = format!("`{written}` has the digit 0, which is no colour");
        return Err(InputError::in_key(KEY, problem, HOW_TO_WRITE_A_CODE));
    }
    let help = "write the guess, and then black/white, as in 1122:1/0; put commas between hints";
    let no_hint = || InputError::in_key(KEY, format!("`{written}` is not a hint"), help);
    let (guess, answer) = parse(text).ok_or_else(no_hint)?;
    board.check(guess, KEY)?;
    Ok((guess, answer))
}

fn parse(text: &str) -> Option<Hint> {
    let (guess, answer) = text.split_once([':', '='])?;
    let (black, white) = answer.split_once('/')?;
    let (black, white) = (black.trim().parse().ok()?, white.trim().parse().ok()?);
    Some((Code::parse(guess.trim())?, Answer { black, white }))
}

/// No code fits all `hints`. The error names some of them of which none can be spared.
fn contradiction(board: Board, hints: &[Hint]) -> InputError {
    let mut needed = hints.to_vec();
    for place in (0..hints.len()).rev() {
        let spared = needed.remove(place);
        let view = View::new(board, &needed);
        if board.codes().any(|code| view.is_candidate(&code)) {
            needed.insert(place, spared);
        }
    }
    let names = listed(needed.iter().map(quoted), "and");
    let problem = match needed.len() {
        1 => format!("no code gives the answer {names}"),
        _ => format!("{names} contradict each other: no code fits them all"),
    };
    let help = "black counts the pegs in the right place, and white the further ones of a right \
                colour; no peg counts twice";
    InputError::in_key(KEY, problem, help)
}
