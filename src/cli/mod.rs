//! The command line: arguments, files, progress and exit codes. Nothing else prints.

mod check;
mod gate_files;
mod init;
mod list;
mod load;
mod merge;
mod progress;
mod replay;
mod report;
mod run;
mod signals;
mod slurm;
mod solve_guess;
mod solve_memory;
mod terminal;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::game::registry::Registry;
use crate::run::Workspace;
use crate::support::input::parse_count;

/// A message for the user. It ends the program with exit code 2.
type Error = Box<dyn std::error::Error>;

/// Find out how good a strategy really is.
#[derive(Parser)]
#[command(
    name = "guesslab",
    version,
    after_help = "Start with:  guesslab init && guesslab run experiment.toml\n\n\
                  Exit codes: 0 fine; 1 a regression or an unexpected verdict; 2 bad input, usage or I/O;\n\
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
    /// Play an experiment afresh, and test it against its baseline, exact values and claims
    Check(check::CheckArgs),
    /// Compare two results files as `check` would
    Diff(check::DiffArgs),
    /// Give exact answers
    #[command(subcommand)]
    Solve(Solve),
    /// Show one game of an experiment move by move
    Replay(replay::Args),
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

#[derive(Subcommand)]
enum Solve {
    /// Optimal play in higher or lower
    Guess(solve_guess::Args),
    /// Perfect play in solitaire Memory
    Memory(solve_memory::Args),
}

/// What every command may need.
struct Context {
    registry: Arc<Registry>,
    /// The program's name without its folder, then its arguments.
    command_line: Vec<String>,
}

impl Context {
    fn program(&self) -> &str {
        self.command_line.first().map_or("guesslab", String::as_str)
    }
}

pub fn main(registry: Registry, arguments: Vec<OsString>) -> ExitCode {
    let parsed = Cli::command()
        .try_get_matches_from(&arguments)
        .and_then(|matches| Cli::from_arg_matches(&matches));
    let cli = match parsed {
        Ok(cli) => cli,
        Err(usage) => {
            let _ = usage.print();
            if usage.use_stderr()
                && arguments
                    .get(1)
                    .is_some_and(|command| command == "check" || command == "diff")
            {
                gate_files::GateFiles::named_in(&arguments).withdraw(&usage.to_string());
            }
            return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
        }
    };
    let mut command_line: Vec<String> = arguments
        .iter()
        .map(|word| word.to_string_lossy().into())
        .collect();
    if let Some(program) = command_line.first_mut() {
        *program = Path::new(program)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into();
    }
    let result = dispatch(
        cli.command,
        &Context {
            registry: Arc::new(registry),
            command_line,
        },
    );
    progress::end();
    progress::set_quiet(false);
    crate::game::program::kill_all();
    ExitCode::from(signals::conclude().unwrap_or_else(|| {
        result.unwrap_or_else(|error| {
            terminal::say("error", &error.to_string());
            2
        })
    }))
}

/// The exit code.
fn dispatch(command: Command, context: &Context) -> Result<u8, Error> {
    match command {
        Command::Check(args) => return check::check(&args, context),
        Command::Diff(args) => return check::diff(&args, context),
        Command::Run(args) => run::run(&args, context),
        Command::Report(args) => report::run(&args, context),
        Command::Solve(Solve::Guess(args)) => solve_guess::run(&args),
        Command::Solve(Solve::Memory(args)) => solve_memory::run(&args),
        Command::Replay(args) => replay::run(&args, context),
        Command::Merge(args) => merge::run(&args, context),
        Command::Slurm(args) => slurm::run(&args, context),
        Command::List => list::run(context),
        Command::Init(args) => init::run(&args, context),
        Command::Schema => terminal::print(&crate::support::json::pretty(
            &crate::experiment::schema::schema(&context.registry),
        )),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), context.program(), &mut script);
            terminal::print(&String::from_utf8_lossy(&script))
        }
    }
    .map(|()| 0)
}

/// Takes over `name` in the folder `out`.
fn claim(out: &Path, name: &str) -> Result<Workspace, Error> {
    let workspace = Workspace::claim(out, name)?;
    if let Some(warning) = &workspace.lock_warning {
        terminal::say("warning", warning);
    }
    if name == Workspace::OUTPUTS {
        crate::output::export::folder::check(out)?;
    }
    Ok(workspace)
}

/// Reads a count as experiment files do: `1000`, `1_000`, `1e3` or `2^10`.
fn count_within(least: u64, most: u64) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        let count = parse_count(text)
            .and_then(|count| u64::try_from(count).ok())
            .filter(|count| (least..=most).contains(count));
        count.ok_or_else(|| {
            format!(
                "give a whole number from {least} to the limit of {}, such as 100 or 2^10",
                crate::support::text::grouped(most)
            )
        })
    }
}
