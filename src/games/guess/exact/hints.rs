//! Answers given so far, written as `500:lower,250:higher`.

use crate::support::input::{InputError, parse_count};
use crate::support::text::excerpt;

/// The numbers in `1..=n` that agree with all `hints`.
pub fn interval(n: u64, hints: &str) -> Result<(u64, u64), InputError> {
    let (mut low, mut high) = (1, n);
    let whole_range = format!("the range 1..={n}");
    let (mut low_reason, mut high_reason) = (whole_range.clone(), whole_range);
    for hint in hints
        .split([',', ';'])
        .map(str::trim)
        .filter(|hint| !hint.is_empty())
    {
        let quoted = format!("`{}`", excerpt(hint, 60));
        let refuse = |problem: String, help: &str| InputError::in_key("after", problem, help);
        let unreadable = || {
            refuse(
                format!("{quoted} is not a hint"),
                "write 500:lower if the secret is lower than 500, or 500:higher",
            )
        };
        let (guess, answer) = hint.split_once([':', '=']).ok_or_else(unreadable)?;
        let guess = parse_count(guess).ok_or_else(unreadable)?;
        let guess = u64::try_from(guess)
            .ok()
            .filter(|guess| (1..=n).contains(guess));
        let guess = guess.ok_or_else(|| {
            refuse(
                format!("the guess in {quoted} is outside 1..={n}"),
                "mend the guess, or raise n",
            )
        })?;
        let (from, to) = match answer.trim().to_lowercase().as_str() {
            "higher" => (guess + 1, n),
            "lower" => (1, guess - 1),
            "correct" => (guess, guess),
            _ => return Err(unreadable()),
        };
        if from > high || to < low {
            let other = if from > high { high_reason } else { low_reason };
            let help =
                "no number agrees with both; `lower` says that the secret is lower than the guess";
            return Err(refuse(format!("{quoted} contradicts {other}"), help));
        }
        if from > low {
            (low, low_reason) = (from, quoted.clone());
        }
        if to < high {
            (high, high_reason) = (to, quoted);
        }
    }
    Ok((low, high))
}

#[cfg(test)]
mod tests {
    use super::interval;

    #[test]
    fn hints_narrow_the_interval_or_name_their_contradiction() {
        assert_eq!(
            interval(1000, "500:lower, 250:Lower,125:higher").unwrap(),
            (126, 249)
        );
        assert_eq!(
            interval(1000, "500:lower,9:higher,499:higher")
                .unwrap_err()
                .problem,
            "`499:higher` contradicts `500:lower`"
        );
        assert_eq!(
            interval(9, "1:lower").unwrap_err().problem,
            "`1:lower` contradicts the range 1..=9"
        );
    }
}
