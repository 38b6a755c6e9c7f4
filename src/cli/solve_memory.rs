//! `guesslab solve memory`.

use std::fmt::Write;

use serde_json::{Value, json};

use super::terminal::{print, print_lines, say};
use super::{Error, count_within, progress};
use crate::games::memory::exact::{self, MAX_PAIRS, means, states, within_limit};
use crate::games::memory::skill::{self, CAPACITY_TRIALS, MAX_CAPACITY_PAIRS};
use crate::support::json;
use crate::support::text::{counted, grouped, percent, shortest, significant};

/// Pairs plus known cards, for a table of up to four million rows.
const MAX_TABLE: u64 = 4000;

/// Stands for a chance that is too small for a float, but not zero.
const LEAST_CHANCE: f64 = 1e-300;

#[derive(clap::Args)]
pub struct Args {
    /// The pairs of which no card has been seen
    #[arg(long, value_name = "PAIRS", value_parser = count_within(0, MAX_PAIRS))]
    n: u64,
    /// Further unseen cards whose partner has been seen [default: 0; with --table: PAIRS]
    #[arg(long, value_name = "M", value_parser = count_within(0, MAX_PAIRS))]
    known: Option<u64>,
    /// Judge a game that took this many mismatches
    #[arg(long, value_name = "K", value_parser = count_within(0, 1 << 53), conflicts_with_all = ["table", "mean_only"])]
    mismatches: Option<u64>,
    /// Print F(n,m) for all n up to PAIRS and m up to M, as CSV
    #[arg(long, conflicts_with = "json")]
    table: bool,
    /// Compute only the mean, which is much quicker for many pairs
    #[arg(long)]
    mean_only: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Each is `None` if it was not asked for or is too large to compute.
struct Solution {
    mean: f64,
    sd: Option<f64>,
    fraction: Option<String>,
    naive_calls: Option<String>,
    distribution: Option<Vec<f64>>,
}

struct Verdict {
    mismatches: u64,
    avoidable_at_least: u64,
    p_perfect_as_bad: Option<f64>,
    /// The outer `None`: not computed. The inner: no capacity plays like that.
    capacities: Option<Option<(u64, u64)>>,
}

pub fn run(args: &Args) -> Result<(), Error> {
    progress::doing("solving");
    if args.table {
        let (pairs, known) =
            within_limit(args.n, args.known.unwrap_or(args.n), MAX_TABLE, "the table").map_err(
                |refusal| refusal.with_help("choose fewer pairs, or fewer columns with --known"),
            )?;
        let mut csv = String::from("n,m,mean\n");
        for (n, row) in means::table(pairs, known).iter().enumerate() {
            row.iter()
                .enumerate()
                .try_for_each(|(m, &mean)| writeln!(csv, "{n},{m},{}", shortest(mean)))?;
        }
        return print(&csv);
    }
    let (n, known) = (args.n, args.known.unwrap_or(0));
    let state = within_limit(n, known, MAX_PAIRS, "the mean")?;
    let fits = |limit: u64, what: &str| {
        let within = within_limit(n, known, limit, what)
            .map_err(|refusal| format!("{}, which is left out", refusal.problem));
        !args.mean_only && within.inspect_err(|note| say("note", note)).is_ok()
    };
    let is_exact = fits(states::MAX_FRACTION, "the fraction and the call count");
    let solution = Solution {
        mean: means::mean(state.0, state.1),
        sd: fits(states::MAX_SD, "the standard deviation").then(|| states::sd(state.0, state.1)),
        fraction: is_exact.then(|| states::fraction(state.0, state.1).to_string()),
        naive_calls: is_exact.then(|| states::naive_calls(state.0, state.1)[state.0].to_string()),
        distribution: fits(states::MAX_DISTRIBUTION, "the distribution")
            .then(|| states::distributions(state.0, state.1).swap_remove(state.0)),
    };
    let worst = exact::worst(n, known);
    let verdict = args.mismatches.map(|mismatches| Verdict {
        mismatches,
        avoidable_at_least: mismatches.saturating_sub(worst),
        p_perfect_as_bad: match mismatches {
            0 => Some(1.0),
            _ if mismatches > worst => Some(0.0),
            _ => solution.distribution.as_ref().map(|chances| {
                chances[mismatches as usize..]
                    .iter()
                    .sum::<f64>()
                    .clamp(LEAST_CHANCE, 1.0)
            }),
        },
        capacities: (known == 0
            && n > 0
            && fits(MAX_CAPACITY_PAIRS, "the matching memory capacity"))
        .then(|| skill::plausible_capacities(n, mismatches)),
    });
    if args.json {
        print(&(json::compact(&as_json(state, &solution, verdict.as_ref())) + "\n"))
    } else {
        print_lines(
            in_words(state, &solution).into_iter().chain(
                verdict
                    .iter()
                    .flat_map(|verdict| verdict_in_words(n, worst, verdict)),
            ),
        )
    }
}

fn relative_skill((pairs, known): (usize, usize), solution: &Solution) -> Option<f64> {
    (known == 0).then(|| skill::relative_skill(pairs, solution.mean))?
}

fn as_json(state: (usize, usize), solution: &Solution, verdict: Option<&Verdict>) -> Value {
    let mut answer = json!({
        "n": state.0,
        "known": state.1,
        "mean": solution.mean,
        "sd": solution.sd,
        "worst": exact::worst(state.0 as u64, state.1 as u64),
        "fraction": solution.fraction,
        "naive_calls": solution.naive_calls,
        "cached_calls": states::cached_calls(state.0, state.1),
        "relative_skill": relative_skill(state, solution),
        "distribution": solution.distribution,
    });
    if let Some(verdict) = verdict {
        answer["mismatches"] = verdict.mismatches.into();
        answer["avoidable_at_least"] = verdict.avoidable_at_least.into();
        answer["p_perfect_as_bad"] = verdict.p_perfect_as_bad.into();
        answer["capacity"] = json!(verdict.capacities.flatten());
    }
    answer
}

fn in_words((pairs, known): (usize, usize), solution: &Solution) -> Vec<String> {
    let mut lines = vec![format!(
        "Perfect play averages F({pairs},{known}) = {} mismatches.",
        shortest(solution.mean)
    )];
    let Some(sd) = solution.sd else { return lines };
    lines.push(format!(
        "Standard deviation: {}. Worst case: {}.",
        significant(sd, 6),
        exact::worst(pairs as u64, known as u64)
    ));
    lines.extend(
        solution
            .fraction
            .iter()
            .map(|fraction| format!("As a fraction: {fraction}")),
    );
    let cached = grouped(states::cached_calls(pairs, known));
    lines.extend(solution.naive_calls.iter().map(|naive| {
        format!(
            "The recursion makes {} without a cache, and {cached} with one.",
            counted(naive, "call")
        )
    }));
    lines.extend(
        relative_skill((pairs, known), solution)
            .map(|skill| format!("Relative skill, against a blind beginner: {skill:.4}")),
    );
    if let Some(chances) = &solution.distribution {
        lines.extend(["".into(), "Mismatches  Probability".into()]);
        let likely = chances
            .iter()
            .enumerate()
            .filter(|(_, chance)| chances.len() <= 20 || **chance >= 1e-6);
        lines.extend(
            likely.map(|(count, &chance)| format!("{count:>10}  {}", significant(chance, 6))),
        );
        lines.extend(
            (chances.len() > 20)
                .then(|| "(those below one in a million are left out; --json has all)".into()),
        );
    }
    lines
}

fn verdict_in_words(pairs: u64, worst: u64, verdict: &Verdict) -> Vec<String> {
    let mut lines = vec![
        String::new(),
        format!("A game with {}:", counted(verdict.mismatches, "mismatch")),
    ];
    if verdict.mismatches > worst {
        lines.push(format!(
            "Perfect play never does this badly: its worst is {worst}."
        ));
        lines.push(format!(
            "So at least {} could surely have been avoided.",
            counted(verdict.avoidable_at_least, "mismatch")
        ));
    } else {
        lines.extend(verdict.p_perfect_as_bad.map(|p| {
            let bound = if p == LEAST_CHANCE { "less than " } else { "" };
            format!(
                "Perfect play does this badly or worse in {bound}{} of games.",
                percent(p)
            )
        }));
        lines.push("The count alone does not prove that any mismatch was avoidable.".into());
    }
    lines.extend(verdict.capacities.map(|capacities| {
        let range = match capacities {
            None => return "No memory capacity ordinarily plays like that with the best tactic.".into(),
            Some((least, most)) if most == 2 * pairs => format!("{} or more", counted(least, "card")),
            Some((least, most)) if least == most => counted(least, "card"),
            Some((least, most)) => format!("{least} to {most} cards"),
        };
        format!(
            "With the best tactic, a memory capacity of {range} plays like that: the result is in the central 95% of {} simulated games. One game says little.",
            grouped(CAPACITY_TRIALS)
        )
    }));
    lines
}
