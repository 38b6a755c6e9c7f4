//! Changes that mostly leave a file parsable, and so reach the code behind the parser.

use std::ops::Range;

use crate::support::rng::{Stream, StreamKey};

const AWKWARD: [&str; 20] = [
    "0",
    "1",
    "-1",
    "2",
    "0.5",
    "1e308",
    "-1e308",
    "1e-320",
    "9007199254740992",
    "9223372036854775807",
    "18446744073709551615",
    "\"18446744073709551615\"",
    "null",
    "true",
    "false",
    "\"\"",
    "\"x\"",
    "[]",
    "[[1,1]]",
    "{}",
];

/// Replaces one number, word, string or flat list by an awkward one, or by another from the same
/// text.
pub fn with_another_value(text: &str, seed: u64) -> String {
    let values = values_in(text);
    if values.is_empty() {
        return text.into();
    }
    let mut rng = StreamKey::named("mutation").trial(seed);
    let replaced = any_of(&values, &mut rng);
    let other = any_of(&values, &mut rng);
    // Half of the draws lie beyond the list.
    let draw = rng.below(2 * AWKWARD.len() as u64) as usize;
    let new = match AWKWARD.get(draw) {
        Some(awkward) => awkward,
        None => &text[other],
    };
    [&text[..replaced.start], new, &text[replaced.end..]].concat()
}

fn any_of(values: &[Range<usize>], rng: &mut Stream) -> Range<usize> {
    let index = rng.below(values.len() as u64) as usize;
    values[index].clone()
}

fn values_in(text: &str) -> Vec<Range<usize>> {
    let mut values = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        // A list is not skipped, since its items are values too.
        if let Some(length) = flat_list_length(&text[at..]) {
            values.push(at..at + length);
        }
        if let Some(length) = string_or_word_length(&text[at..]) {
            values.push(at..at + length);
            at += length;
        } else {
            at += first.len_utf8();
        }
    }
    values
}

/// Of the list that `text` begins with, if it does and that holds no other list.
fn flat_list_length(text: &str) -> Option<usize> {
    let (items, _) = text.strip_prefix('[')?.split_once(']')?;
    if items.contains('[') {
        return None;
    }
    Some(items.len() + "[]".len())
}

/// Of the string, word or number that `text` begins with, if it does.
fn string_or_word_length(text: &str) -> Option<usize> {
    if let Some(rest) = text.strip_prefix('"') {
        let (content, _) = rest.split_once('"')?;
        return Some(content.len() + "\"\"".len());
    }
    let length = text.find(|c| !is_in_word(c)).unwrap_or(text.len());
    if length > 0 { Some(length) } else { None }
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || "._-".contains(c)
}
