//! Grouping, thinning and searching.

use std::hash::Hash;

use indexmap::IndexMap;

/// The items under their keys, which come in the order of their first appearance.
pub fn group_by<K: Eq + Hash, T>(
    items: impl IntoIterator<Item = T>,
    key_of: impl Fn(&T) -> K,
) -> IndexMap<K, Vec<T>> {
    let mut groups: IndexMap<K, Vec<T>> = IndexMap::new();
    for item in items {
        groups.entry(key_of(&item)).or_default().push(item);
    }
    groups
}

/// At most `most` items at even steps, the first and the last among them.
pub fn evenly<T>(items: &[T], most: usize) -> Vec<&T> {
    if items.len() <= most {
        return items.iter().collect();
    }
    let last = items.len() - 1;
    let steps = (most - 1).max(1);
    (0..most).map(|step| &items[step * last / steps]).collect()
}

/// The lowest and the highest value.
pub fn extremes(values: impl IntoIterator<Item = f64>) -> Option<(f64, f64)> {
    let ranges = values.into_iter().map(|value| (value, value));
    ranges.reduce(|(lowest, highest), (value, _)| (lowest.min(value), highest.max(value)))
}

/// The lowest number from `low` at which `holds`, which must stay true once it is. The result is
/// `high` if no lower one does.
pub fn first_where(mut low: u64, mut high: u64, holds: impl Fn(u64) -> bool) -> u64 {
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}
