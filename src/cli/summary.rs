//! What a run prints at its end.

use std::path::Path;

use super::context::Error;
use super::terminal::{print_lines, print_table};
use crate::analysis::{Analysis, Group, StudyData, Variant};
use crate::content::{Body, Datum, Language};
use crate::output::export::folder::{MEASURES, RANKING, REPORT, SUMMARY};
use crate::output::report::{leaderboard, results_table};
use crate::support::lists::evenly;
use crate::support::text::grouped;

/// About two screens.
const MOST_ROWS: usize = 80;

pub fn print(analysis: &Analysis, headlines: &[String], out: &Path) -> Result<(), Error> {
    let outcomes: Vec<&Variant> = analysis
        .studies
        .iter()
        .filter(|data| !is_a_tournament(data))
        .flat_map(|data| &data.variants)
        .collect();
    print_rows(&outcomes, SUMMARY)?;
    for data in analysis
        .studies
        .iter()
        .filter(|data| leaderboard::is_shown(data) || is_a_tournament(data))
    {
        print_leaderboard(data)?;
    }
    let measures = analysis.studies.iter().flat_map(|data| &data.measures);
    print_rows(
        &Vec::from_iter(measures.flat_map(|data| &data.variants)),
        MEASURES,
    )?;
    print_lines(headlines)?;
    print_lines([
        String::new(),
        format!("Report: {}", out.join(REPORT).display()),
    ])
}

/// Its leaderboard says all that its many rows would.
fn is_a_tournament(data: &StudyData) -> bool {
    data.study.tournament || data.study.round_robin
}

/// The error that follows it says why a strategy was disqualified.
fn print_leaderboard(data: &StudyData) -> Result<(), Error> {
    let exhibit = leaderboard::exhibit(data, Language::english());
    let Body::Table(mut table) = exhibit.body else {
        return Ok(());
    };
    let total = table
        .rows
        .iter()
        .filter(|row| matches!(row[0], Datum::Count(_)))
        .count();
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
    print_table(&table)?;
    if total > MOST_ROWS {
        print_lines([format!(
            "({MOST_ROWS} of {} rows; {RANKING} has them all)",
            grouped(total)
        )])?;
    }
    print_lines([""])
}

/// Of many, a few sizes of each variant. `file` has them all.
fn print_rows(variants: &[&Variant], file: &str) -> Result<(), Error> {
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
    print_table(&results_table(&shown, true, Language::english()))?;
    if shown.len() < total {
        print_lines([format!(
            "({} of {} rows; {file} has them all)",
            shown.len(),
            grouped(total)
        )])?;
    }
    print_lines([""])
}
