//! The text as Markdown gets to see it. Nothing here moves a byte from its place.

use pulldown_cmark::{Event, OffsetIter, Options, Parser, Tag};

/// Unicode keeps these free for a program's own use. Between them stands a call's index.
const OPENING: char = '\u{fdd0}';
const CLOSING: char = '\u{fdd1}';
/// In place of a `<` that would begin raw HTML.
pub const BRACKET: char = '\u{1}';
/// In place of a line break within a formula.
pub const LINE_BREAK: char = '\u{3}';
/// A heading ends any paragraph, list or table before it, as a figure must.
const BEFORE_A_BLOCK: &str = "# ";

pub fn events(masked: &str) -> OffsetIter<'_> {
    let options = Options::ENABLE_MATH
        | Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH;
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

/// Markdown would take a line `+ b` between `$$` and `$$` for a list, and a line `=` for the end of
/// a heading. So such a formula becomes one line.
pub fn with_whole_formulas(text: &str) -> String {
    let mut masked = text.to_owned();
    let mut done = 0;
    for (event, span) in events(text) {
        // Dollars that have not become a formula are a text each.
        let is_opening = matches!(event, Event::Text(_))
            && span.len() == 1
            && span.start >= done
            && text[span.start..].starts_with("$$");
        if is_opening && let Some(end) = end_of_formula(text, span.start) {
            let line = text[span.start..end].replace('\n', &LINE_BREAK.to_string());
            masked.replace_range(span.start..end, &line);
            done = end;
        }
    }
    masked
}

/// Only one that begins its line may have an empty line, and none may be part of a quote.
fn end_of_formula(text: &str, start: usize) -> Option<usize> {
    let (inside, _) = text[start + 2..].split_once("$$")?;
    let before = text[..start].trim_end_matches(' ');
    let begins_its_line = before.is_empty() || before.ends_with('\n');
    let is_whole = (begins_its_line || !inside.contains("\n\n"))
        && !before.ends_with('\\')
        && !inside.contains("\n>")
        && !inside.contains('`');
    is_whole.then_some(start + inside.len() + 4)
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
    text.replace(BRACKET, "<").replace(LINE_BREAK, " ")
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

/// The text as it was written, with `filling` in place of each call.
pub fn filled(masked: &str, filling: impl Fn(usize) -> String) -> String {
    let mut text = String::new();
    for piece in pieces(masked) {
        text += &match piece {
            Piece::Text(words) => unmasked(words),
            Piece::Call(index) => filling(index),
        };
    }
    text
}
