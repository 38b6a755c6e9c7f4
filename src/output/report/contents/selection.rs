//! Which of too many strategies to show.

use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;

use serde_json::Value;

use crate::analysis::Group;
use crate::support::lists::{evenly, group_by};

/// Choosing takes time for each pair of a candidate and a chosen one.
const MOST_CANDIDATES: usize = 2000;

/// From the best mean to the worst. A mean with unfinished games is only a bound, and comes last.
/// Where answers can be wrong, fewer of those count first.
pub fn best_first(a: &Group, b: &Group) -> Ordering {
    let cost = |group: &Group| group.better().cost(group.moments.mean);
    let by_unfinished = (a.unfinished > 0).cmp(&(b.unfinished > 0));
    let errors = |group: &Group| group.share_of_errors().map_or(0.0, |share| share.value);
    let by_errors = errors(a).total_cmp(&errors(b));
    by_errors
        .then(by_unfinished)
        .then(cost(a).total_cmp(&cost(b)))
}

/// The places in `groups` of the `most` that stand highest among those of their study, measure and
/// n, in rising order.
pub fn best_at_each_size(groups: &[&Group], most: usize) -> Vec<usize> {
    if groups.len() <= most {
        return (0..groups.len()).collect();
    }
    let fields = group_by(0..groups.len(), |&place| {
        let group = groups[place];
        (&group.cell.study, group.measure_name(), group.n())
    });
    let mut ranked = Vec::new();
    for mut field in fields.into_values() {
        field.sort_by(|&a, &b| best_first(groups[a], groups[b]));
        ranked.extend(field.into_iter().enumerate());
    }
    ranked.sort();
    let mut places: Vec<usize> = ranked[..most].iter().map(|&(_rank, place)| place).collect();
    places.sort();
    places
}

/// The places in `groups` of the best one, and of others that differ in as many ways as they can.
/// Every fourth of a sweep, in contrast, may always have the same value of a parameter.
pub fn varied(groups: &[&Group], most: usize) -> Vec<usize> {
    let all: Vec<usize> = (0..groups.len()).collect();
    if groups.len() <= most {
        return all;
    }
    let mut candidates: Vec<usize> = evenly(&all, MOST_CANDIDATES).into_iter().copied().collect();
    let best = all
        .into_iter()
        .min_by(|&a, &b| best_first(groups[a], groups[b]));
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
    for &place in chosen {
        for feature in features(groups[place]) {
            *uses.entry(feature).or_default() += 1;
        }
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
    for (key, value) in &group.cell.swept.0 {
        features.push(Feature::Setting(key, value));
    }
    features
}
