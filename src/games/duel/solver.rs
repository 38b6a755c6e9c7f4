//! The exact values that a claim can ask for.

use super::exact::{MAX_EXACT_PAIRS, MAX_PAIRS, Position};
use super::solve_command::{self, AHEAD, KNOWN, for_the_lead, to_win};
use crate::game::{Detail, DetailKind, Progress, Question, Solution, SolutionKind, Solver};
use crate::support::arguments::parsed;
use crate::support::input::InputError;
use crate::support::text::grouped;
use crate::support::words::{Words, words};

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
    let quantity =
        Quantity::from_word(&question.quantity).ok_or_else(|| question.unknown_quantity())?;
    let limit = match quantity {
        Quantity::Lead | Quantity::Move => MAX_PAIRS,
        Quantity::Score | Quantity::MoveToWin => MAX_EXACT_PAIRS as u64,
    };
    if question.n > limit {
        let [pairs, limit] = [question.n, limit].map(grouped);
        let problem = format!(
            "{pairs} pairs are past the limit of {limit} for `{}`",
            quantity.word()
        );
        return Err(InputError::in_key("n", problem, "choose fewer"));
    }
    let ahead = question.number(AHEAD).unwrap_or(0.0);
    if ahead.fract() != 0.0 || ahead.abs() > MAX_PAIRS as f64 {
        let problem = format!("`{AHEAD}` = {ahead} is no lead in pairs");
        return Err(InputError::in_key(
            AHEAD,
            problem,
            "write a whole number, such as 2 or -2",
        ));
    }
    let position = solve_command::position(question.n, question.count(KNOWN).unwrap_or(0))?;
    Ok((quantity, position, ahead as i64))
}

impl Solver for DuelSolver {
    fn quantities(&self) -> Vec<&'static str> {
        Quantity::all_words()
    }

    fn details(&self) -> &'static [Detail] {
        &[
            Detail {
                key: KNOWN,
                kind: DetailKind::Count,
            },
            Detail {
                key: AHEAD,
                kind: DetailKind::Number,
            },
        ]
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

    fn describe_command(&self, command: clap::Command) -> clap::Command {
        <solve_command::Args as clap::Args>::augment_args(command)
            .about("The best move in Memory for two")
    }

    fn answer_command(
        &self,
        arguments: &clap::ArgMatches,
        note: &dyn Fn(&str),
        _: Progress,
    ) -> Result<String, InputError> {
        solve_command::answer(&parsed(arguments), note)
    }
}
