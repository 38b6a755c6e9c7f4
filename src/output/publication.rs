//! All the files of an output folder, made from results.

use std::path::Path;

use super::manuscript::{self, Manuscript};
use super::report::Document;
use super::{export, report};
use crate::analysis::Analysis;
use crate::analysis::claims::judge_all;
use crate::analysis::findings::findings;
use crate::content::Language;
use crate::experiment::Plan;
use crate::game::Registry;
use crate::results::{self, ReportSettings, RunRecord};
use crate::run::{Finished, Workspace};
use crate::support::files::{FileError, Replacement};
use crate::support::json;
use crate::support::parallel::all_cores;
use crate::support::parallel::in_parallel;

/// Takes over the outputs in `out`, and fails now if something is in their way.
pub fn claim_folder(out: &Path, settings: &ReportSettings) -> Result<Workspace, FileError> {
    let workspace = Workspace::claim(out, Workspace::OUTPUTS)?;
    export::folder::check(out, settings)?;
    Ok(workspace)
}

/// Fails before any game if the outputs of `plan` would overwrite something of the user's.
pub fn check_ahead(out: &Path, plan: &Plan, registry: &Registry) -> Result<(), FileError> {
    export::folder::check_ahead(out, &plan.outline.report, || {
        let Finished {
            results, record, ..
        } = Finished::made_up(plan);
        let analysis = Analysis::new(&results, registry, &record.cells);
        let files = Publication::new(&analysis, Some(&record), Contents::NamesOnly).files;
        files.into_iter().map(|(name, _)| name).collect()
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Contents {
    Rendered,
    /// With `results.json` and `run.json`.
    WithData,
    /// The files of a run, all empty.
    NamesOnly,
}

pub struct Publication {
    /// Each file's path within the folder, and its bytes.
    files: Vec<(String, Vec<u8>)>,
    /// The findings at the top of the report, in English.
    pub headlines: Vec<String>,
    /// Where the files are not quite as was asked for.
    pub warnings: Vec<String>,
}

impl Publication {
    /// Everything that is rendered from results.
    pub fn render(analysis: &Analysis, run: Option<&RunRecord>) -> Self {
        Self::new(analysis, run, Contents::Rendered)
    }

    /// Everything that is rendered, with `results.json` and `run.json`.
    pub fn with_data(analysis: &Analysis, run: &RunRecord) -> Self {
        Self::new(analysis, Some(run), Contents::WithData)
    }

    fn new(analysis: &Analysis, run: Option<&RunRecord>, contents: Contents) -> Self {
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
        let mut page = report::of_results(&sources, manuscript.article, language);
        if let Some(template) = manuscript.template {
            page.template = template;
        }
        let document = &page;
        warnings.extend(manuscript::gaps(document, analysis));
        warnings.extend(cramped_figures(document));
        // Files for programs, and the terminal, are in English.
        let in_english = || report::of_results(&sources, None, Language::english());
        let translated = (!language.is_english()).then(in_english);
        let english = translated.as_ref().unwrap_or(document);

        let mut renderings = export::for_readers(document);
        renderings.extend(export::for_programs(analysis, &judgements, english));
        let mut threads = 1;
        if let Some(run) = run.filter(|_| contents != Contents::Rendered) {
            threads = run.threads.clamp(1, all_cores());
            renderings.push(export::rendering(RunRecord::FILE_NAME, || json::lined(run)));
            renderings.push(export::rendering(results::FILE_NAME, || {
                json::lined(results)
            }));
        }
        let files = in_parallel(threads, &renderings, |file| match contents {
            Contents::NamesOnly => (file.name.clone(), Vec::new()),
            _ => (file.name.clone(), (file.make)()),
        });
        Self {
            files,
            warnings,
            headlines: english
                .findings
                .iter()
                .map(|line| line.without_link())
                .collect(),
        }
    }

    /// Writes the files beside their places. The caller must have claimed `out`, and then commits.
    pub fn stage(&mut self, out: &Path, is_forced: bool) -> Result<Replacement, FileError> {
        export::folder::stage(out, std::mem::take(&mut self.files), is_forced)
    }

    #[cfg(any(test, fuzzing))]
    pub fn files(&self) -> &[(String, Vec<u8>)] {
        &self.files
    }
}

/// About figures whose size in print has too little room.
fn cramped_figures(document: &Document) -> Vec<String> {
    let help = "help: raise `height` or `width`, lower `font_size`, or draw fewer `series`";
    let mut warnings = Vec::new();
    for item in document.items() {
        let Some(print) = item
            .drawing
            .as_ref()
            .and_then(|drawing| drawing.print.as_ref())
        else {
            continue;
        };
        let id = item.id();
        if print.has_grown {
            let height = print.height;
            warnings.push(format!(
                "the figure `{id}` is {height:.1} cm high, since its panels and its legend need that\n{help}"
            ));
        }
        if print.has_cut_title {
            warnings.push(format!(
                "the figure `{id}` has no room for the whole title of an axis\n{help}"
            ));
        }
    }
    warnings
}
