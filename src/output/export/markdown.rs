//! Tables as Markdown, with users' text kept inert.

use crate::content::{Language, Table};

pub fn text(text: &str) -> String {
    let mut out = String::new();
    write_text(&mut out, text);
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

fn write_text(out: &mut String, text: &str) {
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
}

fn write_row(out: &mut String, cells: &[String]) {
    for cell in cells {
        out.push_str("| ");
        write_text(out, cell);
        out.push(' ');
    }
    out.push_str("|\n");
}

pub fn table(table: &Table, language: &Language) -> String {
    let mut out = String::new();
    write_row(&mut out, &table.headings());
    for column in 0..table.columns.len() {
        let is_numeric = table.is_numeric(column);
        out.push_str(if is_numeric { "| --: " } else { "| --- " });
    }
    out.push_str("|\n");
    for row in &table.rows {
        let texts = row.iter().map(|datum| language.datum_as_text(datum));
        write_row(&mut out, &Vec::from_iter(texts));
    }
    out
}
