//! `guesslab merge`.

use std::path::PathBuf;

use super::report::{Destination, publish};
use super::{Context, Error};
use crate::run::{Workspace, shard};

#[derive(clap::Args)]
pub struct Args {
    /// The folders that `run --shard` wrote to
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    /// Where to write the results and the report
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Print only warnings and errors
    #[arg(long, short)]
    quiet: bool,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Error> {
    let (results, mut run) = shard::merge(&args.shards, &context.registry)?;
    run.command.clone_from(&context.command_line);
    let workspace = Workspace::claim(&args.out, Workspace::OUTPUTS)?;
    publish(
        &results,
        Some(&run),
        Destination { out: &args.out, workspace: &workspace, with_data: true, threads: 1, quiet: args.quiet },
        context,
    )
}
