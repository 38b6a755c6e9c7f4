//! From histograms to estimates, comparisons and verdicts. Every verdict is computed here, once.

pub mod claims;
pub mod findings;
pub mod gate;
mod group;
pub mod split;
pub mod sweeps;

use std::collections::{BTreeMap, HashMap};

pub use self::group::Group;
use crate::game::registry::Registry;
use crate::game::{Game, Setup};
use crate::results::{Cell, CellTime, Results, Study};
use crate::stats::{Estimate, fit};

/// Results with their seeds pooled, in the order of the experiment file.
pub struct Analysis<'a> {
    pub results: &'a Results,
    pub registry: &'a Registry,
    pub studies: Vec<StudyData<'a>>,
}

pub struct StudyData<'a> {
    pub study: &'a Study,
    pub game: &'a dyn Game,
    pub series: Vec<Variant<'a>>,
    pub companions: Vec<Variant<'a>>,
}

/// All that has one label, by rising n. Never empty.
pub struct Variant<'a> {
    pub groups: Vec<Group<'a>>,
}

impl<'a> Analysis<'a> {
    pub fn new(results: &'a Results, registry: &'a Registry, times: &[CellTime]) -> Self {
        let identity = |time: &'_ CellTime| {
            (
                time.study.clone(),
                time.label.clone(),
                time.n,
                time.seed,
                time.trials,
            )
        };
        let times: HashMap<_, _> = times
            .iter()
            .map(|time| (identity(time), time.seconds))
            .collect();
        let seconds = |cell: &Cell| {
            times
                .get(&(
                    cell.study.clone(),
                    cell.label.clone(),
                    cell.setup.n,
                    cell.seed,
                    cell.trials,
                ))
                .copied()
        };
        let (mut series, mut companions) = (
            pool(&results.cells, registry, &seconds),
            pool(&results.companions, registry, &|_| None),
        );
        let data = |study: &'a Study| {
            let companions = companions.remove(study.id.as_str()).unwrap_or_default();
            Some(StudyData {
                study,
                game: registry.game(&study.game),
                series: series.remove(study.id.as_str())?,
                companions,
            })
        };
        Self {
            results,
            registry,
            studies: results.studies.iter().filter_map(data).collect(),
        }
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group<'a>> {
        self.studies.iter().flat_map(StudyData::groups)
    }

    pub fn study(&self, id: &str) -> Option<&StudyData<'a>> {
        self.studies.iter().find(|data| data.study.id == id)
    }
}

fn pool<'a>(
    cells: &'a [Cell],
    registry: &'a Registry,
    seconds: &dyn Fn(&Cell) -> Option<f64>,
) -> HashMap<&'a str, Vec<Variant<'a>>> {
    let keyed = cells
        .iter()
        .map(|cell| ((cell.study.as_str(), cell.label.as_str()), cell));
    let mut studies = HashMap::<_, Vec<_>>::new();
    for ((study, _), cells) in grouped_in_order(keyed) {
        let mut by_size = BTreeMap::<_, Vec<_>>::new();
        cells
            .into_iter()
            .for_each(|cell| by_size.entry(cell.setup.n).or_default().push(cell));
        studies.entry(study).or_default().push(Variant {
            groups: by_size
                .values()
                .map(|cells| Group::new(cells, registry, seconds))
                .collect(),
        });
    }
    studies
}

/// Items by key, with the keys in the order of their first appearance.
pub fn grouped_in_order<K: Clone + Eq + std::hash::Hash, T>(
    items: impl IntoIterator<Item = (K, T)>,
) -> Vec<(K, Vec<T>)> {
    let (mut places, mut groups) = (HashMap::new(), Vec::<(K, Vec<T>)>::new());
    for (key, item) in items {
        let place = *places.entry(key.clone()).or_insert(groups.len());
        if place == groups.len() {
            groups.push((key, Vec::new()));
        }
        groups[place].1.push(item);
    }
    groups
}

/// At most `most` items at even steps, the first and the last among them.
pub fn evenly<T>(items: &[T], most: usize) -> Vec<&T> {
    match items.len() {
        count if count <= most => items.iter().collect(),
        count => (0..most)
            .map(|i| &items[i * (count - 1) / (most - 1).max(1)])
            .collect(),
    }
}

/// The items at the size that has the most of them; the largest such size.
pub fn at_commonest_size<T>(items: impl IntoIterator<Item = (u64, T)>) -> Vec<T> {
    grouped_in_order(items)
        .into_iter()
        .max_by_key(|(n, items)| (items.len(), *n))
        .map(|(_, items)| items)
        .unwrap_or_default()
}

impl<'a> StudyData<'a> {
    pub fn groups(&self) -> impl Iterator<Item = &Group<'a>> {
        self.series.iter().flat_map(|variant| &variant.groups)
    }

    pub fn setups(&self) -> Vec<&'a Setup> {
        self.groups().map(|group| &group.cell.setup).collect()
    }

    pub fn variant(&self, label: &str) -> Option<&Variant<'a>> {
        self.series.iter().find(|variant| variant.label() == label)
    }

    pub fn heading(&self) -> &'a str {
        if self.study.title.is_empty() {
            &self.study.id
        } else {
            &self.study.title
        }
    }
}

impl<'a> Variant<'a> {
    pub fn label(&self) -> &'a str {
        &self.groups[0].cell.label
    }

    pub fn at(&self, n: u64) -> Option<&Group<'a>> {
        self.groups
            .binary_search_by_key(&n, Group::n)
            .ok()
            .map(|index| &self.groups[index])
    }

    /// The k in "time per game ∝ n^k" over the largest sizes, and the smallest of those sizes.
    /// They are the last four, or as many more as it takes to span a factor of four.
    pub fn time_exponent(&self) -> Option<(Estimate, u64)> {
        let largest = self.groups.last()?.n();
        let spanning = self
            .groups
            .partition_point(|group| group.n() <= largest / 4)
            .saturating_sub(1);
        let fitted = &self.groups[spanning.min(self.groups.len().saturating_sub(4))..];
        let point = |group: &Group| {
            Some((
                libm::log(group.n() as f64),
                libm::log(group.seconds_per_game?),
            ))
        };
        let (xs, ys): (Vec<_>, Vec<_>) = fitted
            .iter()
            .map(point)
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .unzip();
        // Two points give a slope, but no idea of its error.
        Some((
            fit::slope(&xs, &ys).filter(|_| xs.len() > 2)?,
            fitted[0].n(),
        ))
    }
}
