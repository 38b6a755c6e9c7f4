//! `guesslab merge`.

use std::path::PathBuf;

use super::context::{Context, Result};
use super::destination::Force;
use super::progress::warn;
use super::report::{NOT_REPLACED, publish, warned};
use super::{progress, signals};
use crate::output;
use crate::output::export::folder::FAILURES;
use crate::run::{self, shard};

#[derive(clap::Args)]
pub struct Args {
    /// The folders that `run --shard` wrote to
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    /// Where to write the results and the report
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// Print only warnings and errors
    #[arg(long, short)]
    quiet: bool,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    signals::watch(NOT_REPLACED);
    progress::set_quiet(args.quiet);
    progress::doing("reading the shards");
    let (results, mut run) = shard::merge(&args.shards, &context.registry)?;
    run.command.clone_from(&context.command_line);
    let _workspace = warned(output::claim_folder(&args.out, &results.outline.report)?);
    publish(&results, &run, &args.out, args.force, context)?;
    if let Some(cell) = results.cells.iter().find(|cell| cell.tally.irreproducible) {
        let program = cell.name().program();
        warn(format!(
            "{program} played the same game differently, so its results cannot be reproduced"
        ));
    }
    let mut all_alike = Vec::from_iter(&results.cells);
    all_alike.retain(|cell| cell.tally.repeats_one_game());
    if let Some(first) = all_alike.first() {
        warn(run::all_alike(&first.name().program(), all_alike.len()));
    }
    if results.failures.is_empty() {
        return Ok(());
    }
    let list = args.out.join(FAILURES).display().to_string();
    Err(format!("some strategies failed, and were disqualified; {list} says why").into())
}
