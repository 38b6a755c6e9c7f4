//! What the readers of all tables share.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use crate::support::input::{Node, Result, sweep};

/// A count, a list or a range, with no value twice.
pub fn distinct_counts(node: &Node, allowed: RangeInclusive<u64>) -> Result<Vec<u64>> {
    let (items, _) = sweep(node, true)?;
    let mut counts = Vec::new();
    let mut seen = HashSet::new();
    for item in items {
        let count = item.count(allowed.clone())?;
        if !seen.insert(count) {
            let help =
                "remove the repeat; to run one strategy twice, list it twice, each with a `label`";
            return Err(item.error(format!("`{}` has the value {count} twice", node.key), help));
        }
        counts.push(count);
    }
    Ok(counts)
}

/// Reads the tables of one kind, which is called `plural`. Each must have an id of its own.
pub fn read_with_ids<'n, T>(
    tables: &'n [Node],
    plural: &str,
    id_of: fn(&T) -> &str,
    mut read: impl FnMut(&'n Node) -> Result<T>,
) -> Result<Vec<T>> {
    let mut taken = HashSet::new();
    let mut all = Vec::new();
    for table in tables {
        let item = read(table)?;
        if !taken.insert(id_of(&item).to_owned()) {
            let problem = format!("two {plural} have the id `{}`", id_of(&item));
            let blamed = table.peek("id").unwrap_or(table);
            return Err(blamed.error(problem, "give each an `id` of its own"));
        }
        all.push(item);
    }
    Ok(all)
}
