//! A mean outcome split into its causes, as the game defines them.

use std::collections::{HashMap, HashSet};

use super::comparison::WeightedSum;
use super::group::Group;
use super::study::StudyData;
use crate::game::{Part, Split};
use crate::stats::{Addition, Estimate};

pub struct Splits<'a> {
    /// The unavoidable one first.
    pub names: Vec<&'static str>,
    pub caveat: &'static str,
    /// Never empty.
    pub rows: Vec<SplitRow<'a>>,
}

#[derive(Clone)]
pub struct SplitRow<'a> {
    pub group: &'a Group<'a>,
    /// They sum to the group's best known mean.
    pub parts: Vec<Estimate>,
}

impl SplitRow<'_> {
    /// The share of the mean that the first part makes up.
    pub fn unavoidable_share(&self) -> Option<Estimate> {
        let share = self.parts[0].over(self.group.mean().shown(), Addition::Independent)?;
        // Nobody averages less than the unavoidable, though a sample may.
        match share.high {
            high if high <= 1.0 => Some(share),
            high => high.is_finite().then(|| share.map(|share| share.min(1.0))),
        }
    }
}

/// A cell is compared with companions that were asked to play as long.
#[derive(PartialEq, Eq, Hash)]
enum Effort {
    Trials(u64),
    /// The bits of the half-width.
    Precision(u64),
}

fn effort(group: &Group) -> Effort {
    match group.cell.precision {
        Some(half_width) => Effort::Precision(half_width.to_bits()),
        None => Effort::Trials(group.cell.trials),
    }
}

/// `None` unless the study has a strategy whose split is worth showing.
pub fn splits<'a>(data: &'a StudyData<'a>) -> Option<Splits<'a>> {
    let found = groups_with_splits(data);
    let (_, notable) = found.iter().find(|(_, split)| split.is_notable)?;

    let mut groups = HashMap::new();
    let companions = data.companions.iter().flat_map(|variant| &variant.groups);
    for group in companions.chain(data.groups()) {
        groups.insert((&group.cell.setup, effort(group)), group);
    }
    // `None` if a companion is missing.
    let estimate = |part: &Part, own: &Group| {
        let mut terms = Vec::new();
        for term in &part.terms {
            terms.push((term.weight, *groups.get(&(&term.setup, effort(own)))?));
        }
        let simulated = WeightedSum::of_samples(terms, data.addition()).student();
        Some(simulated.plus(part.exact))
    };
    let mut rows = Vec::new();
    for (group, split) in &found {
        let parts = (split.parts)();
        if let Some(parts) = parts.iter().map(|part| estimate(part, group)).collect() {
            rows.push(SplitRow { group, parts });
        }
    }
    (!rows.is_empty()).then(|| Splits {
        names: (notable.parts)().iter().map(|part| part.name).collect(),
        caveat: notable.caveat,
        rows,
    })
}

fn groups_with_splits<'a>(data: &'a StudyData<'a>) -> Vec<(&'a Group<'a>, Split)> {
    let mut found = Vec::new();
    // Asking the game for each of 100,000 cells takes time.
    let mut strategies_without = HashSet::new();
    for group in data.groups() {
        let strategy = &group.cell.setup.strategy;
        if !strategies_without.contains(strategy)
            && let Some(matchup) = group.matchup()
        {
            if let Some(split) = matchup.split() {
                found.push((group, split));
            } else {
                strategies_without.insert(strategy);
            }
        }
    }
    found
}
