//! An experiment file as a whole.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::cell::PlannedCell;
use super::handed::Handed;
use super::lookup::Lookup;
use super::plan::Plan;
use super::sampling::Sampling;
use super::study::StudyTable;
use super::surroundings::Surroundings;
use super::tables::read_with_ids;
use super::tune::{self, Tuning, TuningPlan};
use super::{claims, dict_errors, figures, pasted, settings};
use crate::game::Registry;
use crate::game::params::Lists;
use crate::results::{Outline, Overrides, ReportSettings, TextFile};
use crate::support::files::{self, FileError};
use crate::support::input::{Fields, InputError, MAX_CELLS, Node, Result};

const MAX_MEGABYTES: u64 = 32;
const MOST_WARNINGS: usize = 10;
const TEXT_ENDINGS: [&str; 6] = ["md", "markdown", "qmd", "rmd", "html", "htm"];

pub(super) const KEYS: [&str; 13] = [
    "title",
    "description",
    "seed",
    "seeds",
    "trials",
    "precision",
    "max_trials",
    "study",
    "claim",
    "figure",
    "tune",
    "check",
    "report",
];

#[derive(Clone, Debug)]
pub struct ExperimentFile {
    /// Errors name it, and the paths of external strategies start in its folder.
    pub path: PathBuf,
    pub text: String,
    pub overrides: Overrides,
    /// An article or a template to take in place of the file of that name.
    pub kept: Vec<TextFile>,
    pub handed: Handed,
    /// Whether only its games are wanted, so that its article and its template need not exist.
    pub is_without_report: bool,
    /// Whether its text was written from a dict, so that the user has never seen its lines.
    pub is_a_dict: bool,
}

impl ExperimentFile {
    pub fn read(path: &Path, overrides: Overrides) -> Result<Self, FileError> {
        let text = files::read_text(path, MAX_MEGABYTES)?;
        Ok(Self::new(path, &text, overrides))
    }

    /// As if the file at `path` held `text`.
    pub fn new(path: &Path, text: &str, overrides: Overrides) -> Self {
        Self {
            path: path.into(),
            text: pasted::cleaned(text),
            overrides,
            kept: Vec::new(),
            handed: Handed::default(),
            is_without_report: false,
            is_a_dict: false,
        }
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// The error is a message that shows the faulty line.
    pub fn plan(&self, registry: &Registry) -> Result<Plan, String> {
        self.parsed(|root| self.read_plan(root, registry))
    }

    fn parsed<T>(&self, read: impl FnOnce(Node) -> Result<T>) -> Result<T, String> {
        let result = Node::parse(&self.text).and_then(read);
        result.map_err(|error| self.message(&error))
    }

    fn read_plan(&self, mut root: Node, registry: &Registry) -> Result<Plan> {
        self.handed.enter(&mut root)?;
        settings::refuse_stray_report_keys(&root)?;
        let (fields, around) = self.top_level(&root, registry)?;
        let (cells, lists) = read_studies(fields.items("study"), &around)?;
        if cells.is_empty() {
            let help = if fields.get("tune").is_some() {
                "its [[tune]] tables are for `guesslab tune`; to run it, add a [[study]]"
            } else {
                "add a [[study]] with `game`, `n` and `strategies`; \
                 `guesslab init` writes an example"
            };
            return Err(root.error("the experiment file has no study", help));
        }

        let lookup = Lookup::of_plan(&cells);
        let text_file = |name: &Node| self.text_file(name);
        let outline = Outline {
            title: fields.text("title")?,
            description: fields.text("description")?,
            source: self.text.clone(),
            overrides: self.overrides,
            check: fields.read("check", settings::check)?.unwrap_or_default(),
            report: match fields.get("report") {
                Some(node) if !self.is_without_report => settings::report(node, text_file)?,
                _ => ReportSettings::default(),
            },
            studies: Vec::new(),
            claims: claims::read_all(fields.items("claim"), &lookup, registry)?,
            figures: figures::read_all(fields.items("figure"), &lookup)?,
            functions: self.handed.names(),
        };
        let mut plan = Plan::new(outline, lists, cells);
        let hiding = plan.programs().find_map(|each| each.hidden_module.clone());
        plan.warnings.extend(hiding.map(|file| format!(
            "{} has the name of a Python module, and would break the entries beside it; so they import \
             nothing from their folder, which takes Python 3.11\nhelp: rename it", file.display()
        )));
        Ok(plan)
    }

    /// The command that builds its programs. It is read first, since a plan needs what it builds.
    pub fn prepare(&self) -> Result<Option<Vec<String>>, String> {
        self.parsed(|root| {
            let Some(check) = root.peek("check") else {
                return Ok(None);
            };
            let fields = check.fields("[check]", &settings::CHECK_KEYS)?;
            fields.read("prepare", settings::prepare)
        })
    }

    /// Its `[[tune]]` tables, whatever its studies are. The error is as that of a plan.
    pub fn tunings(&self, registry: &Registry) -> Result<TuningPlan, String> {
        self.parsed(|root| self.read_tunings(&root, registry))
    }

    /// The searches that its article may name. There may be none.
    pub fn searches(&self, registry: &Registry) -> Result<Vec<Tuning>, String> {
        self.parsed(|root| {
            let (fields, around) = self.top_level(&root, registry)?;
            tune::read_all(&fields, &around, &mut Vec::new())
        })
    }

    fn read_tunings(&self, root: &Node, registry: &Registry) -> Result<TuningPlan> {
        self.handed.ensure_searched(root)?;
        settings::refuse_stray_report_keys(root)?;
        let (fields, around) = self.top_level(root, registry)?;
        let mut warnings = Vec::new();
        let tunings = tune::read_all(&fields, &around, &mut warnings)?;
        if tunings.is_empty() {
            let problem = "the experiment file has no [[tune]] table";
            let help = "add one with `game`, `n` and `strategy`, and below it [tune.search] with a line \
                        such as beta = { from = 0.5, to = 30, log = true }";
            return Err(root.error(problem, help));
        }
        warnings.truncate(MOST_WARNINGS);
        Ok(TuningPlan {
            title: fields.text("title")?,
            description: fields.text("description")?,
            source: self.text.clone(),
            language: settings::language(fields.get("report"))?,
            tunings,
            warnings: warnings.iter().map(|each| self.message(each)).collect(),
        })
    }

    fn top_level<'a>(
        &'a self,
        root: &'a Node,
        registry: &'a Registry,
    ) -> Result<(Fields<'a>, Surroundings<'a>)> {
        let fields = root.fields("the experiment file", &KEYS)?;
        let around = Surroundings {
            source: &self.text,
            folder: files::folder_of(&self.path),
            registry,
            handed: &self.handed,
            sampling: Sampling::new(self.overrides).refined(&fields)?,
        };
        Ok((fields, around))
    }

    fn message(&self, error: &InputError) -> String {
        if self.is_a_dict {
            dict_errors::message(error, &self.text)
        } else {
            error.render(&self.name(), &self.text)
        }
    }

    fn text_file(&self, node: &Node) -> Result<TextFile> {
        let name = node.name()?;
        if let Some(kept) = self.kept.iter().find(|kept| kept.name == name) {
            return Ok(kept.clone());
        }
        let folder = files::folder_of(&self.path);
        if may_be_private(&folder.join(&name), folder) {
            let problem = "this file would be published with the results, but it is hidden or outside \
                           the experiment's folder, and no Markdown or HTML";
            let help = "if it is meant to be, end its name with .md or .html";
            return Err(node.error(problem, help));
        }
        TextFile::read(folder, Path::new(&name)).map_err(|error| {
            let problem = format!("{} {}", error.path.display(), error.problem);
            let help = if error.path.exists() {
                error.help
            } else {
                "give its path from the folder of the experiment file".into()
            };
            node.error(problem, help)
        })
    }
}

/// Every study is read and counted before any is expanded, so that an error comes quickly.
fn read_studies(tables: &[Node], around: &Surroundings) -> Result<(Vec<PlannedCell>, Lists)> {
    let mut room = MAX_CELLS;
    let read = |node| StudyTable::read(node, around, &mut room);
    let mut studies = read_with_ids(tables, "studies", StudyTable::id, read)?;
    let mut lists = Lists::default();
    for study in &mut studies {
        study.share_long_lists(&mut lists);
    }
    let mut cells = Vec::new();
    for study in &studies {
        study.expand(&lists, &mut cells)?;
    }
    Ok((cells, lists))
}

/// Somebody else's experiment must not get a key or a password into the results as its article.
fn may_be_private(file: &Path, folder: &Path) -> bool {
    let (Ok(file), Ok(folder)) = (file.canonicalize(), folder.canonicalize()) else {
        return false;
    };
    let ending = file.extension().unwrap_or_default().to_ascii_lowercase();
    let is_a_text = TEXT_ENDINGS.iter().any(|known| ending == *known);
    let is_hidden = |part: &OsStr| part.as_encoded_bytes().starts_with(b".");
    let way = file.strip_prefix(folder);
    let is_in_the_open = way.is_ok_and(|way| !way.iter().any(is_hidden));
    !is_a_text && !is_in_the_open
}
