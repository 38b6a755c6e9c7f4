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

/// The ids that tables of one kind have taken.
pub struct Ids {
    plural: &'static str,
    taken: HashSet<String>,
}

impl Ids {
    pub fn new(plural: &'static str) -> Self {
        let taken = HashSet::new();
        Self { plural, taken }
    }

    pub fn claim(&mut self, id: &str, table: &Node) -> Result<()> {
        if self.taken.insert(id.into()) {
            return Ok(());
        }
        let problem = format!("two {} have the id `{id}`", self.plural);
        let blamed = table.peek("id").unwrap_or(table);
        Err(blamed.error(problem, "give each an `id` of its own"))
    }
}
