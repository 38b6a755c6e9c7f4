//! A table as its template needs it.

use serde::Serialize;

use crate::content::{Datum, Language, Link, Table, TableLayout, say};
use crate::support::text::{rounded, shortest};

/// A longer table starts folded, as does one of commands.
const OPEN_ROWS: usize = 24;
/// Longer text in a table may wrap.
const LONGEST_NAME: usize = 60;
const SORTED_DIGITS: usize = 12;

#[derive(Serialize)]
pub struct TableView {
    columns: Vec<ColumnView>,
    rows: Vec<RowView>,
    /// How many rows it has, and which are left out.
    size: String,
    is_open: bool,
    is_claims: bool,
}

#[derive(Serialize)]
struct ColumnView {
    heading: String,
    is_numeric: bool,
    /// It says which row one is in, and stays in view when the others scroll.
    names_the_rows: bool,
}

#[derive(Serialize)]
struct RowView {
    cells: Vec<CellView>,
    link: Option<Link>,
}

#[derive(Serialize)]
struct CellView {
    text: String,
    /// A second line, in a quieter voice.
    note: String,
    class: &'static str,
    /// What a number sorts by; empty for text.
    value: String,
}

impl TableView {
    pub fn new(table: &Table, size: String, language: &Language) -> Self {
        let naming = table
            .columns
            .iter()
            .position(|column| column.key == "Strategy");
        let mut columns = Vec::new();
        for (index, column) in table.columns.iter().enumerate() {
            columns.push(ColumnView {
                heading: column.heading.clone(),
                is_numeric: table.is_numeric(index),
                names_the_rows: index == naming.unwrap_or(0),
            });
        }
        let mut rows = Vec::new();
        for (place, row) in table.rows.iter().enumerate() {
            rows.push(RowView {
                cells: cell_views(row, &columns, language),
                link: table.links.get(place).cloned().flatten(),
            });
        }
        let first_row = table.rows.first().map_or(&[][..], Vec::as_slice);
        let has_commands = first_row
            .iter()
            .any(|datum| matches!(datum, Datum::Code(_)));
        let has_verdicts = first_row
            .iter()
            .any(|datum| matches!(datum, Datum::Verdict { .. }));
        Self {
            columns,
            rows,
            size,
            is_open: has_verdicts || (table.rows.len() <= OPEN_ROWS && !has_commands),
            is_claims: table.layout == TableLayout::Claims,
        }
    }
}

/// `about_cut` is the message that says where to find the other rows.
pub fn size_in_words(shown: &Table, whole: &Table, about_cut: &str, language: &Language) -> String {
    if shown.rows.len() == whole.rows.len() {
        say!(language, "table-size", rows = whole.rows.len())
    } else {
        say!(
            language,
            about_cut,
            shown = shown.rows.len(),
            rows = whole.rows.len()
        )
    }
}

fn cell_views(row: &[Datum], columns: &[ColumnView], language: &Language) -> Vec<CellView> {
    let mut cells = Vec::new();
    for (datum, column) in row.iter().zip(columns) {
        let mut cell = cell_view(datum, language);
        // A word among numbers is aligned with them.
        if column.is_numeric && cell.class == "text" {
            cell.class = "number";
        }
        cells.push(cell);
    }
    cells
}

fn cell_view(datum: &Datum, language: &Language) -> CellView {
    let spelled = language.datum(datum);
    let is_long = spelled.text.len() + spelled.note.len() > LONGEST_NAME;
    let class = match datum {
        Datum::Empty => "",
        Datum::Text(_) | Datum::Noted { .. } if is_long => "prose",
        Datum::Text(_) | Datum::Noted { .. } => "text",
        Datum::Code(_) => "code",
        Datum::Verdict { is_good, .. } => class_of_news(*is_good),
        _ => "number",
    };
    CellView {
        text: spelled.text,
        note: spelled.note,
        class,
        value: sort_key(datum).unwrap_or_default(),
    }
}

pub fn class_of_news(is_good: Option<bool>) -> &'static str {
    match is_good {
        Some(true) => "verdict good",
        Some(false) => "verdict bad",
        None => "verdict",
    }
}

fn sort_key(datum: &Datum) -> Option<String> {
    match datum {
        Datum::Count(count) => Some(count.to_string()),
        Datum::Whole(value) => Some(value.to_string()),
        _ => Some(shortest(rounded(datum.value()?, SORTED_DIGITS))),
    }
}
