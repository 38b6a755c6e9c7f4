//! `guesslab report`, and the writing of outputs that `run` and `merge` share with it.

use std::path::{Path, PathBuf};

use super::context::{Context, Result};
use super::destination::Force;
use super::progress::{self, warn};
use super::{signals, summary};
use crate::analysis::Analysis;
use crate::output::{self, Contents, Publication};
use crate::results::{self, Results, RunRecord, TextFile};
use crate::run::{Workspace, owner};
use crate::support::files;

pub const NOT_REPLACED: &str =
    "the outputs are all as they were, or all new; run the same command again";
const WRITING: &str = "writing the report";

#[derive(clap::Args)]
pub struct Args {
    /// A results.json; times come from the run.json beside it, if there is one
    results: PathBuf,
    /// Where to write [default: the folder of the results]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Take this text in place of the one that is stored in the results
    #[arg(long, value_name = "FILE")]
    article: Option<PathBuf>,
    /// Take this frame in place of the one that is stored in the results
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    /// Print only warnings and errors
    #[arg(long, short)]
    quiet: bool,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    signals::watch(NOT_REPLACED);
    progress::set_quiet(args.quiet);
    progress::doing("reading the results");
    let path = results_file(&args.results);
    let mut results = Results::read(&path, &context.registry)?;
    let here = Path::new(".");
    if let Some(name) = &args.article {
        results.outline.report.article = Some(TextFile::read(here, name)?);
    }
    if let Some(name) = &args.template {
        results.outline.report.template = Some(TextFile::read(here, name)?);
    }
    let pictures = output::attach_pictures(&mut results.outline.report);
    let run = RunRecord::beside(&path).unwrap_or_else(|error| {
        warn(format!("times are left out: {error}"));
        None
    });
    let out = args.out.as_deref().unwrap_or(files::folder_of(&path));
    let is_in_its_own_folder = files::name_one_file(&path, &out.join(results::FILE_NAME));
    if args.out.is_none() && !is_in_its_own_folder && !args.force.is_given {
        owner::ensure_is(out, &path)?;
    }
    let _workspace = warned(output::claim_folder(out, &results.outline.report)?);

    progress::doing(WRITING);
    let times = run.as_ref().map_or(&[][..], |run| &run.cells);
    let analysis = Analysis::new(&results, &context.registry, times);
    if args.article.is_some() || args.template.is_some() {
        let proof = output::proofread(&analysis, pictures)?;
        proof.warnings.iter().for_each(warn);
    }
    let contents = Contents::Rendered(run.as_ref());
    let source = (!is_in_its_own_folder).then_some(path.as_path());
    write(contents, &analysis, source, out, args.force)
}

/// An output folder stands for the results in it.
pub fn results_file(path: &Path) -> PathBuf {
    if path.is_dir() {
        path.join(results::FILE_NAME)
    } else {
        path.into()
    }
}

/// Says so if the folder could not be locked.
pub fn warned(workspace: Workspace) -> Workspace {
    workspace.lock_warning.iter().for_each(warn);
    workspace
}

/// Writes new results and all that is made from them. The caller must have claimed `out`.
pub fn publish(
    results: &Results,
    run: &RunRecord,
    out: &Path,
    force: Force,
    context: &Context,
) -> Result<()> {
    progress::doing(WRITING);
    let analysis = Analysis::new(results, &context.registry, &run.cells);
    let source = Some(run.file.as_ref());
    write(Contents::WithData(run), &analysis, source, out, force)
}

/// `source` is the file that `out` is to belong to from now on.
fn write(
    contents: Contents,
    analysis: &Analysis,
    source: Option<&Path>,
    out: &Path,
    force: Force,
) -> Result<()> {
    let publication = Publication::stage(analysis, contents, out, force.is_given)?;
    signals::undisturbed(|| {
        publication.files.commit()?;
        Ok(source.map_or(Ok(()), |file| owner::record(out, file))?)
    })?;
    drop(publication.files);
    publication.warnings.iter().for_each(warn);
    if progress::is_quiet() {
        return Ok(());
    }
    summary::print(analysis, &publication.headlines, out)
}

pub fn open_in_browser(page: &Path) {
    if let Err(error) = open::that_detached(page) {
        let page = page.display();
        warn(format!(
            "could not open a browser ({error}); open {page} yourself"
        ));
    }
}
