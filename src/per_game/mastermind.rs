//! `guesslab solve mastermind`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use super::solve::{Note, Solve, as_arguments};
use crate::built_in::mastermind::board::Board;
use crate::built_in::mastermind::code::{Code, MAX_COLOURS, MAX_PEGS};
use crate::built_in::mastermind::hints;
use crate::built_in::mastermind::keys::{DEFAULT_COLOURS, HOW_TO_WRITE_A_CODE, REPEATS};
use crate::built_in::mastermind::method::{Method, Plan};
use crate::built_in::mastermind::search::tree::Tree;
use crate::built_in::mastermind::solver::RULE;
use crate::game::{Progress, Question};
use crate::support::arguments::{Threads, count_within};
use crate::support::input::InputError;
use crate::support::json;
use crate::support::text::{counted, grouped, significant};
use crate::support::words::Words;

/// So few candidates are named.
const MOST_NAMED: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    /// The pegs of a code
    #[arg(long, value_name = "PEGS", alias = "pegs", value_parser = count_within(1, MAX_PEGS as u64))]
    n: u64,
    /// How many colours there are; they are written 1 to 9, and then A to Z
    #[arg(long, value_name = "C", visible_alias = "colors", default_value_t = DEFAULT_COLOURS)]
    #[arg(value_parser = count_within(1, MAX_COLOURS as u64))]
    colours: u64,
    /// Allow each colour only once, as in Bulls and Cows
    #[arg(long)]
    no_repeats: bool,
    /// How to choose the guesses
    #[arg(long, value_name = "S", default_value = "knuth", ignore_case = true, value_parser = method())]
    strategy: Method,
    /// The first guess, such as 1122
    #[arg(long, value_name = "CODE", conflicts_with = "after", value_parser = code)]
    opening: Option<Code>,
    /// The guesses so far with their black/white, as 1122:1/0,1344:0/1
    #[arg(long, value_name = "HINTS")]
    after: Vec<String>,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn method() -> impl TypedValueParser<Value = Method> {
    let words = PossibleValuesParser::new(Method::all_words());
    words.try_map(|word| Method::from_word(&word.to_lowercase()).ok_or("it is no strategy"))
}

fn code(text: &str) -> Result<Code, &'static str> {
    Code::parse(text.trim()).ok_or(HOW_TO_WRITE_A_CODE)
}

impl Solve for Args {
    const ABOUT: &str = "The next guess in Mastermind, and how many more it will take";

    fn answer(&self, _: Note, progress: Progress) -> Result<String, InputError> {
        let board = Board::new(self.n, self.colours, !self.no_repeats)?;
        let plan = Plan::new(board, self.strategy, self.opening)?;
        let position = hints::position(board, &self.after.join(","))?;
        let candidates = position.candidates.clone();
        let is_under_way = !position.guesses.is_empty();
        let tree = plan.grow(position, self.threads.count(), progress);
        if self.json {
            return Ok(as_json(plan, &tree));
        }
        Ok(in_words(plan, &tree, &candidates, is_under_way))
    }

    fn arguments_for(question: &Question) -> Option<Vec<String>> {
        let mut plain = question.clone();
        plain.details.remove(REPEATS);
        if let Some(rule) = plain.details.remove(RULE) {
            plain.details.insert("strategy".into(), rule);
        }
        let mut arguments = as_arguments(&plain);
        if question.flag(REPEATS) == Some(false) {
            arguments.push("--no-repeats".into());
        }
        Some(arguments)
    }
}

fn as_json(plan: Plan, tree: &Tree) -> String {
    json::compact(&json!({
        "n": plan.board.pegs,
        "colours": plan.board.colours,
        "repeats": plan.board.repeats,
        "strategy": plan.method,
        "candidates": tree.root().candidates,
        "guess": tree.root().guess.to_string(),
        "total": tree.total(),
        "mean": tree.mean(),
        "worst": tree.found.len(),
        "distribution": tree.found,
    }))
}

fn in_words(plan: Plan, tree: &Tree, candidates: &[Code], is_under_way: bool) -> String {
    let mut left = grouped(candidates.len());
    if candidates.len() <= MOST_NAMED {
        let names = Vec::from_iter(candidates.iter().map(Code::to_string));
        left += &format!(" ({})", names.join(", "));
    }
    let mut guess = format!("{}, by `{}`", tree.root().guess, plan.method.word());
    if !tree.root().is_candidate {
        guess += "; it cannot be the secret, but tells the candidates apart";
    }
    let attempt = if is_under_way {
        "more attempt"
    } else {
        "attempt"
    };
    let mean = match tree.mean() {
        1.0 => counted(1, attempt),
        mean => format!("{} {attempt}s", significant(mean, 6)),
    };
    let mut found = Vec::new();
    for (attempts, count) in (1..).zip(&tree.found).filter(|&(_, &count)| count > 0) {
        found.push(format!("{attempts} for {}", counted(count, "code")));
    }
    let (total, worst) = (grouped(tree.total()), counted(tree.found.len(), attempt));
    format!(
        "Candidates:  {left}\n\
         Next guess:  {guess}\n\
         Mean:        {mean}, or {total} for all candidates together\n\
         Worst case:  {worst}\n\
         Attempts:    {}",
        found.join(", ")
    )
}
