//! What a guesser sees, and what a guesser must do.

use super::board::Board;
use super::code::{Answer, Code};
use crate::support::rng::Stream;

/// What a guesser knows before a guess.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct View<'a> {
    /// The length of a code, which experiment files call n.
    pub pegs: usize,
    /// The colours run from 1 to this.
    pub colours: usize,
    /// Whether a code may have a colour twice. That goes for guesses too.
    pub repeats: bool,
    /// Each guess so far, with its answer.
    pub history: &'a [(Code, Answer)],
}

impl<'a> View<'a> {
    pub(crate) fn new(board: Board, history: &'a [(Code, Answer)]) -> Self {
        Self {
            pegs: board.pegs,
            colours: board.colours,
            repeats: board.repeats,
            history,
        }
    }

    fn board(&self) -> Board {
        Board {
            pegs: self.pegs,
            colours: self.colours,
            repeats: self.repeats,
        }
    }

    /// All codes of the game, in rising order.
    pub fn codes(&self) -> impl Iterator<Item = Code> + use<> {
        self.board().codes()
    }

    /// Any code of the game, each equally likely.
    pub fn random_code(&self, rng: &mut Stream) -> Code {
        self.board().random(rng)
    }

    /// Whether `code` fits all answers so far.
    pub fn is_candidate(&self, code: &Code) -> bool {
        let mut history = self.history.iter();
        history.all(|(guess, answer)| code.answer(guess) == *answer)
    }
}

/// A way to play Mastermind.
pub trait Strategy: Clone + Send + Sync + 'static {
    /// The next guess. A game begins when the `history` is empty.
    fn guess(&mut self, view: &View, rng: &mut Stream) -> Code;

    /// The steps that the guess just made for `view` has taken, for the measure `work`.
    fn work_of_last_guess(&self, _view: &View) -> u64 {
        1
    }
}
