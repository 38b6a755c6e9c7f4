//! The exact values that a claim can ask for.

use num_traits::ToPrimitive;

use super::exact::{self, MAX_PAIRS, State, blind, means, states};
use crate::game::{Detail, DetailKind, Question, Solution, SolutionKind, Solver};
use crate::support::input::InputError;
use crate::support::words::{Words, words};

const KNOWN: &str = "known";
/// Past this, the count is more than a float can hold.
const MAX_NAIVE_CALLS: u64 = 400;

words! {
    enum Quantity {
        Mean = "mean",
        Sd = "sd",
        Worst = "worst",
        NaiveCalls = "naive_calls",
        CachedCalls = "cached_calls",
        RelativeSkill = "relative_skill",
    }
}

pub struct MemorySolver;

fn read(question: &Question) -> Result<(Quantity, State), InputError> {
    let quantity: Quantity = question.quantity()?;
    let known = question.count(KNOWN).unwrap_or(0);
    if quantity == Quantity::RelativeSkill && (known > 0 || question.n < 2) {
        let problem = "relative skill needs a whole game of 2 pairs or more";
        let help = "raise n, and leave out `known`";
        return Err(InputError::in_key("n", problem, help));
    }
    let limit = match quantity {
        Quantity::Sd => states::MAX_SD,
        Quantity::NaiveCalls => MAX_NAIVE_CALLS,
        _ => MAX_PAIRS,
    };
    let state = State::within_limit(question.n, known, limit, &format!("`{}`", quantity.word()))?;
    Ok((quantity, state))
}

impl Solver for MemorySolver {
    fn quantities(&self) -> Vec<&'static str> {
        Quantity::all_words()
    }

    fn details(&self) -> &'static [Detail] {
        &[(KNOWN, DetailKind::Count)]
    }

    fn check(&self, question: &Question) -> Result<SolutionKind, InputError> {
        read(question).map(|_| SolutionKind::Value)
    }

    fn digits(&self, question: &Question) -> Option<String> {
        let (quantity, State { pairs, known }) = read(question).ok()?;
        matches!(quantity, Quantity::NaiveCalls)
            .then(|| states::naive_calls(pairs, known)[pairs].to_string())
    }

    fn solve(&self, question: &Question) -> Result<Solution, InputError> {
        let (quantity, State { pairs, known }) = read(question)?;
        Ok(Solution::Value(match quantity {
            Quantity::Mean if known == 0 => means::perfect(pairs),
            Quantity::Mean => means::mean(pairs, known),
            Quantity::Sd => states::sd(pairs, known),
            Quantity::Worst => exact::worst(pairs as u64, known as u64) as f64,
            Quantity::NaiveCalls => states::naive_calls(pairs, known)[pairs]
                .to_f64()
                .unwrap_or(f64::MAX),
            Quantity::CachedCalls => states::cached_calls(pairs, known) as f64,
            Quantity::RelativeSkill => blind::relative_skill(pairs, means::perfect(pairs))
                .expect("there are two pairs or more"),
        }))
    }
}
