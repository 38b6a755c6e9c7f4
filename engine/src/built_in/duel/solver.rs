//! The exact values that a claim can ask for.

use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::exact::{Choice, MAX_EXACT_PAIRS, MAX_PAIRS, Position, lead, score};
use crate::built_in::memory::exact::State;
use crate::game::{Detail, DetailKind, Question, Solution, SolutionKind, Solver};
use crate::support::input::InputError;
use crate::support::text::counted;
use crate::support::words::{Words, words};

pub const KNOWN: &str = "known";
pub const AHEAD: &str = "ahead";

words! {
    enum Quantity {
        Lead = "lead",
        Move = "move",
        Score = "score",
        MoveToWin = "move_to_win",
    }
}

pub struct DuelSolver;

fn read(question: &Question) -> Result<(Quantity, Position, i64), InputError> {
    let quantity: Quantity = question.quantity()?;
    let limit = match quantity {
        Quantity::Lead | Quantity::Move => MAX_PAIRS,
        Quantity::Score | Quantity::MoveToWin => MAX_EXACT_PAIRS as u64,
    };
    State::within_limit(question.n, 0, limit, &format!("`{}`", quantity.word()))?;
    let ahead = question.number(AHEAD).unwrap_or(0.0);
    if ahead.fract() != 0.0 || ahead.abs() > MAX_PAIRS as f64 {
        let problem = format!("`{AHEAD}` = {ahead} is no lead in pairs");
        let help = "write a whole number, such as 2 or -2";
        return Err(InputError::in_key(AHEAD, problem, help));
    }
    let position = position(question.n, question.count(KNOWN).unwrap_or(0))?;
    Ok((quantity, position, ahead as i64))
}

impl Solver for DuelSolver {
    fn quantities(&self) -> Vec<&'static str> {
        Quantity::all_words()
    }

    fn details(&self) -> &'static [Detail] {
        &[(KNOWN, DetailKind::Count), (AHEAD, DetailKind::Number)]
    }

    fn check(&self, question: &Question) -> Result<SolutionKind, InputError> {
        read(question).map(|_| SolutionKind::Value)
    }

    fn solve(&self, question: &Question) -> Result<Solution, InputError> {
        let (quantity, position, ahead) = read(question)?;
        Ok(Solution::Value(match quantity {
            Quantity::Lead => for_the_lead(position).lead,
            Quantity::Move => f64::from(for_the_lead(position).choice as u8),
            Quantity::Score => to_win(position, ahead).score,
            Quantity::MoveToWin => f64::from(to_win(position, ahead).choice as u8),
        }))
    }
}

pub struct ForTheLead {
    pub lead: f64,
    /// `None` if there are too many pairs.
    pub fraction: Option<BigRational>,
    pub choice: Choice,
}

pub struct ToWin {
    pub score: f64,
    pub choice: Choice,
}

pub fn position(pairs: u64, known: u64) -> Result<Position, InputError> {
    if known > pairs {
        let (known, pairs) = (counted(known, "known card"), counted(pairs, "pair"));
        let problem = format!("{known} cannot be unlike among {pairs}");
        let help = "a known pair is simply taken: leave it out of both numbers";
        return Err(InputError::in_key(KNOWN, problem, help));
    }
    let [pairs, known] = [pairs, known].map(|count| count as usize);
    Ok(Position { pairs, known })
}

pub fn for_the_lead(position: Position) -> ForTheLead {
    let best = lead::best(position);
    let fraction = (position.pairs <= MAX_EXACT_PAIRS).then(|| lead::fraction(position));
    ForTheLead {
        lead: fraction.as_ref().map_or(best.lead, rounded),
        fraction,
        choice: best.choice,
    }
}

pub fn to_win(position: Position, ahead: i64) -> ToWin {
    let (score, choice) = score::best(position, ahead);
    let score = rounded(&score);
    ToWin { score, choice }
}

fn rounded(fraction: &BigRational) -> f64 {
    fraction.to_f64().expect("its denominator is not zero")
}
