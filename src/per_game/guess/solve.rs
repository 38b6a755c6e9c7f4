//! `guesslab solve guess`.

use serde_json::json;

use crate::built_in::guess::exact::equilibrium::{self, Equilibrium};
use crate::built_in::guess::exact::{Interval, optimal};
use crate::built_in::guess::hints;
use crate::built_in::guess::limits::{MAX_N, within_limit};
use crate::game::{Progress, Question};
use crate::per_game::solve::{Note, Solve, as_arguments};
use crate::support::arguments::count_within;
use crate::support::input::InputError;
use crate::support::json;
use crate::support::text::{counted, grouped, significant};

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
    #[arg(long, value_name = "ITERATIONS", requires = "equilibrium")]
    #[arg(default_value_t = equilibrium::DEFAULT_BUDGET)]
    #[arg(value_parser = count_within(0, u32::MAX.into()))]
    budget: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Solve for Args {
    const ABOUT: &str = "Optimal play in higher or lower";

    fn answer(&self, note: Note, _: Progress) -> Result<String, InputError> {
        let interval = hints::interval(self.n, &self.after.join(","))?;
        let mut equilibrium = None;
        if self.equilibrium {
            let help = "choose a smaller n, or leave out --equilibrium";
            within_limit(interval.width(), equilibrium::MAX_N, "the equilibrium")
                .map_err(|error| error.with_help(help))?;
            let found = equilibrium::solve(interval.width() as usize, self.budget);
            if !found.is_solved() {
                let spent = counted(found.iterations, "iteration");
                note(&format!(
                    "after {spent} this is a bracket, not the value; raise --budget to narrow it"
                ));
            }
            equilibrium = Some(found);
        }
        if self.json {
            return Ok(as_json(self.n, interval, equilibrium));
        }
        Ok(in_words(interval, equilibrium))
    }

    fn arguments_for(question: &Question) -> Option<Vec<String>> {
        let mut arguments = as_arguments(question);
        match question.quantity.as_str() {
            "recurrence" => return None,
            "equilibrium" => arguments.push("--equilibrium".into()),
            _ => {}
        }
        Some(arguments)
    }
}

fn as_json(n: u64, interval: Interval, equilibrium: Option<Equilibrium>) -> String {
    let (lowest, highest) = optimal::first_guesses(interval.low, interval.high);
    let mut answer = json!({
        "n": json::integer(n),
        "interval": [json::integer(interval.low), json::integer(interval.high)],
        "worst": optimal::worst(interval.width()),
        "mean": optimal::mean(interval.width()),
        "first": [json::integer(lowest), json::integer(highest)],
    });
    if let Some(equilibrium) = equilibrium {
        answer["lower"] = equilibrium.lower.into();
        answer["upper"] = equilibrium.upper.into();
        answer["solved"] = equilibrium.is_solved().into();
        answer["iterations"] = equilibrium.iterations.into();
        answer["setter"] = equilibrium.setter.into();
    }
    json::compact(&answer)
}

fn in_words(interval: Interval, equilibrium: Option<Equilibrium>) -> String {
    let Interval { low, high } = interval;
    let width = interval.width();
    let (lowest, highest) = optimal::first_guesses(low, high);
    let guesses = if lowest == highest {
        format!("only {lowest}")
    } else {
        let middle = optimal::middle(low, high);
        format!("any of {lowest}..={highest}; the middle is {middle}")
    };
    let mean = significant(optimal::mean(width), 10);
    let attempts = if width == 1 { "attempt" } else { "attempts" };
    let mut lines = vec![
        format!("Interval:    {low}..={high} ({})", counted(width, "number")),
        format!("Worst case:  {}", counted(optimal::worst(width), "attempt")),
        format!("Mean:        {mean} {attempts}, for a uniform secret"),
        format!("Best guess:  {guesses}"),
    ];
    let value = equilibrium.as_ref().map(equilibrium_in_words);
    lines.extend(value.map(|value| format!("Equilibrium: {value}")));
    lines.join("\n")
}

fn equilibrium_in_words(equilibrium: &Equilibrium) -> String {
    let Equilibrium { lower, upper, .. } = *equilibrium;
    if !equilibrium.is_solved() {
        return format!("not solved; the proven bracket is {lower} to {upper} attempts");
    }
    format!(
        "{:.9} attempts, proven to lie from {lower} to {upper}, with a mix of {} search trees",
        lower.midpoint(upper),
        grouped(equilibrium.mix.len())
    )
}
