//! What a run prints at its end.

use std::path::Path;

use super::context::Result;
use super::terminal::{print_lines, print_table};
use crate::analysis::{Analysis, Group, StudyData};
use crate::content::{Body, Datum, Language, Table};
use crate::output::export::folder::{MEASURES, RANKING, REPORT, SUMMARY};
use crate::output::report::{leaderboard, results_table};
use crate::support::lists::evenly;
use crate::support::text::grouped;

/// About two screens.
const MOST_ROWS: usize = 80;

pub fn print(analysis: &Analysis, headlines: &[String], out: &Path) -> Result<()> {
    let studies = || analysis.studies.iter();
    print_rows(studies().filter(|data| !is_a_tournament(data)), SUMMARY)?;
    for data in studies().filter(|data| leaderboard::is_shown(data) || is_a_tournament(data)) {
        print_leaderboard(data)?;
    }
    print_rows(studies().flat_map(|data| &data.measures), MEASURES)?;
    print_lines(headlines)?;
    print_lines(["", &format!("Report: {}", out.join(REPORT).display())])
}

/// Its leaderboard says all that its many rows would.
fn is_a_tournament(data: &StudyData) -> bool {
    data.study.tournament || data.study.round_robin
}

/// The error that follows it says why a strategy was disqualified.
fn print_leaderboard(data: &StudyData) -> Result<()> {
    let exhibit = leaderboard::exhibit(data, Language::english());
    let Body::Table(mut table) = exhibit.body else {
        return Ok(());
    };
    let has_a_rank = |row: &&Vec<Datum>| matches!(row[0], Datum::Count(_));
    let total = table.rows.iter().filter(has_a_rank).count();
    let mut disqualified = table.rows.split_off(total);
    disqualified.truncate(MOST_ROWS);
    for datum in disqualified.iter_mut().flatten() {
        if let Datum::Noted { text, .. } = datum {
            *datum = Datum::text(&*text);
        }
    }
    table.rows.truncate(MOST_ROWS);
    table.rows.extend(disqualified);
    print_lines([format!("{}: {}", data.heading(), exhibit.title)])?;
    print_part(&table, MOST_ROWS, total, RANKING)
}

/// Of many, a few sizes of each variant. `file` has them all.
fn print_rows<'a>(data: impl Iterator<Item = &'a StudyData<'a>>, file: &str) -> Result<()> {
    let variants = Vec::from_iter(data.flat_map(|data| &data.variants));
    if variants.is_empty() {
        return Ok(());
    }
    let total: usize = variants.iter().map(|variant| variant.groups.len()).sum();
    let sizes_each = if total <= MOST_ROWS {
        total
    } else {
        (MOST_ROWS / 2 / variants.len()).max(2)
    };
    let some_of_each = variants
        .iter()
        .flat_map(|variant| evenly(&variant.groups, sizes_each));
    let shown: Vec<&Group> = some_of_each.take(MOST_ROWS).collect();
    let table = results_table(&shown, true, Language::english());
    print_part(&table, shown.len(), total, file)
}

/// A table that shows only so many of the `total` rows in `file`.
fn print_part(table: &Table, shown: usize, total: usize, file: &str) -> Result<()> {
    print_table(table)?;
    if shown < total {
        let total = grouped(total);
        print_lines([format!("({shown} of {total} rows; {file} has them all)")])?;
    }
    print_lines([""])
}
