//! The regression gate: new results against a baseline and against exact values.

#[cfg(test)]
mod calibration;
mod row;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

pub use self::row::{Row, Status, Test};
use super::claims::{Judgement, judge_all};
use super::{Analysis, Group, grouped_in_order};
use crate::game::program as external;
use crate::results::CheckSettings;
use crate::stats::significance::holm;
use crate::support::text::{counted, excerpt, grouped, listed, percent};

/// A pull-request comment has a size limit.
const MOST_NAMED: usize = 200;

pub struct Gate<'a> {
    pub settings: CheckSettings,
    /// The worst first.
    pub rows: Vec<Row<'a>>,
    pub judgements: Vec<Judgement<'a>>,
    /// How many tests share `alpha`.
    pub tests: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    Failed,
    TooFewTrials,
}

/// What the new results are held against.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Baseline,
    /// Also exact values, and the verdicts that claims expect.
    Everything,
}

impl<'a> Gate<'a> {
    pub fn new(old: &'a Analysis<'a>, new: &'a Analysis<'a>, scope: Scope) -> Self {
        let settings = new.results.check;
        let key = |group: &Group<'a>| {
            (
                group.cell.study.as_str(),
                group.cell.label.as_str(),
                group.n(),
            )
        };
        let mut unmatched: HashMap<_, _> = old.groups().map(|group| (key(group), group)).collect();
        let mut rows: Vec<Row> = new
            .groups()
            .map(|group| Row::tested(unmatched.remove(&key(group)), group, settings.margin, scope))
            .collect();
        rows.extend(
            old.groups()
                .filter(|group| unmatched.contains_key(&key(group)))
                .map(Row::missing),
        );

        let tests = adjust(
            rows.iter_mut()
                .flat_map(|row| &mut row.tests)
                .filter(|test| !test.is_certain),
        );
        adjust(
            rows.iter_mut()
                .filter_map(|row| row.improvement.as_mut())
                .filter(|test| !test.is_certain),
        );
        rows.iter_mut()
            .for_each(|row| row.conclude(&settings, tests));
        rows.sort_by(|a, b| {
            a.status
                .cmp(&b.status)
                .then(b.severity().total_cmp(&a.severity()))
        });
        Self {
            settings,
            rows,
            judgements: if scope == Scope::Everything {
                judge_all(new)
            } else {
                Vec::new()
            },
            tests,
        }
    }

    pub fn has_overlap(&self) -> bool {
        self.rows
            .iter()
            .any(|row| row.old.is_some() && row.new.is_some())
    }

    pub fn outcome(&self) -> Outcome {
        let any = |status: fn(Status) -> bool| self.rows.iter().any(|row| status(row.status));
        match () {
            () if any(Status::fails) || !self.has_overlap() => Outcome::Failed,
            () if !self.judgements.iter().all(Judgement::is_as_expected) => Outcome::Failed,
            () if any(|status| status == Status::TooFewTrials) => Outcome::TooFewTrials,
            () => Outcome::Passed,
        }
    }

    /// The verdict and its grounds, in sentences.
    pub fn summary(&self) -> Vec<String> {
        let verdict = match self.outcome() {
            Outcome::Passed => "Passed",
            Outcome::Failed
                if self.has_overlap() && !self.rows.iter().any(|row| row.status.fails()) =>
            {
                "Failed on a claim"
            }
            Outcome::Failed => "Failed",
            Outcome::TooFewTrials => "Too few trials",
        };
        let mut sentences = vec![format!(
            "{verdict}. Of {}: {}.",
            counted(self.rows.len(), "cell"),
            count_statuses(&self.rows)
        )];
        if !self.has_overlap() {
            sentences.push(
                "The two sides have no cell in common. Cells match by study, label and n.".into(),
            );
        }
        sentences.extend(self.blind_spots());
        for judgement in self
            .judgements
            .iter()
            .filter(|judgement| !judgement.is_as_expected())
        {
            let (id, verdict, expected) = (
                &judgement.claim.id,
                judgement.verdict.word(),
                judgement.claim.expect.word(),
            );
            let doubt = judgement
                .doubt()
                .map(|doubt| format!(" {doubt}"))
                .unwrap_or_default();
            sentences.push(format!(
                "The claim “{id}” is {verdict}, and was expected to be {expected}.{doubt}"
            ));
        }
        if let Some((detect, needed)) = self
            .settings
            .detect
            .zip(self.rows.iter().filter_map(|row| row.trials_needed).max())
        {
            sentences.push(format!(
                "To catch a shift of {} in every cell, use trials = {needed} (summed over seeds) in both the baseline and the run.",
                percent(detect)
            ));
        }
        if self.tests > 0 {
            sentences.push(format!(
                "If nothing has changed, the chance of any false alarm in {} is at most {}. The margin is {} of the mean.",
                counted(self.tests, "test"),
                percent(self.settings.alpha),
                percent(self.settings.margin),
            ));
        }
        sentences
    }

    /// Names the cells whose pass says little.
    pub fn blind_spots(&self) -> Option<String> {
        let blind: Vec<&Group> = self
            .rows
            .iter()
            .filter(|row| row.could_miss_a_doubling())
            .map(|row| row.group)
            .collect();
        if blind.is_empty() {
            return None;
        }
        let mut names = Vec::new();
        let by_label = blind
            .iter()
            .take(MOST_NAMED)
            .map(|group| ((&group.cell.study, &group.cell.label), group.n()));
        for ((study, label), mut sizes) in grouped_in_order(by_label) {
            sizes.sort_unstable();
            let sizes = listed(sizes.iter().map(grouped), "and");
            names.push(format!(
                "“{}” at n = {sizes} (study “{}”)",
                excerpt(label, 120),
                excerpt(study, 60)
            ));
        }
        if blind.len() > MOST_NAMED {
            names.push(format!(
                "{} more, which --json marks",
                grouped(blind.len() - MOST_NAMED)
            ));
        }
        let advice = if self.settings.margin >= 1.0 {
            "The margin allows it."
        } else if blind.iter().any(|group| group.unfinished > 0) {
            "Use more trials, and a higher cap where games are unfinished."
        } else if blind
            .iter()
            .any(|group| group.cell.setup.strategy == external::STRATEGY)
        {
            "Use more trials, or declare a program that draws no random numbers `deterministic = true`."
        } else {
            "Use more trials."
        };
        let count = counted(blind.len(), "cell");
        Some(format!(
            "{count} could miss even a doubling of the mean: {}. {advice}",
            names.join("; ")
        ))
    }
}

/// `2 regressed and 5 ok`.
pub fn count_statuses<'r>(rows: impl IntoIterator<Item = &'r Row<'r>>) -> String {
    let counts = grouped_in_order(rows.into_iter().map(|row| (row.status, ())));
    listed(
        counts
            .iter()
            .map(|(status, rows)| format!("{} {}", grouped(rows.len()), status.word())),
        "and",
    )
}

/// Makes one family of the tests, and returns its size.
fn adjust<'t>(tests: impl Iterator<Item = &'t mut Test>) -> usize {
    let mut tests: Vec<_> = tests.collect();
    let adjusted = holm(&tests.iter().map(|test| test.p).collect::<Vec<_>>());
    tests
        .iter_mut()
        .zip(adjusted)
        .for_each(|(test, p)| test.p = p);
    tests.len()
}
