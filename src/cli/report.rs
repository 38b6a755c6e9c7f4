//! `guesslab report`, and the writing of outputs that `run` and `merge` share with it.

use std::path::{Path, PathBuf};

use super::terminal::{print_lines, print_table, say};
use super::{Context, Error, claim, progress, signals};
use crate::analysis::findings::{Findings, findings};
use crate::analysis::{Analysis, claims, evenly};
use crate::output::export;
use crate::output::report;
use crate::results::{self, Results, RunRecord};
use crate::run::{Workspace, in_parallel};
use crate::support::files;
use crate::support::json;
use crate::support::text::grouped;

pub const NOT_REPLACED: &str =
    "the outputs are all as they were, or all new; run the same command again";
/// About two screens.
const MOST_ROWS: usize = 80;

#[derive(clap::Args)]
pub struct Args {
    /// A results.json; times come from the run.json beside it, if there is one
    results: PathBuf,
    /// Where to write [default: the folder of the results]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print only warnings and errors
    #[arg(long, short)]
    quiet: bool,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Error> {
    signals::watch(NOT_REPLACED);
    progress::set_quiet(args.quiet);
    progress::doing("reading the results");
    let path = results_file(&args.results);
    let results = Results::read(&path, &context.registry)?;
    let run = RunRecord::beside(&path).unwrap_or_else(|error| {
        say("warning", &format!("times are left out: {error}"));
        None
    });
    let out = args.out.as_deref().unwrap_or(files::folder_of(&path));
    let _workspace = claim(out, Workspace::OUTPUTS)?;
    publish(
        &results,
        run.as_ref(),
        Destination {
            out,
            with_data: false,
            threads: 1,
            quiet: args.quiet,
        },
        context,
    )
}

/// An output folder stands for the results in it.
pub fn results_file(path: &Path) -> PathBuf {
    if path.is_dir() {
        path.join(results::FILE_NAME)
    } else {
        path.into()
    }
}

pub struct Destination<'a> {
    /// The caller must have claimed it.
    pub out: &'a Path,
    /// Whether to write `results.json` and `run.json` too.
    pub with_data: bool,
    pub quiet: bool,
    pub threads: usize,
}

pub fn publish(
    results: &Results,
    run: Option<&RunRecord>,
    to: Destination,
    context: &Context,
) -> Result<(), Error> {
    progress::doing("writing the report");
    let analysis = Analysis::new(
        results,
        &context.registry,
        run.map_or(&[], |run| &run.cells),
    );
    let judgements = claims::judge_all(&analysis);
    let findings = findings(&analysis, &judgements);
    let document = report::of_results(&analysis, &findings, &judgements, run);
    let mut files = export::renderings(results, &judgements, &document);
    if to.with_data {
        files.extend(
            run.map(|run| export::rendering(RunRecord::FILE_NAME, move || json::lined(run))),
        );
        files.push(export::rendering(results::FILE_NAME, || {
            json::lined(results)
        }));
    }
    let files = in_parallel(to.threads, &files, |(name, make)| (name.clone(), make()));
    let replacement = export::folder::stage(to.out, files)?;
    signals::undisturbed(|| Ok(replacement.commit()?))?;
    drop(replacement);
    if !to.quiet {
        summarise(&analysis, &findings)?;
        print_lines([
            String::new(),
            format!("Report: {}", to.out.join(export::REPORT).display()),
        ])?;
    }
    Ok(())
}

fn summarise(analysis: &Analysis, findings: &Findings) -> Result<(), Error> {
    let variants: Vec<_> = analysis
        .studies
        .iter()
        .flat_map(|data| &data.series)
        .collect();
    let total = analysis.groups().count();
    let sizes_each = if total <= MOST_ROWS {
        total
    } else {
        (MOST_ROWS / 2 / variants.len()).max(2)
    };
    let shown: Vec<_> = variants
        .iter()
        .flat_map(|variant| evenly(&variant.groups, sizes_each))
        .take(MOST_ROWS)
        .collect();
    print_table(&report::results_table(shown.iter().copied(), true))?;
    let cut = (shown.len() < total).then(|| {
        format!(
            "({} of {} rows; summary.csv has them all)",
            shown.len(),
            grouped(total)
        )
    });
    print_lines(
        cut.iter()
            .chain([&String::new()])
            .chain(&findings.headlines),
    )
}
