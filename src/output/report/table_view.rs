//! A table as its template needs it.

use serde::Serialize;

use crate::content::{Datum, Language, Link, Spelled, Table, TableLayout, say};
use crate::support::text::{rounded, shortest};

/// A longer table starts folded, as does one of commands.
const OPEN_ROWS: usize = 24;
/// Longer text in a table may wrap.
const LONGEST_NAME: usize = 60;
/// A shorter table needs no fold and no sorting.
const FEWEST_ROWS_TO_SORT: usize = 7;
/// Among the exact values in a column of estimates.
const DIGITS_OF_THE_LARGEST: i32 = 4;
const DIGITS_OF_THE_SMALLEST: i32 = 2;
const MOST_DECIMALS: i32 = 9;
const SORTED_DIGITS: usize = 12;

#[derive(Serialize)]
pub struct TableView {
    columns: Vec<ColumnView>,
    rows: Vec<RowView>,
    /// How many rows it has, and which are left out.
    size: String,
    is_open: bool,
    is_short: bool,
    is_claims: bool,
}

#[derive(Serialize)]
struct ColumnView {
    heading: String,
    is_numeric: bool,
    /// It says which row one is in, and stays in view when the others scroll.
    names_the_rows: bool,
    /// Of its exact values among estimates.
    #[serde(skip)]
    decimals: i32,
}

#[derive(Serialize)]
struct RowView {
    cells: Vec<CellView>,
    link: Option<Link>,
    begins_a_block: bool,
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
        let naming = table.columns.iter().position(|each| each.key == "Strategy");
        let mut columns = Vec::new();
        for (index, column) in table.columns.iter().enumerate() {
            columns.push(ColumnView {
                heading: column.heading.clone(),
                is_numeric: table.is_numeric(index),
                names_the_rows: index == naming.unwrap_or(0),
                decimals: decimals(table, index),
            });
        }
        let cell = |(datum, column)| cell_view(datum, column, language);
        let mut rows = Vec::new();
        for (place, row) in table.rows.iter().enumerate() {
            rows.push(RowView {
                cells: Vec::from_iter(row.iter().zip(&columns).map(cell)),
                link: table.links.get(place).cloned().flatten(),
                begins_a_block: place > 0 && table.breaks.binary_search(&place).is_ok(),
            });
        }
        let first_row = || table.rows.first().into_iter().flatten();
        let has_commands = first_row().any(|datum| matches!(datum, Datum::Code(_)));
        let has_verdicts = first_row().any(|datum| matches!(datum, Datum::Verdict { .. }));
        Self {
            columns,
            rows,
            size,
            is_open: has_verdicts || (table.rows.len() <= OPEN_ROWS && !has_commands),
            is_short: table.rows.len() < FEWEST_ROWS_TO_SORT && !has_commands,
            is_claims: table.layout == TableLayout::Claims,
        }
    }
}

/// `about_cut` is the message that says where to find the other rows.
pub fn size_in_words(shown: &Table, whole: &Table, about_cut: &str, language: &Language) -> String {
    let (shown, rows) = (shown.rows.len(), whole.rows.len());
    if shown == rows {
        say!(language, "table-size", rows)
    } else {
        say!(language, about_cut, shown, rows)
    }
}

/// As many as the column's most precise interval has, so that its numbers look alike.
fn decimals(table: &Table, column: usize) -> i32 {
    let estimates = Vec::from_iter(table.rows.iter().filter_map(|row| match &row[column] {
        Datum::Estimate(estimate) => Some(estimate),
        _ => None,
    }));
    let sizes = estimates.iter().map(|each| each.value.abs());
    let of_the_largest = decimals_for(sizes.fold(0.0, f64::max), DIGITS_OF_THE_LARGEST);
    let half_widths = estimates.iter().map(|each| each.half_width());
    let half_widths = half_widths.filter(|each| each.is_normal());
    half_widths.fold(of_the_largest, |most, each| most.max(decimals_for(each, 2)))
}

fn decimals_for(value: f64, digits: i32) -> i32 {
    (f64::from(digits - 1) - libm::log10(value.abs()).floor()).max(0.0) as i32
}

fn cell_view(datum: &Datum, column: &ColumnView, language: &Language) -> CellView {
    let Spelled { mut text, note } = language.datum(datum);
    let is_long = text.len() + note.len() > LONGEST_NAME;
    let class = match datum {
        Datum::Empty => "",
        Datum::Text(_) | Datum::Noted { .. } if is_long => "prose",
        // A word among numbers is aligned with them.
        Datum::Text(_) | Datum::Noted { .. } | Datum::Ordered { .. } if !column.is_numeric => {
            "text"
        }
        Datum::Code(_) => "code",
        Datum::Verdict { is_good, .. } => class_of_news(*is_good),
        _ => "number",
    };
    if let Datum::Estimate(exact) = datum
        && exact.half_width() == 0.0
        && exact.value.fract() != 0.0
    {
        let decimals = decimals_for(exact.value, DIGITS_OF_THE_SMALLEST).max(column.decimals);
        if decimals <= MOST_DECIMALS {
            text = language.estimate_to(decimals as usize, exact);
        }
    }
    CellView {
        text,
        note,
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
        Datum::Ordered { key, .. } => key.map(shortest),
        Datum::Count(count) => Some(count.to_string()),
        Datum::Whole(value) => Some(value.to_string()),
        _ => Some(shortest(rounded(datum.value()?, SORTED_DIGITS))),
    }
}
