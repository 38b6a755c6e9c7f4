//! Exact answers for Memory.
//!
//! A state (n, m) has n wholly unseen pairs, and m more unseen cards whose partner is known.
//! F(n,m) is the expected number of mismatches from there under perfect play.

pub mod blind;
pub mod means;
pub mod states;
#[cfg(test)]
mod tests;

use num_traits::ToPrimitive;

use crate::game::Question;
use crate::support::input::InputError;
use crate::support::text::grouped;

/// For the mean, which takes n²/2 steps.
pub const MAX_PAIRS: u64 = 200_000;

/// Refuses a state whose pairs and known cards together are past the limit for `what`.
pub fn within_limit(
    pairs: u64,
    known: u64,
    limit: u64,
    what: &str,
) -> Result<(usize, usize), InputError> {
    if pairs.saturating_add(known) > limit {
        let known = if known > 0 {
            format!(" with {} known cards", grouped(known))
        } else {
            String::new()
        };
        let problem = format!(
            "{} pairs{known} are past the limit of {} for {what}",
            grouped(pairs),
            grouped(limit)
        );
        return Err(InputError::in_key("n", problem, "choose fewer"));
    }
    Ok((pairs as usize, known as usize))
}

/// Every mismatch turns up at least one new pair, and the very first turns up two.
pub fn worst(pairs: u64, known: u64) -> u64 {
    if known == 0 {
        pairs.saturating_sub(1)
    } else {
        pairs
    }
}

/// The state that the question is about, if it can be answered.
pub fn check(question: &Question) -> Result<(usize, usize), InputError> {
    if question.after.is_some() {
        return Err(InputError::in_key(
            "after",
            "`after` means nothing in the game `memory`",
            "remove it",
        ));
    }
    let known = question.known.unwrap_or(0);
    let limit = match question.quantity.as_str() {
        "sd" => states::MAX_SD,
        // Past this, the count is more than a float can hold.
        "naive_calls" => 400,
        "relative_skill" if known > 0 || question.n < 2 => {
            let problem = "relative skill needs a whole game of 2 pairs or more";
            return Err(InputError::in_key(
                "n",
                problem,
                "raise n, and leave out `known`",
            ));
        }
        _ => MAX_PAIRS,
    };
    within_limit(
        question.n,
        known,
        limit,
        &format!("`{}`", question.quantity),
    )
}

pub fn answer(question: &Question) -> Result<f64, InputError> {
    let (pairs, known) = check(question)?;
    Ok(match question.quantity.as_str() {
        "mean" if known == 0 => means::perfect(pairs),
        "mean" => means::mean(pairs, known),
        "worst" => worst(pairs as u64, known as u64) as f64,
        "cached_calls" => states::cached_calls(pairs, known) as f64,
        "sd" => states::sd(pairs, known),
        "naive_calls" => states::naive_calls(pairs, known)[pairs]
            .to_f64()
            .unwrap_or(f64::MAX),
        _ => super::skill::relative_skill(pairs, means::perfect(pairs))
            .expect("there are two pairs or more"),
    })
}
