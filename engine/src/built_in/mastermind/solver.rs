//! The exact values that a claim can ask for.

use std::sync::Arc;

use super::board::Board;
use super::code::{Code, MAX_COLOURS, MAX_PEGS};
use super::hints;
use super::keys::{COLORS, COLOURS, DEFAULT_COLOURS, HOW_TO_WRITE_A_CODE, OPENING, REPEATS};
use super::method::{Method, Plan};
use crate::game::{Detail, DetailKind, Question, Solution, SolutionKind, Solver};
use crate::support::input::{InputError, canonical_name};
use crate::support::text::suggest;
use crate::support::words::{Words, words};

/// A claim's `strategy` names a label, so a question has this key in its place.
pub const RULE: &str = "rule";

words! {
    enum Quantity {
        Mean = "mean",
        Total = "total",
        Worst = "worst",
    }
}

const DETAILS: &[Detail] = &[
    (COLOURS, DetailKind::Count),
    (COLORS, DetailKind::Count),
    (REPEATS, DetailKind::Flag),
    (RULE, DetailKind::Text),
    (OPENING, DetailKind::Text),
    (hints::KEY, DetailKind::Text),
];

pub struct MastermindSolver;

fn read(question: &Question) -> Result<(Quantity, Plan), InputError> {
    let quantity: Quantity = question.quantity()?;
    for (one, other) in [(COLOURS, COLORS), (OPENING, hints::KEY)] {
        if question.has(one) && question.has(other) {
            let problem = format!("this question has both `{one}` and `{other}`");
            return Err(InputError::in_key(other, problem, "keep one of them"));
        }
    }
    let given = question.count(COLOURS).or(question.count(COLORS));
    let colours = given.unwrap_or(DEFAULT_COLOURS);
    for (key, value, most) in [("n", question.n, MAX_PEGS), (COLOURS, colours, MAX_COLOURS)] {
        if !(1..=most as u64).contains(&value) {
            let problem = format!("`{key}` = {value} is outside 1 to the limit of {most}");
            let help = "n counts the pegs; 4 pegs of 6 colours are usual";
            return Err(InputError::in_key(key, problem, help));
        }
    }
    let board = Board::new(question.n, colours, question.flag(REPEATS).unwrap_or(true))?;
    let name = canonical_name(question.text(RULE).unwrap_or("knuth"));
    let Some(method) = Method::from_word(&name) else {
        let problem = format!("`{name}` is no strategy with exact values");
        let help = suggest(&name, &Method::all_words());
        return Err(InputError::in_key(RULE, problem, help));
    };
    let no_code = || InputError::in_key(OPENING, "this `opening` is no code", HOW_TO_WRITE_A_CODE);
    let read_code = |text| Code::parse(text).ok_or_else(no_code);
    let opening = question.text(OPENING).map(read_code).transpose()?;
    Ok((quantity, Plan::new(board, method, opening)?))
}

impl Solver for MastermindSolver {
    fn quantities(&self) -> Vec<&'static str> {
        Quantity::all_words()
    }

    fn details(&self) -> &'static [Detail] {
        DETAILS
    }

    fn check(&self, question: &Question) -> Result<SolutionKind, InputError> {
        let (_, plan) = read(question)?;
        if let Some(hints) = question.text(hints::KEY) {
            hints::position(plan.board, hints)?;
        }
        Ok(SolutionKind::Value)
    }

    fn solve(&self, question: &Question) -> Result<Solution, InputError> {
        let (quantity, plan) = read(question)?;
        let tree = match question.text(hints::KEY) {
            Some(hints) => Arc::new(plan.grow(hints::position(plan.board, hints)?, 1, &|_| {})),
            None => plan.tree(),
        };
        Ok(Solution::Value(match quantity {
            Quantity::Mean => tree.mean(),
            Quantity::Total => tree.total() as f64,
            Quantity::Worst => tree.found.len() as f64,
        }))
    }
}
