//! Guesses why a file is not valid TOML, so that the message can say how to mend it.

use std::ops::Range;

use super::InputError;

pub const DECIMAL_COMMA: &str =
    "this looks like a decimal comma: write a point, as in 0.5 (or 1_000 for thousands)";
const STRAIGHT_QUOTES: &str = "use straight quotes (\") in place of typographic ones";
const BACKSLASHES: &str = "put text with backslashes in 'single quotes'";
const TYPOGRAPHIC_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '‚', '«', '»'];

pub fn syntax_error(source: &str, error: &toml::de::Error) -> InputError {
    let span = error.span().unwrap_or(0..0);
    let problem = format!("this is not valid TOML: {}", error.message());
    let help = likely_remedy(source, span.start, error.message());
    InputError::at(&span, problem, help)
}

/// For the arguments of a call, which stand in prose: only the place itself can tell what is wrong.
pub fn arguments_error(source: &str, span: Range<usize>) -> InputError {
    let (before, rest) = source.split_at_checked(span.start).unwrap_or_default();
    let before_comma = before.trim_end_matches(is_digit).strip_suffix(',');
    let value = before.rsplit('=').next().unwrap_or_default().trim_start();
    let help = if rest.starts_with(TYPOGRAPHIC_QUOTES) || value.starts_with(TYPOGRAPHIC_QUOTES) {
        STRAIGHT_QUOTES
    } else if before_comma.is_some_and(|number| number.ends_with(is_digit)) {
        DECIMAL_COMMA
    } else if rest.starts_with("True") || rest.starts_with("False") {
        "write true or false in small letters"
    } else if before.ends_with('\\') {
        BACKSLASHES
    } else {
        "write each as key=value, once, with commas between them; \
         text and formulas such as \"2^10\" need quotes"
    };
    InputError::at(&span, "these arguments cannot be read", help)
}

/// For the parser's `message` about the byte `at`.
fn likely_remedy(source: &str, at: usize, message: &str) -> &'static str {
    let line = line_around(source, at);
    if has_decimal_comma(line) || follows_thousands_comma(source, at) {
        DECIMAL_COMMA
    } else if line.contains(TYPOGRAPHIC_QUOTES) {
        STRAIGHT_QUOTES
    } else if line.contains("```") {
        "remove the Markdown fence (```), or give it a line of its own"
    } else if line.contains(|c: char| c.is_control() && c != '\t') {
        "this line holds an invisible control character: type it anew"
    } else if looks_like_prose(line) {
        "this line looks like prose: remove it, or make it a comment with #"
    } else if message.contains("duplicate") {
        "remove one of the two; write [[study]] to begin another study"
    } else if line.contains('\\') {
        BACKSLASHES
    } else {
        "text and formulas such as \"n/4\" or \"2^10\" need quotes, \
         lists need commas, and brackets must close"
    }
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

fn line_around(source: &str, at: usize) -> &str {
    let before = source.get(..at).unwrap_or("");
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    source[line_start..].lines().next().unwrap_or("")
}

/// As in `beta = 0,5`. Outside a list, a comma between digits can only be part of a number.
fn has_decimal_comma(line: &str) -> bool {
    line.split('=').skip(1).any(|value| {
        let unsigned = value.trim_start().trim_start_matches('-');
        let rest = unsigned.trim_start_matches(is_digit);
        let decimals = rest.strip_prefix(',').unwrap_or_default();
        unsigned.starts_with(is_digit) && decimals.starts_with(is_digit)
    })
}

/// As in `n = [1,000]`, where the parser stops at the leading zero.
fn follows_thousands_comma(source: &str, at: usize) -> bool {
    let (before, rest) = source.split_at_checked(at).unwrap_or_default();
    before.ends_with(',') && rest.starts_with('0')
}

fn looks_like_prose(line: &str) -> bool {
    !line.contains(['=', '[', ']', '{', '}', '"', '\'']) && line.trim().contains(' ')
}
