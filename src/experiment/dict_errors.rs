//! Errors about an experiment that the user wrote as a Python dict.

use std::ops::Range;

use crate::support::input::{Content, InputError, Node};
use crate::support::text::excerpt;

const LONGEST_PART: usize = 1000;
/// What messages say of a file, and what that is in a dict.
const IN_A_DICT: [(&str, &str); 10] = [
    ("the experiment file", "the experiment"),
    ("a [[tune]] table", "an entry of \"tune\""),
    ("[[tune]] tables", "entries of \"tune\""),
    ("[[tune]] table", "entry of \"tune\""),
    ("[tune.search]", "\"search\""),
    ("[[study]]", "\"study\""),
    ("[[tune]]", "\"tune\""),
    ("[[claim]]", "\"claim\""),
    ("[report]", "\"report\""),
    ("`guesslab tune`", "guesslab.tune"),
];

/// `text` is the dict as TOML.
pub fn message(error: &InputError, text: &str) -> String {
    let mut nearest = (usize::MAX, "experiment".to_owned());
    if let Ok(root) = Node::parse(text) {
        find(&root, "experiment", &error.span(), &mut nearest);
    }
    let [problem, help] = [&error.problem, &error.help].map(|part| {
        let words = IN_A_DICT.iter();
        words.fold(excerpt(part, LONGEST_PART), |part, (old, new)| {
            part.replace(old, new)
        })
    });
    let path = excerpt(&nearest.1, LONGEST_PART);
    format!("{problem}\n  at {path}\nhelp: {help}")
}

/// Keeps in `nearest` the length and the path of the shortest key or value that holds the `place`.
fn find(node: &Node, path: &str, place: &Range<usize>, nearest: &mut (usize, String)) {
    let mut visit = |subscript: String, key_span, child: &Node| {
        let path = format!("{path}[{subscript}]");
        for span in [key_span, child.span.clone()] {
            let holds_it = span.start <= place.start && place.end <= span.end;
            if holds_it && !place.is_empty() && span.len() <= nearest.0 {
                *nearest = (span.len(), path.clone());
            }
        }
        find(child, &path, place, nearest);
    };
    if let Content::List(items) = &node.content {
        for (index, item) in items.iter().enumerate() {
            visit(index.to_string(), item.span.clone(), item);
        }
    }
    for (key_span, value) in node.entries().unwrap_or_default() {
        visit(format!("{:?}", value.key), key_span.clone(), value);
    }
}
