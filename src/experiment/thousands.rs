//! Counts such as `10.000`, which is ten thousand to a German and ten to TOML.

use crate::support::input::{Content, InputError, Node, canonical_name};

const COUNTS: [&str; 9] = [
    "n",
    "trials",
    "max_trials",
    "max_attempts",
    "n_iter",
    "seen",
    "sample",
    "budget",
    "limit",
];

pub fn misread_counts(root: &Node, source: &str) -> Vec<InputError> {
    let mut warnings = Vec::new();
    search(root, source, false, &mut warnings);
    warnings
}

fn search(node: &Node, source: &str, is_in_a_count: bool, warnings: &mut Vec<InputError>) {
    let is_count = is_in_a_count || COUNTS.contains(&canonical_name(&node.key).as_str());
    match &node.content {
        Content::List(items) => {
            for item in items {
                search(item, source, is_count, warnings);
            }
        }
        Content::Table(entries) => {
            for (_, value) in entries {
                search(value, source, is_count, warnings);
            }
        }
        _ if is_count => warnings.extend(warning(node, source)),
        _ => {}
    }
}

fn warning(count: &Node, source: &str) -> Option<InputError> {
    let whole = source.get(count.span.clone())?.strip_suffix(".000")?;
    if !(1..=3).contains(&whole.len()) {
        return None;
    }
    let help = format!("write {whole}_000 if you mean thousands, or else {whole}");
    Some(InputError::at(
        &count.span,
        format!("{whole}.000 is read as {whole}"),
        help,
    ))
}
