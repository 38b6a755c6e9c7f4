//! Which of too many strategies to show.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde_json::Value;

use crate::analysis::ranking::Places;
use crate::analysis::{Group, StudyData};
use crate::content::{Column, Datum, Table};
use crate::support::lists::evenly;

/// Choosing takes time for each pair of a candidate and a chosen one.
const MOST_CANDIDATES: usize = 2000;

/// The places in `groups` of as many as a page's table has rows, in rising order: those that stand
/// highest among their rivals. `groups` belong to `studies`.
pub fn best_at_each_size(groups: &[&Group], studies: &[&StudyData]) -> Vec<usize> {
    let mut chosen = Vec::from_iter(0..groups.len());
    if groups.len() > Table::MOST_ROWS_ON_A_PAGE {
        let mut of_each = HashMap::new();
        for study in studies {
            let places = Places::among(study, study.groups());
            of_each.insert((&study.study.id, &study.measure().name), places);
        }
        let place = |group: &Group| of_each[&(&group.cell.study, &group.measure().name)].of(group);
        chosen.sort_by_cached_key(|&index| place(groups[index]));
        chosen.truncate(Table::MOST_ROWS_ON_A_PAGE);
        chosen.sort();
    }
    chosen
}

/// With a row for each of the study's groups.
pub fn table_of_groups(
    data: &StudyData,
    columns: Vec<Column>,
    row: impl Fn(&Group) -> Vec<Datum>,
) -> Table {
    let mut table = Table::new(columns, data.groups().map(row).collect());
    table.excerpt = Some(best_at_each_size(&Vec::from_iter(data.groups()), &[data]));
    table
}

/// The places in `groups` of the best one, and of others that differ in as many ways as they can.
/// Every fourth of a sweep, in contrast, may always have the same value of a parameter.
pub fn varied(groups: &[&Group], study: &StudyData, most: usize) -> Vec<usize> {
    let all: Vec<usize> = (0..groups.len()).collect();
    if groups.len() <= most {
        return all;
    }
    let mut candidates: Vec<usize> = evenly(&all, MOST_CANDIDATES).into_iter().copied().collect();
    let places = Places::among(study, groups.iter().copied());
    let best = (0..groups.len()).min_by_key(|&index| places.of(groups[index]));
    let mut chosen = Vec::from_iter(best);
    while chosen.len() < most {
        candidates.retain(|candidate| !chosen.contains(candidate));
        match most_novel(&candidates, &chosen, groups) {
            Some(next) => chosen.push(next),
            None => break,
        }
    }
    chosen.sort();
    chosen
}

/// The candidate that repeats the fewest features of the chosen, and among those the furthest from
/// them in the list.
fn most_novel(candidates: &[usize], chosen: &[usize], groups: &[&Group]) -> Option<usize> {
    let mut uses = HashMap::<Feature, usize>::new();
    for feature in chosen.iter().flat_map(|&place| features(groups[place])) {
        *uses.entry(feature).or_default() += 1;
    }
    let mut scored = Vec::new();
    for &candidate in candidates {
        let own = features(groups[candidate]);
        let repeats: usize = own.iter().filter_map(|feature| uses.get(feature)).sum();
        let distance = chosen.iter().map(|other| other.abs_diff(candidate)).min();
        scored.push((Reverse(repeats), distance, candidate));
    }
    scored.into_iter().max().map(|(_, _, candidate)| candidate)
}

#[derive(PartialEq, Eq, Hash)]
enum Feature<'a> {
    Strategy(&'a str),
    Setting(&'a str, &'a Value),
}

fn features<'a>(group: &Group<'a>) -> Vec<Feature<'a>> {
    let mut features = vec![Feature::Strategy(&group.cell.base_label)];
    for (key, value) in group.cell.swept.0.iter() {
        features.push(Feature::Setting(key, value));
    }
    features
}
