//! Answers given so far, written as `1122:1/0,1344:0/2`.

use super::board::Board;
use super::code::{Answer, Code};
use super::keys::HOW_TO_WRITE_A_CODE;
use super::search::tree::Position;
use crate::support::input::InputError;
use crate::support::text::{excerpt, listed};

pub const KEY: &str = "after";

#[derive(Clone, Copy)]
struct Hint {
    guess: Code,
    answer: Answer,
}

impl Hint {
    fn allows(self, code: &Code) -> bool {
        code.answer(&self.guess) == self.answer
    }

    fn quoted(self) -> String {
        format!("`{}:{}`", self.guess, self.answer)
    }
}

/// Of a game that goes on. The board's codes must be few enough to list.
pub fn position(board: Board, text: &str) -> Result<Position, InputError> {
    let mut hints = Vec::new();
    let pieces = text.split([',', ';']).map(str::trim);
    for piece in pieces.filter(|piece| !piece.is_empty()) {
        hints.push(read(piece, board)?);
    }
    let mut candidates = Vec::from_iter(board.codes());
    for (place, hint) in hints.iter().enumerate() {
        candidates.retain(|code| hint.allows(code));
        if candidates.is_empty() {
            return Err(contradiction(board, &hints[..=place]));
        }
    }
    if let Some(hint) = hints
        .iter()
        .find(|hint| hint.answer == board.winning_answer())
    {
        let problem = format!("after {} the game is over", hint.quoted());
        return Err(InputError::in_key(KEY, problem, "leave that hint out"));
    }
    let guesses = hints.iter().map(|hint| hint.guess).collect();
    Ok(Position {
        candidates,
        guesses,
    })
}

fn read(text: &str, board: Board) -> Result<Hint, InputError> {
    if text
        .split([':', '='])
        .next()
        .is_some_and(|guess| guess.contains('0'))
    {
        let problem = format!(
            "`{}` has the digit 0, which is no colour",
            excerpt(text, 60)
        );
        return Err(InputError::in_key(KEY, problem, HOW_TO_WRITE_A_CODE));
    }
    let Some(hint) = parse(text) else {
        let problem = format!("`{}` is not a hint", excerpt(text, 60));
        let help =
            "write the guess, and then black/white, as in 1122:1/0; put commas between hints";
        return Err(InputError::in_key(KEY, problem, help));
    };
    board.check(hint.guess, KEY)?;
    Ok(hint)
}

fn parse(text: &str) -> Option<Hint> {
    let (guess, answer) = text.split_once([':', '='])?;
    let (black, white) = answer.split_once('/')?;
    let answer = Answer {
        black: black.trim().parse().ok()?,
        white: white.trim().parse().ok()?,
    };
    let guess = Code::parse(guess.trim())?;
    Some(Hint { guess, answer })
}

/// No code fits all `hints`. The error names some of them of which none can be spared.
fn contradiction(board: Board, hints: &[Hint]) -> InputError {
    let mut needed = hints.to_vec();
    for place in (0..hints.len()).rev() {
        let spared = needed.remove(place);
        if board
            .codes()
            .any(|code| needed.iter().all(|hint| hint.allows(&code)))
        {
            needed.insert(place, spared);
        }
    }
    let names = listed(needed.iter().map(|hint| hint.quoted()), "and");
    let problem = match needed.len() {
        1 => format!("no code gives the answer {names}"),
        _ => format!("{names} contradict each other: no code fits them all"),
    };
    let help = "black counts the pegs in the right place, and white the further ones of a right \
                colour; no peg counts twice";
    InputError::in_key(KEY, problem, help)
}
