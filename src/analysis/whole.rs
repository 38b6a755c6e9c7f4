//! Results with their seeds pooled, in the order of the experiment file.

use std::collections::HashMap;

use super::group::Group;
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
    if cells
        .iter()
        .flat_map(|cell| cell.tally.histograms())
        .all(|values| values.missing == 0)
    {
        return found;
    }
    for seeds in group_by(cells, |cell| (&cell.study, &cell.label, cell.setup.n)).into_values() {
        let (cell, trials) = (seeds[0], seeds.iter().map(|cell| cell.trials).sum());
        let names = cell.tally.measures.keys().map(|name| Some(name.as_str()));
        for measure in [None].into_iter().chain(names) {
            let has_none = |cell: &&StoredCell| {
                let values = measure.map_or(Some(&cell.tally.histogram), |name| {
                    cell.tally.measures.get(name)
                });
                values.is_none_or(|values| values.total() == 0)
            };
            found.extend(seeds.iter().all(has_none).then_some(Valueless {
                cell,
                measure,
                trials,
            }));
        }
    }
    found
}

impl<'a> Analysis<'a> {
    pub fn new(results: &'a Results, registry: &'a Registry, times: &[CellTime]) -> Self {
        let mut seconds = HashMap::new();
        for time in times {
            let key = (&time.study, &time.label, time.n, time.seed, time.trials);
            seconds.insert(key, time.seconds);
        }
        let seconds_of = |cell: &StoredCell| {
            let key = (
                &cell.study,
                &cell.label,
                cell.setup.n,
                cell.seed,
                cell.trials,
            );
            seconds.get(&key).copied()
        };

        let cells = group_by(&results.cells, |cell| cell.study.as_str());
        let companions = group_by(&results.companions, |cell| cell.study.as_str());
        let mut failures = group_by(&results.failures, |failure| failure.study.as_str());
        let (mut studies, mut lone_measures) = (Vec::new(), Vec::new());
        for study in &results.outline.studies {
            let Some(cells) = cells.get(study.id.as_str()) else {
                continue;
            };
            let companions = companions
                .get(study.id.as_str())
                .map_or(&[][..], Vec::as_slice);
            let mut data = StudyData::new(study, cells, companions, registry, &seconds_of);
            data.failures = failures.swap_remove(study.id.as_str()).unwrap_or_default();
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
        self.studies
            .iter()
            .flat_map(StudyData::measure_groups)
            .chain(lone)
    }

    /// The study's outcomes, or else that measure of it.
    pub fn study(&self, id: &str, measure: Option<&str>) -> Option<&StudyData<'a>> {
        let Some(study) = self.studies.iter().find(|data| data.study.id == id) else {
            let mut lone = self.lone_measures.iter();
            return lone
                .find(|data| data.study.id == id && Some(data.measure().name.as_str()) == measure);
        };
        match measure {
            Some(name) => study.of_measure(name),
            None => Some(study),
        }
    }
}
