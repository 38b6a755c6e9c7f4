//! What a guesser sees, and what a guesser must do.

use super::Answer;
use crate::support::rng::Stream;

/// What a guesser knows before a guess.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct View<'a> {
    /// The secret lies in `1..=n`, and so must every guess.
    pub n: u64,
    /// The chance that an answer is the opposite of the truth.
    pub noise: f64,
    /// Each guess so far with its answer, which may be wrong. None of them is the secret.
    pub history: &'a [(u64, Answer)],
}

/// A way to play higher or lower with answers that may be wrong.
pub trait Strategy: Clone + Send + Sync + 'static {
    /// Called before each game.
    fn start(&mut self, _n: u64, _rng: &mut Stream) {}

    /// The next guess, in `1..=view.n`.
    fn guess(&mut self, view: &View, rng: &mut Stream) -> u64;

    /// The steps that the guess just made for `view` has taken, for the measure `work`.
    fn work_of_last_guess(&self, _view: &View) -> u64 {
        1
    }
}
