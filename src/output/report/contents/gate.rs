//! Old against new.

use super::claims;
use super::distributions::{self, Bins, Range};
use crate::analysis::gate::{Gate, Row, Status};
use crate::content::{Bar, Bars, Datum, Exhibit, Language, Mark, Panel, Plot, Table, say};
use crate::output::report::document::Document;
use crate::output::sentences;
use crate::support::words::Words;

const MOST_NAMED: usize = 3;
const MOST_BARS: usize = 12;
const MOST_PANELS: usize = 6;

/// In place of a verdict.
pub fn of_gate_error<'a>(message: &str, language: &'a Language) -> Document<'a> {
    Document::new(
        say!(language, "gate-title"),
        message.lines().map(String::from).collect(),
        language,
    )
}

/// `title` is the experiment's.
pub fn of_gate<'a>(gate: &Gate, title: &str, language: &'a Language) -> Document<'a> {
    let mut worst_first: Vec<&Row> = gate.rows().collect();
    worst_first.sort_by(|a, b| a.worse_first(b));
    let mut findings = sentences::gate::summary(gate, language);
    findings.splice(1..1, failures(&worst_first, language));
    let mut document = Document::new(say!(language, "gate-title"), findings, language);
    document.description = title.into();
    document.about_cut_tables = "gate-table-cut";

    let mut exhibits = Vec::new();
    exhibits.extend(changes(&worst_first, language));
    exhibits.extend(old_and_new(&worst_first, language));
    let table = narrow_table(gate, language);
    exhibits.push(Exhibit::table(
        "cells",
        say!(language, "gate-table-title"),
        say!(language, "gate-table-caption"),
        table,
    ));
    document.add_section("cells", say!(language, "section-cells"), exhibits);
    claims::add_section(&mut document, &gate.judgements, None);
    document
}

/// A sentence on each of the worst.
fn failures(worst_first: &[&Row], language: &Language) -> Vec<String> {
    let failed = worst_first.iter().filter(|row| row.status.fails());
    let mut sentences = Vec::new();
    for row in failed.take(MOST_NAMED) {
        let cell = sentences::gate::name_of(row.group, language);
        let notes = sentences::gate::notes(row, language).join("; ");
        sentences.push(match row.old.zip(row.new) {
            Some((old, new)) => say!(
                language,
                "gate-failure-with-means",
                cell = cell,
                notes = notes,
                old = language.estimate(&old.mean().sample()),
                new = language.amount(&new.mean().sample(), &new.measure().unit),
            ),
            None => say!(language, "gate-failure", cell = cell, notes = notes),
        });
    }
    sentences
}

pub fn gate_table<'a>(rows: impl Iterator<Item = &'a Row<'a>>, language: &Language) -> Table {
    let columns = [
        "Status", "Study", "Strategy", "n", "Measure", "Old", "New", "Exact", "Change", "p",
        "Catches", "Notes",
    ];
    let mut table = Vec::new();
    for row in rows {
        let mut cells = vec![
            status(row, language),
            Datum::text(&row.group.cell.study),
            Datum::text(row.group.label()),
            Datum::Count(row.group.n()),
            Datum::text(row.group.measure_name().unwrap_or_default()),
            Datum::or_empty(row.old.map(|old| old.mean().sample()), Datum::Estimate),
            Datum::or_empty(row.new.map(|new| new.mean().sample()), Datum::Estimate),
            Datum::or_empty(row.group.mean().exact(), Datum::Exact),
        ];
        cells.extend(change_and_tests(row, language));
        cells.push(Datum::text(
            sentences::gate::notes(row, language).join("; "),
        ));
        table.push(cells);
    }
    Table::new(language.columns(&columns), table)
}

/// The table of cells for a page, with the lesser columns as second lines.
fn narrow_table(gate: &Gate, language: &Language) -> Table {
    let columns = [
        "Status", "Strategy", "n", "Old", "New", "Change", "p", "Catches",
    ];
    let mut table = Vec::new();
    for row in gate.rows() {
        let group = row.group;
        let mut notes = vec![say!(language, "note-study", study = &group.cell.study)];
        if let Some(measure) = group.measure_name() {
            notes.push(say!(language, "note-measure", measure = measure));
        }
        notes.extend(sentences::gate::notes(row, language));
        let new = row
            .new
            .map(|new| Datum::checked(new.mean().sample(), new.mean().exact()));
        let mut cells = vec![
            status(row, language),
            Datum::Noted {
                text: group.label().into(),
                note: notes.join("; "),
            },
            Datum::Count(group.n()),
            Datum::or_empty(row.old.map(|old| old.mean().sample()), Datum::Estimate),
            new.unwrap_or(Datum::Empty),
        ];
        cells.extend(change_and_tests(row, language));
        table.push(cells);
    }
    Table::new(language.columns(&columns), table)
}

fn status(row: &Row, language: &Language) -> Datum {
    let is_good = match row.status {
        Status::Improved => Some(true),
        status if status.fails() => Some(false),
        _ => None,
    };
    Datum::Verdict {
        word: language.word(row.status.word()),
        is_good,
    }
}

/// The columns "Change", "p" and "Catches".
fn change_and_tests(row: &Row, language: &Language) -> [Datum; 3] {
    let least_p = row.tests.iter().map(|test| test.p).reduce(f64::min);
    let catches = match row.detectable {
        Some(share) if share.is_finite() => Datum::RoughShare(share),
        Some(_) => Datum::text(say!(language, "gate-catches-nothing")),
        None => Datum::Empty,
    };
    [
        Datum::or_empty(row.change(), Datum::Share),
        Datum::or_empty(least_p, Datum::Rough),
        catches,
    ]
}

/// With its study if there are several, since two may have the same label.
fn name(row: &Row, all: &[&Row], language: &Language) -> String {
    let study = &row.group.cell.study;
    let mut name = say!(
        language,
        "label-at-size",
        label = row.group.label(),
        n = row.group.n()
    );
    if let Some(measure) = row.group.measure_name() {
        name = format!("{name}, {measure}");
    }
    if all.iter().all(|other| other.group.cell.study == *study) {
        name
    } else {
        format!("{study}: {name}")
    }
}

fn changes(rows: &[&Row], language: &Language) -> Option<Exhibit> {
    let mut bars = Vec::new();
    let mut is_rise_worse = true;
    for row in rows
        .iter()
        .filter(|row| row.worsening().is_some())
        .take(MOST_BARS)
    {
        bars.push(Bar {
            name: name(row, rows, language),
            parts: vec![row.worsening()?.times(100.0)],
        });
        is_rise_worse &= row.group.better().is_lower();
    }
    if bars.is_empty() {
        return None;
    }
    let label = if is_rise_worse {
        say!(language, "axis-change")
    } else {
        say!(language, "axis-worsening")
    };
    Some(Exhibit::figure(
        "changes",
        say!(language, "gate-changes-title"),
        say!(language, "gate-changes-caption"),
        Plot::Bars(Bars::plain(label, bars)),
    ))
}

fn old_and_new(rows: &[&Row], language: &Language) -> Option<Exhibit> {
    let mut panels = Vec::new();
    let mut directions = Vec::new();
    for row in rows
        .iter()
        .filter(|row| row.old.is_some() && row.new.is_some())
        .take(MOST_PANELS)
    {
        let old = row.old?;
        let new = row.new?;
        let range = Range::of_most_games(old).joined(Range::of_most_games(new));
        let bins = Bins::over(range, &[old, new]);
        let series = vec![
            bins.simulated(&say!(language, "series-old"), old, Mark::JoinedPoints),
            bins.simulated(&say!(language, "series-new"), new, Mark::JoinedPoints),
        ];
        panels.push(Panel {
            title: name(row, rows, language),
            plot: distributions::plot(new, series, language),
        });
        directions.push(new.better());
    }
    directions.dedup();
    let better = match directions[..] {
        [] => return None,
        [only] => only.word(),
        _ => "mixed",
    };
    let caption = say!(language, "gate-distributions-caption", better = better);
    Some(Exhibit::panels(
        "distributions",
        say!(language, "gate-distributions-title"),
        caption,
        panels,
    ))
}
