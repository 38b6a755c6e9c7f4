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
use super::tables::{Ids, items, optional_text};
use super::tune::{self, Tuning, TuningPlan};
use super::{claims, dict_errors, figures, pasted, settings};
use crate::game::Registry;
use crate::game::params::Lists;
use crate::results::{Outline, Overrides, TextFile};
use crate::support::files::{self, FileError};
use crate::support::input::{Fields, InputError, MAX_CELLS, Node};

const MAX_MEGABYTES: u64 = 32;
const MOST_WARNINGS: usize = 10;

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
        Ok(Self::new(
            path,
            &files::read_text(path, MAX_MEGABYTES)?,
            overrides,
        ))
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
        self.try_plan(registry)
            .map_err(|error| self.message(&error))
    }

    fn try_plan(&self, registry: &Registry) -> Result<Plan, InputError> {
        let mut root = Node::parse(&self.text)?;
        self.handed.enter(&mut root)?;
        settings::refuse_stray_report_keys(&root)?;
        let fields = root.fields("the experiment file", &KEYS)?;
        let mut lists = Lists::default();
        let cells = self.read_studies(&fields, &mut lists, registry)?;
        if cells.is_empty() {
            let help = if fields.get("tune").is_some() {
                "its [[tune]] tables are for `guesslab tune`; to run it, add a [[study]]"
            } else {
                "add a [[study]] with `game`, `n` and `strategies`; \
                 `guesslab init` writes an example"
            };
            return Err(InputError::at(
                &root.span,
                "the experiment file has no study",
                help,
            ));
        }

        let lookup = Lookup::of_plan(&cells);
        let outline = Outline {
            title: optional_text(&fields, "title")?,
            description: optional_text(&fields, "description")?,
            source: self.text.clone(),
            overrides: self.overrides,
            check: fields.read("check", settings::check)?.unwrap_or_default(),
            report: (fields.get("report").filter(|_| !self.is_without_report))
                .map(|node| settings::report(node, |name| self.text_file(name)))
                .transpose()?
                .unwrap_or_default(),
            studies: Vec::new(),
            claims: claims::read_all(items(&fields, "claim"), &lookup, registry)?,
            figures: figures::read_all(items(&fields, "figure"), &lookup)?,
            functions: self.handed.names(),
        };
        let mut plan = Plan::new(outline, lists, cells);
        let hiding = plan
            .programs()
            .find_map(|program| program.hidden_module.clone());
        plan.warnings.extend(hiding.map(|file| format!(
            "{} has the name of a Python module, and would break the entries beside it; so they import \
             nothing from their folder, which takes Python 3.11\nhelp: rename it", file.display()
        )));
        Ok(plan)
    }

    /// The command that builds its programs. It is read first, since a plan needs what it builds.
    pub fn prepare(&self) -> Result<Option<Vec<String>>, String> {
        let read = || {
            let root = Node::parse(&self.text)?;
            let Some(check) = root.peek("check") else {
                return Ok(None);
            };
            check
                .fields("[check]", &settings::CHECK_KEYS)?
                .read("prepare", settings::prepare)
        };
        read().map_err(|error| self.message(&error))
    }

    /// Its `[[tune]]` tables, whatever its studies are. The error is as that of a plan.
    pub fn tunings(&self, registry: &Registry) -> Result<TuningPlan, String> {
        self.try_tunings(registry)
            .map_err(|error| self.message(&error))
    }

    /// The searches that its article may name. There may be none.
    pub fn searches(&self, registry: &Registry) -> Result<Vec<Tuning>, String> {
        let read = || {
            let root = Node::parse(&self.text)?;
            self.read_tunings(
                &root.fields("the experiment file", &KEYS)?,
                registry,
                &mut Vec::new(),
            )
        };
        read().map_err(|error| self.message(&error))
    }

    fn read_tunings(
        &self,
        fields: &Fields,
        registry: &Registry,
        warnings: &mut Vec<InputError>,
    ) -> Result<Vec<Tuning>, InputError> {
        let around = tune::Surroundings {
            source: &self.text,
            file: self.surroundings(registry),
            seed: Sampling::new(self.overrides).refined(fields)?.seeds()[0],
            is_seed_fixed: self.overrides.seed.is_some(),
        };
        tune::read_all(fields, &around, warnings)
    }

    fn try_tunings(&self, registry: &Registry) -> Result<TuningPlan, InputError> {
        let root = Node::parse(&self.text)?;
        self.handed.ensure_searched(&root)?;
        settings::refuse_stray_report_keys(&root)?;
        let fields = root.fields("the experiment file", &KEYS)?;
        let mut warnings = Vec::new();
        let tunings = self.read_tunings(&fields, registry, &mut warnings)?;
        if tunings.is_empty() {
            return Err(InputError::at(
                &root.span,
                "the experiment file has no [[tune]] table",
                "add one with `game`, `n` and `strategy`, and below it [tune.search] with a line \
                 such as beta = { from = 0.5, to = 30, log = true }",
            ));
        }
        Ok(TuningPlan {
            title: optional_text(&fields, "title")?,
            description: optional_text(&fields, "description")?,
            source: self.text.clone(),
            language: settings::language(fields.get("report"))?,
            tunings,
            warnings: self.rendered(&warnings),
        })
    }

    fn surroundings<'a>(&'a self, registry: &'a Registry) -> Surroundings<'a> {
        Surroundings {
            folder: files::folder_of(&self.path),
            registry,
            handed: &self.handed,
        }
    }

    fn message(&self, error: &InputError) -> String {
        if self.is_a_dict {
            dict_errors::message(error, &self.text)
        } else {
            error.render(&self.name(), &self.text)
        }
    }

    fn rendered(&self, warnings: &[InputError]) -> Vec<String> {
        let shown = warnings.iter().take(MOST_WARNINGS);
        shown.map(|each| self.message(each)).collect()
    }

    fn text_file(&self, node: &Node) -> Result<TextFile, InputError> {
        let name = node.name()?;
        if let Some(kept) = self.kept.iter().find(|kept| kept.name == name) {
            return Ok(kept.clone());
        }
        let folder = files::folder_of(&self.path);
        if may_be_private(&folder.join(&name), folder) {
            let problem = "this file would be published with the results, but it is hidden or outside \
                           the experiment's folder, and no Markdown or HTML";
            let help = "if it is meant to be, end its name with .md or .html";
            return Err(InputError::at(&node.span, problem, help));
        }
        TextFile::read(folder, Path::new(&name)).map_err(|error| {
            let problem = format!("{} {}", error.path.display(), error.problem);
            let help = if error.path.exists() {
                error.help
            } else {
                "give its path from the folder of the experiment file".into()
            };
            InputError::at(&node.span, problem, help)
        })
    }

    /// Every study is read and counted before any is expanded, so that an error comes quickly.
    fn read_studies(
        &self,
        fields: &Fields,
        lists: &mut Lists,
        registry: &Registry,
    ) -> Result<Vec<PlannedCell>, InputError> {
        let sampling = Sampling::new(self.overrides).refined(fields)?;
        let around = self.surroundings(registry);
        let mut studies = Vec::new();
        let mut ids = Ids::new("studies");
        let mut room = MAX_CELLS;
        for node in items(fields, "study") {
            let study = StudyTable::read(node, &sampling, around, &mut room)?;
            ids.claim(study.id(), node)?;
            studies.push(study);
        }
        for study in &mut studies {
            study.share_long_lists(lists);
        }
        let mut cells = Vec::new();
        for study in &studies {
            study.expand(lists, &mut cells)?;
        }
        Ok(cells)
    }
}

/// Somebody else's experiment must not get a key or a password into the results as its article.
fn may_be_private(file: &Path, folder: &Path) -> bool {
    let (Ok(file), Ok(folder)) = (file.canonicalize(), folder.canonicalize()) else {
        return false;
    };
    let ending = file.extension().unwrap_or_default().to_ascii_lowercase();
    let is_a_text = ["md", "markdown", "qmd", "rmd", "html", "htm"]
        .map(OsStr::new)
        .contains(&&*ending);
    let is_hidden = |part: &OsStr| part.as_encoded_bytes().starts_with(b".");
    let is_in_the_open = file
        .strip_prefix(folder)
        .is_ok_and(|way| !way.iter().any(is_hidden));
    !is_a_text && !is_in_the_open
}
