//! All the files of an output folder, made from results.

use std::path::Path;

use super::manuscript::{self, Manuscript};
use super::report::{Document, Headline};
use super::{export, report};
use crate::analysis::Analysis;
use crate::analysis::claims::judge_all;
use crate::analysis::findings::findings;
use crate::content::Language;
use crate::experiment::Plan;
use crate::game::Registry;
use crate::results::{self, ReportSettings, RunRecord};
use crate::run::{Finished, Workspace};
use crate::support::files::{FileError, NewFile, Replacement};
use crate::support::json;
use crate::support::parallel::all_cores;

/// The reservations about an answer are the first of its points.
const MOST_POINTS_IN_BRIEF: usize = 3;

/// Takes over the outputs in `out`, and fails now if something is in their way.
pub fn claim_folder(out: &Path, settings: &ReportSettings) -> Result<Workspace, FileError> {
    let workspace = Workspace::claim(out, Workspace::OUTPUTS)?;
    export::folder::check(out, settings)?;
    Ok(workspace)
}

/// Fails before any game if the outputs of `plan` would overwrite something of the user's.
pub fn check_ahead(out: &Path, plan: &Plan, registry: &Registry) -> Result<(), FileError> {
    export::folder::check_ahead(out, &plan.outline.report, || {
        let made_up = Finished::made_up(plan);
        let analysis = Analysis::new(&made_up.results, registry, &made_up.record.cells);
        let names = |files: &[NewFile]| files.iter().map(|file| file.name.clone()).collect();
        Publication::new(&analysis, Contents::WithData(&made_up.record), names).files
    })
}

#[derive(Clone, Copy)]
pub enum Contents<'a> {
    /// Everything that is rendered from results. Times come from the record, if there is one.
    Rendered(Option<&'a RunRecord>),
    /// All that is rendered, and `results.json` and `run.json` too.
    WithData(&'a RunRecord),
}

pub struct Publication<Files> {
    pub files: Files,
    /// The findings in brief, line by line, in English.
    pub headlines: Vec<String>,
    /// Where the files are not quite as was asked for.
    pub warnings: Vec<String>,
}

impl Publication<Replacement> {
    /// Writes the files beside their places. The caller must have claimed `out`, and then commits.
    pub fn stage(
        analysis: &Analysis,
        contents: Contents,
        out: &Path,
        is_forced: bool,
    ) -> Result<Self, FileError> {
        let threads = match contents {
            Contents::WithData(run) => run.threads.clamp(1, all_cores()),
            Contents::Rendered(_) => 1,
        };
        let staged = Publication::new(analysis, contents, |files| {
            export::folder::stage(out, files, threads, is_forced)
        });
        Ok(Self {
            files: staged.files?,
            headlines: staged.headlines,
            warnings: staged.warnings,
        })
    }
}

#[cfg(any(test, fuzzing))]
impl Publication<Vec<(String, Vec<u8>)>> {
    /// Each rendered file's path within the folder, and its bytes.
    pub fn render(analysis: &Analysis) -> Self {
        let named = |file: &NewFile| (file.name.clone(), file.bytes());
        Self::new(analysis, Contents::Rendered(None), |files| {
            files.iter().map(named).collect()
        })
    }
}

impl<Files> Publication<Files> {
    fn new(
        analysis: &Analysis,
        contents: Contents,
        take: impl FnOnce(&[NewFile]) -> Files,
    ) -> Self {
        let run = match contents {
            Contents::Rendered(run) => run,
            Contents::WithData(run) => Some(run),
        };
        let results = analysis.results;
        let language = results.outline.report.language();
        let judgements = judge_all(analysis);
        let findings = findings(analysis, &judgements);
        let sources = report::Sources {
            analysis,
            findings: &findings,
            judgements: &judgements,
            run,
        };
        let mut warnings = Vec::new();
        // Stored results open whatever their text is, which a later version may have written.
        let manuscript = Manuscript::read(analysis).unwrap_or_else(|error| {
            warnings.push(format!("this is the standard page, since {error}"));
            Manuscript::default()
        });
        let mut document = report::of_results(&sources, manuscript.article, language);
        if let Some(template) = manuscript.template {
            document.template = template;
        }
        warnings.extend(manuscript::gaps(&document, analysis));
        warnings.extend(cramped_figures(&document));
        // Files for programs, and the terminal, are in English.
        let in_english = || report::of_results(&sources, None, Language::english());
        let translated = (!language.is_english()).then(in_english);
        let english = translated.as_ref().unwrap_or(&document);

        let mut files = export::for_readers(&document);
        files.extend(export::for_programs(analysis, &judgements, english));
        if let Contents::WithData(run) = contents {
            let story = document.story.iter();
            let pictures = Vec::from_iter(story.flat_map(|story| &story.article.pictures));
            let is_our_image = |name: &str| {
                (name.ends_with(".pdf") || name.ends_with(".png"))
                    && !pictures.iter().any(|picture| picture.copy == name)
            };
            files.retain(|file| !(run.defers_images && is_our_image(&file.name)));
            files.extend([
                NewFile::streamed(RunRecord::FILE_NAME, |out| json::write_lined(run, out)),
                NewFile::streamed(results::FILE_NAME, |out| json::write_lined(results, out)),
            ]);
        }
        Self {
            files: take(&files),
            warnings,
            headlines: english.findings.iter().flat_map(in_brief).collect(),
        }
    }
}

fn in_brief(headline: &Headline) -> Vec<String> {
    let points = headline.points.iter().take(MOST_POINTS_IN_BRIEF);
    let mut lines = vec![headline.without_link()];
    lines.extend(points.map(|point| format!("  - {}", point.text)));
    lines
}

/// About figures whose size in print has too little room.
fn cramped_figures(document: &Document) -> Vec<String> {
    let help = "help: raise `height` or `width`, lower `font_size`, or draw fewer `series`";
    let mut warnings = Vec::new();
    for item in document.items() {
        let drawing = item.drawing.as_ref();
        let Some(print) = drawing.and_then(|drawing| drawing.print.as_ref()) else {
            continue;
        };
        let mut warn =
            |fault: &str| warnings.push(format!("the figure `{}` {fault}\n{help}", item.id()));
        if print.has_grown {
            let reason = "since its panels and its legend need that";
            warn(&format!("is {:.1} cm high, {reason}", print.height));
        }
        if print.has_cut_title {
            warn("has no room for the whole title of an axis");
        }
    }
    warnings
}
