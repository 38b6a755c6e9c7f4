//! The referee, what a guesser sees, and what a guesser must do.

use super::setter::{Secret, Setter};
use crate::game::program::StrategyError;
use crate::game::tally::Ending;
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
        let higher = answer == Answer::Higher;
        Self {
            n: self.n,
            low: std::hint::select_unpredictable(higher, self.low.max(guess + 1), self.low),
            high: std::hint::select_unpredictable(higher, self.high, self.high.min(guess - 1)),
            attempts: self.attempts + 1,
            last: Some((guess, answer)),
        }
    }
}

/// A way to play higher or lower.
pub trait Strategy: Clone + Send + Sync + 'static {
    /// Called before each game.
    fn start(&mut self, _n: u64, _rng: &mut Stream) {}

    /// The next guess, in `1..=view.n`.
    fn guess(&mut self, view: &View, rng: &mut Stream) -> u64;
}

/// One cell's game, apart from the guesser.
#[derive(Clone)]
pub(crate) struct Rules {
    pub n: u64,
    pub max_attempts: u64,
    pub setter: Setter,
}

impl Rules {
    /// Plays one game. `watch` sees each guess with its answer, which is `None` if it was correct.
    #[inline]
    pub fn referee(
        &self,
        secret: Secret,
        mut guesser: impl FnMut(&View) -> Result<u64, StrategyError>,
        mut watch: impl FnMut(&View, u64, Option<Answer>),
    ) -> Result<Ending, StrategyError> {
        let mut view = View::opening(self.n);
        while view.attempts < self.max_attempts {
            let guess = guesser(&view)?;
            if !(1..=self.n).contains(&guess) {
                return Err(out_of_range(guess, self.n));
            }
            let answer = secret.answer(&view, guess);
            watch(&view, guess, answer);
            match answer {
                Some(answer) => view = view.after(guess, answer),
                None => {
                    return Ok(Ending {
                        outcome: view.attempts + 1,
                        finished: true,
                    });
                }
            }
        }
        Ok(Ending {
            outcome: self.max_attempts,
            finished: false,
        })
    }
}

#[cold]
fn out_of_range(guess: u64, n: u64) -> StrategyError {
    StrategyError::new(
        format!("made an illegal move: it guessed {guess}"),
        format!("a guess must be from 1 to {n}"),
    )
}

/// A move as `replay` shows it.
pub(crate) fn told(view: &View, guess: u64, answer: Option<Answer>) -> String {
    let answer = answer.map_or("correct", Answer::word);
    format!(
        "{:>3}. interval {}..={}: guess {guess}, {answer}",
        view.attempts + 1,
        view.low,
        view.high
    )
}
