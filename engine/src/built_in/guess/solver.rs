//! The exact values that a claim can ask for.

use super::exact::{Interval, equilibria, optimal};
use super::hints;
use super::limits::{equilibrium_within_limit, within_limit};
use crate::game::{Detail, DetailKind, Question, Solution, SolutionKind, Solver};
use crate::support::input::InputError;
use crate::support::words::{Words, words};

/// Claims compare floats, which above this would take a neighbour for the right number.
const LARGEST_NAMED_NUMBER: u64 = 1 << 53;

words! {
    enum Quantity {
        Mean = "mean",
        Worst = "worst",
        First = "first",
        Low = "low",
        High = "high",
        Recurrence = "recurrence",
        Equilibrium = "equilibrium",
    }
}

pub struct GuessSolver;

fn read(question: &Question) -> Result<(Quantity, Interval), InputError> {
    let quantity: Quantity = question.quantity()?;
    let interval = hints::interval(question.n, question.text(hints::KEY).unwrap_or(""))?;
    let width = interval.width();
    match quantity {
        Quantity::Mean | Quantity::Worst => {}
        Quantity::First | Quantity::Low | Quantity::High => {
            let what = "a claim about a particular number";
            within_limit(interval.high, LARGEST_NAMED_NUMBER, what)?;
        }
        Quantity::Equilibrium => equilibrium_within_limit(width)?,
        Quantity::Recurrence => within_limit(width, optimal::MAX_RECURRENCE_N, "the recurrence")?,
    }
    Ok((quantity, interval))
}

impl Solver for GuessSolver {
    fn quantities(&self) -> Vec<&'static str> {
        Quantity::all_words()
    }

    fn details(&self) -> &'static [Detail] {
        &[(hints::KEY, DetailKind::Text)]
    }

    fn check(&self, question: &Question) -> Result<SolutionKind, InputError> {
        Ok(match read(question)? {
            (Quantity::First, _) => SolutionKind::AnyOf,
            _ => SolutionKind::Value,
        })
    }

    fn solve(&self, question: &Question) -> Result<Solution, InputError> {
        let (quantity, interval) = read(question)?;
        let width = interval.width();
        let value = match quantity {
            Quantity::Mean => optimal::mean(width),
            Quantity::Worst => optimal::worst(width) as f64,
            Quantity::Low => interval.low as f64,
            Quantity::High => interval.high as f64,
            Quantity::Equilibrium => equilibria::solved(width).lower,
            Quantity::Recurrence => optimal::recurrence(width as usize)[width as usize].into(),
            Quantity::First => {
                let (lowest, highest) = optimal::first_guesses(interval.low, interval.high);
                return Ok(Solution::AnyOf { lowest, highest });
            }
        };
        Ok(Solution::Value(value))
    }
}
