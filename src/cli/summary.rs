//! What a run prints at its end.

use std::path::Path;

use super::context::Error;
use super::terminal::{print_lines, print_table};
use crate::analysis::{Analysis, Group, Variant};
use crate::content::Language;
use crate::output::export::folder::{MEASURES, REPORT, SUMMARY};
use crate::output::report::results_table;
use crate::support::lists::evenly;
use crate::support::text::grouped;

/// About two screens.
const MOST_ROWS: usize = 80;

pub fn print(analysis: &Analysis, headlines: &[String], out: &Path) -> Result<(), Error> {
    let outcomes: Vec<&Variant> = analysis
        .studies
        .iter()
        .flat_map(|data| &data.variants)
        .collect();
    print_rows(&outcomes, SUMMARY)?;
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
