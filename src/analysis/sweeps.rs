//! What each swept parameter does.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexSet;
use serde_json::Value;

use super::comparison::WeightedSum;
use super::group::Group;
use super::study::StudyData;
use crate::stats::variance_shares::{Combination, VarianceShares, variance_shares};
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
            fixed
                .iter()
                .all(|&(factor, level)| cell.levels[factor] == level)
        };
        let chosen: Vec<&GridCell> = self.cells.iter().filter(is_chosen).collect();
        let weight = 1.0 / chosen.len() as f64;
        let terms = Vec::from_iter(chosen.iter().map(|cell| (weight, cell.group)));
        WeightedSum::with(terms, self.addition, false).student()
    }

    pub fn shares(&self) -> Option<VarianceShares> {
        let mut combinations = Vec::new();
        for cell in &self.cells {
            combinations.push(Combination {
                levels: &cell.levels,
                sample: cell.group.moments,
            });
        }
        variance_shares(&combinations, self.addition)
    }

    /// The factors, from the one with the largest share of the variance down.
    pub fn factors_by_share(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.cells[0].levels.len()).collect();
        if let Some(shares) = self.shares() {
            order.sort_by(|&a, &b| shares.factors[b].value.total_cmp(&shares.factors[a].value));
        }
        order
    }

    fn has_each_once(&self, combinations: usize) -> bool {
        let distinct: HashSet<_> = self.cells.iter().map(|cell| &cell.levels).collect();
        self.cells.len() == combinations && distinct.len() == combinations
    }
}

pub fn sweeps<'a>(data: &'a StudyData<'a>) -> Vec<Sweep<'a>> {
    let swept = data.groups().filter(|group| !group.cell.swept.0.is_empty());
    let families = group_by(swept, |group| {
        (
            &group.cell.base_label,
            Vec::from_iter(group.cell.swept.0.keys()),
        )
    });
    families
        .values()
        .filter_map(|groups| sweep(groups, data.addition()))
        .collect()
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

fn grid_cell<'a>(group: &'a Group<'a>, factors: &[Factor]) -> Option<GridCell<'a>> {
    let mut levels = Vec::new();
    for factor in factors {
        let value = group.cell.swept.value(factor.name);
        levels.push(factor.levels.get_index_of(value)?);
    }
    Some(GridCell { levels, group })
}

/// `groups` have one base label, and the same swept keys.
fn sweep<'a>(groups: &[&'a Group<'a>], addition: Addition) -> Option<Sweep<'a>> {
    let factors = factors(groups);
    let mut by_size = BTreeMap::new();
    for &group in groups {
        let grid = by_size.entry(group.n()).or_insert(Grid {
            n: group.n(),
            cells: Vec::new(),
            addition,
        });
        grid.cells.push(grid_cell(group, &factors)?);
    }
    let combinations = factors
        .iter()
        .map(|factor| factor.levels.len())
        .fold(1, usize::saturating_mul);
    let grids: Vec<Grid> = by_size
        .into_values()
        .filter(|grid| grid.has_each_once(combinations))
        .collect();
    if factors.is_empty() || grids.is_empty() {
        return None;
    }
    Some(Sweep {
        label: &groups[0].cell.base_label,
        factors,
        grids,
    })
}
