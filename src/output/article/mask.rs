//! The text as Markdown gets to see it. Nothing here moves a byte from its place.

use std::ops::Range;

use pulldown_cmark::{Event, OffsetIter, Options, Parser, Tag};

/// Unicode keeps these free for a program's own use. Between them stands a call's index.
const OPENING: char = '\u{fdd0}';
pub const CLOSING: char = '\u{fdd1}';
/// In place of a `<` that would begin raw HTML.
pub const BRACKET: char = '\u{1}';
/// In place of the first byte of a formula, and of each further one.
const FORMULA: char = '\u{3}';
const REST_OF_A_FORMULA: char = '\u{4}';
/// A heading ends any paragraph, list or table before it, as a figure must.
const BEFORE_A_BLOCK: &str = "# ";

pub fn events(masked: &str) -> OffsetIter<'_> {
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH;
    Parser::new_ext(masked, options).into_offset_iter()
}

/// Without the characters that masks are made of, or that have no place in a page.
pub fn cleaned(text: &str) -> String {
    let clean = |c: char| match c {
        OPENING | CLOSING => char::REPLACEMENT_CHARACTER,
        '\n' | '\t' => c,
        _ if c.is_ascii_control() => ' ',
        _ => c,
    };
    text.chars().map(clean).collect()
}

/// Of the settings for a blog, between two lines of `---` at the top.
pub fn front_matter_length(text: &str) -> usize {
    let mut lines = text.split_inclusive('\n');
    let is_rule = |line: &str| line.trim_end() == "---";
    let Some(first) = lines.next().filter(|line| is_rule(line)) else {
        return 0;
    };
    let mut length = first.len();
    let mut has_a_key = false;
    for line in lines {
        length += line.len();
        if is_rule(line) {
            return if has_a_key { length } else { 0 };
        }
        let key = line.split_once(':').map(|(key, _)| key);
        let is_setting = key.is_some_and(|key| !key.contains(' '));
        let goes_on = has_a_key && line.starts_with([' ', '-', '#', '\n']);
        if !is_setting && !goes_on {
            // It is prose between two rules.
            return 0;
        }
        has_a_key = true;
    }
    0
}

pub fn without_front_matter(text: &str) -> String {
    let length = front_matter_length(text);
    "\n".repeat(length) + &text[length..]
}

/// To Markdown, a formula is then one word.
pub fn hide_formula(masked: &mut String, span: Range<usize>) {
    let rest = REST_OF_A_FORMULA.to_string().repeat(span.len() - 1);
    masked.replace_range(span, &format!("{FORMULA}{rest}"));
}

/// Raw HTML stays text, so it must not switch Markdown off for the lines that follow.
pub fn without_html_blocks(text: &str) -> String {
    let mut masked = text.to_owned();
    for (event, span) in events(text) {
        if let Event::Start(Tag::HtmlBlock) = event {
            let block = text[span.clone()].replace('<', &BRACKET.to_string());
            // An escaped one begins nothing, and needs its backslash.
            masked.replace_range(span, &block.replace(&format!("\\{BRACKET}"), "\\<"));
        }
    }
    masked
}

pub fn unmasked(text: &str) -> String {
    text.replace(BRACKET, "<")
}

/// It is `length` bytes long. The shortest call has room for more digits than a text has calls.
pub fn mark(index: usize, length: usize, is_block: bool) -> String {
    let before = if is_block { BEFORE_A_BLOCK } else { "" };
    let shortest = format!("{before}{OPENING}{index}{CLOSING}");
    let zeros = "0".repeat(length.saturating_sub(shortest.len()));
    format!("{before}{OPENING}{zeros}{index}{CLOSING}")
}

pub enum Piece<'a> {
    Text(&'a str),
    Call(usize),
}

pub fn pieces(masked: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut rest = masked;
    while let Some((before, marked)) = rest.split_once(OPENING)
        && let Some((digits, after)) = marked.split_once(CLOSING)
        && let Ok(index) = digits.parse()
    {
        pieces.extend([Piece::Text(before), Piece::Call(index)]);
        rest = after;
    }
    pieces.push(Piece::Text(rest));
    pieces.retain(|piece| !matches!(piece, Piece::Text("")));
    pieces
}

/// The stretches of `masked` between its formulas.
pub fn around_formulas(masked: &str) -> impl Iterator<Item = &str> {
    masked
        .split(FORMULA)
        .map(|text| text.trim_start_matches(REST_OF_A_FORMULA))
}
