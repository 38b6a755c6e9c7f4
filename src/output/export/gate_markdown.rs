//! The gate's verdict for a pull request.

use super::markdown;
use crate::analysis::gate::{Gate, GatedCell};
use crate::content::{Language, say};
use crate::output::report::gate_table;
use crate::output::sentences;

pub const HEADING: &str = "## guesslab\n";
/// A comment has a size limit.
const MOST_ROWS: usize = 200;

pub fn verdict(gate: &Gate, language: &Language) -> String {
    let mut out = paragraphs(
        sentences::gate::summary(gate, language)
            .iter()
            .map(String::as_str),
    );
    let mut rows = 0;
    let fitting = gate.cells.iter().take_while(|cell| {
        rows += cell.rows().count();
        rows <= MOST_ROWS
    });
    let (shown, left_out) = gate.cells.split_at(fitting.count());
    out += "\n";
    out += &markdown::table(
        &gate_table(shown.iter().flat_map(GatedCell::rows), language),
        language,
    );
    if !left_out.is_empty() {
        let counts = sentences::gate::counts(left_out, language);
        out += &format!("\n{}\n", say!(language, "gate-not-listed", counts = counts));
    }
    out
}

/// In place of a verdict.
pub fn error(message: &str) -> String {
    paragraphs(message.lines().map(str::trim))
}

fn paragraphs<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    let mut out = HEADING.to_owned();
    for text in texts {
        out += &format!("\n{}\n", markdown::text(text));
    }
    out
}
