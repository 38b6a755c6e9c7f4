//! What each swept parameter does.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use super::{Group, StudyData, grouped_in_order};
use crate::stats::Estimate;
use crate::stats::variance_shares::{VarianceShares, variance_shares};

/// Every combination of some parameters' values, at one or more sizes.
pub struct Sweep<'a> {
    pub label: &'a str,
    pub factors: Vec<Factor<'a>>,
    /// By rising n. Never empty.
    pub grids: Vec<Grid<'a>>,
}

pub struct Factor<'a> {
    pub name: &'a str,
    pub levels: Vec<&'a Value>,
}

/// A sweep at one size.
pub struct Grid<'a> {
    pub n: u64,
    /// Each group with its level of each factor.
    pub cells: Vec<(Vec<usize>, &'a Group<'a>)>,
}

impl Grid<'_> {
    /// The mean at these `(factor, level)` pairs, averaged over the other factors.
    pub fn mean_where(&self, fixed: &[(usize, usize)]) -> Estimate {
        let chosen: Vec<_> = self
            .cells
            .iter()
            .filter(|(at, _)| fixed.iter().all(|&(factor, level)| at[factor] == level))
            .collect();
        Estimate::sum(
            chosen
                .iter()
                .map(|(_, group)| (1.0 / chosen.len() as f64, group.mean())),
        )
    }

    pub fn shares(&self) -> Option<VarianceShares> {
        variance_shares(
            &self
                .cells
                .iter()
                .map(|(at, group)| (at.clone(), group.moments))
                .collect::<Vec<_>>(),
        )
    }

    /// The factors, from the one with the largest share of the variance down.
    pub fn ranking(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.cells[0].0.len()).collect();
        if let Some(shares) = self.shares() {
            order.sort_by(|&a, &b| shares.factors[b].value.total_cmp(&shares.factors[a].value));
        }
        order
    }
}

pub fn sweeps<'a>(data: &'a StudyData<'a>) -> Vec<Sweep<'a>> {
    let swept = data.groups().filter(|group| !group.cell.swept.0.is_empty());
    let keyed = swept.map(|group| {
        (
            (
                group.cell.base_label.as_str(),
                group.cell.swept.0.keys().collect::<Vec<_>>(),
            ),
            group,
        )
    });
    grouped_in_order(keyed)
        .into_iter()
        .filter_map(|((label, names), groups)| sweep(label, &names, &groups))
        .collect()
}

fn sweep<'a>(label: &'a str, names: &[&'a String], groups: &[&'a Group<'a>]) -> Option<Sweep<'a>> {
    let (mut factors, mut places) = (Vec::new(), vec![Vec::new(); groups.len()]);
    for name in names {
        let levels = grouped_in_order(
            groups
                .iter()
                .enumerate()
                .map(|(index, group)| (group.cell.swept.value(name), index)),
        );
        if levels.len() > 1 {
            for (level, (_, members)) in levels.iter().enumerate() {
                members.iter().for_each(|&index| places[index].push(level));
            }
            factors.push(Factor {
                name,
                levels: levels.into_iter().map(|(value, _)| value).collect(),
            });
        }
    }
    let mut by_size = BTreeMap::<_, Vec<_>>::new();
    places
        .into_iter()
        .zip(groups)
        .for_each(|(at, &group)| by_size.entry(group.n()).or_default().push((at, group)));
    let combinations = factors
        .iter()
        .map(|factor| factor.levels.len())
        .fold(1, usize::saturating_mul);
    let is_full = |grid: &Grid| {
        grid.cells.len() == combinations
            && grid
                .cells
                .iter()
                .map(|(at, _)| at)
                .collect::<HashSet<_>>()
                .len()
                == combinations
    };
    let grids: Vec<_> = by_size
        .into_iter()
        .map(|(n, cells)| Grid { n, cells })
        .filter(is_full)
        .collect();
    (!factors.is_empty() && !grids.is_empty()).then_some(Sweep {
        label,
        factors,
        grids,
    })
}
