//! Tables as Markdown, with users' text kept inert.

use crate::content::exhibit::Table;

pub fn markdown_text(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '~' | '$' | '#' => out.extend(['\\', c]),
            c => out.push(if c.is_control() { ' ' } else { c }),
        }
    }
    out
}

pub fn markdown(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let header = line(
        table
            .columns
            .iter()
            .map(|name| markdown_text(name))
            .collect(),
    );
    let rule = line(
        (0..table.columns.len())
            .map(|column| {
                (if table.is_numeric(column) {
                    "--:"
                } else {
                    "---"
                })
                .into()
            })
            .collect(),
    );
    let rows = table.rows.iter().map(|row| {
        line(
            row.iter()
                .map(|datum| markdown_text(&datum.shown()))
                .collect(),
        )
    });
    [header, rule].into_iter().chain(rows).collect()
}
