//! Old against new.

use super::claims;
use super::distributions::{self, Bins, Range};
use crate::analysis::gate::{Gate, Row, Status};
use crate::content::{Bar, Bars, Datum, Exhibit, Language, Mark, Panel, Plot, Table, say};
use crate::output::report::document::Document;
use crate::output::sentences;
use crate::stats::Estimate;
use crate::support::words::Words;

const MOST_BARS: usize = 12;
const MOST_PANELS: usize = 6;

/// In place of a verdict.
pub fn of_gate_error<'a>(message: &str, language: &'a Language) -> Document<'a> {
    let (problem, details) = message.split_once('\n').unwrap_or((message, ""));
    let mut document = Document::new(
        say!(language, "gate-heading-failed"),
        vec![problem.into()],
        language,
    );
    document.is_good = Some(false);
    if !details.is_empty() {
        document.add(
            "details",
            say!(language, "section-details"),
            Vec::new(),
            Vec::new(),
            "",
        );
        document.sections[0].code = details.into();
    }
    document
}

/// `title` is the experiment's.
pub fn of_gate<'a>(gate: &Gate, title: &str, language: &'a Language) -> Document<'a> {
    let (heading, is_good) = sentences::gate::heading(gate, language);
    let mut document = Document::new(heading, sentences::gate::summary(gate, language), language);
    document.is_good = is_good;
    document.description = if title.is_empty() {
        say!(language, "gate-title")
    } else {
        title.into()
    };
    document.about_cut_tables = "gate-table-cut";

    let worst_first = gate.worst_first();
    let mut changed = worst_first.clone();
    changed.retain(|row| is_good_news(row).is_some());
    let mut exhibits = Vec::new();
    exhibits.extend(changes(
        if changed.is_empty() {
            &worst_first
        } else {
            &changed
        },
        gate,
        language,
    ));
    exhibits.extend(old_and_new(&changed, gate, language));
    let table = narrow_table(gate.rows(), language);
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

pub fn gate_table<'a>(rows: impl Iterator<Item = &'a Row<'a>>, language: &Language) -> Table {
    let columns = [
        "Status", "Study", "Strategy", "n", "Measure", "Old", "New", "Exact", "Change", "p",
        "Catches", "Notes",
    ];
    let mut table = Vec::new();
    for row in rows {
        let [old, new] = row.means();
        let mut cells = vec![
            status(row, language),
            Datum::text(&row.group.cell.study),
            Datum::text(row.group.label()),
            Datum::Count(row.group.n()),
            Datum::text(row.group.measure_name().unwrap_or_default()),
            Datum::or_empty(old, Datum::Estimate),
            Datum::or_empty(new, Datum::Estimate),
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

/// With the lesser columns as second lines, and with the change where a phone still shows it.
pub fn narrow_table<'a>(rows: impl Iterator<Item = &'a Row<'a>>, language: &Language) -> Table {
    let columns = ["Status", "Strategy", "Change", "Catches", "Old", "New", "p"];
    let mut table = Vec::new();
    for row in rows {
        let group = row.group;
        let mut notes = vec![
            say!(language, "note-size", n = group.n()),
            say!(language, "note-study", study = &group.cell.study),
        ];
        if let Some(measure) = group.measure_name() {
            notes.push(say!(language, "note-measure", measure = measure));
        }
        notes.extend(sentences::gate::notes(row, language));
        let [old, new] = row.means();
        let new = new.map(|new| Datum::checked(new, group.mean().exact()));
        let [change, p, catches] = change_and_tests(row, language);
        table.push(vec![
            status(row, language),
            Datum::Noted {
                text: group.label().into(),
                note: notes.join("; "),
            },
            change,
            catches,
            Datum::or_empty(old, Datum::Estimate),
            new.unwrap_or(Datum::Empty),
            p,
        ]);
    }
    Table::new(language.columns(&columns), table)
}

fn is_good_news(row: &Row) -> Option<bool> {
    match row.status {
        Status::Improved => Some(true),
        status if status.fails() => Some(false),
        _ => None,
    }
}

fn status(row: &Row, language: &Language) -> Datum {
    Datum::Verdict {
        word: language.word(row.status.word()),
        is_good: is_good_news(row),
    }
}

/// The columns "Change", "p" and "Catches".
fn change_and_tests(row: &Row, language: &Language) -> [Datum; 3] {
    let catches = match row.detectable.filter(|_| is_good_news(row).is_none()) {
        Some(share) if share.is_finite() => Datum::RoughShare(share),
        Some(_) => Datum::text(say!(language, "gate-catches-nothing")),
        None => Datum::Empty,
    };
    [
        Datum::or_empty(row.change(), Datum::Share),
        Datum::or_empty(row.p(), Datum::Rough),
        catches,
    ]
}

/// With its study if there are several, since two may have the same label.
fn name(row: &Row, gate: &Gate, language: &Language) -> String {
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
    if gate.rows().all(|other| other.group.cell.study == *study) {
        name
    } else {
        format!("{study}: {name}")
    }
}

fn changes(rows: &[&Row], gate: &Gate, language: &Language) -> Option<Exhibit> {
    let mut shown = Vec::from_iter(rows.iter().filter_map(|&row| Some((row, row.worsening()?))));
    shown.retain(|(row, _)| is_good_news(row).is_some() || !row.is_identical());
    // Failures go before gains, and else large changes before small ones.
    shown.sort_by(|(a, by_a), (b, by_b)| {
        a.status
            .cmp(&b.status)
            .then(by_b.value.abs().total_cmp(&by_a.value.abs()))
    });
    shown.truncate(MOST_BARS);
    let is_significant = is_good_news(shown.first()?.0).is_some();
    let bar = |(row, worsening): &(&Row, Estimate)| Bar {
        name: name(row, gate, language),
        parts: vec![worsening.times(100.0)],
    };
    let label = if shown.iter().all(|(row, _)| row.group.better().is_lower()) {
        say!(language, "axis-change")
    } else {
        say!(language, "axis-worsening")
    };
    Some(Exhibit::figure(
        "changes",
        say!(language, "gate-changes-title"),
        say!(
            language,
            "gate-changes-caption",
            significant = is_significant
        ),
        Plot::Bars(Bars {
            are_good: shown.iter().map(|(row, _)| is_good_news(row)).collect(),
            ..Bars::plain(label, shown.iter().map(bar).collect())
        }),
    ))
}

fn old_and_new(rows: &[&Row], gate: &Gate, language: &Language) -> Option<Exhibit> {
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
            title: name(row, gate, language),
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
