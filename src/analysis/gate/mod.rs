//! The regression gate: new results against a baseline and against exact values.

#[cfg(test)]
mod calibration;
mod power;
mod row;
#[cfg(test)]
mod tests;
mod worsening;

use std::collections::HashMap;

use indexmap::IndexMap;

pub use self::row::{Row, Scope, Status, Test, TestKind};
use super::claims::{Judgement, judge_all};
use super::group::Group;
use super::whole::Analysis;
use crate::results::CheckSettings;
use crate::stats::significance::holm;

pub struct Gate<'a> {
    pub settings: CheckSettings,
    /// The worst first.
    pub cells: Vec<GatedCell<'a>>,
    pub judgements: Vec<Judgement<'a>>,
    /// How many tests share `alpha`.
    pub tests: usize,
}

pub struct GatedCell<'a> {
    pub outcome: Row<'a>,
    pub measures: Vec<Row<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    Failed,
    TooFewTrials,
}

impl<'a> GatedCell<'a> {
    pub fn rows(&self) -> impl Iterator<Item = &Row<'a>> {
        std::iter::once(&self.outcome).chain(&self.measures)
    }

    fn rows_mut(&mut self) -> impl Iterator<Item = &mut Row<'a>> {
        std::iter::once(&mut self.outcome).chain(&mut self.measures)
    }

    /// A measure that the baseline lacks does not make its cell new.
    fn worst_row(&self) -> &Row<'a> {
        let measures = self.measures.iter().filter(|row| row.status != Status::New);
        let rows = std::iter::once(&self.outcome).chain(measures);
        rows.min_by(|a, b| a.worse_first(b))
            .unwrap_or(&self.outcome)
    }

    pub fn status(&self) -> Status {
        self.worst_row().status
    }
}

impl<'a> Gate<'a> {
    pub fn new(old: &'a Analysis<'a>, new: &'a Analysis<'a>, scope: Scope) -> Self {
        let settings = new.results.outline.check;
        let mut cells = compare(old, new, settings.margin, scope);

        let mut tests = Vec::new();
        let mut improvements = Vec::new();
        for row in cells.iter_mut().flat_map(GatedCell::rows_mut) {
            tests.extend(&mut row.tests);
            improvements.extend(&mut row.improvement);
        }
        let tests = adjust_as_one_family(tests);
        adjust_as_one_family(improvements);
        for row in cells.iter_mut().flat_map(GatedCell::rows_mut) {
            row.conclude(&settings, tests);
        }
        cells.sort_by(|a, b| a.worst_row().worse_first(b.worst_row()));

        let judgements = if scope == Scope::Everything {
            judge_all(new)
        } else {
            Vec::new()
        };
        Self {
            settings,
            cells,
            judgements,
            tests,
        }
    }

    /// Each cell's outcome, followed by its measures.
    pub fn rows(&self) -> impl Iterator<Item = &Row<'a>> {
        self.cells.iter().flat_map(GatedCell::rows)
    }

    pub fn has_overlap(&self) -> bool {
        self.rows()
            .any(|row| row.old.is_some() && row.status != Status::Missing)
    }

    /// Whether it fails even without its claims.
    pub fn fails_on_cells(&self) -> bool {
        !self.has_overlap() || self.rows().any(|row| row.status.fails())
    }

    pub fn outcome(&self) -> Outcome {
        if self.fails_on_cells() || !self.judgements.iter().all(Judgement::is_as_expected) {
            Outcome::Failed
        } else if self.rows().any(|row| row.status == Status::TooFewTrials) {
            Outcome::TooFewTrials
        } else {
            Outcome::Passed
        }
    }
}

/// Cells match by study, label and n.
fn key<'a>(group: &Group<'a>) -> (&'a str, &'a str, u64) {
    (&group.cell.study, group.label(), group.n())
}

fn compare<'a>(
    old: &'a Analysis,
    new: &'a Analysis,
    margin: f64,
    scope: Scope,
) -> Vec<GatedCell<'a>> {
    let key_with_measure = |group: &Group<'a>| (key(group), group.measure_name());
    let old_groups = || old.groups().chain(old.measure_groups());
    let mut unmatched: HashMap<_, _> = old_groups()
        .map(|group| (key_with_measure(group), group))
        .collect();

    let mut rows = Vec::new();
    for group in new.groups().chain(new.measure_groups()) {
        rows.push(Row::tested(
            unmatched.remove(&key_with_measure(group)),
            group,
            margin,
            scope,
        ));
    }
    for lacking in &new.valueless {
        let cell = lacking.cell;
        let old = unmatched.remove(&(
            (cell.study.as_str(), cell.label.as_str(), cell.setup.n),
            lacking.measure,
        ));
        rows.extend(old.map(|old| Row::without_values(old, lacking.trials)));
    }
    rows.extend(
        old_groups()
            .filter(|group| unmatched.contains_key(&key_with_measure(group)))
            .map(Row::missing),
    );

    // A cell's first row stands for it. That is its outcome, unless neither side has a value for that.
    rows.sort_by_key(|row| !row.is_about_outcomes());
    let mut cells = IndexMap::<_, GatedCell>::new();
    for row in rows {
        match cells.get_mut(&key(row.group)) {
            None => {
                let cell = GatedCell {
                    outcome: row,
                    measures: Vec::new(),
                };
                cells.insert(key(cell.outcome.group), cell);
            }
            Some(cell) if cell.outcome.status == Status::Missing => {}
            Some(cell) => cell.measures.push(row),
        }
    }
    cells.into_values().collect()
}

/// Gives the size of the family. Comparisons without randomness are no part of it.
fn adjust_as_one_family(mut tests: Vec<&mut Test>) -> usize {
    tests.retain(|test| !test.is_certain);
    let p_values: Vec<f64> = tests.iter().map(|test| test.p).collect();
    for (test, adjusted) in tests.iter_mut().zip(holm(&p_values)) {
        test.p = adjusted;
    }
    tests.len()
}
