//! `guesslab check` and `guesslab diff`.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::context::{Context, Error, Result};
use super::gate_files::{self, Input};
use super::gate_outputs::Outputs;
use super::progress::{self, warn};
use super::report::results_file;
use super::revision::Revision;
use super::signals;
use super::source::Source;
use crate::analysis::Analysis;
use crate::analysis::gate::{Gate, Looks, OldSide, Outcome, Row, Scope};
use crate::content::Language;
use crate::experiment::{Plan, PlannedCell};
use crate::output::sentences::gate as words;
use crate::results::Results;
use crate::run::{self, Event, Finished, Run};
use crate::support::files::FileError;
use crate::support::json;
use crate::support::text::{counted, shell_line};

/// `git bisect run` skips a commit that ends with this.
pub const CANNOT_JUDGE: u8 = 125;
const EXPERIMENT: &str = "the experiment file";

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
    /// Play this git revision too, and compare with it in place of a baseline
    #[arg(long, value_name = "REV", conflicts_with_all = ["baseline", "update_baseline"])]
    against: Option<String>,
    /// Exit 125 where there is no verdict, so that `git bisect run` skips the commit
    #[arg(long, conflicts_with = "update_baseline")]
    pub for_bisect: bool,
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

/// What a check holds its games against.
enum Old<'a> {
    Baseline(&'a Results),
    Revision(&'a Revision, Box<Run<'a>>),
}

pub fn check(args: &CheckArgs, context: &Context) -> Result<u8> {
    progress::set_quiet(args.outputs.quiet);
    args.source.attend_to_the_caller();
    let baseline = match &args.baseline {
        // A baseline is read again later, so it cannot be a stream.
        Some(path) if path == Path::new("-") => "./-".into(),
        Some(path) => path.clone(),
        None => args.source.file.with_extension("baseline.json"),
    };
    let file = args.source.file.as_path();
    let inputs = [(EXPERIMENT, file), ("the baseline", &baseline)];
    let gate = || play_and_judge(args, &baseline, context);
    args.outputs.files.guarding(&inputs, gate)
}

fn play_and_judge(args: &CheckArgs, baseline_path: &Path, context: &Context) -> Result<u8> {
    let stop = signals::watch("the gate reached no verdict, and the baseline is unchanged");
    let (source, outputs) = (&args.source, &args.outputs);
    let (mut plan, revision) = match &args.against {
        Some(name) => Revision::plan_both(name, source, &stop, context)
            .map(|(plan, old)| (plan, Some(old)))?,
        None => (source.plan_for_the_gate(context)?, None),
    };
    // Python takes its compiled copy of a file for current if size and second agree, as after a quick checkout.
    let no_bytecode = || [("PYTHONDONTWRITEBYTECODE".into(), "1".into())];
    plan.replace_programs(|_, program| Ok::<_, Error>(program.with_variables(no_bytecode())))?;
    let inputs = inputs_of(&plan, &source.file);
    outputs.files.check_places(&inputs)?;
    let mut options = source.options(stop);
    options.in_spans = true;
    if args.update_baseline {
        outputs.files.check_baseline(baseline_path, &inputs)?;
        let finished =
            run::play(&plan, &options).map_err(|error| source.explain(error, context))?;
        return update(finished.results, baseline_path, outputs, context).map(|()| 0);
    }

    // Warnings about the old code would send the user looking for what may be mended.
    let mut without_warnings = options.clone();
    without_warnings.on_event = &|event| {
        if matches!(event, Event::Progress(_)) {
            progress::show(event);
        }
    };
    let baseline;
    let (old, old_side) = if let Some(revision) = &revision {
        let run = Run::start(&revision.plan, &without_warnings)?;
        let side = OldSide::Revision(revision.name());
        (Old::Revision(revision, Box::new(run)), side)
    } else {
        baseline = read_baseline(baseline_path, source, context)?;
        (Old::Baseline(&baseline), OldSide::Baseline)
    };
    let mut looks = Looks::of(&plan);
    let run = Run::start(&plan, &options)?;
    let (old, new) = play_until_sure(run, old, &mut looks, source, context)?;
    progress::doing("judging");
    let old = Analysis::new(&old, &context.registry, &[]);
    let analysis = Analysis::new(&new.results, &context.registry, &new.record.cells);
    let mut gate = Gate::after(&looks, &old, &analysis, Scope::Everything);
    gate.old_side = old_side;
    let code = deliver(&gate, &new.results, outputs)?;
    let is_skipped = args.for_bisect && code != 0 && !gate.has_a_regression();
    Ok(if is_skipped { CANNOT_JUDGE } else { code })
}

/// Plays on from look to look, and any revision beside it. Gives the old games, and the new.
fn play_until_sure<'a>(
    mut run: Run,
    mut old: Old<'a>,
    looks: &mut Looks,
    source: &Source,
    context: &Context,
) -> Result<(Cow<'a, Results>, Finished)> {
    let explained = |error| source.explain(error, context);
    loop {
        let limit = |cell: &PlannedCell| looks.limit(cell);
        let so_far = run.results_at(limit).map_err(explained)?;
        let old = match &mut old {
            Old::Baseline(results) => Cow::Borrowed(*results),
            Old::Revision(revision, run) => {
                let results = run.results_at(limit);
                Cow::Owned(results.map_err(|error| revision.explain(&error))?)
            }
        };
        let analysis = |results| Analysis::new(results, &context.registry, &[]);
        if looks.are_over() || !looks.advance(&analysis(&old), &analysis(&so_far)) {
            return Ok((old, run.finish().map_err(explained)?));
        }
    }
}

fn inputs_of<'a>(plan: &'a Plan, file: &'a Path) -> Vec<Input<'a>> {
    let mut inputs = vec![(EXPERIMENT, file)];
    let texts = plan.outline.report.files();
    inputs.extend(texts.filter_map(|text| Some(("a file of the report", text.path.as_deref()?))));
    let mut seen = HashSet::new();
    let programs = plan
        .programs()
        .filter(|each| seen.insert(&each.fingerprint));
    let files = programs.flat_map(|program| &program.files);
    inputs.extend(files.map(|file| ("a strategy's file", file.path.as_path())));
    inputs
}

fn read_baseline(path: &Path, source: &Source, context: &Context) -> Result<Results, FileError> {
    if !path.exists() {
        let mut words = context.command_line.clone();
        words.retain(|word| word != "--for-bisect");
        let command = shell_line(words);
        let help = match source.caller {
            Some(_) => "make one with update=True, and commit it".into(),
            None => format!("make one, and commit it: {command} --update-baseline"),
        };
        return Err(FileError::new(path, "there is no baseline here yet", help));
    }
    Results::read(path, &context.registry)
}

/// Writes `results` as the baseline, and shows what that changes.
fn update(mut results: Results, path: &Path, outputs: &Outputs, context: &Context) -> Result<()> {
    progress::doing("judging");
    // A baseline is committed, and the gate has no use for them.
    if let Some(article) = &mut results.outline.report.article {
        article.pictures.clear();
    }
    let earlier = replaced_baseline(path, context);
    let analysis = |results| Analysis::new(results, &context.registry, &[]);
    let (old, new) = (earlier.as_ref().map(analysis), analysis(&results));
    let replaced = old.as_ref().map(|old| Gate {
        old_side: OldSide::Replaced,
        ..Gate::new(old, &new, Scope::Baseline)
    });
    let mut drift = Vec::from_iter(replaced.iter().flat_map(Gate::rows).filter_map(Row::drift));
    drift.sort_by(|a, b| {
        (&a.study, &a.label, a.n, &a.measure).cmp(&(&b.study, &b.label, b.n, &b.measure))
    });

    let gate = Gate::new(&new, &new, Scope::Everything);
    let (shown, outline) = (replaced.as_ref().unwrap_or(&gate), &results.outline);
    outputs.files.write_verdict(&gate, shown, outline)?;
    let text = String::from_utf8(json::lined(&Results {
        drift,
        ..results.clone()
    }))?;
    signals::undisturbed(|| gate_files::write(path, &text))?;
    if gate.outcome() != Outcome::Passed {
        let summary = words::summary(&gate, Language::english()).join("\n");
        warn(format!(
            "`check` will not pass against this baseline:\n{summary}"
        ));
    } else if let Some(blind_spots) = words::blind_spots(&gate, Language::english()) {
        warn(blind_spots);
    }
    let cells = counted(results.cells.len(), "cell");
    let closing = format!("Wrote the baseline {} with {cells}.", path.display());
    outputs.print_update(&gate, replaced.as_ref(), &closing)
}

/// `None` if there is none, or one that cannot be read.
fn replaced_baseline(path: &Path, context: &Context) -> Option<Results> {
    if !path.is_file() {
        return None;
    }
    let baseline = Results::read(path, &context.registry);
    if let Err(FileError { problem, .. }) = &baseline {
        let path = path.display();
        warn(format!(
            "{path} {problem}, so it is replaced without a comparison"
        ));
    }
    baseline.ok()
}

pub fn diff(args: &DiffArgs, context: &Context) -> Result<u8> {
    progress::set_quiet(args.outputs.quiet);
    let [old, new] = [&args.old, &args.new].map(|path| results_file(path));
    let inputs = [("the file OLD", old.as_path()), ("the file NEW", &new)];
    args.outputs.files.guarding(&inputs, || {
        progress::doing("judging");
        let old_results = Results::read(&old, &context.registry)?;
        let new_results = Results::read(&new, &context.registry)?;
        let old = Analysis::new(&old_results, &context.registry, &[]);
        let new = Analysis::new(&new_results, &context.registry, &[]);
        let gate = Gate::new(&old, &new, Scope::Baseline);
        deliver(&gate, &new_results, &args.outputs)
    })
}

/// Gives the exit code.
fn deliver(gate: &Gate, new: &Results, outputs: &Outputs) -> Result<u8> {
    outputs.files.write_verdict(gate, gate, &new.outline)?;
    outputs.print_verdict(gate)?;
    Ok(match gate.outcome() {
        Outcome::Passed => 0,
        Outcome::Failed => 1,
        Outcome::TooFewTrials => 3,
    })
}
