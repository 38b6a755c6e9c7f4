//! `guesslab run`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::load::{How, Source};
use super::terminal::{print_lines, print_table, say};
use super::{Context, Error, claim, progress, report, signals};
use crate::content::exhibit::{Datum, Table};
use crate::experiment::{Budget, Plan};
use crate::output::export;
use crate::results::RunRecord;
use crate::run::shard::{self, Shard, ShardFile, Submission};
use crate::run::{Workspace, build_id, forecast};
use crate::support::files;
use crate::support::json;
use crate::support::text::{counted, duration, grouped, listed, shell_line};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Where to write [default: reports/FILE_STEM]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// List the cells and estimate the time; write nothing
    #[arg(long)]
    dry_run: bool,
    /// Open the report in a browser
    #[arg(long, conflicts_with = "shard")]
    open: bool,
    /// Print only warnings and errors
    #[arg(long, short)]
    quiet: bool,
    /// Ignore saved work, and compute everything again
    #[arg(long)]
    fresh: bool,
    /// Play only part I of K (from 1), for `merge` to join
    #[arg(long, value_name = "I/K", value_parser = parse_shard)]
    shard: Option<Shard>,
    /// Play FILE as `slurm` has recorded it here, whatever has become of it since
    #[arg(long, value_name = "F", hide = true)]
    submitted: Option<PathBuf>,
}

fn parse_shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text
        .split_once('/')
        .and_then(|(index, count)| index.trim().parse().ok().zip(count.trim().parse().ok()));
    let shard = numbers
        .map(|(index, count)| Shard { index, count })
        .filter(|shard| (1..=shard.count).contains(&shard.index));
    shard.ok_or("write I/K with I from 1 to K, such as 2/8")
}

pub fn run(args: &Args, context: &Context) -> Result<(), Error> {
    let again = shell_line(
        context
            .command_line
            .iter()
            .filter(|word| *word != "--fresh"),
    );
    let farewell = if args.dry_run {
        "nothing was written".into()
    } else {
        format!("finished work is saved. To resume, run again: {again}")
    };
    let stop = signals::watch(&farewell);
    progress::set_quiet(args.quiet);
    let mut plan = match &args.submitted {
        Some(path) => as_submitted(path, &args.source, context)?,
        None => args.source.plan(context)?,
    };
    if args.shard.is_some() {
        shard::refuse_precision(&plan)?;
    }
    if args.dry_run {
        return dry_run(&plan, args, context);
    }

    let out = args
        .out
        .clone()
        .unwrap_or_else(|| args.source.default_out());
    let workspace = claim(
        &out,
        &args.shard.map_or(Workspace::OUTPUTS.into(), Shard::name),
    )?;
    let how = How {
        stop,
        saving_in: Some(&workspace),
        is_fresh: args.fresh,
        shard: args.shard,
    };
    let finished = args.source.play(&mut plan, context, how)?;
    if finished.reused_trials > 0 && !args.quiet {
        let (reused, computed) = (
            counted(finished.reused_trials, "trial"),
            grouped(finished.computed_trials),
        );
        say(
            "note",
            &format!("reused {reused} from saved work, and computed {computed}"),
        );
    }
    let run = RunRecord {
        version: env!("CARGO_PKG_VERSION").into(),
        machine: RunRecord::this_machine(),
        threads: args.source.thread_count(),
        command: context.command_line.clone(),
        file: args.source.name(),
        seconds: finished.seconds,
        computed_trials: finished.computed_trials,
        reused_trials: finished.reused_trials,
        cells: finished.times,
    };
    if let Some(shard) = args.shard {
        let file = ShardFile {
            shard,
            build: build_id().into(),
            experiment: shard::fingerprint(&plan),
            behaviours: finished.behaviours,
            run,
            part: finished.results,
        };
        let path = shard.file_in(&out);
        signals::undisturbed(|| Ok(files::write_whole(&path, &json::lined(&file))?))?;
        let next = format!("When all are done: {}", merge_command(context, &out));
        return print_lines(
            [format!("Wrote {}", path.display()), next]
                .iter()
                .filter(|_| !args.quiet),
        );
    }
    drop(plan);
    report::publish(
        &finished.results,
        Some(&run),
        report::Destination {
            out: &out,
            with_data: true,
            threads: run.threads,
            quiet: args.quiet,
        },
        context,
    )?;
    if args.open
        && let Err(error) = open::that_detached(out.join(export::REPORT))
    {
        say(
            "warning",
            &format!(
                "could not open a browser ({error}); open {} yourself",
                out.join(export::REPORT).display()
            ),
        );
    }
    Ok(())
}

fn as_submitted(path: &Path, source: &Source, context: &Context) -> Result<Plan, Error> {
    let submission = Submission::read(path)?;
    let plan = source.plan_of(&submission.source, context)?;
    source.permit(&plan.commands())?;
    submission.ensure_same(&plan, &source.file)?;
    Ok(plan)
}

fn merge_command(context: &Context, out: &Path) -> String {
    let out = out.to_string_lossy();
    shell_line([context.program(), "merge", &out, "--out", &out])
}

fn dry_run(plan: &Plan, args: &Args, context: &Context) -> Result<(), Error> {
    let row = |(cell, order): (&crate::results::Cell, &crate::experiment::Order)| {
        let trials = match order.budget {
            Budget::Trials(trials) => Datum::Count(trials),
            Budget::Precision { half_width, .. } => Datum::text(format!("to ±{half_width}")),
        };
        let plain = |number: u64| Datum::text(number.to_string());
        vec![
            Datum::text(&cell.study),
            Datum::text(&cell.label),
            plain(cell.setup.n),
            plain(cell.seed),
            trials,
        ]
    };
    print_table(&Table::new(
        ["Study", "Strategy", "n", "Seed", "Trials"],
        plan.results
            .cells
            .iter()
            .zip(&plan.orders)
            .map(row)
            .collect(),
    ))?;
    print_lines(watched_files(plan, files::folder_of(&args.source.file)))?;
    progress::doing("estimating the time");
    let threads = args.source.thread_count();
    let forecast = forecast::forecast(
        plan,
        &context.registry,
        threads,
        args.shard.map_or(1, |shard| shard.count),
    );
    let companions = match plan.results.companions.len() {
        0 => String::new(),
        count => format!(", and {} more for their splits", grouped(count)),
    };
    print_lines([
        String::new(),
        format!(
            "{}{companions}. Estimated time: {} {} on {}, without saved work.",
            counted(plan.results.cells.len(), "cell"),
            if forecast.is_lower_bound {
                "more than"
            } else {
                "about"
            },
            duration(crate::support::text::rounded(forecast.seconds, 2)),
            counted(threads, "thread"),
        ),
    ])
}

/// A line for each program, so that its author can see what to add to `depends`.
fn watched_files(plan: &Plan, folder: &Path) -> Vec<String> {
    let (mut lines, mut seen) = (Vec::new(), HashSet::new());
    for program in plan
        .programs()
        .filter(|program| seen.insert(&program.fingerprint))
    {
        let named = program.files.iter().filter(|file| !file.is_installed);
        let mut names: Vec<String> = named
            .map(|file| {
                file.path
                    .strip_prefix(folder)
                    .unwrap_or(&file.path)
                    .display()
                    .to_string()
            })
            .collect();
        names.extend(
            program
                .files
                .iter()
                .any(|file| file.is_installed)
                .then(|| "what it runs from the PATH".into()),
        );
        let names = if names.is_empty() {
            "none".into()
        } else {
            listed(names, "and")
        };
        lines.push(format!(
            "Files watched for `{}`: {names}",
            shell_line(&program.command)
        ));
    }
    if !lines.is_empty() {
        lines.insert(0, String::new());
    }
    lines
}
