//! Tables as Markdown, with users' text kept inert.

use crate::content::{Language, Table};

pub fn text(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '~' | '$' | '#' => out.extend(['\\', c]),
            _ if c.is_control() => out.push(' '),
            _ => out.push(c),
        }
    }
    out
}

/// Text that also begins no list, and no code.
pub fn paragraph(words: &str) -> String {
    let mut out = text(words).trim().to_owned();
    let after_digits = out.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits.starts_with(['-', '+', '.', ')', '=']) {
        out.insert(out.len() - after_digits.len(), '\\');
    }
    out
}

fn row(cells: impl IntoIterator<Item = String>) -> String {
    String::from_iter(cells.into_iter().map(|cell| format!("| {} ", text(&cell)))) + "|\n"
}

pub fn table(table: &Table, language: &Language) -> String {
    let rule = |is_numeric| String::from(if is_numeric { "--:" } else { "---" });
    let mut out = row(table.headings());
    out += &row((0..table.columns.len()).map(|column| rule(table.is_numeric(column))));
    for data in &table.rows {
        out += &row(data.iter().map(|datum| language.datum_as_text(datum)));
    }
    out
}
