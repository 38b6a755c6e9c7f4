//! The gate's verdict for a pull request.

use super::markdown;
use crate::analysis::gate::{Gate, GatedCell};
use crate::content::{Language, say};
use crate::output::report::narrow_table;
use crate::output::sentences;
use crate::support::text::excerpt;

/// A comment has a size limit.
const MOST_ROWS: usize = 200;

pub fn verdict(gate: &Gate, language: &Language) -> String {
    let (heading, _) = sentences::gate::heading(gate, language);
    let summary = sentences::gate::summary(gate, language);
    let mut out = paragraphs(&heading, summary.iter().map(String::as_str));

    let mut cells = Vec::from_iter(&gate.cells);
    cells.sort_by_key(|cell| !cell.is_news());
    let mut rows = 0;
    let fitting = cells.iter().take_while(|cell| {
        rows += cell.rows().count();
        rows <= MOST_ROWS
    });
    let (shown, left_out) = cells.split_at(fitting.count());
    let (news, unchanged) = shown.split_at(shown.partition_point(|cell| cell.is_news()));
    let table = |cells: &[&GatedCell]| {
        let rows = cells.iter().flat_map(|cell| cell.rows());
        markdown::table(&narrow_table(rows, language), language)
    };
    if !news.is_empty() {
        out += &format!("\n{}", table(news));
    }
    if !unchanged.is_empty() {
        let title = say!(language, "gate-unchanged", cells = unchanged.len());
        let rows = table(unchanged);
        out += &format!("\n<details><summary>{title}</summary>\n\n{rows}\n</details>\n");
    }
    if !left_out.is_empty() {
        let counts = sentences::gate::counts(left_out.iter().copied(), language);
        out += &format!("\n{}\n", say!(language, "gate-not-listed", counts));
    }
    out
}

/// In place of a verdict.
pub fn error(message: &str) -> String {
    let heading = say!(Language::english(), "gate-heading-failed");
    let mut lines = message.lines();
    let start = paragraphs(&heading, lines.next().into_iter());
    // Indented, the rest is code, in which nothing is markup.
    let rest = lines.map(|line| format!("    {}\n", excerpt(line, usize::MAX)));
    format!("{start}\n{}", String::from_iter(rest))
}

fn paragraphs<'a>(heading: &str, texts: impl Iterator<Item = &'a str>) -> String {
    let mut out = format!("## guesslab: {heading}\n");
    for text in texts {
        out += &format!("\n{}\n", markdown::text(text));
    }
    out
}
