//! `guesslab check` and `guesslab diff`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::context::{Context, Error};
use super::gate_files::{self, Input};
use super::gate_outputs::Outputs;
use super::progress::{self, Level, say};
use super::report::results_file;
use super::revision::Revision;
use super::signals;
use super::source::Source;
use crate::analysis::Analysis;
use crate::analysis::gate::{Gate, Looks, OldSide, Outcome, Row, Scope};
use crate::content::Language;
use crate::experiment::Plan;
use crate::output::sentences::gate as words;
use crate::results::Results;
use crate::run::{Event, Finished, Run, RunError, RunOptions};
use crate::support::files::FileError;
use crate::support::json;
use crate::support::text::{counted, shell_line};

/// `git bisect run` skips a commit that ends with this.
pub const CANNOT_JUDGE: u8 = 125;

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
    Revision(&'a Revision),
}

pub fn check(args: &CheckArgs, context: &Context) -> Result<u8, Error> {
    progress::set_quiet(args.outputs.quiet);
    if args.source.caller.is_some() {
        super::caller::attend();
    }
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
    if args.update_baseline {
        outputs.files.check_baseline(baseline_path, &inputs)?;
        let options = RunOptions {
            stop,
            in_spans: true,
            ..RunOptions::default()
        };
        let finished = source.play(&plan, options, context)?;
        return update(finished.results, baseline_path, outputs, context).map(|()| 0);
    }

    let baseline;
    let (old, old_side) = match &revision {
        Some(revision) => (Old::Revision(revision), OldSide::Revision(revision.name())),
        None => {
            baseline = read_baseline(baseline_path, source, context)?;
            (Old::Baseline(&baseline), OldSide::Baseline)
        }
    };
    let mut looks = Looks::of(&plan);
    let (of_the_revision, new) = play_until_sure(&plan, &old, &mut looks, stop, source, context)?;
    progress::doing("judging");
    let old = Analysis::new(old.or(&of_the_revision), &context.registry, &[]);
    let analysis = Analysis::new(&new.results, &context.registry, &new.record.cells);
    let mut gate = Gate::after(&looks, &old, &analysis, Scope::Everything);
    gate.old_side = old_side;
    let code = deliver(&gate, &new.results, outputs)?;
    Ok(
        if args.for_bisect && code != 0 && !gate.has_a_regression() {
            CANNOT_JUDGE
        } else {
            code
        },
    )
}

impl<'a> Old<'a> {
    /// The baseline, or else what the revision has played.
    fn or(&self, played: &'a Option<Results>) -> &'a Results {
        match self {
            Self::Baseline(results) => results,
            Self::Revision(_) => played.as_ref().expect("a revision is played"),
        }
    }
}

/// Plays the plan, and any revision beside it, from look to look. Gives the revision's games, and the plan's.
fn play_until_sure(
    plan: &Plan,
    old: &Old,
    looks: &mut Looks,
    stop: Arc<AtomicBool>,
    source: &Source,
    context: &Context,
) -> Result<(Option<Results>, Finished), Error> {
    let threads = source.threads.count();
    let options = RunOptions {
        threads,
        stop,
        in_spans: true,
        on_event: &|event| progress::show(event, threads),
        ..RunOptions::default()
    };
    // Warnings about the old code would send the user looking for what may be mended.
    let without_warnings = RunOptions {
        stop: Arc::clone(&options.stop),
        on_event: &|event| {
            if matches!(event, Event::Progress { .. }) {
                progress::show(event, threads);
            }
        },
        ..options
    };
    let explained = |error: RunError| source.explain(error, context);
    let mut run = Run::start(plan, &options)?;
    let mut old_run = match old {
        Old::Revision(revision) => Some((revision, Run::start(&revision.plan, &without_warnings)?)),
        Old::Baseline(_) => None,
    };
    loop {
        run.play_up_to(|cell| looks.limit(cell))
            .map_err(explained)?;
        let so_far = run.results().map_err(explained)?;
        let mut played = None;
        if let Some((revision, run)) = &mut old_run {
            let results = run
                .play_up_to(|cell| looks.limit(cell))
                .and_then(|()| run.results());
            played = Some(results.map_err(|error| revision.explain(&error))?);
        }
        let analysis = |results| Analysis::new(results, &context.registry, &[]);
        if looks.are_over() || !looks.advance(&analysis(old.or(&played)), &analysis(&so_far)) {
            return Ok((played, run.finish().map_err(explained)?));
        }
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

fn read_baseline(path: &Path, source: &Source, context: &Context) -> Result<Results, FileError> {
    if !path.exists() {
        let mut words = context.command_line.clone();
        words.retain(|word| word != "--for-bisect");
        let help = match source.caller {
            Some(_) => "make one with update=True, and commit it".into(),
            None => format!(
                "make one, and commit it: {} --update-baseline",
                shell_line(words)
            ),
        };
        return Err(FileError::new(path, "there is no baseline here yet", help));
    }
    Results::read(path, &context.registry)
}

/// Writes `results` as the baseline, and shows what that changes.
fn update(
    mut results: Results,
    path: &Path,
    outputs: &Outputs,
    context: &Context,
) -> Result<(), Error> {
    progress::doing("judging");
    // A baseline is committed, and the gate has no use for them.
    results
        .outline
        .report
        .article
        .iter_mut()
        .for_each(|article| article.pictures.clear());
    let earlier = match path
        .is_file()
        .then(|| Results::read(path, &context.registry))
    {
        Some(Err(error)) => {
            let problem = format!("{} {}", path.display(), error.problem);
            say(
                Level::Warning,
                &format!("{problem}, so it is replaced without a comparison"),
            );
            None
        }
        earlier => earlier.transpose()?,
    };
    let old = earlier
        .as_ref()
        .map(|earlier| Analysis::new(earlier, &context.registry, &[]));
    let new = Analysis::new(&results, &context.registry, &[]);
    let replaced = old.as_ref().map(|old| Gate {
        old_side: OldSide::Replaced,
        ..Gate::new(old, &new, Scope::Baseline)
    });
    let mut drift = Vec::from_iter(replaced.iter().flat_map(Gate::rows).filter_map(Row::drift));
    drift.sort_by_key(|each| {
        (
            each.study.clone(),
            each.label.clone(),
            each.n,
            each.measure.clone(),
        )
    });

    let gate = Gate::new(&new, &new, Scope::Everything);
    outputs
        .files
        .write_verdict(&gate, replaced.as_ref().unwrap_or(&gate), &results.outline)?;
    let text = String::from_utf8(json::lined(&Results {
        drift,
        ..results.clone()
    }))?;
    signals::undisturbed(|| gate_files::write(path, &text))?;
    if gate.outcome() != Outcome::Passed {
        let summary = words::summary(&gate, Language::english()).join("\n");
        say(
            Level::Warning,
            &format!("`check` will not pass against this baseline:\n{summary}"),
        );
    } else if let Some(blind_spots) = words::blind_spots(&gate, Language::english()) {
        say(Level::Warning, &blind_spots);
    }
    let closing = format!(
        "Wrote the baseline {} with {}.",
        path.display(),
        counted(results.cells.len(), "cell")
    );
    outputs.print_update(&gate, replaced.as_ref(), &closing)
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
    deliver(
        &Gate::new(&old, &new, Scope::Baseline),
        &new_results,
        outputs,
    )
}

/// Gives the exit code.
fn deliver(gate: &Gate, new: &Results, outputs: &Outputs) -> Result<u8, Error> {
    outputs.files.write_verdict(gate, gate, &new.outline)?;
    outputs.print_verdict(gate)?;
    Ok(match gate.outcome() {
        Outcome::Passed => 0,
        Outcome::Failed => 1,
        Outcome::TooFewTrials => 3,
    })
}
