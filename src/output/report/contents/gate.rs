//! Old against new.

use super::captions::at_size;
use super::distributions::{self, Bins, Range};
use super::{claims, own_or};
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
    let title = say!(language, "gate-heading-failed");
    let mut document = Document::new(title, vec![problem.into()], language);
    document.is_good = Some(false);
    if !details.is_empty() {
        let title = say!(language, "section-details");
        document.add("details", title, Vec::new(), "").code = details.into();
    }
    document
}

/// `title` is the experiment's.
pub fn of_gate<'a>(gate: &Gate, title: &str, language: &'a Language) -> Document<'a> {
    let (heading, is_good) = sentences::gate::heading(gate, language);
    let mut document = Document::new(heading, sentences::gate::summary(gate, language), language);
    document.is_good = is_good;
    document.description = own_or(title, say!(language, "gate-title"));
    document.about_cut_tables = "gate-table-cut";

    let worst_first = gate.worst_first();
    let mut changed = worst_first.clone();
    changed.retain(|row| is_good_news(row).is_some());
    let as_bars = if changed.is_empty() {
        &worst_first
    } else {
        &changed
    };
    let mut exhibits = Vec::from_iter(changes(as_bars, gate, language));
    exhibits.extend(old_and_new(&changed, gate, language));
    let table = narrow_table(gate.rows(), language);
    let [title, caption] = ["gate-table-title", "gate-table-caption"].map(|id| say!(language, id));
    exhibits.push(Exhibit::table("cells", title, caption, table));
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
        let [change, p, catches] = change_and_tests(row, language);
        table.push(vec![
            status(row, language),
            Datum::text(&row.group.cell.study),
            Datum::text(row.group.label()),
            Datum::Count(row.group.n()),
            Datum::text(row.group.measure_name().unwrap_or_default()),
            Datum::or_empty(old, Datum::Estimate),
            Datum::or_empty(new, Datum::Estimate),
            Datum::or_empty(row.group.mean().exact(), Datum::Exact),
            change,
            p,
            catches,
            Datum::text(sentences::gate::notes(row, language).join("; ")),
        ]);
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
            notes.push(say!(language, "note-measure", measure));
        }
        notes.extend(sentences::gate::notes(row, language));
        let [old, new] = row.means();
        let new = new.map(|new| Datum::checked(new, group.mean().exact()));
        let [change, p, catches] = change_and_tests(row, language);
        table.push(vec![
            status(row, language),
            Datum::noted(group.label().into(), notes.join("; ")),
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
    let mut name = at_size(row.group.label(), row.group.n(), language);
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
        let by_size = by_b.value.abs().total_cmp(&by_a.value.abs());
        a.status.cmp(&b.status).then(by_size)
    });
    shown.truncate(MOST_BARS);
    let significant = is_good_news(shown.first()?.0).is_some();
    let bar = |(row, by): &(&Row, Estimate)| Bar::new(name(row, gate, language), [by.times(100.0)]);
    let label = if shown.iter().all(|(row, _)| row.group.better().is_lower()) {
        say!(language, "axis-change")
    } else {
        say!(language, "axis-worsening")
    };
    let mut bars = Bars::plain(label, shown.iter().map(bar).collect());
    bars.are_good = shown.iter().map(|(row, _)| is_good_news(row)).collect();
    let title = say!(language, "gate-changes-title");
    let caption = say!(language, "gate-changes-caption", significant);
    Some(Exhibit::figure("changes", title, caption, Plot::Bars(bars)))
}

fn old_and_new(rows: &[&Row], gate: &Gate, language: &Language) -> Option<Exhibit> {
    let mut panels = Vec::new();
    let mut directions = Vec::new();
    let compared = rows
        .iter()
        .filter_map(|row| Some((row, row.old?, row.new?)));
    for (row, old, new) in compared.take(MOST_PANELS) {
        let range = Range::of_most_games(old).joined(Range::of_most_games(new));
        let bins = Bins::over(range, &[old, new]);
        let series = vec![
            bins.simulated(&say!(language, "series-old"), old, Mark::JoinedPoints),
            bins.simulated(&say!(language, "series-new"), new, Mark::JoinedPoints),
        ];
        let curves = distributions::curves(new, series, language);
        panels.push(Panel::curves(name(row, gate, language), curves));
        directions.push(new.better());
    }
    directions.dedup();
    let better = match directions[..] {
        [] => return None,
        [only] => only.word(),
        _ => "mixed",
    };
    let caption = say!(language, "gate-distributions-caption", better);
    let title = say!(language, "gate-distributions-title");
    Some(Exhibit::panels("distributions", title, caption, panels))
}
