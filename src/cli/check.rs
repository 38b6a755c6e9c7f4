//! `guesslab check` and `guesslab diff`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::gate_files::{self, GateFiles};
use super::load::{How, Source};
use super::report::results_file;
use super::terminal::{print, print_lines, print_table, say};
use super::{Context, Error, progress, signals};
use crate::analysis::Analysis;
use crate::analysis::gate::{Gate, Outcome, Scope, Status, count_statuses};
use crate::output::export;
use crate::output::report;
use crate::results::Results;
use crate::support::files::FileError;
use crate::support::json;
use crate::support::text::{counted, shell_line};

const MOST_ROWS: usize = 200;
/// Cells that passed are listed until the table is this long.
const MOST_QUIET_ROWS: usize = 60;

#[derive(clap::Args)]
pub struct CheckArgs {
    #[command(flatten)]
    source: Source,
    /// The baseline [default: FILE_STEM.baseline.json beside the file]
    #[arg(long, value_name = "F")]
    baseline: Option<PathBuf>,
    /// Write this run's results as the baseline
    #[arg(long)]
    update_baseline: bool,
    #[command(flatten)]
    outputs: Outputs,
}

#[derive(clap::Args)]
pub struct DiffArgs {
    /// The results to compare with
    old: PathBuf,
    /// The results to judge; their [check] settings apply
    new: PathBuf,
    #[command(flatten)]
    outputs: Outputs,
}

#[derive(clap::Args)]
struct Outputs {
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    files: GateFiles,
    /// Print only the verdict
    #[arg(long, short)]
    quiet: bool,
}

pub fn check(args: &CheckArgs, context: &Context) -> Result<u8, Error> {
    progress::set_quiet(args.outputs.quiet);
    let mut baseline = args
        .baseline
        .clone()
        .unwrap_or_else(|| args.source.file.with_extension("baseline.json"));
    if baseline == Path::new("-") {
        // A baseline is read again later, so it cannot be a stream.
        baseline = "./-".into();
    }
    let inputs = [
        ("the experiment file", &*args.source.file),
        ("the baseline", &baseline),
    ];
    args.outputs
        .files
        .guarding(&inputs, || play_and_judge(args, &baseline, context))
}

fn play_and_judge(args: &CheckArgs, path: &Path, context: &Context) -> Result<u8, Error> {
    let stop = signals::watch("the gate reached no verdict, and the baseline is unchanged");
    let mut plan = args.source.plan(context)?;
    let mut inputs = vec![("the experiment file", &*args.source.file)];
    let programs: HashMap<_, _> = plan
        .programs()
        .map(|program| (&program.fingerprint, program))
        .collect();
    inputs.extend(
        programs
            .values()
            .flat_map(|program| &program.files)
            .map(|file| ("a strategy's file", &*file.path)),
    );
    args.outputs.files.check_places(&inputs)?;
    let baseline = if args.update_baseline {
        gate_files::check_place(path, &inputs)?;
        None
    } else if path.exists() {
        Some(Results::read(path, &context.registry)?)
    } else {
        let command = shell_line(
            context
                .command_line
                .iter()
                .map(String::as_str)
                .chain(["--update-baseline"]),
        );
        let help = format!("make one, and commit it: {command}");
        return Err(FileError::new(path, "there is no baseline here yet", help).into());
    };

    let results = args
        .source
        .play(
            &mut plan,
            context,
            How {
                stop,
                saving_in: None,
                is_fresh: true,
                shard: None,
            },
        )?
        .results;
    progress::doing("judging");
    let (old, new) = (baseline.as_ref().unwrap_or(&results), &results);
    let (old, new) = (
        Analysis::new(old, &context.registry, &[]),
        Analysis::new(new, &context.registry, &[]),
    );
    let gate = Gate::new(&old, &new, Scope::Everything);
    if baseline.is_some() {
        return args.outputs.deliver(&gate, &new);
    }

    args.outputs.files.write_verdict(&gate, &new)?;
    let text = String::from_utf8(json::lined(&results))?;
    signals::undisturbed(|| gate_files::write(path, &text))?;
    if gate.outcome() != Outcome::Passed {
        say(
            "warning",
            &format!(
                "`check` will not pass against this baseline:\n{}",
                gate.summary().join("\n")
            ),
        );
    } else if let Some(blind_spots) = gate.blind_spots() {
        say("warning", &blind_spots);
    }
    let written = format!(
        "Wrote the baseline {} with {}.",
        path.display(),
        counted(results.cells.len(), "cell")
    );
    if args.outputs.json {
        print(&export::gate::json(&gate))
    } else {
        print_lines([written])
    }
    .map(|()| 0)
}

pub fn diff(args: &DiffArgs, context: &Context) -> Result<u8, Error> {
    progress::set_quiet(args.outputs.quiet);
    let (old, new) = (results_file(&args.old), results_file(&args.new));
    args.outputs
        .files
        .guarding(&[("the file OLD", &old), ("the file NEW", &new)], || {
            progress::doing("judging");
            let (old, new) = (
                Results::read(&old, &context.registry)?,
                Results::read(&new, &context.registry)?,
            );
            let (old, new) = (
                Analysis::new(&old, &context.registry, &[]),
                Analysis::new(&new, &context.registry, &[]),
            );
            args.outputs
                .deliver(&Gate::new(&old, &new, Scope::Baseline), &new)
        })
}

impl Outputs {
    /// The exit code.
    fn deliver(&self, gate: &Gate, new: &Analysis) -> Result<u8, Error> {
        self.files.write_verdict(gate, new)?;
        if self.json {
            print(&export::gate::json(gate))?;
        } else {
            if !self.quiet {
                print_rows(gate)?;
            }
            print_lines(gate.summary())?;
        }
        Ok(match gate.outcome() {
            Outcome::Passed => 0,
            Outcome::Failed => 1,
            Outcome::TooFewTrials => 3,
        })
    }
}

fn print_rows(gate: &Gate) -> Result<(), Error> {
    let (mut listed, mut left_out) = (Vec::new(), Vec::new());
    for (place, row) in gate.rows.iter().enumerate() {
        let is_news = row.status != Status::Ok || !row.changed_parameters().is_empty();
        if listed.len() < MOST_ROWS && (is_news || place < MOST_QUIET_ROWS) {
            listed.push(row);
        } else {
            left_out.push(row);
        }
    }
    print_table(&report::gate_table(listed.into_iter()))?;
    if !left_out.is_empty() {
        print_lines([format!(
            "(Not listed: {}; --json has all)",
            count_statuses(left_out)
        )])?;
    }
    print_lines([""])
}
