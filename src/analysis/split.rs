//! A mean outcome split into its causes, as the game defines them.

use std::collections::HashMap;

use super::{Group, StudyData};
use crate::game::{Part, Setup};
use crate::stats::{Addition, Estimate};

pub struct Splits<'a> {
    /// The unavoidable one first.
    pub names: Vec<&'static str>,
    pub caveat: &'static str,
    pub rows: Vec<SplitRow<'a>>,
}

pub struct SplitRow<'a> {
    pub group: &'a Group<'a>,
    /// They sum to the group's best known mean.
    pub parts: Vec<Estimate>,
}

impl SplitRow<'_> {
    /// The share of the mean that the first part makes up.
    pub fn unavoidable_share(&self) -> Option<Estimate> {
        self.parts[0]
            .over(self.group.best_known_mean(), Addition::Independent)
            .filter(|share| share.high.is_finite())
    }
}

/// `None` unless the study has a strategy whose split is worth showing.
pub fn splits<'a>(data: &'a StudyData<'a>) -> Option<Splits<'a>> {
    let split_of = |group: &'a Group| Some((group, data.game.split(group.revived()?)?));
    let found: Vec<_> = data.groups().filter_map(split_of).collect();
    let (_, notable) = found.iter().find(|(_, split)| split.is_notable)?;

    let everyone = data
        .companions
        .iter()
        .flat_map(|variant| &variant.groups)
        .chain(data.groups());
    let by_setup: HashMap<_, _> = everyone
        .map(|group| ((&group.cell.setup, group.cell.effort()), group))
        .collect();
    let estimate = |own: &Group, part: &Part| {
        let mean = |setup: &Setup| Some(by_setup.get(&(setup, own.cell.effort()))?.mean());
        let terms = part
            .terms
            .iter()
            .map(|(weight, setup)| Some((*weight, mean(setup)?)))
            .collect::<Option<Vec<_>>>()?;
        Some(Estimate::sum(
            terms
                .into_iter()
                .chain([(1.0, Estimate::exact(part.exact))]),
        ))
    };
    let rows = found.iter().filter_map(|(group, split)| {
        Some(SplitRow {
            group,
            parts: split
                .parts
                .iter()
                .map(|part| estimate(group, part))
                .collect::<Option<_>>()?,
        })
    });
    let splits = Splits {
        names: notable.parts.iter().map(|part| part.name).collect(),
        caveat: notable.caveat,
        rows: rows.collect(),
    };
    (!splits.rows.is_empty()).then_some(splits)
}
