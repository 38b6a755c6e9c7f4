//! What the readers of all tables share.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use crate::support::input::{Fields, InputError, Node, sweep};

pub fn optional_text(fields: &Fields, key: &str) -> Result<String, InputError> {
    Ok(fields.read(key, Node::text)?.unwrap_or_default())
}

/// The items of the list under `key`, or its one value, or nothing.
pub fn items<'a>(fields: &Fields<'a>, key: &str) -> &'a [Node] {
    fields.get(key).map_or(&[], Node::items)
}

/// A count, a list or a range, with no value twice.
pub fn distinct_counts(node: &Node, allowed: RangeInclusive<u64>) -> Result<Vec<u64>, InputError> {
    let (items, _) = sweep(node, true)?;
    let mut counts = Vec::new();
    let mut seen = HashSet::new();
    for item in items {
        let count = item.count(allowed.clone())?;
        if !seen.insert(count) {
            let help =
                "remove the repeat; to run one strategy twice, list it twice, each with a `label`";
            return Err(InputError::at(
                &item.span,
                format!("`{}` has the value {count} twice", node.key),
                help,
            ));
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
        Self {
            plural,
            taken: HashSet::new(),
        }
    }

    pub fn claim(&mut self, id: &str, table: &Node) -> Result<(), InputError> {
        if self.taken.insert(id.into()) {
            return Ok(());
        }
        Err(InputError::at(
            &table.peek("id").unwrap_or(table).span,
            format!("two {} have the id `{id}`", self.plural),
            "give each an `id` of its own",
        ))
    }
}
