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
}

impl<'a> Analysis<'a> {
    pub fn new(results: &'a Results, registry: &'a Registry, times: &[CellTime]) -> Self {
        let mut seconds = HashMap::new();
        for time in times {
            seconds.insert(
                (
                    time.study.clone(),
                    time.label.clone(),
                    time.n,
                    time.seed,
                    time.trials,
                ),
                time.seconds,
            );
        }
        let seconds_of = |cell: &StoredCell| {
            let key = (
                cell.study.clone(),
                cell.label.clone(),
                cell.setup.n,
                cell.seed,
                cell.trials,
            );
            seconds.get(&key).copied()
        };

        let cells = group_by(&results.cells, |cell| cell.study.as_str());
        let companions = group_by(&results.companions, |cell| cell.study.as_str());
        let mut failures = group_by(&results.failures, |failure| failure.study.as_str());
        let mut studies = Vec::new();
        for study in &results.outline.studies {
            let Some(cells) = cells.get(study.id.as_str()) else {
                continue;
            };
            let companions = companions
                .get(study.id.as_str())
                .map_or(&[][..], Vec::as_slice);
            let mut data = StudyData::new(study, cells, companions, registry, &seconds_of);
            data.failures = failures.swap_remove(study.id.as_str()).unwrap_or_default();
            // Its outcome may be missing in every game.
            studies.extend((!data.variants.is_empty()).then_some(data));
        }
        Self {
            results,
            registry,
            studies,
        }
    }

    /// Of the outcomes.
    pub fn groups(&self) -> impl Iterator<Item = &Group<'a>> {
        self.studies.iter().flat_map(StudyData::groups)
    }

    pub fn measure_groups(&self) -> impl Iterator<Item = &Group<'a>> {
        self.studies.iter().flat_map(StudyData::measure_groups)
    }

    /// The study's outcomes, or else that measure of it.
    pub fn study(&self, id: &str, measure: Option<&str>) -> Option<&StudyData<'a>> {
        let study = self.studies.iter().find(|data| data.study.id == id)?;
        match measure {
            Some(name) => study.of_measure(name),
            None => Some(study),
        }
    }
}
