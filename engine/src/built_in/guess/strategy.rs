//! What a guesser sees, and what a guesser must do.

use std::hint::select_unpredictable;

use crate::support::rng::Stream;

/// The answer to a wrong guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The secret is higher than the guess.
    Higher,
    /// The secret is lower than the guess.
    Lower,
}

impl Answer {
    #[inline]
    #[doc(hidden)]
    pub fn higher_if(is_higher: bool) -> Self {
        if is_higher { Self::Higher } else { Self::Lower }
    }

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Higher => "higher",
            Self::Lower => "lower",
        }
    }
}

/// What a guesser knows before a guess.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct View {
    /// The secret lies in `1..=n`, and so must every guess.
    pub n: u64,
    /// The lowest number that agrees with all answers.
    pub low: u64,
    /// The highest number that agrees with all answers.
    pub high: u64,
    /// The guesses made so far.
    pub attempts: u64,
    /// The last guess and its answer.
    pub last: Option<(u64, Answer)>,
}

impl View {
    pub(crate) fn opening(n: u64) -> Self {
        Self {
            n,
            low: 1,
            high: n,
            attempts: 0,
            last: None,
        }
    }

    /// How many numbers are still possible.
    #[inline]
    pub fn width(&self) -> u64 {
        self.high - self.low + 1
    }

    /// The view after a wrong guess, which may have been outside the interval.
    #[inline]
    pub(crate) fn after(self, guess: u64, answer: Answer) -> Self {
        // Answers are coin flips to the processor, so they must not become branches.
        let is_higher = answer == Answer::Higher;
        Self {
            n: self.n,
            low: select_unpredictable(is_higher, self.low.max(guess + 1), self.low),
            high: select_unpredictable(is_higher, self.high, self.high.min(guess - 1)),
            attempts: self.attempts + 1,
            last: Some((guess, answer)),
        }
    }
}

/// What the answers of one game come from.
#[derive(Clone, Copy)]
pub enum Secret {
    Number(u64),
    /// Never fixed: each answer keeps the larger part of the interval.
    Evasive,
}

impl Secret {
    /// `None` if the guess is correct.
    #[inline]
    pub fn answer(self, view: &View, guess: u64) -> Option<Answer> {
        let is_correct = match self {
            Self::Number(secret) => secret == guess,
            Self::Evasive => view.low == guess && view.high == guess,
        };
        let is_higher = match self {
            Self::Number(secret) => secret > guess,
            Self::Evasive => view.high.saturating_sub(guess) >= guess.saturating_sub(view.low),
        };
        let answer = Answer::higher_if(is_higher);
        if is_correct { None } else { Some(answer) }
    }
}

/// A way to play higher or lower.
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
