//! Which of too many strategies to show.

use std::collections::HashMap;

use serde_json::Value;

use crate::analysis::Group;
use crate::support::lists::{evenly, group_by};

/// Choosing takes time for each pair of a candidate and a chosen one.
const MOST_CANDIDATES: usize = 2000;

/// From the best mean to the worst. A mean with unfinished games is only a bound, and comes last.
pub fn best_first(a: &Group, b: &Group) -> std::cmp::Ordering {
    let cost = |group: &Group| group.better().cost_factor() as f64 * group.moments.mean;
    let by_unfinished = (a.unfinished > 0).cmp(&(b.unfinished > 0));
    by_unfinished.then(cost(a).total_cmp(&cost(b)))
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
    let mut uses = HashMap::new();
    let mut chosen = Vec::new();
    let mut next = all
        .into_iter()
        .min_by(|&a, &b| best_first(groups[a], groups[b]));
    while let Some(place) = next.filter(|_| chosen.len() < most) {
        chosen.push(place);
        candidates.retain(|&candidate| candidate != place);
        for feature in features(groups[place]) {
            *uses.entry(feature).or_insert(0) += 1;
        }
        let novelty = |&candidate: &usize| {
            let features = features(groups[candidate]);
            let repeats: usize = features
                .iter()
                .filter_map(|feature| uses.get(feature))
                .sum();
            let distance = chosen.iter().map(|other| other.abs_diff(candidate)).min();
            (std::cmp::Reverse(repeats), distance)
        };
        next = candidates.iter().copied().max_by_key(novelty);
    }
    chosen.sort();
    chosen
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
