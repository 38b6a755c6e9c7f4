//! Answers given so far, written as `500:lower,250:higher`.

use super::exact::Interval;
use super::strategy::Answer;
use crate::support::input::{InputError, parse_count};
use crate::support::text::excerpt;

pub const KEY: &str = "after";

#[derive(Clone, Copy, Debug)]
pub struct WrongGuess {
    pub guess: u64,
    pub secret_is_higher: bool,
}

impl WrongGuess {
    pub fn new(guess: u64, answer: Answer) -> Self {
        Self {
            guess,
            secret_is_higher: answer == Answer::Higher,
        }
    }

    pub fn rules_out(self, x: u64) -> bool {
        if self.secret_is_higher {
            x <= self.guess
        } else {
            x >= self.guess
        }
    }
}

/// The `hints` of a game that goes on. Some number agrees with them all.
pub fn wrong_guesses(n: u64, hints: &str) -> Result<Vec<WrongGuess>, InputError> {
    interval(n, hints)?;
    let mut all = Vec::new();
    for hint in each(hints) {
        let (guess, answer) = read(hint, n)?;
        let Some(answer) = answer else {
            let problem = format!("after {} the game is over", quoted(hint));
            return Err(InputError::in_key(KEY, problem, "leave that hint out"));
        };
        all.push(WrongGuess::new(guess, answer));
    }
    Ok(all)
}

fn each(hints: &str) -> impl Iterator<Item = &str> {
    let pieces = hints.split([',', ';']).map(str::trim);
    pieces.filter(|hint| !hint.is_empty())
}

/// The numbers in `1..=n` that agree with all `hints`.
pub fn interval(n: u64, hints: &str) -> Result<Interval, InputError> {
    let mut interval = Interval { low: 1, high: n };
    let mut reason_for_low = format!("the range 1..={n}");
    let mut reason_for_high = reason_for_low.clone();
    for hint in each(hints) {
        let (low, high) = match read(hint, n)? {
            (guess, Some(Answer::Higher)) => (guess + 1, n),
            (guess, Some(Answer::Lower)) => (1, guess - 1),
            (guess, None) => (guess, guess),
        };
        if low > interval.high {
            return Err(contradiction(hint, &reason_for_high));
        }
        if high < interval.low {
            return Err(contradiction(hint, &reason_for_low));
        }
        if low > interval.low {
            (interval.low, reason_for_low) = (low, quoted(hint));
        }
        if high < interval.high {
            (interval.high, reason_for_high) = (high, quoted(hint));
        }
    }
    Ok(interval)
}

/// The guess, and its answer unless it was correct.
fn read(hint: &str, n: u64) -> Result<(u64, Option<Answer>), InputError> {
    let unreadable = || {
        let help = "write 500:lower if the secret is lower than 500, or 500:higher";
        InputError::in_key(KEY, format!("{} is not a hint", quoted(hint)), help)
    };
    let (guess, answer) = hint.split_once([':', '=']).ok_or_else(unreadable)?;
    let guess = parse_count(guess).ok_or_else(unreadable)?;
    if !(1..=i128::from(n)).contains(&guess) {
        let problem = format!("the guess in {} is outside 1..={n}", quoted(hint));
        let help = "mend the guess, or raise n";
        return Err(InputError::in_key(KEY, problem, help));
    }
    let guess = guess as u64;
    match answer.trim().to_lowercase().as_str() {
        "higher" => Ok((guess, Some(Answer::Higher))),
        "lower" => Ok((guess, Some(Answer::Lower))),
        "correct" => Ok((guess, None)),
        _ => Err(unreadable()),
    }
}

fn quoted(hint: &str) -> String {
    format!("`{}`", excerpt(hint, 60))
}

fn contradiction(hint: &str, earlier: &str) -> InputError {
    let help = "no number agrees with both; `lower` says that the secret is lower than the guess";
    InputError::in_key(KEY, format!("{} contradicts {earlier}", quoted(hint)), help)
}

#[cfg(test)]
mod tests {
    use super::interval;

    #[test]
    fn hints_narrow_the_interval_or_name_their_contradiction() {
        let left = interval(1000, "500:lower, 250:Lower,125:higher").unwrap();
        assert_eq!((left.low, left.high), (126, 249));
        let crossed = interval(1000, "500:lower,9:higher,499:higher").unwrap_err();
        assert_eq!(crossed.problem, "`499:higher` contradicts `500:lower`");
        let outside = interval(9, "1:lower").unwrap_err();
        assert_eq!(outside.problem, "`1:lower` contradicts the range 1..=9");
    }
}
