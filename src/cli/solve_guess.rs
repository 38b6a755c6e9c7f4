//! `guesslab solve guess`.

use serde_json::json;

use super::terminal::{print, print_lines, say};
use super::{Error, count_within, progress};
use crate::games::guess::MAX_N;
use crate::games::guess::exact::{equilibrium, hints, optimal, within_limit};
use crate::support::json;
use crate::support::text::{amount, counted, grouped, significant};

#[derive(clap::Args)]
pub struct Args {
    /// The secret lies in 1..=N
    #[arg(long, value_parser = count_within(1, MAX_N))]
    n: u64,
    /// The answers so far, as 500:lower,250:higher; `lower` says that the secret is lower
    #[arg(long, value_name = "HINTS")]
    after: Vec<String>,
    /// Also solve the game against a setter who chooses the secret's distribution
    #[arg(long)]
    equilibrium: bool,
    /// The most iterations to spend on the equilibrium
    #[arg(long, value_name = "ITERATIONS", requires = "equilibrium", default_value_t = equilibrium::DEFAULT_BUDGET, value_parser = count_within(0, u32::MAX.into()))]
    budget: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<(), Error> {
    let (low, high) = hints::interval(args.n, &args.after.join(","))?;
    let width = high - low + 1;
    let (worst, mean, (lowest, highest)) = (
        optimal::worst(width),
        optimal::mean(width),
        optimal::first_guesses(low, high),
    );
    if args.equilibrium {
        within_limit(width, equilibrium::MAX_N, "the equilibrium").map_err(|refusal| {
            format!(
                "{}\nhelp: choose a smaller n, or leave out --equilibrium",
                refusal.problem
            )
        })?;
    }
    progress::doing("solving");
    let solution = args
        .equilibrium
        .then(|| equilibrium::solve(width as usize, args.budget));
    if let Some(open) = solution.as_ref().filter(|solution| !solution.is_solved()) {
        say(
            "note",
            &format!(
                "after {} this is a bracket, not the value; raise --budget to narrow it",
                counted(open.iterations, "iteration")
            ),
        );
    }

    if args.json {
        let pair = |a, b| [a, b].map(json::integer);
        let mut answer = json!({ "n": json::integer(args.n), "interval": pair(low, high), "worst": worst, "mean": mean, "first": pair(lowest, highest) });
        if let Some(solution) = solution {
            answer["lower"] = solution.lower.into();
            answer["upper"] = solution.upper.into();
            answer["solved"] = solution.is_solved().into();
            answer["iterations"] = solution.iterations.into();
            answer["setter"] = solution.setter.into();
        }
        return print(&(json::compact(&answer) + "\n"));
    }

    let guesses = if lowest == highest {
        format!("only {lowest}")
    } else {
        format!(
            "any of {lowest}..={highest}; the middle is {}",
            optimal::middle(low, high)
        )
    };
    let mut lines = vec![
        format!("Interval:    {low}..={high} ({})", counted(width, "number")),
        format!("Worst case:  {}", counted(worst, "attempt")),
        format!(
            "Mean:        {}, for a uniform secret",
            amount(&significant(mean, 10), "attempts")
        ),
        format!("Best guess:  {guesses}"),
    ];
    lines.extend(solution.map(|solution| {
        let (lower, upper, trees) = (solution.lower, solution.upper, grouped(solution.mix.len()));
        if solution.is_solved() {
            format!("Equilibrium: {:.9} attempts, proven to lie from {lower} to {upper}, with a mix of {trees} search trees", lower.midpoint(upper))
        } else {
            format!("Equilibrium: not solved; the proven bracket is {lower} to {upper} attempts")
        }
    }));
    print_lines(lines)
}
