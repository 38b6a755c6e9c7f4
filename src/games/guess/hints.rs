//! Answers given so far, written as `500:lower,250:higher`.

use super::exact::Interval;
use crate::support::input::{InputError, parse_count};
use crate::support::text::excerpt;

pub const KEY: &str = "after";

/// The numbers in `1..=n` that agree with all `hints`.
pub fn interval(n: u64, hints: &str) -> Result<Interval, InputError> {
    let mut interval = Interval { low: 1, high: n };
    let mut reason_for_low = format!("the range 1..={n}");
    let mut reason_for_high = reason_for_low.clone();
    for hint in hints
        .split([',', ';'])
        .map(str::trim)
        .filter(|hint| !hint.is_empty())
    {
        let allowed = allowed_by(hint, n)?;
        if allowed.low > interval.high {
            return Err(contradiction(hint, &reason_for_high));
        }
        if allowed.high < interval.low {
            return Err(contradiction(hint, &reason_for_low));
        }
        if allowed.low > interval.low {
            interval.low = allowed.low;
            reason_for_low = quoted(hint);
        }
        if allowed.high < interval.high {
            interval.high = allowed.high;
            reason_for_high = quoted(hint);
        }
    }
    Ok(interval)
}

fn allowed_by(hint: &str, n: u64) -> Result<Interval, InputError> {
    let (guess, answer) = hint
        .split_once([':', '='])
        .ok_or_else(|| unreadable(hint))?;
    let guess = parse_count(guess).ok_or_else(|| unreadable(hint))?;
    if !(1..=i128::from(n)).contains(&guess) {
        let problem = format!("the guess in {} is outside 1..={n}", quoted(hint));
        return Err(InputError::in_key(
            KEY,
            problem,
            "mend the guess, or raise n",
        ));
    }
    let guess = guess as u64;
    match answer.trim().to_lowercase().as_str() {
        "higher" => Ok(Interval {
            low: guess + 1,
            high: n,
        }),
        "lower" => Ok(Interval {
            low: 1,
            high: guess - 1,
        }),
        "correct" => Ok(Interval {
            low: guess,
            high: guess,
        }),
        _ => Err(unreadable(hint)),
    }
}

fn quoted(hint: &str) -> String {
    format!("`{}`", excerpt(hint, 60))
}

fn unreadable(hint: &str) -> InputError {
    let help = "write 500:lower if the secret is lower than 500, or 500:higher";
    InputError::in_key(KEY, format!("{} is not a hint", quoted(hint)), help)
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
        let problem = |n, hints| interval(n, hints).unwrap_err().problem;
        assert_eq!(
            problem(1000, "500:lower,9:higher,499:higher"),
            "`499:higher` contradicts `500:lower`"
        );
        assert_eq!(
            problem(9, "1:lower"),
            "`1:lower` contradicts the range 1..=9"
        );
    }
}
