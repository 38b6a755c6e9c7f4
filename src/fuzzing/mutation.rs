//! Changes that mostly leave a file parsable, and so reach the code behind the parser.

use std::ops::Range;

use crate::support::rng::StreamKey;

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

/// Replaces one number, word, string or flat list by an awkward one, or by another from the same text.
pub fn with_another_value(text: &str, seed: u64) -> String {
    let (values, mut rng) = (values_in(text), StreamKey::named("mutation").trial(seed));
    if values.is_empty() {
        return text.into();
    }
    let mut any_value = || values[rng.below(values.len() as u64) as usize].clone();
    let (replaced, other) = (any_value(), any_value());
    let new = AWKWARD
        .get(rng.below(2 * AWKWARD.len() as u64) as usize)
        .copied()
        .unwrap_or(&text[other]);
    [&text[..replaced.start], new, &text[replaced.end..]].concat()
}

fn values_in(text: &str) -> Vec<Range<usize>> {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
    let (mut values, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at + first.len_utf8()..];
        let length = match first {
            '"' => rest.find('"').map(|end| end + 2),
            _ if is_in_word(first) => Some(1 + rest.find(|c| !is_in_word(c)).unwrap_or(rest.len())),
            _ => None,
        };
        if first == '[' {
            values.extend(
                rest.find(']')
                    .filter(|&end| !rest[..end].contains('['))
                    .map(|end| at..at + end + 2),
            );
        }
        values.extend(length.map(|length| at..at + length));
        at += length.unwrap_or(first.len_utf8());
    }
    values
}
