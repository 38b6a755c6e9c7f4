//! The regression gate: new results against a baseline and against exact values.

#[cfg(test)]
mod calibration;
mod change;
mod drift;
mod looks;
mod pairing;
mod parameters;
mod power;
mod row;
#[cfg(test)]
mod tests;
mod worsening;

use std::collections::HashMap;

use indexmap::IndexMap;

use self::looks::Look;
pub use self::looks::Looks;
pub use self::row::{Row, Scope, Status, Test, TestKind};
use super::claims::{Judgement, judge_all};
use super::group::{Group, key_of};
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
    pub old_side: OldSide,
}

/// What the new results are compared with, which decides what a reader is advised.
#[derive(Clone, PartialEq)]
pub enum OldSide {
    Results,
    Baseline,
    /// The baseline that the new results have just replaced.
    Replaced,
    /// A git revision, as a reader would name it.
    Revision(String),
}

pub struct GatedCell<'a> {
    pub outcome: Row<'a>,
    pub measures: Vec<Row<'a>>,
    look: Look,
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

    /// Whether a reader would want to see it.
    pub fn is_news(&self) -> bool {
        self.status() != Status::Ok || self.rows().any(|row| !row.changed_parameters().is_empty())
    }

    pub fn has_stopped_early(&self) -> bool {
        matches!(self.look, Look::Early { .. })
    }

    /// Whether it has surely regressed, or surely has not.
    fn is_settled(&self) -> bool {
        let mut compared = self.rows().filter(|row| row.old.is_some()).peekable();
        // A quantity that no game has given so far may only be rare.
        matches!(self.status(), Status::Regressed | Status::MissedExact)
            || (compared.peek().is_some() && compared.all(|row| row.is_cleared))
    }
}

impl<'a> Gate<'a> {
    pub fn new(old: &'a Analysis<'a>, new: &'a Analysis<'a>, scope: Scope) -> Self {
        Self::after(&Looks::default(), old, new, scope)
    }

    /// For cells that may have stopped at one of their `looks`.
    pub fn after(
        looks: &Looks,
        old: &'a Analysis<'a>,
        new: &'a Analysis<'a>,
        scope: Scope,
    ) -> Self {
        let mut gate = Self::of_cells(old, new, scope, looks);
        if scope == Scope::Everything {
            gate.judgements = judge_all(new);
        }
        gate
    }

    /// Without the claims.
    fn of_cells(old: &'a Analysis<'a>, new: &'a Analysis<'a>, scope: Scope, looks: &Looks) -> Self {
        let settings = new.results.outline.check;
        let mut cells = compare(old, new, scope);

        let (mut tests, mut improvements) = (Vec::new(), Vec::new());
        for cell in &mut cells {
            cell.look = looks.at(cell);
            let share = cell.look.share();
            for row in cell.rows_mut() {
                tests.extend(row.tests.iter_mut().map(|test| (test, share)));
                improvements.extend(row.improvement.iter_mut().map(|test| (test, share)));
            }
        }
        let tests = adjust_as_one_family(tests);
        adjust_as_one_family(improvements);
        for cell in &mut cells {
            let look = cell.look;
            cell.rows_mut()
                .for_each(|row| row.conclude(&settings, tests, look));
        }
        cells.sort_by(|a, b| a.worst_row().worse_first(b.worst_row()));
        Self {
            settings,
            cells,
            judgements: Vec::new(),
            tests,
            old_side: OldSide::Results,
        }
    }

    /// Each cell's outcome, followed by its measures.
    pub fn rows(&self) -> impl Iterator<Item = &Row<'a>> {
        self.cells.iter().flat_map(GatedCell::rows)
    }

    pub fn worst_first(&self) -> Vec<&Row<'a>> {
        let mut rows = Vec::from_iter(self.rows());
        rows.sort_by(|a, b| a.worse_first(b));
        rows
    }

    pub fn has_overlap(&self) -> bool {
        self.rows()
            .any(|row| row.old.is_some() && row.status != Status::Missing)
    }

    /// Whether it fails even without its claims.
    pub fn fails_on_cells(&self) -> bool {
        !self.has_overlap() || self.rows().any(|row| row.status.fails())
    }

    /// Whether something has got worse, rather than gone missing.
    pub fn has_a_regression(&self) -> bool {
        self.rows().any(|row| row.status < Status::Missing)
            || !self.judgements.iter().all(Judgement::is_as_expected)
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
fn compare<'a>(old: &'a Analysis, new: &'a Analysis, scope: Scope) -> Vec<GatedCell<'a>> {
    let key = |group: &Group<'a>| (group.key(), group.measure_name());
    let mut unmatched: HashMap<_, _> = old.all_groups().map(|old| (key(old), old)).collect();

    let mut rows = Vec::new();
    let margin = new.results.outline.check.margin;
    for group in new.all_groups() {
        let old = unmatched.remove(&key(group));
        rows.push(Row::tested(old, group, margin, scope));
    }
    for lacking in &new.valueless {
        let old = unmatched.remove(&(key_of(lacking.cell), lacking.measure));
        rows.extend(old.map(|old| Row::without_values(old, lacking.trials)));
    }
    let is_gone = |group: &&Group<'a>| unmatched.contains_key(&key(group));
    rows.extend(old.all_groups().filter(is_gone).map(Row::missing));

    let mut drifts = HashMap::new();
    for drift in &old.results.drift {
        let cell = (drift.study.as_str(), drift.label.as_str(), drift.n);
        drifts.insert((cell, drift.measure.as_deref()), drift);
    }
    for row in &mut rows {
        row.earlier_drift = drifts.get(&key(row.group)).copied();
    }

    // A cell's first row stands for it. That is its outcome, unless neither side has a value for that.
    rows.sort_by_key(|row| !row.is_about_outcomes());
    let mut cells = IndexMap::<_, GatedCell>::new();
    for row in rows {
        match cells.get_mut(&row.group.key()) {
            None => {
                let cell = GatedCell {
                    outcome: row,
                    measures: Vec::new(),
                    look: Look::Only,
                };
                cells.insert(cell.outcome.group.key(), cell);
            }
            Some(cell) if cell.outcome.status == Status::Missing => {}
            Some(cell) => cell.measures.push(row),
        }
    }
    cells.into_values().collect()
}

/// Each test comes with its look's share of the level. Gives the size of the family, of which
/// comparisons without randomness are no part.
fn adjust_as_one_family(mut tests: Vec<(&mut Test, f64)>) -> usize {
    tests.retain(|(test, _)| !test.is_certain);
    let p_values = Vec::from_iter(tests.iter().map(|(test, share)| test.p / share));
    for ((test, _), adjusted) in tests.iter_mut().zip(holm(&p_values)) {
        test.p = adjusted;
    }
    tests.len()
}
