//! `guesslab check` and `guesslab diff`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::context::{Context, Error};
use super::gate_files::{self, GateFiles, Input};
use super::progress::{self, Level, say};
use super::report::results_file;
use super::signals;
use super::source::Source;
use super::terminal::{print, print_lines, print_table};
use crate::analysis::Analysis;
use crate::analysis::gate::{Gate, GatedCell, Outcome, Scope, Status};
use crate::content::Language;
use crate::experiment::Plan;
use crate::output::export::gate_json;
use crate::output::report::gate_table;
use crate::output::sentences::gate as words;
use crate::results::Results;
use crate::run::RunOptions;
use crate::support::files::FileError;
use crate::support::json;
use crate::support::text::{counted, shell_line};

const MOST_CELLS: usize = 200;
/// Cells that passed are listed until the table has this many.
const MOST_QUIET_CELLS: usize = 60;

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
    let baseline = match &args.baseline {
        // A baseline is read again later, so it cannot be a stream.
        Some(path) if path == Path::new("-") => "./-".into(),
        Some(path) => path.clone(),
        None => args.source.file.with_extension("baseline.json"),
    };
    let inputs = [
        Input::new("the experiment file", &args.source.file),
        Input::new("the baseline", &baseline),
    ];
    args.outputs
        .files
        .guarding(&inputs, || play_and_judge(args, &baseline, context))
}

fn play_and_judge(args: &CheckArgs, baseline_path: &Path, context: &Context) -> Result<u8, Error> {
    let stop = signals::watch("the gate reached no verdict, and the baseline is unchanged");
    let plan = args.source.plan(context)?;
    let inputs = inputs_of(&plan, &args.source.file);
    args.outputs.files.check_places(&inputs)?;
    let baseline = if args.update_baseline {
        args.outputs.files.check_baseline(baseline_path, &inputs)?;
        None
    } else {
        Some(read_baseline(baseline_path, context)?)
    };

    let results = args
        .source
        .play(
            &plan,
            RunOptions {
                stop,
                ..RunOptions::default()
            },
            context,
        )?
        .results;
    progress::doing("judging");
    let old = Analysis::new(
        baseline.as_ref().unwrap_or(&results),
        &context.registry,
        &[],
    );
    let new = Analysis::new(&results, &context.registry, &[]);
    let gate = Gate::new(&old, &new, Scope::Everything);
    if args.update_baseline {
        write_baseline(&results, baseline_path, &gate, &args.outputs)?;
        Ok(exit_code(Outcome::Passed))
    } else {
        args.outputs.deliver(&gate, &results)
    }
}

fn inputs_of<'a>(plan: &'a Plan, file: &'a Path) -> Vec<Input<'a>> {
    let mut inputs = vec![Input::new("the experiment file", file)];
    for text in plan.outline.report.files() {
        let path = text.path.as_deref();
        inputs.extend(path.map(|path| Input::new("a file of the report", path)));
    }
    let mut seen = HashSet::new();
    for program in plan
        .programs()
        .filter(|program| seen.insert(&program.fingerprint))
    {
        inputs.extend(
            program
                .files
                .iter()
                .map(|file| Input::new("a strategy's file", &file.path)),
        );
    }
    inputs
}

fn read_baseline(path: &Path, context: &Context) -> Result<Results, FileError> {
    if !path.exists() {
        let help = format!(
            "make one, and commit it: {} --update-baseline",
            shell_line(&context.command_line)
        );
        return Err(FileError::new(path, "there is no baseline here yet", help));
    }
    Results::read(path, &context.registry)
}

/// `gate` holds the results against themselves.
fn write_baseline(
    results: &Results,
    path: &Path,
    gate: &Gate,
    outputs: &Outputs,
) -> Result<(), Error> {
    outputs.files.write_verdict(gate, &results.outline)?;
    let text = String::from_utf8(json::lined(results))?;
    signals::undisturbed(|| gate_files::write(path, &text))?;
    if gate.outcome() != Outcome::Passed {
        let summary = words::summary(gate, Language::english()).join("\n");
        say(
            Level::Warning,
            &format!("`check` will not pass against this baseline:\n{summary}"),
        );
    } else if let Some(blind_spots) = words::blind_spots(gate, Language::english()) {
        say(Level::Warning, &blind_spots);
    }
    if outputs.json {
        return print(&gate_json::verdict(gate));
    }
    print_lines([format!(
        "Wrote the baseline {} with {}.",
        path.display(),
        counted(results.cells.len(), "cell")
    )])
}

pub fn diff(args: &DiffArgs, context: &Context) -> Result<u8, Error> {
    progress::set_quiet(args.outputs.quiet);
    let old = results_file(&args.old);
    let new = results_file(&args.new);
    let inputs = [
        Input::new("the file OLD", &old),
        Input::new("the file NEW", &new),
    ];
    args.outputs.files.guarding(&inputs, || {
        compare_files(&old, &new, &args.outputs, context)
    })
}

fn compare_files(
    old: &Path,
    new: &Path,
    outputs: &Outputs,
    context: &Context,
) -> Result<u8, Error> {
    progress::doing("judging");
    let old_results = Results::read(old, &context.registry)?;
    let new_results = Results::read(new, &context.registry)?;
    let old = Analysis::new(&old_results, &context.registry, &[]);
    let new = Analysis::new(&new_results, &context.registry, &[]);
    outputs.deliver(&Gate::new(&old, &new, Scope::Baseline), &new_results)
}

fn exit_code(outcome: Outcome) -> u8 {
    match outcome {
        Outcome::Passed => 0,
        Outcome::Failed => 1,
        Outcome::TooFewTrials => 3,
    }
}

impl Outputs {
    /// Gives the exit code.
    fn deliver(&self, gate: &Gate, new: &Results) -> Result<u8, Error> {
        self.files.write_verdict(gate, &new.outline)?;
        if self.json {
            print(&gate_json::verdict(gate))?;
        } else {
            if !self.quiet {
                print_cells(gate)?;
            }
            print_lines(words::summary(gate, Language::english()))?;
        }
        Ok(exit_code(gate.outcome()))
    }
}

fn print_cells(gate: &Gate) -> Result<(), Error> {
    let english = Language::english();
    let mut listed = Vec::new();
    let mut left_out = Vec::new();
    for (place, cell) in gate.cells.iter().enumerate() {
        let is_news = cell.status() != Status::Ok
            || cell.rows().any(|row| !row.changed_parameters().is_empty());
        if listed.len() < MOST_CELLS && (is_news || place < MOST_QUIET_CELLS) {
            listed.push(cell);
        } else {
            left_out.push(cell);
        }
    }
    print_table(&gate_table(
        listed.into_iter().flat_map(GatedCell::rows),
        english,
    ))?;
    if !left_out.is_empty() {
        print_lines([format!(
            "(Not listed: {}; --json has all)",
            words::counts(left_out, english)
        )])?;
    }
    print_lines([""])
}
