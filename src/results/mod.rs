//! `results.json`: all that a run measured, and all that a report needs to know about it.
//!
//! Every later version must read what this one writes. So keys are only ever added, with a default.

mod requests;
mod run_record;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

pub use self::requests::*;
pub use self::run_record::{CellTime, RunRecord};
use crate::game::Setup;
use crate::game::params::{Lists, Params};
use crate::game::registry::Registry;
use crate::game::tally::Tally;
use crate::support::files::{self, FileError};
use crate::support::json::{self, LargeCount};
use crate::support::text::excerpt;

pub const FORMAT: u64 = 1;
pub const FILE_NAME: &str = "results.json";
pub const MAX_MEGABYTES: u64 = 4096;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Results {
    pub format: u64,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub description: String,
    /// The experiment file's text.
    #[serde(default)]
    pub source: String,
    #[serde(default)]
    pub overrides: Overrides,
    #[serde(default)]
    pub check: CheckSettings,
    #[serde(default)]
    pub report: ReportSettings,
    #[serde(default)]
    pub studies: Vec<Study>,
    #[serde(default)]
    pub claims: Vec<Claim>,
    #[serde(default)]
    pub figures: Vec<FigureRequest>,
    #[serde(default, skip_serializing_if = "Lists::is_empty")]
    pub lists: Lists,
    pub cells: Vec<Cell>,
    /// Cells that nobody listed, but that the split of a listed one needs.
    #[serde(default)]
    pub companions: Vec<Cell>,
}

/// What the command line replaced.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Overrides {
    pub seed: Option<LargeCount>,
    pub trials: Option<u64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Study {
    pub id: String,
    pub game: String,
    pub title: String,
    pub description: String,
    pub extras: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cell {
    pub study: String,
    pub label: String,
    /// The label without the swept values.
    #[serde(default)]
    pub base_label: String,
    #[serde(default)]
    pub swept: Params,
    #[serde(flatten)]
    pub setup: Setup,
    #[serde(with = "json::large_count")]
    pub seed: u64,
    pub trials: u64,
    /// The half-width that was asked for in place of a number of trials.
    pub precision: Option<f64>,
    /// Whether the game involves no random draw.
    #[serde(default)]
    pub deterministic: bool,
    pub exact_mean: Option<f64>,
    #[serde(flatten)]
    pub tally: Tally,
}

impl Cell {
    /// How messages name it.
    pub fn name(&self) -> String {
        format!(
            "`{}` at n = {} (study `{}`, seed {})",
            excerpt(&self.label, 100),
            self.setup.n,
            excerpt(&self.study, 60),
            self.seed
        )
    }

    /// Its label as it would be if `key` were not swept.
    pub fn label_without(&self, key: Option<&str>) -> String {
        let mut others = self.swept.clone();
        match key.and_then(|key| others.0.remove(key)) {
            Some(_) => others.appended_to(&self.base_label),
            None => self.label.clone(),
        }
    }

    /// How long it was asked to be played.
    pub fn effort(&self) -> String {
        self.precision.map_or_else(
            || format!("{} trials", self.trials),
            |half_width| format!("to ±{half_width}"),
        )
    }

    /// The command line that shows one of its games.
    pub fn replay_command(&self, program: &str, file: &str, trial: u64) -> String {
        let numbers = format!("--n {} --trial {trial} --seed {}", self.setup.n, self.seed);
        let permission = if self.setup.strategy == crate::game::program::STRATEGY {
            " --allow-commands"
        } else {
            ""
        };
        let names = [
            program,
            "replay",
            file,
            "--study",
            &self.study,
            "--label",
            &self.label,
        ];
        format!(
            "{} {numbers}{permission}",
            crate::support::text::shell_line(names)
        )
    }
}

impl Results {
    pub fn all_cells(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().chain(&self.companions)
    }

    pub fn all_cells_mut(&mut self) -> impl Iterator<Item = &mut Cell> {
        self.cells.iter_mut().chain(&mut self.companions)
    }

    pub fn read(path: &Path, registry: &Registry) -> Result<Self, FileError> {
        #[derive(Deserialize)]
        struct Version {
            format: Option<u64>,
        }
        let text = files::read_text(path, MAX_MEGABYTES)?;
        let remake = "give the results.json of `guesslab run`, or a baseline from `guesslab check --update-baseline`";
        let unreadable = |error: serde_json::Error| match error.classify() {
            serde_json::error::Category::Eof => FileError::new(
                path,
                format!("is cut short ({error})"),
                "restore it, or make it again",
            ),
            _ => FileError::new(
                path,
                format!(
                    "is not a guesslab results file ({})",
                    excerpt(&error.to_string(), 200)
                ),
                remake,
            ),
        };
        match serde_json::from_str::<Version>(&text)
            .map_err(unreadable)?
            .format
        {
            Some(FORMAT) => {}
            Some(newer @ 2..) => {
                let problem = format!(
                    "has format {newer}, which is newer than this program's format {FORMAT}"
                );
                return Err(FileError::new(path, problem, "upgrade guesslab"));
            }
            _ => {
                return Err(FileError::new(
                    path,
                    "is not a guesslab results file (it has no `format`)",
                    remake,
                ));
            }
        }
        let mut results: Self = serde_json::from_str(&text).map_err(unreadable)?;
        results
            .complete(registry)
            .map_err(|problem| FileError::new(path, problem, "restore it, or make it again"))?;
        Ok(results)
    }

    /// Refuses results that are partial or contradict themselves, and fills in what may be left out.
    pub fn complete(&mut self, registry: &Registry) -> Result<(), String> {
        for cell in self.all_cells() {
            let counted = cell.tally.histogram.total();
            if counted != cell.trials
                || counted == 0
                || cell.tally.unfinished > counted
                || cell.setup.n == 0
            {
                return Err(format!(
                    "is incomplete or damaged: {} has {} trials, and its histogram {counted}",
                    cell.name(),
                    cell.trials
                ));
            }
        }
        let mut games: HashMap<String, String> = self
            .studies
            .iter()
            .map(|study| (study.id.clone(), study.game.clone()))
            .collect();
        let mut seen = HashSet::new();
        for cell in &self.cells {
            let game = games.entry(cell.study.clone()).or_insert_with(|| {
                self.studies.push(Study {
                    id: cell.study.clone(),
                    game: cell.setup.game.clone(),
                    ..Study::default()
                });
                cell.setup.game.clone()
            });
            if *game != cell.setup.game
                || !seen.insert((&cell.study, &cell.label, cell.setup.n, cell.seed))
            {
                return Err(format!(
                    "is damaged: {} is there twice, or in a study of another game",
                    cell.name()
                ));
            }
        }
        if let Some(study) = self
            .studies
            .iter()
            .find(|study| registry.find(&study.game).is_none())
        {
            return Err(format!(
                "holds the game `{}`, which only a newer guesslab can know",
                excerpt(&study.game, 40)
            ));
        }
        if !self.lists.are_sound() {
            return Err("is damaged: one of its `lists` is not the one that its id names".into());
        }
        let lists = self.lists.clone();
        for cell in self.all_cells_mut() {
            cell.setup.lists = lists.clone();
        }
        for cell in self
            .cells
            .iter_mut()
            .filter(|cell| cell.base_label.is_empty())
        {
            cell.base_label.clone_from(&cell.label);
        }
        if self.check.is_sound() {
            Ok(())
        } else {
            Err("is damaged: its `check` settings are out of range".into())
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    fn assert_holds(whole: &Value, part: &Value, place: &str) {
        match part {
            Value::Object(keys) => {
                for (key, value) in keys {
                    let kept = whole
                        .get(key)
                        .unwrap_or_else(|| panic!("{place}/{key} is lost"));
                    assert_holds(kept, value, &format!("{place}/{key}"));
                }
            }
            Value::Array(items) => {
                assert_eq!(whole.as_array().map(Vec::len), Some(items.len()), "{place}");
                items
                    .iter()
                    .enumerate()
                    .for_each(|(index, item)| assert_holds(&whole[index], item, place));
            }
            _ => assert_eq!(whole, part, "{place}"),
        }
    }

    #[test]
    fn reading_the_files_of_a_release_loses_nothing() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/06e9ef0");
        let stored = |name: &str| {
            serde_json::from_slice(&std::fs::read(folder.join(name)).unwrap()).unwrap()
        };
        for name in [
            "results.json",
            "experiment.baseline.json",
            "script.baseline.json",
            "rust.baseline.json",
        ] {
            let results = Results::read(&folder.join(name), &crate::testing::registry()).unwrap();
            assert_holds(&serde_json::to_value(results).unwrap(), &stored(name), name);
        }
        let run = RunRecord::beside(&folder.join(FILE_NAME)).unwrap();
        assert_holds(
            &serde_json::to_value(run).unwrap(),
            &stored(RunRecord::FILE_NAME),
            RunRecord::FILE_NAME,
        );
    }
}
