//! `guesslab tune`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::caller::Caller;
use super::context::{Context, Error, Result};
use super::destination::{Destination, SavedWork};
use super::progress::{self, note, warn};
use super::report::{open_in_browser, warned};
use super::signals;
use super::source::Source;
use super::terminal::{print, print_lines};
use crate::content::Language;
use crate::experiment::{Tuning, TuningPlan};
use crate::output::report;
use crate::output::sentences::tuning as words;
use crate::results::{self, Search, Standing};
use crate::run::{RunError, RunOptions, Workspace, owner};
use crate::support::arguments::{Threads, count_within};
use crate::support::files::Comment;
use crate::support::text::{counted, shell_line};
use crate::support::{files, json};
use crate::tuning::{self, Failure, Outcome, Score};

const PAGE: &str = "tune.html";
const WORKSPACE: &str = "tune";

#[derive(clap::Args)]
pub struct Args {
    /// An experiment file with [[tune]] tables
    file: PathBuf,
    #[command(flatten)]
    destination: Destination,
    /// Use this seed in place of the file's
    #[arg(long, value_name = "S", value_parser = count_within(0, u64::MAX))]
    seed: Option<u64>,
    #[command(flatten)]
    threads: Threads,
    /// Let the file's external strategies and games run their programs
    #[arg(long)]
    allow_commands: bool,
    /// Count a setting that crashes or hangs as infeasible, and search on
    #[arg(long)]
    keep_going: bool,
    /// What the Python module hands over
    #[arg(long, value_name = "F", hide = true, value_parser = Caller::read)]
    caller: Option<Caller>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Open the page in a browser
    #[arg(long)]
    open: bool,
    /// Print only the result, warnings and errors
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    saved_work: SavedWork,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let stop = signals::watch(&context.how_to_resume());
    progress::set_quiet(args.quiet);
    let source = Source {
        file: args.file.clone(),
        seed: args.seed,
        trials: None,
        threads: args.threads,
        allow_commands: args.allow_commands,
        caller: args.caller.clone(),
    };
    source.attend_to_the_caller();
    let file = source.open()?;
    let plan = file.tunings(&context.registry)?;
    plan.warnings.iter().for_each(warn);
    source.permit(plan.programs())?;
    let out = args.destination.folder(&args.file)?;
    let path = out.join(PAGE);
    let force = args.destination.force;
    force.check_signed(&path)?;
    let workspace = warned(Workspace::claim(&out, WORKSPACE)?);

    let options = RunOptions {
        saving_in: Some(&workspace),
        reuse: args.saved_work.reuse(),
        keeps_going: args.keep_going,
        ..source.options(stop)
    };
    let tuned = tuning::run(&plan.tunings, &options);
    let tuned = tuned.map_err(|error| explain(error, args.keep_going, &source))?;
    if tuned.reused > 0 && !args.quiet {
        let reused = counted(tuned.reused, "game");
        note(format!("reused {reused} from saved work"));
    }

    let page = report::of_tunings(&plan, &tuned.outcomes, &source.name(), |file| {
        command_to_repeat(file, args, context)
    });
    let html = files::signed(&report::html(&page), Comment::Markup);
    force.check_signed(&path)?;
    signals::undisturbed(|| {
        files::write_whole(&path, html.as_bytes())?;
        // Results that another experiment has left here stay that experiment's.
        if !out.join(results::FILE_NAME).exists() {
            owner::record(&out, &args.file)?;
        }
        Ok(())
    })?;
    print_result(&plan, &tuned.outcomes, &path, args)?;
    if args.open {
        open_in_browser(&path);
    }
    Ok(())
}

/// The searches that `run` makes. They share their saved work in `out` with `tune`.
pub fn for_an_article(tunings: &[Tuning], options: RunOptions, out: &Path) -> Result<Vec<Search>> {
    if tunings.is_empty() {
        return Ok(Vec::new());
    }
    let workspace = warned(Workspace::claim(out, WORKSPACE)?);
    let options = RunOptions {
        saving_in: Some(&workspace),
        shard: None,
        ..options
    };
    let outcomes = tuning::run(tunings, &options)?.outcomes;
    let mut searches = Vec::new();
    for (tuning, outcome) in tunings.iter().zip(&outcomes) {
        words::named_warnings(outcome, tuning).iter().for_each(warn);
        searches.push(outcome.stored(tuning));
    }
    Ok(searches)
}

fn explain(error: RunError, keeps_going: bool, source: &Source) -> Error {
    if error.of_a_strategy().is_empty() {
        return error.into();
    }
    if keeps_going {
        return format!("every setting that was tried has failed. The first was {error}").into();
    }
    let flag = source.spelled("--keep-going", "keep_going=True");
    format!("{error}\nto count such a setting as infeasible, and search on, add {flag}").into()
}

/// Only with the flags that the result depends on.
fn command_to_repeat(file: &str, args: &Args, context: &Context) -> String {
    let functions = args.caller.as_ref().map(|caller| caller.handed.names());
    if let Some(functions) = functions.filter(|names| !names.is_empty()) {
        let seed = args.seed.map(|seed| format!(", seed={seed}"));
        let (seed, functions) = (seed.unwrap_or_default(), functions.join(", "));
        return format!("guesslab.tune({file:?}, ...{seed})  # in Python, with: {functions}");
    }
    let mut command = shell_line([context.program(), "tune", file]);
    if let Some(seed) = args.seed {
        command += &format!(" --seed {seed}");
    }
    if args.allow_commands {
        command += " --allow-commands";
    }
    if args.keep_going {
        command += " --keep-going";
    }
    command
}

fn print_result(plan: &TuningPlan, outcomes: &[Outcome], page: &Path, args: &Args) -> Result<()> {
    let mut answers = Vec::new();
    for (tuning, outcome) in plan.tunings.iter().zip(outcomes) {
        if args.json {
            answers.push(as_json(outcome, tuning));
        } else {
            print_lines(in_words(outcome, tuning))?;
        }
        words::named_warnings(outcome, tuning).iter().for_each(warn);
    }
    if args.json {
        return print(&json::pretty(&json!({ "tunings": answers })));
    }
    print_lines([format!("# Page: {}", page.display())])
}

/// All but the table are comments, so that the whole can be pasted.
fn in_words(outcome: &Outcome, tuning: &Tuning) -> Vec<String> {
    let english = Language::english();
    let winner = words::winner(outcome, tuning, english);
    let mut lines = vec![
        format!("{}: {winner}", tuning.id()),
        words::effects(outcome, tuning, english),
        words::effort(outcome, english),
    ];
    lines.retain(|line| !line.is_empty());
    lines.iter_mut().for_each(|line| line.insert_str(0, "# "));
    if !outcome.winner.is_surely_over_a_limit(tuning) {
        lines.push(tuning.to_paste(&outcome.winner.values));
    }
    lines.push(String::new());
    lines
}

fn as_json(outcome: &Outcome, tuning: &Tuning) -> Value {
    let (winner, rivals) = (&outcome.winner, outcome.rivals.iter());
    let ties = rivals.filter(|rival| rival.standing == Standing::Tied);
    let ties = ties.map(|rival| score_as_json(&rival.score, tuning));
    let failure = |each: &Failure| json!({ "params": tuning.params(&each.values), "reason": each.failed.error.reason() });
    let mut answer = score_as_json(winner, tuning);
    answer["id"] = json!(tuning.id());
    answer["n"] = json::integer(tuning.n);
    answer["seed"] = json::integer(tuning.seed);
    answer["games"] = json!(outcome.games);
    answer["settings"] = json!(outcome.tried.len());
    answer["strategy"] = json!(tuning.to_paste(&winner.values));
    answer["exact_mean"] = json!(outcome.exact_mean);
    answer["within_limit"] = json!(winner.keeps_limits(tuning));
    answer["on_bound"] = json!(outcome.hyperparameters_on_a_bound(tuning));
    answer["ties"] = ties.collect();
    answer["failed"] = outcome.failures.iter().map(failure).collect();
    answer["summary"] = json!(words::winner(outcome, tuning, Language::english()));
    answer
}

fn score_as_json(score: &Score, tuning: &Tuning) -> Value {
    let measures = score.measures.iter().map(|(name, mean)| (name, mean.value));
    json!({
        "params": tuning.params(&score.values),
        "fresh_games": score.games,
        "unfinished": score.unfinished,
        "mean": score.mean.value,
        "se": score.mean.se,
        "ci_low": score.mean.low,
        "ci_high": score.mean.high,
        "measures": BTreeMap::from_iter(measures),
    })
}
