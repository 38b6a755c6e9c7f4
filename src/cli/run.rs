//! `guesslab run`.

use std::path::{Path, PathBuf};

use super::context::{Context, Result};
use super::destination::{Destination, SavedWork};
use super::progress::{self, note, warn};
use super::report::{open_in_browser, publish, warned};
use super::source::Source;
use super::terminal::print_lines;
use super::{dry_run, signals, tune};
use crate::experiment::Plan;
use crate::output::{self, export};
use crate::run::shard::{self, ShardFile, Submission};
use crate::run::{self, Failed, Finished, Reuse, RunError, RunOptions, Shard, Workspace, owner};
use crate::support::text::{counted, grouped, shell_line};
use crate::support::{files, json};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    destination: Destination,
    /// List the cells and estimate the time; write nothing
    #[arg(long)]
    dry_run: bool,
    /// Open the report in a browser
    #[arg(long, conflicts_with = "shard")]
    open: bool,
    /// Print only warnings and errors
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    saved_work: SavedWork,
    /// Write the outputs although strategies fail, and list those as disqualified; still exit with 2
    #[arg(long)]
    keep_going: bool,
    /// Play only part I of K (from 1), for `merge` to join
    #[arg(long, value_name = "I/K", value_parser = parse_shard)]
    shard: Option<Shard>,
    /// Play FILE as `slurm` has recorded it here, whatever has become of it since
    #[arg(long, value_name = "F", hide = true)]
    submitted: Option<PathBuf>,
}

fn parse_shard(text: &str) -> Result<Shard, &'static str> {
    let (index, count) = text.split_once('/').unwrap_or_default();
    match (index.trim().parse(), count.trim().parse()) {
        (Ok(index), Ok(count)) if (1..=count).contains(&index) => Ok(Shard { index, count }),
        _ => Err("write I/K with I from 1 to K, such as 2/8"),
    }
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let stop = signals::watch(&farewell(args, context));
    progress::set_quiet(args.quiet);
    let source = &args.source;
    source.attend_to_the_caller();
    let (plan, reuse) = match &args.submitted {
        Some(path) => as_submitted(path, source, context)?,
        None => (source.plan(context)?, args.saved_work.reuse()),
    };
    if args.shard.is_some() {
        shard::refuse_precision(&plan)?;
    }
    if args.dry_run {
        return dry_run::print(&plan, source, args.shard, context);
    }

    let out = args.destination.folder(&source.file)?;
    let force = args.destination.force;
    if args.shard.is_none() && !force.is_given {
        output::check_ahead(&out, &plan, &context.registry)?;
    }
    let workspace = warned(match args.shard {
        Some(shard) => Workspace::claim(&out, &shard.name())?,
        None => output::claim_folder(&out, &plan.outline.report)?,
    });
    if args.destination.out.is_none() {
        owner::record(&out, &source.file)?;
    }
    let options = RunOptions {
        saving_in: Some(&workspace),
        reuse,
        shard: args.shard,
        keeps_going: args.keep_going,
        ..source.options(stop)
    };
    let mut finished = play(args, &plan, &options, context)?;
    let failures = std::mem::take(&mut finished.failures);
    let mut searched = Ok(());
    if args.shard.is_none_or(|shard| shard.index == 1) {
        match tune::for_an_article(&plan.searches, options, &out) {
            Ok(searches) => finished.results.searches = searches,
            Err(error) if args.keep_going && !signals::has_come() => searched = Err(error),
            Err(error) => return Err(error),
        }
    }
    if let Some(shard) = args.shard {
        let path = shard.file_in(&out);
        let bytes = json::lined(&ShardFile::new(shard, &plan, finished));
        signals::undisturbed(|| Ok(files::write_whole(&path, &bytes)?))?;
        if !args.quiet {
            print_next_step(&path, &out, context)?;
        }
    } else {
        drop(plan);
        publish(&finished.results, &finished.record, &out, force, context)
            .map_err(|error| format!("{error}\nnote: {}", context.how_to_resume()))?;
        if args.open {
            open_in_browser(&out.join(export::REPORT));
        }
    }
    conclude(failures, source, context).and(searched)
}

/// Also notes in the record how the run was started.
fn play(args: &Args, plan: &Plan, options: &RunOptions, context: &Context) -> Result<Finished> {
    let mut finished = run::play(plan, options).map_err(|error| {
        let is_tournament = plan.outline.studies.iter().any(|study| study.tournament);
        if is_tournament && !args.keep_going && !signals::has_come() {
            note("--keep-going writes the report without the strategies that fail");
        }
        args.source.explain(error, context)
    })?;
    let (record, caller) = (&mut finished.record, args.source.caller.as_ref());
    record.defers_images = caller.is_some_and(|caller| caller.defers_images);
    record.file = args.source.name();
    record.command.clone_from(&context.command_line);
    if record.reused_trials > 0 && !args.quiet {
        let reused = counted(record.reused_trials, "trial");
        let computed = grouped(record.computed_trials);
        note(format!(
            "reused {reused} from saved work, and computed {computed}"
        ));
    }
    Ok(finished)
}

/// Once the outputs are written.
fn conclude(failures: Vec<Failed>, source: &Source, context: &Context) -> Result<()> {
    if failures.is_empty() {
        return Ok(());
    }
    let error = source.explain(RunError::Strategies(failures), context);
    if source.caller.is_none() {
        return Err(error);
    }
    warn(error.to_string());
    Ok(())
}

/// What is said after a signal.
fn farewell(args: &Args, context: &Context) -> String {
    if args.dry_run {
        return "nothing was written".into();
    }
    if args.submitted.is_some() {
        return "finished work is saved. To resume, submit again".into();
    }
    context.how_to_resume()
}

fn as_submitted(path: &Path, source: &Source, context: &Context) -> Result<(Plan, Reuse)> {
    let submission = Submission::read(path)?;
    let file = source.with_text(&submission.source, submission.texts.clone());
    let mut plan = file.plan(&context.registry)?;
    output::rehearse(&mut plan, &file, &context.registry)?;
    source.permit_commands(plan.commands())?;
    submission.ensure_same(&plan, &source.file)?;
    Ok((plan, Reuse::Attempt(submission.attempt)))
}

fn print_next_step(shard: &Path, out: &Path, context: &Context) -> Result<()> {
    let out = out.to_string_lossy();
    let merge = shell_line([context.program(), "merge", &out, "--out", &out]);
    print_lines([
        format!("Wrote {}", shard.display()),
        format!("When all are done: {merge}"),
        "If other shards are in other folders, name those too.".into(),
    ])
}
