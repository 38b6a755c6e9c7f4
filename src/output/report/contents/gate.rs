//! Old against new.

use super::distributions::{Bins, bulk};
use crate::analysis::Analysis;
use crate::analysis::gate::{Gate, Row, Status};
use crate::content::exhibit::{
    Axis, Bars, Curves, Datum, Exhibit, Mark, Panel, Plot, Scale, Table,
};
use crate::output::report::Document;
use crate::stats::Estimate;
use crate::support::text::grouped;

const TITLE: &str = "Old against new";
const MOST_BARS: usize = 12;
const MOST_PANELS: usize = 6;

/// In place of a verdict.
pub fn of_gate_error(message: &str) -> Document {
    Document {
        title: TITLE.into(),
        findings: message.lines().map(String::from).collect(),
        ..Document::default()
    }
}

pub fn of_gate(gate: &Gate, new: &Analysis) -> Document {
    let (title, description) = (TITLE.into(), new.results.title.clone());
    let mut document = Document {
        title,
        description,
        findings: gate.summary(),
        whole_tables: "the output of --json",
        ..Document::default()
    };
    let caption = "The worst first. “Catches” is the smallest rise of the mean that the gate would find with 90% power, and p the least of \
                   the cell's p-values after Holm's adjustment.";
    let table = Exhibit::table("cells", "Every cell", caption, gate_table(gate.rows.iter()));
    let exhibits = [changes(gate), distributions(gate, new), Some(table)];
    document.add_section(
        "Cells",
        None,
        Vec::new(),
        exhibits.into_iter().flatten().collect(),
    );
    if !gate.judgements.is_empty() {
        document.add_section(
            "Claims",
            None,
            Vec::new(),
            vec![super::claims::table(&gate.judgements)],
        );
    }
    document
}

pub fn gate_table<'a>(rows: impl Iterator<Item = &'a Row<'a>>) -> Table {
    let row = |row: &Row| {
        let news =
            (row.status.fails() || row.status == Status::Improved).then_some(!row.status.fails());
        let least_p = row.tests.iter().map(|test| test.p).reduce(f64::min);
        let catches = row.detectable.map(|share| {
            if share.is_finite() {
                crate::support::text::percent(crate::support::text::rounded(share, 2))
            } else {
                "nothing".into()
            }
        });
        vec![
            Datum::Verdict(row.status.word(), news),
            Datum::text(&row.group.cell.study),
            Datum::text(&row.group.cell.label),
            Datum::Count(row.group.n()),
            Datum::or_empty(row.old.map(|old| old.mean()), Datum::Estimate),
            Datum::or_empty(row.new.map(|new| new.mean()), Datum::Estimate),
            Datum::or_empty(row.group.exact_mean(), Datum::Exact),
            Datum::or_empty(row.change(), Datum::Share),
            Datum::or_empty(least_p, Datum::Rough),
            Datum::or_empty(catches, Datum::Text),
            Datum::or_empty(
                Some(row.notes().join("; ")).filter(|notes| !notes.is_empty()),
                Datum::Text,
            ),
        ]
    };
    Table::new(
        [
            "Status", "Study", "Strategy", "n", "Old", "New", "Exact", "Change", "p", "Catches",
            "Notes",
        ],
        rows.map(row).collect(),
    )
}

/// Two studies may have the same label.
fn name(row: &Row, gate: &Gate) -> String {
    let cell = row.group.cell;
    let name = format!("{}, n = {}", cell.label, grouped(row.group.n()));
    if gate
        .rows
        .iter()
        .all(|other| other.group.cell.study == cell.study)
    {
        name
    } else {
        format!("{}: {name}", cell.study)
    }
}

fn changes(gate: &Gate) -> Option<Exhibit> {
    let bar = |row: &Row| {
        let change = Estimate::sum([(100.0, row.change()?)]);
        Some((name(row, gate), vec![change]))
    };
    let rows: Vec<_> = gate.rows.iter().filter_map(bar).take(MOST_BARS).collect();
    let label = "change of the mean (%)";
    let caption = "The worst cells, with 95% intervals; to the right is worse. Among many cells a few intervals miss zero by chance, so trust the table's status.";
    (!rows.is_empty()).then(|| {
        Exhibit::figure(
            "changes",
            "How the means changed",
            caption,
            Plot::Bars(Bars {
                value_label: label.into(),
                parts: vec![label.into()],
                rows,
            }),
        )
    })
}

fn distributions(gate: &Gate, analysis: &Analysis) -> Option<Exhibit> {
    let panel = |row: &Row| {
        let (old, new) = row.old.zip(row.new)?;
        let bins = Bins::over((bulk(old).0.min(bulk(new).0), bulk(old).1.max(bulk(new).1)));
        let series = vec![
            bins.simulated("old", old, Mark::JoinedPoints),
            bins.simulated("new", new, Mark::JoinedPoints),
        ];
        let x = Axis::new(
            analysis.registry.game(&new.cell.setup.game).about().outcome,
            Scale::Whole,
        );
        Some(Panel {
            title: name(row, gate),
            plot: Plot::Curves(Curves {
                x,
                y: Axis::new("games (%)", Scale::Linear),
                series,
            }),
        })
    };
    let panels: Vec<Panel> = gate
        .rows
        .iter()
        .filter_map(panel)
        .take(MOST_PANELS)
        .collect();
    let caption = "The worst cells. A new curve that lies to the right of the old, or above it in the right tail, is worse.";
    (!panels.is_empty())
        .then(|| Exhibit::panels("distributions", "Outcomes, old and new", caption, panels))
}
