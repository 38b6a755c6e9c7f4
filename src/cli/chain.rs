//! `guesslab chain`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::context::{Context, Result};
use super::destination::Force;
use super::report::{NOT_REPLACED, open_in_browser};
use super::terminal::{print, print_lines};
use super::{progress, signals};
use crate::built_in::guess::limits::MAX_N;
use crate::built_in::guess::mcmc::{self, diagnosis::Diagnosis, diagnosis::Situation};
use crate::content::{Datum, Language};
use crate::game::params::{Settings, spelled};
use crate::output::report;
use crate::per_game::guess::chain;
use crate::stats::Estimate;
use crate::support::arguments::{Threads, count_within};
use crate::support::files::Comment;
use crate::support::input::{InputError, Node};
use crate::support::text::shell_line;
use crate::support::{files, json};

const PAGE: &str = "chain.html";

#[derive(clap::Args)]
pub struct Args {
    /// The secret lies in 1..=N
    #[arg(long, value_parser = count_within(1, MAX_N))]
    n: u64,
    /// The answers so far, as 50:lower,25:higher; `lower` says that the secret is lower
    #[arg(long, value_name = "HINTS")]
    after: Vec<String>,
    /// The penalty for each contradicted answer [default: 10]
    #[arg(long, value_name = "B", allow_hyphen_values = true)]
    beta: Option<String>,
    /// The chain's steps [default: 500]
    #[arg(long, value_name = "K", alias = "n_iter", allow_hyphen_values = true)]
    n_iter: Option<String>,
    /// The size of a jump: a number, n/K or width/K [default: n/4]
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    sigma: Option<String>,
    /// What becomes of a jump out of the range: clamp or reject [default: clamp]
    #[arg(long, value_name = "E")]
    edge: Option<String>,
    /// Where the chain starts: uniform, or previous for the last guess [default: uniform]
    #[arg(long, value_name = "WHERE")]
    start: Option<String>,
    /// Write chain.html, with the figures, to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Open that page in a browser
    #[arg(long, requires = "out")]
    open: bool,
    /// The language of that page
    #[arg(long, default_value = "en", value_parser = Language::codes(), requires = "out")]
    language: String,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The seed of the simulated chains
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = count_within(0, u64::MAX))]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    signals::watch(NOT_REPLACED);
    let settings = settings(args)?;
    let situation = Situation::read(args.n, &settings, &args.after.join(","))?;
    if let Some(out) = &args.out {
        files::ensure_writable(out)?;
        args.force.check_signed(&out.join(PAGE))?;
    }
    progress::doing("following the chain");
    let diagnosis = Diagnosis::new(situation, args.seed, args.threads.count());
    let name = settings.stored().appended_to(mcmc::NAME);

    let path = args.out.as_ref().map(|out| out.join(PAGE));
    if let Some(path) = &path {
        let language = Language::with_code(&args.language).unwrap_or_else(Language::english);
        let page = chain::page(&diagnosis, &name, language);
        let command = command_to_repeat(args, &settings, context);
        let html = report::html(&report::of_page(page, command, language));
        let html = files::signed(&html, Comment::Markup);
        signals::undisturbed(|| Ok(files::write_whole(path, html.as_bytes())?))?;
        if args.open {
            open_in_browser(path);
        }
    }
    if args.json {
        return print(&(json::compact(&as_json(&diagnosis, args, &settings)) + "\n"));
    }
    let mut lines = in_words(&diagnosis, &name);
    lines.push(String::new());
    lines.push(match path {
        Some(path) => format!("Page: {}", path.display()),
        None => "For the figures, add --out DIR".into(),
    });
    print_lines(lines)
}

/// Each flag is read as the key of an experiment file would be.
fn settings(args: &Args) -> Result<Settings, InputError> {
    let flags = [
        ("beta", &args.beta),
        ("n_iter", &args.n_iter),
        ("sigma", &args.sigma),
        ("edge", &args.edge),
        ("start", &args.start),
    ];
    let mut settings = Settings::default();
    for param in mcmc::params() {
        let mut setting = param.default_setting();
        if let Some((_, Some(text))) = flags.iter().find(|(name, _)| *name == param.name) {
            let node = Node::from_json(&flag_for(param.name), &text.as_str().into());
            setting = param.read(&node)?.values.remove(0);
        }
        settings.set(param.name, setting);
    }
    Ok(settings)
}

/// Only with the flags that the numbers depend on.
fn command_to_repeat(args: &Args, settings: &Settings, context: &Context) -> String {
    let mut words = vec![context.program().into(), "chain".into()];
    words.extend(["--n".into(), args.n.to_string()]);
    for hints in &args.after {
        words.extend(["--after".into(), hints.clone()]);
    }
    for (name, value) in settings.stored().0.iter() {
        words.extend([flag_for(name), spelled(value)]);
    }
    words.extend(["--seed".into(), args.seed.to_string()]);
    shell_line(words)
}

fn flag_for(param: &str) -> String {
    format!("--{}", param.replace('_', "-"))
}

fn in_words(diagnosis: &Diagnosis, name: &str) -> Vec<String> {
    let english = Language::english();
    let Diagnosis { law, mixing, .. } = diagnosis;
    let basis = if law.is_exact() { "exact" } else { "simulated" };
    let of_law = |value: Estimate| format!("{}, {basis}", english.estimate(&value));
    let of_traces = |value: Option<Estimate>| match value {
        Some(value) => english
            .datum_as_text(&Datum::Range(value))
            .replace('\n', " "),
        None => "undefined: the chains are too short, or never differ".into(),
    };
    let page = chain::page(diagnosis, name, english);
    let mut lines = vec![
        page.description,
        String::new(),
        format!("p_consistent  {}", of_law(diagnosis.p_consistent())),
        format!("tv            {}", of_law(law.tv())),
        format!("move_rate     {}", of_law(law.move_rate)),
        format!("rhat          {}", of_traces(mixing.rhat)),
        format!("ess_bulk      {}", of_traces(mixing.ess_bulk)),
        String::new(),
    ];
    lines.extend(page.findings);
    lines
}

fn as_json(diagnosis: &Diagnosis, args: &Args, settings: &Settings) -> Value {
    let mut answer = json!({
        "n": json::integer(args.n),
        "params": settings.stored(),
        "seed": json::integer(args.seed),
        "exact": diagnosis.law.is_exact(),
        "intervals": {},
    });
    for (key, estimate) in [
        ("p_consistent", Some(diagnosis.p_consistent())),
        ("tv", Some(diagnosis.law.tv())),
        ("move_rate", Some(diagnosis.law.move_rate)),
        ("rhat", diagnosis.mixing.rhat),
        ("ess_bulk", diagnosis.mixing.ess_bulk),
    ] {
        answer[key] = json!(estimate.map(|estimate| estimate.value));
        answer["intervals"][key] = json!(estimate.map(|estimate| [estimate.low, estimate.high]));
    }
    answer
}
