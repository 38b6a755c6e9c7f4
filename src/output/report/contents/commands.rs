//! The command lines that lead back to some results.

use std::path::Path;

use crate::analysis::Analysis;
use crate::content::{Language, say};
use crate::output::article::front_matter_length;
use crate::output::report::document::{Provenance, SourceFile};
use crate::results::{Results, RunRecord, StoredCell};
use crate::support::text::{duration, shell_line};

pub struct Commands<'a> {
    program: &'a str,
    file: &'a str,
    results: &'a Results,
    run: Option<&'a RunRecord>,
}

impl<'a> Commands<'a> {
    pub fn new(results: &'a Results, run: Option<&'a RunRecord>) -> Self {
        let program = run.and_then(|run| run.command.first());
        Self {
            program: program.map_or("guesslab", String::as_str),
            file: run.map_or("experiment.toml", |run| &run.file),
            results,
            run,
        }
    }

    /// The command line knows nothing of functions that Python has handed over.
    pub fn can_replay(&self) -> bool {
        self.results.outline.functions.is_empty()
    }

    /// For a reader who has only the page, and so none of the author's folders.
    pub fn provenance(&self, analysis: &Analysis, language: &Language) -> Provenance {
        let outline = &self.results.outline;
        let name = file_name(self.file);
        let mut files = vec![SourceFile {
            name: name.clone(),
            text: outline.source.clone(),
        }];
        let mut command = self.run(&name);
        let (article, template) = (&outline.report.article, &outline.report.template);
        for (flag, file) in [("--article", article), ("--template", template)] {
            let Some(file) = file else { continue };
            // One that `report` has put in is not in the experiment, and was named from the author's folder.
            let is_named = outline.source.contains(&file_name(&file.name));
            let shown = if is_named {
                file.name.clone()
            } else {
                file_name(&file.name)
            };
            if !is_named && self.can_replay() {
                let folder = format!("reports/{}", Path::new(&name).with_extension("").display());
                let report = shell_line([self.program, "report", &folder, flag, &shown]);
                command = format!("{command}\n{report}");
            }
            files.push(SourceFile {
                name: shown,
                text: file.text[front_matter_length(&file.text)..].into(),
            });
        }
        files.retain(|file| !file.text.is_empty());
        let about_run = |run: &RunRecord| {
            let seconds = run.cells.iter().map(|cell| cell.seconds).sum();
            say!(
                language,
                "run",
                duration = language.number(duration(seconds)),
                machine = &run.machine,
                version = &run.version
            )
        };
        Provenance {
            command,
            files,
            run: self.run.map(about_run).unwrap_or_default(),
            needs_programs: self.runs_programs(),
            is_irreproducible: analysis.groups().any(|group| group.is_irreproducible()),
            doubts: Vec::new(),
        }
    }

    fn runs_programs(&self) -> bool {
        let (mut cells, mut searches) = (self.results.cells.iter(), self.results.searches.iter());
        // A program that has failed leaves no cell behind.
        !self.results.failures.is_empty()
            || cells.any(|cell| cell.programs_by_side().contains(&true))
            || searches.any(|search| search.runs_programs)
    }

    fn run(&self, file: &str) -> String {
        if !self.can_replay() {
            let functions = self.results.outline.functions.join(", ");
            return format!("guesslab.run({file:?}, ...)  # in Python, with: {functions}");
        }
        let mut command = shell_line([self.program, "run", file]);
        let overrides = self.results.outline.overrides;
        if let Some(seed) = overrides.seed {
            command += &format!(" --seed {}", seed.0);
        }
        if let Some(trials) = overrides.trials {
            command += &format!(" --trials {trials}");
        }
        if self.runs_programs() {
            command += " --allow-commands";
        }
        if !self.results.failures.is_empty() {
            command += " --keep-going";
        }
        command
    }

    pub fn replay(&self, cell: &StoredCell, trial: u64) -> String {
        cell.name().replay_command(self.program, self.file, trial)
    }
}

pub fn file_name(path: &str) -> String {
    Path::new(path)
        .file_name()
        .map_or(path.into(), |name| name.to_string_lossy().into())
}
