//! The command line: arguments, progress and exit codes. Nothing else prints.

mod caller;
mod chain;
mod check;
mod colour;
mod context;
mod destination;
mod dry_run;
mod gate_files;
mod gate_outputs;
mod init;
mod list;
mod merge;
mod panics;
mod progress;
mod replay;
mod report;
mod revision;
mod run;
mod signals;
mod slurm;
mod solve;
mod source;
mod summary;
mod terminal;
mod trials;
mod tune;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::context::{Context, Result};
use self::gate_files::GateFiles;
use self::progress::{Level, say};
use crate::experiment::schema::schema;
use crate::game::Registry;
use crate::support::json;

const FINE: u8 = 0;
const BAD_INPUT: u8 = 2;

/// Find out how good a strategy really is.
#[derive(Parser)]
#[command(
    name = "guesslab",
    version,
    after_help = "Start with:  guesslab init && guesslab run experiment.toml\n\n\
                  Exit codes: 0 fine; 1 a regression or an unexpected verdict; \
                  2 bad input, usage or I/O;\n\
                  3 too few trials for the sensitivity asked; 128 + the signal when interrupted."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play an experiment, print a summary and write its report
    Run(run::Args),
    /// Render the report again from a results file, without simulating
    Report(report::Args),
    /// Play an experiment afresh, and test it against its baseline or a git revision, exact values and claims
    Check(check::CheckArgs),
    /// Compare two results files as `check` would
    Diff(check::DiffArgs),
    /// Give exact answers
    Solve(solve::Args),
    /// Search for the best setting of a strategy's parameters
    Tune(tune::Args),
    /// Look inside the chain of `mcmc` while it makes one guess
    Chain(chain::Args),
    /// Show one game of an experiment move by move
    Replay(replay::Args),
    /// Print a row for each game of an experiment
    Trials(trials::Args),
    /// Join the shards of a run into its results and report
    Merge(merge::Args),
    /// Write, and optionally submit, Slurm jobs that play an experiment in shards
    Slurm(slurm::Args),
    /// List the games, strategies and parameters
    List,
    /// Write a starter experiment
    Init(init::Args),
    /// Print the JSON Schema of experiment files, for editors
    Schema,
    /// Print a script that completes commands in your shell
    Completions {
        /// The shell to write it for
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// With a subcommand of `solve` for each game that has a solver.
fn grammar(registry: &Registry) -> clap::Command {
    let mut grammar = Cli::command();
    let solve = grammar.find_subcommand_mut("solve");
    let solve = solve.expect("it is one of the commands");
    *solve = solve::with_games(solve.clone(), registry);
    grammar
}

pub fn main(registry: Registry, arguments: Vec<OsString>) -> ExitCode {
    let matches = grammar(&registry).try_get_matches_from(&arguments);
    let cli = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli,
        Err(usage) => return show_usage(&usage, &arguments).into(),
    };
    panics::print_each_once();
    let for_errors = match &cli.command {
        Command::Check(args) if args.for_bisect => check::CANNOT_JUDGE,
        _ => BAD_INPUT,
    };
    let result = dispatch(cli.command, &Context::new(registry, &arguments));
    progress::end();
    progress::set_quiet(false);
    crate::programs::kill_all();
    if let Some(code) = signals::conclude() {
        return code.into();
    }
    match result {
        Ok(code) => code.into(),
        Err(error) => {
            say(Level::Error, &error.to_string());
            for_errors.into()
        }
    }
}

/// For `--help` as well as for a mistake. Gives the exit code.
fn show_usage(usage: &clap::Error, arguments: &[OsString]) -> u8 {
    let _ = usage.print();
    if !usage.use_stderr() {
        return FINE;
    }
    let command = arguments.get(1).and_then(|word| word.to_str());
    if matches!(command, Some("check" | "diff")) {
        GateFiles::named_in(arguments).withdraw(&usage.to_string());
        // Any other code would make `git bisect run` blame a commit for the mistake.
        if arguments.iter().any(|word| word == "--for-bisect") {
            return check::CANNOT_JUDGE;
        }
    }
    BAD_INPUT
}

/// Gives the exit code.
fn dispatch(command: Command, context: &Context) -> Result<u8> {
    match command {
        Command::Check(args) => return check::check(&args, context),
        Command::Diff(args) => return check::diff(&args, context),
        Command::Run(args) => run::run(&args, context)?,
        Command::Report(args) => report::run(&args, context)?,
        Command::Solve(args) => solve::run(&args)?,
        Command::Tune(args) => tune::run(&args, context)?,
        Command::Chain(args) => chain::run(&args, context)?,
        Command::Replay(args) => replay::run(&args, context)?,
        Command::Trials(args) => trials::run(&args, context)?,
        Command::Merge(args) => merge::run(&args, context)?,
        Command::Slurm(args) => slurm::run(&args, context)?,
        Command::List => list::run(context)?,
        Command::Init(args) => init::run(&args, context)?,
        Command::Schema => terminal::print(&json::pretty(&schema(&context.registry)))?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            let mut grammar = grammar(&context.registry);
            clap_complete::generate(shell, &mut grammar, context.program(), &mut script);
            terminal::print(&String::from_utf8_lossy(&script))?;
        }
    }
    Ok(FINE)
}
