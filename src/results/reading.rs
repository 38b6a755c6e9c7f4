//! Opens stored results, and refuses those that are partial or contradict themselves.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use serde::Deserialize;

use super::cell::StoredCell;
use super::outline::Study;
use super::{FORMAT, MAX_MEGABYTES, Results};
use crate::game::{AnyGame, Measure, Registry, Terms};
use crate::support::files::{self, FileError};
use crate::support::text::excerpt;

const RESTORE: &str = "restore it, or make it again";
const GIVE_ANOTHER: &str = "give the results.json of `guesslab run`, \
                            or a baseline from `guesslab check --update-baseline`";

#[derive(Deserialize)]
struct Version {
    format: Option<u64>,
}

fn unreadable(path: &Path, error: &serde_json::Error) -> FileError {
    if error.is_eof() {
        return FileError::new(path, format!("is cut short ({error})"), RESTORE);
    }
    let why = excerpt(&error.to_string(), 200);
    let problem = format!("is not a guesslab results file ({why})");
    FileError::new(path, problem, GIVE_ANOTHER)
}

impl Study {
    /// `None` for a user's game, and for a built-in one that only another build has.
    pub fn built_in_game<'a>(&self, registry: &'a Registry) -> Option<&'a dyn AnyGame> {
        let game = registry.built_in(&self.game);
        game.filter(|_| self.has_a_built_in_game())
    }

    /// Those of its built-in game, or else those that it has stored.
    pub fn terms<'a>(&'a self, registry: &'a Registry) -> Option<&'a Terms> {
        let game = self.built_in_game(registry);
        game.map(|game| &game.about().terms).or(self.terms.as_ref())
    }
}

impl Results {
    pub fn read(path: &Path, registry: &Registry) -> Result<Self, FileError> {
        let text = files::read_text(path, MAX_MEGABYTES)?;
        let unreadable = |error| unreadable(path, &error);
        let version: Version = serde_json::from_str(&text).map_err(unreadable)?;
        match version.format {
            Some(1..=FORMAT) => {}
            Some(newer) if newer > FORMAT => {
                let problem = format!(
                    "has format {newer}, which is newer than this program's format {FORMAT}"
                );
                return Err(FileError::new(path, problem, "upgrade guesslab"));
            }
            _ => {
                let problem = "is not a guesslab results file (it has no `format`)";
                return Err(FileError::new(path, problem, GIVE_ANOTHER));
            }
        }
        let mut results: Self = serde_json::from_str(&text).map_err(unreadable)?;
        let completed = results.complete(registry);
        completed.map_err(|problem| FileError::new(path, problem, RESTORE))?;
        Ok(results)
    }

    /// Fills in what may be left out, and checks the rest. The error completes "the file …".
    pub fn complete(&mut self, registry: &Registry) -> Result<(), String> {
        self.format = FORMAT;
        self.fill_in();
        self.all_cells().try_for_each(check_counts)?;
        self.check_studies(registry)?;
        if !self.lists.are_sound() {
            return Err("is damaged: one of its `lists` is not the one that its id names".into());
        }
        if !self.outline.check.is_sound() {
            return Err("is damaged: its `check` settings are out of range".into());
        }
        Ok(())
    }

    fn fill_in(&mut self) {
        let studies = &mut self.outline.studies;
        let mut ids: HashSet<String> = studies.iter().map(|study| study.id.clone()).collect();
        for cell in &mut self.cells {
            if ids.insert(cell.study.clone()) {
                studies.push(Study {
                    id: cell.study.clone(),
                    game: cell.setup.game.clone(),
                    ..Study::default()
                });
            }
            if cell.base_label.is_empty() {
                cell.base_label.clone_from(&cell.label);
            }
        }
        let lists = self.lists.clone();
        for cell in self.all_cells_mut() {
            cell.setup.lists = lists.clone();
        }
    }

    fn check_studies(&self, registry: &Registry) -> Result<(), String> {
        let mut studies = HashMap::new();
        for study in &self.outline.studies {
            let terms = checked_terms(study, registry)?;
            if studies.insert(&study.id, (study, terms)).is_some() {
                return Err(damaged_study(study, "is there twice"));
            }
        }
        let damaged = |cell: &StoredCell, how| Err(format!("is damaged: {} {how}", cell.name()));
        let mut seen = HashSet::new();
        for cell in &self.cells {
            let (study, _) = studies[&cell.study];
            let is_new = seen.insert((&cell.study, &cell.label, cell.setup.n, cell.seed));
            if !is_new || study.game != cell.setup.game {
                return damaged(cell, "is there twice, or in a study of another game");
            }
        }
        for cell in self.all_cells() {
            let Some(&(study, terms)) = studies.get(&cell.study) else {
                return damaged(cell, "belongs to none of the studies");
            };
            let measures = &cell.tally.measures;
            let is_there = |name| measures.contains_key(name);
            let lacks_none = |errors: &Measure| measures[&errors.name].missing == 0;
            let is_sound = study.measures.iter().all(is_there)
                && terms.error_measure().is_none_or(lacks_none)
                && cell.tally.better == terms.outcome.better;
            if !is_sound {
                return damaged(cell, "lacks a measure of its study, or its `better`");
            }
        }
        Ok(())
    }
}

fn checked_terms<'a>(study: &'a Study, registry: &'a Registry) -> Result<&'a Terms, String> {
    let Some(terms) = study.terms(registry) else {
        return Err(only_newer("game", &study.game));
    };
    let mut names = study.measures.iter();
    if let Some(unknown) = names.find(|name| terms.find_measure(name).is_none()) {
        return Err(only_newer("measure", unknown));
    }
    if let Some(Measure { name, .. }) = terms.error_measure()
        && !study.measures.contains(name)
    {
        return Err(damaged_study(study, &format!("lacks the measure `{name}`")));
    }
    let mut quantities = [&terms.outcome].into_iter().chain(&terms.measures);
    if quantities.any(|each| each.least.is_some_and(|least| !each.allows(least))) {
        return Err(damaged_study(study, "has a lower limit above an upper one"));
    }
    Ok(terms)
}

fn damaged_study(study: &Study, how: &str) -> String {
    format!("is damaged: the study `{}` {how}", excerpt(&study.id, 60))
}

fn only_newer(kind: &str, name: &str) -> String {
    let name = excerpt(name, 40);
    format!("holds the {kind} `{name}`, which only a newer guesslab can know")
}

fn check_counts(cell: &StoredCell) -> Result<(), String> {
    let counted = cell.tally.games();
    if counted == cell.trials && cell.tally.is_sound() && cell.setup.n > 0 {
        return Ok(());
    }
    let name = cell.name();
    if counted == cell.trials && !cell.tally.are_blocks_sound() {
        return Err(format!(
            "is damaged: the blocks of {name} do not add up to its histogram"
        ));
    }
    let mut counts = format!("{} trials, and its histogram {counted}", cell.trials);
    for (measure, histogram) in &cell.tally.measures {
        counts += &format!(", its `{}` {}", excerpt(measure, 40), histogram.total());
    }
    Err(format!("is incomplete or damaged: {name} has {counts}"))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::results::{FILE_NAME, RunRecord};

    fn assert_holds(whole: &Value, part: &Value, place: &str) {
        match part {
            Value::Object(keys) => {
                for (key, value) in keys {
                    assert!(whole.get(key).is_some(), "{place}/{key} is lost");
                    assert_holds(&whole[key], value, &format!("{place}/{key}"));
                }
            }
            Value::Array(items) => {
                assert_eq!(whole.as_array().map(Vec::len), Some(items.len()), "{place}");
                for (index, item) in items.iter().enumerate() {
                    assert_holds(&whole[index], item, place);
                }
            }
            Value::Number(_) if whole.is_f64() || part.is_f64() => {
                let [kept, stored] = [whole, part].map(|value| value.as_f64().unwrap());
                let is_close = (kept - stored).abs() <= 1e-15 * stored.abs();
                assert!(is_close, "{place}: {kept}, not {stored}");
            }
            _ => assert_eq!(whole, part, "{place}"),
        }
    }

    /// What format 1 means by its steps of a `resolution`.
    fn in_real_numbers(mut results: Value) -> Value {
        results["format"] = FORMAT.into();
        for cell in results["cells"].as_array_mut().unwrap() {
            let cell = cell.as_object_mut().unwrap();
            let Some(step) = cell.remove("resolution") else {
                continue;
            };
            if cell.remove("rounded").is_some() {
                cell.insert("rounded_to".into(), step.clone());
            }
            for key in ["histogram", "measures", "blocks", "measure_blocks"] {
                cell.get_mut(key)
                    .into_iter()
                    .for_each(|steps| scale(steps, step.as_f64().unwrap()));
            }
        }
        results
    }

    /// Of a pair, only the first is a value.
    fn scale(steps: &mut Value, step: f64) {
        match steps {
            Value::Object(by_name) => by_name.values_mut().for_each(|each| scale(each, step)),
            Value::Array(items) => {
                for item in items {
                    let value = if item.is_array() { &mut item[0] } else { item };
                    *value = (value.as_f64().unwrap() * step).into();
                }
            }
            _ => unreachable!(),
        }
    }

    #[test]
    fn a_companion_of_an_unknown_study_is_refused() {
        let registry = crate::testing::registry();
        let source = "[[study]]\ngame = 'guess'\nn = 3\nstrategies = 'bisect'";
        let mut results = crate::testing::play(source, &registry);
        let mut stray = results.cells[0].clone();
        stray.study = "other".into();
        results.companions.push(stray);
        let problem = results.complete(&registry).unwrap_err();
        assert!(problem.contains("none of the studies"), "{problem}");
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
            "../eeb7717/real/results.json",
            "../eeb7717/paired/results.json",
            "../eeb7717/duel/results.json",
            "../eeb7717/failed/results.json",
            "../eeb7717/article/results.json",
            "../eeb7717/notebook/results.json",
            "../eeb7717/paired.baseline.json",
        ] {
            let results = Results::read(&folder.join(name), &crate::testing::registry()).unwrap();
            assert_holds(&json!(results), &in_real_numbers(stored(name)), name);
        }
        let run = RunRecord::beside(&folder.join(FILE_NAME)).unwrap();
        assert_holds(&json!(run), &stored(RunRecord::FILE_NAME), "the run record");
    }
}
