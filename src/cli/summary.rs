//! What a run prints at its end.

use std::path::Path;

use super::context::Error;
use super::terminal::{print_lines, print_table};
use crate::analysis::{Analysis, Group, StudyData, Variant};
use crate::content::{Body, Language};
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
        .filter(|data| !data.study.tournament)
        .flat_map(|data| &data.variants)
        .collect();
    print_rows(&outcomes, SUMMARY)?;
    for data in analysis
        .studies
        .iter()
        .filter(|data| leaderboard::is_shown(data) || data.study.tournament)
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

/// The error that follows it tells of those that were disqualified.
fn print_leaderboard(data: &StudyData) -> Result<(), Error> {
    let exhibit = leaderboard::exhibit(data, Language::english());
    let Body::Table(mut table) = exhibit.body else {
        return Ok(());
    };
    let total = data.groups().count();
    table.rows.truncate(total.min(MOST_ROWS));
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
