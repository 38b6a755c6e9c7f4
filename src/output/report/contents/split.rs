//! The split of the mean outcome into its causes.

use super::{capitalised, size_axis};
use crate::analysis::split::{SplitRow, Splits, splits};
use crate::analysis::{StudyData, at_commonest_size, evenly, grouped_in_order};
use crate::content::exhibit::{
    Axis, Bars, Curves, Datum, Exhibit, Mark, Panel, Plot, Point, Scale, Series, Table,
};
use crate::support::text::listed;

const MOST_PLAYERS: usize = 12;

pub fn exhibits(data: &StudyData) -> Vec<Exhibit> {
    let Some(splits) = splits(data) else {
        return Vec::new();
    };
    [
        bars(data, &splits),
        over_sizes(data, &splits),
        Some(table(&splits)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn bars(data: &StudyData, splits: &Splits) -> Option<Exhibit> {
    let rows = at_commonest_size(splits.rows.iter().map(|row| (row.group.n(), row)));
    let about = data.game.about();
    let bars = Bars {
        value_label: format!("mean {}", about.outcome),
        parts: splits.names.iter().map(|&name| name.into()).collect(),
        rows: rows
            .iter()
            .map(|row| (row.group.cell.label.clone(), row.parts.clone()))
            .collect(),
    };
    let title = format!(
        "{} with {}",
        capitalised(&listed(&splits.names, "and")),
        about.sized(rows.first()?.group.n())
    );
    let caption = format!(
        "Each bar is a player's mean, split by cause; {} is the same for all. A negative part reaches to the left of zero. {}",
        splits.names[0], splits.caveat
    );
    (rows.len() <= MOST_PLAYERS).then(|| Exhibit::figure("split", title, caption, Plot::Bars(bars)))
}

fn over_sizes(data: &StudyData, splits: &Splits) -> Option<Exhibit> {
    let mut players = grouped_in_order(splits.rows.iter().map(|row| (&row.group.cell.label, row)));
    players.retain(|(_, rows)| rows.len() > 1);
    let about = data.game.about();
    let panel = |(label, rows): &(&String, Vec<&SplitRow>)| {
        let line = |(part, name): (usize, &&str)| {
            let points = rows.iter().map(|row| Point {
                x: row.group.n() as f64,
                y: row.parts[part],
            });
            Series {
                name: (*name).into(),
                mark: Mark::JoinedPoints,
                points: points.collect(),
            }
        };
        let x = size_axis(data, rows.iter().map(|row| row.group.n()));
        let series = splits.names.iter().enumerate().map(line).collect();
        Panel {
            title: (*label).clone(),
            plot: Plot::Curves(Curves {
                x,
                y: Axis::new(about.outcome, Scale::Linear),
                series,
            }),
        }
    };
    let panels: Vec<Panel> = evenly(&players, MOST_PLAYERS)
        .into_iter()
        .map(panel)
        .collect();
    let caption = "One panel for each player, each with an axis of its own. The cause whose line climbs fastest decides large games.";
    (!panels.is_empty()).then(|| {
        Exhibit::panels(
            "split-by-size",
            format!("The split against the number of {}", about.size),
            caption,
            panels,
        )
    })
}

fn table(splits: &Splits) -> Exhibit {
    let row = |row: &SplitRow| {
        let whole = [
            Datum::text(&row.group.cell.label),
            Datum::Count(row.group.n()),
            Datum::Estimate(row.group.best_known_mean()),
        ];
        let parts = row.parts.iter().copied().map(Datum::Estimate);
        whole
            .into_iter()
            .chain(parts)
            .chain([Datum::or_empty(row.unavoidable_share(), Datum::Share)])
            .collect()
    };
    let parts = splits.names.iter().map(|name| capitalised(name));
    let columns = ["Player", "n", "Mean"]
        .map(String::from)
        .into_iter()
        .chain(parts)
        .chain([format!("Share of {}", splits.names[0])]);
    let caption =
        "The parts sum to the mean. ± is the 95% interval; a number without one is exact.";
    Exhibit::table(
        "split-table",
        "The split in numbers",
        caption,
        Table::new(columns, splits.rows.iter().map(row).collect()),
    )
}
