//! Finds the calls in a text. There are none in code, and in a formula `{{` is mostly LaTeX's.

use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use super::{formulas, mask};
use crate::support::input::{Content, InputError, Node};
use crate::support::text::{nearest, suggest};

pub const NAMES: [&str; 8] = [
    "live", "value", "figure", "table", "ref", "claim", "findings", "play",
];

pub struct Found {
    /// From `{{` to `}}`.
    pub span: Range<usize>,
    pub name: Node,
    pub arguments: Node,
}

#[derive(Clone, Copy)]
enum Region {
    Formula,
    Code,
}

/// The stretches that are not prose, in order.
fn regions(masked: &str) -> Vec<(Range<usize>, Region)> {
    let mut regions = Vec::new();
    let mut masked = masked.to_owned();
    for formula in formulas::find(&masked) {
        mask::hide_formula(&mut masked, formula.span.clone());
        regions.push((formula.span, Region::Formula));
    }
    for (event, span) in mask::events(&masked) {
        if matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))) {
            regions.push((span, Region::Code));
        }
    }
    regions.sort_by_key(|(span, _)| span.end);
    regions
}

/// `masked` is `text` without front matter and raw HTML.
pub fn calls(text: &str, masked: &str) -> Vec<Result<Found, InputError>> {
    let regions = regions(masked);
    let mut calls = Vec::new();
    let mut from = 0;
    while let Some(distance) = masked[from..].find("{{") {
        let start = from + distance;
        let inside = start + "{{".len();
        let name = name_after(text, inside);
        let next = regions.partition_point(|(span, _)| span.end <= start);
        let is_call = match regions.get(next).filter(|(span, _)| span.contains(&start)) {
            Some((_, Region::Code)) => false,
            Some((_, Region::Formula)) => is_meant_as_a_call(text, &name),
            None => !text[..start].ends_with('\\') && !text[start..].starts_with("{{{"),
        };
        from = start + 1;
        if is_call {
            let call = read(text, start, name);
            from = call.as_ref().map_or(inside, |call| call.span.end);
            calls.push(call);
        }
    }
    calls
}

/// The first place from `place` on that is no space.
fn skip_spaces(text: &str, place: usize) -> usize {
    text.len() - text[place..].trim_start().len()
}

fn name_after(text: &str, place: usize) -> Range<usize> {
    let start = skip_spaces(text, place);
    let rest = text[start..].trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    start..text.len() - rest.len()
}

/// As `{{ valeu(…) }}` is, and `\frac{{f(x)}}{2}` is not.
fn is_meant_as_a_call(text: &str, name: &Range<usize>) -> bool {
    let word = &text[name.clone()];
    let is_known = NAMES.contains(&word) || nearest(word, &["value"]).is_some();
    is_known && text[name.end..].trim_start().starts_with('(')
}

fn read(text: &str, start: usize, name: Range<usize>) -> Result<Found, InputError> {
    let word = &text[name.clone()];
    let mistake = |end, problem: &str, help: &str| InputError::at(&(start..end), problem, help);
    let opening = skip_spaces(text, name.end);
    if word.is_empty() || !text[opening..].starts_with('(') {
        let help = if NAMES.contains(&word) {
            format!("write {{{{ {word}(…) }}}}, with brackets")
        } else {
            format!("{}; for plain braces, write \\{{{{", suggest(word, &NAMES))
        };
        return Err(mistake(name.end, "this is not a call", &help));
    }
    let Some(closing) = closing_bracket(text, opening) else {
        let help = "close its quotes, and end it with `) }}`";
        return Err(mistake(opening + 1, "this call has no end", help));
    };
    let braces = skip_spaces(text, closing + 1);
    if !text[braces..].starts_with("}}") {
        let help = "write `}}` right after its bracket; \
                    a call takes no arithmetic and no filter, but `relative_to` gives a ratio and `digits=2` rounds a value";
        return Err(mistake(closing + 1, "this call does not end in `}}`", help));
    }
    Ok(Found {
        span: start..braces + "}}".len(),
        name: Node {
            key: "call".into(),
            content: Content::Text(word.into()),
            span: name,
            may_be_thousands: false,
        },
        arguments: Node::parse_arguments(text, opening..closing + 1)?,
    })
}

/// The first `)` outside quotes, within the paragraph.
fn closing_bracket(text: &str, opening: usize) -> Option<usize> {
    let mut quote = None;
    let mut is_escaped = false;
    for (distance, sign) in text[opening..].char_indices() {
        let place = opening + distance;
        match (quote, sign) {
            _ if text[place..].starts_with("\n\n") => return None,
            _ if is_escaped => is_escaped = false,
            (Some('"'), '\\') => is_escaped = true,
            (Some(open), _) if sign == open => quote = None,
            (None, '"' | '\'') => quote = Some(sign),
            // The arguments' reader then names these as the mistake.
            (None, '„') => quote = Some('“'),
            (None, '“') => quote = Some('”'),
            (None, ')') => return Some(place),
            _ => {}
        }
    }
    None
}
