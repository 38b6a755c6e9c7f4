//! The split of the mean outcome into its causes.

use super::axes::size_axis;
use super::captions::with_size;
use crate::analysis::split::{SplitRow, Splits, splits};
use crate::analysis::{StudyData, at_commonest_size};
use crate::content::{
    Axis, Bar, Bars, Column, Curves, Datum, Exhibit, Language, Mark, Panel, Plot, Point, Scale,
    Series, Table, say,
};
use crate::support::lists::{evenly, group_by};

const MOST_PLAYERS: usize = 12;

pub fn exhibits(data: &StudyData, language: &Language) -> Vec<Exhibit> {
    let Some(splits) = splits(data) else {
        return Vec::new();
    };
    let causes = Vec::from_iter(splits.names.iter().map(|name| language.word(name)));
    let mut exhibits = Vec::from_iter(bars(data, &splits, &causes, language));
    exhibits.extend(over_sizes(data, &splits, &causes, language));
    exhibits.push(table(&splits, language));
    exhibits
}

fn bars(
    data: &StudyData,
    splits: &Splits,
    causes: &[String],
    language: &Language,
) -> Option<Exhibit> {
    let rows = at_commonest_size(&splits.rows, |row| row.group.n());
    if rows.len() > MOST_PLAYERS {
        return None;
    }
    let size = language.count_of(rows[0].group.n(), &data.terms().size);
    let title = with_size(language.list(causes), size, language);
    let how_to_read = say!(language, "split-caption", unavoidable = &causes[0]);
    let caption = format!("{how_to_read} {}", say!(language, splits.caveat));
    let bar = |row: &SplitRow| Bar::new(row.group.label(), row.parts.clone());
    let bars = rows.into_iter().map(bar).collect();
    let plot = Bars::stacked(language.mean_of(data.measure()), causes.into(), bars);
    Some(Exhibit::figure("split", title, caption, Plot::Bars(plot)))
}

fn over_sizes(
    data: &StudyData,
    splits: &Splits,
    causes: &[String],
    language: &Language,
) -> Option<Exhibit> {
    let mut players = Vec::from_iter(group_by(&splits.rows, |row| row.group.label()).into_values());
    players.retain(|rows| rows.len() > 1);
    let mut panels = Vec::new();
    for rows in evenly(&players, MOST_PLAYERS) {
        let mut series = Vec::new();
        for (part, cause) in causes.iter().enumerate() {
            let point = |row: &&SplitRow| Point::new(row.group.n() as f64, row.parts[part]);
            let points = rows.iter().map(point);
            series.push(Series::new(cause, Mark::JoinedPoints, points));
        }
        let x = size_axis(data, rows.iter().map(|row| row.group.n()), language);
        let y = Axis::new(language.name_of(data.measure()), Scale::Linear);
        let label = rows[0].group.label();
        panels.push(Panel::curves(label, Curves { x, y, series }));
    }
    let unit = language.plural(&data.terms().size);
    let title = say!(language, "split-by-size-title", unit);
    let caption = say!(language, "split-by-size-caption");
    (!panels.is_empty()).then(|| Exhibit::panels("split-by-size", title, caption, panels))
}

fn table(splits: &Splits, language: &Language) -> Exhibit {
    let mut rows = Vec::new();
    for split in &splits.rows {
        let group = split.group;
        let mut row = vec![
            Datum::text(group.label()),
            Datum::Count(group.n()),
            Datum::Estimate(group.mean().shown()),
        ];
        row.extend(split.parts.iter().copied().map(Datum::Estimate));
        row.push(Datum::or_empty(split.unavoidable_share(), Datum::Share));
        rows.push(row);
    }
    let mut columns = language.columns(&["Player", "n", "Mean"]);
    for name in &splits.names {
        columns.push(cause_column("column-of-cause", name, language));
    }
    let unavoidable = splits.names[0];
    columns.push(cause_column("column-share-of-cause", unavoidable, language));
    let title = say!(language, "split-table-title");
    let caption = say!(language, "split-table-caption");
    Exhibit::table("split-table", title, caption, Table::new(columns, rows))
}

pub fn cause_column(message: &str, cause: &str, language: &Language) -> Column {
    Column {
        key: say!(Language::english(), message, cause),
        heading: say!(language, message, cause = language.word(cause)),
    }
}
