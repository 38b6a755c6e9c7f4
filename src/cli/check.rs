//! `guesslab check` and `guesslab diff`.

use std::path::{Path, PathBuf};

use super::load::{How, Source};
use super::report::results_file;
use super::terminal::{print, print_lines, print_table, say};
use super::{Context, Error, signals};
use crate::analysis::Analysis;
use crate::analysis::gate::{Gate, Outcome, Scope, Status, count_statuses};
use crate::files::{self, FileError};
use crate::results::Results;
use crate::text::{counted, shell_line};
use crate::{export, json, report};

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
    /// Also write JUnit XML
    #[arg(long, value_name = "F")]
    junit: Option<PathBuf>,
    /// Also write Markdown
    #[arg(long, value_name = "F")]
    markdown: Option<PathBuf>,
    /// Also write a report of old against new
    #[arg(long, value_name = "F")]
    html: Option<PathBuf>,
    /// Print only the verdict
    #[arg(long, short)]
    quiet: bool,
}

pub fn check(args: &CheckArgs, context: &Context) -> Result<u8, Error> {
    let stop = signals::watch("the gate reached no verdict, and the baseline is unchanged");
    let plan = args.source.plan(context)?;
    let path = args.baseline.clone().unwrap_or_else(|| args.source.file.with_extension("baseline.json"));
    args.outputs.check_places(&[&args.source.file, &path])?;
    let baseline = if args.update_baseline {
        check_place(&path, &[&args.source.file])?;
        None
    } else if path.exists() {
        Some(Results::read(&path, &context.registry)?)
    } else {
        let command = shell_line(context.command_line.iter().map(String::as_str).chain(["--update-baseline"]));
        return Err(FileError::new(
            &path,
            "there is no baseline here yet",
            format!("make one, and commit it: {command}"),
        )
        .into());
    };

    let how = How { stop, journal: None, shard: None, quiet: args.outputs.quiet };
    let results = args.source.play(&plan, context, how)?.results;
    let (old, new) = (baseline.as_ref().unwrap_or(&results), &results);
    let (old, new) = (Analysis::new(old, &context.registry, &[]), Analysis::new(new, &context.registry, &[]));
    let gate = Gate::new(&old, &new, Scope::Everything);
    if baseline.is_some() {
        return args.outputs.deliver(&gate, &new);
    }

    signals::undisturbed(|| files::write_whole(&path, &json::lined(&results)))?;
    args.outputs.write_files(&gate, &new)?;
    if gate.outcome() != Outcome::Passed {
        say("warning", &format!("`check` will not pass against this baseline:\n{}", gate.summary().join("\n")));
    }
    let written = format!("Wrote the baseline {} with {}.", path.display(), counted(results.cells.len(), "cell"));
    if args.outputs.json { print(&export::gate::json(&gate)) } else { print_lines([written]) }.map(|()| 0)
}

pub fn diff(args: &DiffArgs, context: &Context) -> Result<u8, Error> {
    let (old, new) = (results_file(&args.old), results_file(&args.new));
    args.outputs.check_places(&[&old, &new])?;
    let (old, new) = (Results::read(&old, &context.registry)?, Results::read(&new, &context.registry)?);
    let (old, new) = (Analysis::new(&old, &context.registry, &[]), Analysis::new(&new, &context.registry, &[]));
    args.outputs.deliver(&Gate::new(&old, &new, Scope::Baseline), &new)
}

/// Fails now rather than after the simulation, and never lets an output replace an input.
fn check_place(output: &Path, inputs: &[&Path]) -> Result<(), FileError> {
    let real = output.canonicalize().ok();
    match () {
        () if output.is_dir() => Err(FileError::new(output, "is a folder", "give the name of a file")),
        () if real.is_none() => files::ensure_writable(files::folder_of(output)),
        () if inputs.iter().any(|input| input.canonicalize().ok() == real) => {
            Err(FileError::new(output, "is an input of this command, and would be overwritten", "choose another name"))
        }
        () => Ok(()),
    }
}

impl Outputs {
    fn check_places(&self, inputs: &[&Path]) -> Result<(), FileError> {
        [&self.junit, &self.markdown, &self.html].into_iter().flatten().try_for_each(|path| check_place(path, inputs))
    }

    fn write_files(&self, gate: &Gate, new: &Analysis) -> Result<(), FileError> {
        let write = |path: &Option<PathBuf>, text: &dyn Fn() -> String| {
            path.iter().try_for_each(|path| files::write_whole(path, text().as_bytes()))
        };
        write(&self.junit, &|| export::gate::junit(gate))?;
        write(&self.markdown, &|| export::gate::markdown(gate))?;
        write(&self.html, &|| report::html(&report::of_gate(gate, new), export::figure_csv))
    }

    /// The exit code.
    fn deliver(&self, gate: &Gate, new: &Analysis) -> Result<u8, Error> {
        self.write_files(gate, new)?;
        if self.json {
            print(&export::gate::json(gate))?;
        } else {
            if !self.quiet {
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
                    print_lines([format!("(Not listed: {}; --json has all)", count_statuses(left_out))])?;
                }
                print_lines([""])?;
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
