//! The exact values that a claim can ask for.

use std::ops::RangeInclusive;

use super::budget::Budget;
use super::rules::{FALSE_FAIL, REPRO, Rates};
use super::strategies::bayes::{CONFIDENCE, DEFAULT_CONFIDENCE, HIGHEST_CONFIDENCE};
use crate::game::{Detail, DetailKind, Question, Solution, SolutionKind, Solver};
use crate::support::input::InputError;
use crate::support::words::{Words, words};

words! {
    enum Quantity {
        Mean = "mean",
        Times = "times",
        Wrong = "wrong",
        Bound = "bound",
    }
}

pub struct CulpritSolver;

fn read(question: &Question) -> Result<(Quantity, Budget), InputError> {
    let quantity: Quantity = question.quantity()?;
    let Some(repro) = within(question, REPRO, 0.0..=1.0)? else {
        let problem = "a question about `culprit` needs `repro`";
        return Err(InputError::in_key("solve", problem, "add repro = 0.5"));
    };
    let false_fail = within(question, FALSE_FAIL, 0.0..=1.0)?.unwrap_or(0.0);
    let confidence = within(question, CONFIDENCE, 0.0..=HIGHEST_CONFIDENCE)?;
    let rates = Rates::new(repro, false_fail)?;
    let confidence = confidence.unwrap_or(DEFAULT_CONFIDENCE);
    let budget = Budget::new(question.n, rates, confidence);
    if quantity != Quantity::Bound && !budget.retries().is_enough {
        return Err(InputError::in_key(
            CONFIDENCE,
            format!("with these rates, no `times` gives `retry` the confidence {confidence}"),
            "ask for a lower `confidence`; `guesslab solve culprit` shows the most that it reaches",
        ));
    }
    Ok((quantity, budget))
}

fn within(
    question: &Question,
    key: &'static str,
    allowed: RangeInclusive<f64>,
) -> Result<Option<f64>, InputError> {
    match question.number(key) {
        Some(value) if !allowed.contains(&value) => Err(InputError::in_key(
            key,
            format!("`{key}` = {value} is outside 0 to {}", allowed.end()),
            "write a probability, such as 0.5",
        )),
        value => Ok(value),
    }
}

impl Solver for CulpritSolver {
    fn quantities(&self) -> Vec<&'static str> {
        Quantity::all_words()
    }

    fn details(&self) -> &'static [Detail] {
        use DetailKind::Number;
        &[(REPRO, Number), (FALSE_FAIL, Number), (CONFIDENCE, Number)]
    }

    fn check(&self, question: &Question) -> Result<SolutionKind, InputError> {
        read(question).map(|_| SolutionKind::Value)
    }

    fn solve(&self, question: &Question) -> Result<Solution, InputError> {
        let (quantity, budget) = read(question)?;
        Ok(Solution::Value(match quantity {
            Quantity::Mean => budget.retries().means.tests,
            Quantity::Times => budget.retries().times as f64,
            Quantity::Wrong => budget.retries().means.wrong,
            Quantity::Bound => budget.lower_bound(),
        }))
    }
}
