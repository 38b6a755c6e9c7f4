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

fn line(cells: &[String]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| text(cell)).collect();
    format!("| {} |\n", cells.join(" | "))
}

pub fn table(table: &Table, language: &Language) -> String {
    let mut rule = Vec::new();
    for column in 0..table.columns.len() {
        rule.push(
            if table.is_numeric(column) {
                "--:"
            } else {
                "---"
            }
            .to_owned(),
        );
    }
    let mut out = line(&table.headings()) + &line(&rule);
    for row in language.rows_as_text(table) {
        out += &line(&row);
    }
    out
}
