//! What each swept parameter does.

use std::collections::HashSet;

use indexmap::IndexSet;
use serde_json::Value;

use super::comparison::WeightedSum;
use super::group::Group;
use super::study::StudyData;
use crate::stats::variance_shares::{VarianceShares, variance_shares};
use crate::stats::{Addition, Estimate};
use crate::support::lists::group_by;

/// Every combination of some parameters' values, at one or more sizes.
pub struct Sweep<'a> {
    pub label: &'a str,
    pub factors: Vec<Factor<'a>>,
    /// By rising n. Never empty.
    pub grids: Vec<Grid<'a>>,
}

/// A parameter that takes several values, its levels.
pub struct Factor<'a> {
    pub name: &'a str,
    pub levels: IndexSet<&'a Value>,
}

/// A sweep at one size.
pub struct Grid<'a> {
    pub n: u64,
    pub cells: Vec<GridCell<'a>>,
    addition: Addition,
}

pub struct GridCell<'a> {
    /// For each factor, an index into its levels.
    pub levels: Vec<usize>,
    pub group: &'a Group<'a>,
}

impl Grid<'_> {
    /// The mean at these `(factor, level)` pairs, averaged over the other factors.
    pub fn mean_where(&self, fixed: &[(usize, usize)]) -> Estimate {
        let is_chosen = |cell: &&GridCell| {
            let mut fixed = fixed.iter();
            fixed.all(|&(factor, level)| cell.levels[factor] == level)
        };
        let chosen: Vec<&GridCell> = self.cells.iter().filter(is_chosen).collect();
        let weight = 1.0 / chosen.len() as f64;
        let terms = Vec::from_iter(chosen.iter().map(|cell| (weight, cell.group)));
        WeightedSum::of_samples(terms, self.addition).student()
    }

    pub fn shares(&self) -> Option<VarianceShares> {
        let cells = self.cells.iter();
        let combinations = cells.map(|cell| (&cell.levels[..], cell.group.moments));
        variance_shares(&Vec::from_iter(combinations), self.addition)
    }

    /// The factors, from the one with the largest share of the variance down.
    pub fn factors_by_share(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.cells[0].levels.len()).collect();
        if let Some(shares) = self.shares() {
            order.sort_by(|&a, &b| shares.factors[b].value.total_cmp(&shares.factors[a].value));
        }
        order
    }
}

pub fn sweeps<'a>(data: &'a StudyData<'a>) -> Vec<Sweep<'a>> {
    let swept = data.groups().filter(|group| !group.cell.swept.0.is_empty());
    let family = |group: &&'a Group| {
        let keys = Vec::from_iter(group.cell.swept.0.keys());
        (&group.cell.base_label, keys)
    };
    let families = group_by(swept, family).into_values();
    Vec::from_iter(families.filter_map(|groups| sweep(&groups, data.addition())))
}

/// The swept keys that take more than one value.
fn factors<'a>(groups: &[&'a Group<'a>]) -> Vec<Factor<'a>> {
    let mut factors = Vec::new();
    for name in groups[0].cell.swept.0.keys() {
        let values = groups.iter().map(|group| group.cell.swept.value(name));
        let levels: IndexSet<&Value> = values.collect();
        if levels.len() > 1 {
            factors.push(Factor { name, levels });
        }
    }
    factors
}

/// `groups` have one base label, and the same swept keys.
fn sweep<'a>(groups: &[&'a Group<'a>], addition: Addition) -> Option<Sweep<'a>> {
    let factors = factors(groups);
    let sizes = factors.iter().map(|factor| factor.levels.len());
    let combinations = sizes.fold(1, usize::saturating_mul);
    let cell = |group: &'a Group<'a>| {
        let value = |name| group.cell.swept.value(name);
        let level = |factor: &Factor<'a>| factor.levels.get_index_of(value(factor.name));
        let levels = factors.iter().map(level).collect::<Option<_>>()?;
        Some(GridCell { levels, group })
    };
    let mut grids = Vec::new();
    for (n, groups) in group_by(groups.iter().copied(), |group| group.n()) {
        let cells: Vec<_> = groups.into_iter().map(cell).collect::<Option<_>>()?;
        let distinct: HashSet<_> = cells.iter().map(|cell| &cell.levels).collect();
        if cells.len() == combinations && distinct.len() == combinations {
            grids.push(Grid { n, cells, addition });
        }
    }
    grids.sort_by_key(|grid| grid.n);
    (!factors.is_empty() && !grids.is_empty()).then(|| Sweep {
        label: &groups[0].cell.base_label,
        factors,
        grids,
    })
}
