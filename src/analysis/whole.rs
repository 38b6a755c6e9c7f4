//! Results with their seeds pooled, in the order of the experiment file.

use std::collections::HashMap;

use super::group::{Group, Key, key_of};
use super::study::StudyData;
use crate::game::Registry;
use crate::results::{CellTime, Results, StoredCell};
use crate::support::lists::group_by;

pub struct Analysis<'a> {
    pub results: &'a Results,
    pub registry: &'a Registry,
    pub studies: Vec<StudyData<'a>>,
    /// The measures of studies that are not among `studies`, since no game gave an outcome.
    lone_measures: Vec<StudyData<'a>>,
    /// In the order of the cells.
    pub valueless: Vec<Valueless<'a>>,
}

/// An outcome or a measure that is missing in every game of a label and n, and so makes no group.
pub struct Valueless<'a> {
    /// The cell of the first seed.
    pub cell: &'a StoredCell,
    /// `None` for the outcome.
    pub measure: Option<&'a str>,
    pub trials: u64,
}

fn valueless(cells: &[StoredCell]) -> Vec<Valueless<'_>> {
    let mut found = Vec::new();
    let mut histograms = cells.iter().flat_map(|cell| cell.tally.histograms());
    if histograms.all(|values| values.missing == 0) {
        return found;
    }
    for seeds in group_by(cells, |cell| key_of(cell)).into_values() {
        let (cell, trials) = (seeds[0], seeds.iter().map(|cell| cell.trials).sum());
        let names = cell.tally.measures.keys().map(|name| Some(name.as_str()));
        for measure in [None].into_iter().chain(names) {
            let has_none = |StoredCell { tally, .. }: &StoredCell| match measure {
                None => tally.histogram.total() == 0,
                Some(name) => tally.measures.get(name).is_none_or(|all| all.total() == 0),
            };
            if seeds.iter().copied().all(has_none) {
                found.push(Valueless {
                    cell,
                    measure,
                    trials,
                });
            }
        }
    }
    found
}

impl<'a> Analysis<'a> {
    pub fn new(results: &'a Results, registry: &'a Registry, times: &[CellTime]) -> Self {
        let mut seconds = HashMap::new();
        for time in times {
            let key = (time.study.as_str(), time.label.as_str(), time.n);
            seconds.insert((key, time.seed, time.trials), time.seconds);
        }
        let seconds_of = |cell: &StoredCell| {
            let key = (key_of(cell), cell.seed, cell.trials);
            seconds.get(&key).copied()
        };

        let cells = group_by(&results.cells, |cell| cell.study.as_str());
        let companions = group_by(&results.companions, |cell| cell.study.as_str());
        let mut failures = group_by(&results.failures, |failure| failure.study.as_str());
        let (mut studies, mut lone_measures) = (Vec::new(), Vec::new());
        for study in &results.outline.studies {
            let id = study.id.as_str();
            let Some(cells) = cells.get(id) else {
                continue;
            };
            let companions = companions.get(id).map_or(&[][..], Vec::as_slice);
            let mut data = StudyData::new(study, cells, companions, registry, &seconds_of);
            data.failures = failures.swap_remove(id).unwrap_or_default();
            if data.variants.is_empty() {
                lone_measures.append(&mut data.measures);
            } else {
                studies.push(data);
            }
        }
        Self {
            results,
            registry,
            studies,
            lone_measures,
            valueless: valueless(&results.cells),
        }
    }

    /// Of the outcomes.
    pub fn groups(&self) -> impl Iterator<Item = &Group<'a>> {
        self.studies.iter().flat_map(StudyData::groups)
    }

    pub fn measure_groups(&self) -> impl Iterator<Item = &Group<'a>> {
        let lone = self.lone_measures.iter().flat_map(StudyData::groups);
        let others = self.studies.iter().flat_map(StudyData::measure_groups);
        others.chain(lone)
    }

    /// Of the outcomes, and then of the measures.
    pub(super) fn all_groups(&self) -> impl Iterator<Item = &Group<'a>> {
        self.groups().chain(self.measure_groups())
    }

    /// The study's outcomes, or else that measure of it.
    pub fn study(&self, id: &str, measure: Option<&str>) -> Option<&StudyData<'a>> {
        let study = self.studies.iter().find(|data| data.study.id == id);
        let Some(name) = measure else {
            return study;
        };
        let measures = study.map_or(&self.lone_measures, |study| &study.measures);
        let is_wanted = |data: &&StudyData| data.study.id == id && data.measure().name == name;
        measures.iter().find(is_wanted)
    }

    pub(super) fn group(&self, key: Key, measure: Option<&str>) -> Option<&Group<'a>> {
        let (study, label, n) = key;
        self.study(study, measure)?.variant(label)?.at(n)
    }
}
