//! The split of the mean outcome into its causes.

use super::axes::{mean_name, size_axis};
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
    let mut exhibits = Vec::new();
    exhibits.extend(bars(data, &splits, language));
    exhibits.extend(over_sizes(data, &splits, language));
    exhibits.push(table(&splits, language));
    exhibits
}

fn causes(splits: &Splits, language: &Language) -> Vec<String> {
    splits
        .names
        .iter()
        .map(|name| language.word(name))
        .collect()
}

fn bars(data: &StudyData, splits: &Splits, language: &Language) -> Option<Exhibit> {
    let rows = at_commonest_size(&splits.rows, |row| row.group.n());
    if rows.len() > MOST_PLAYERS {
        return None;
    }
    let causes = causes(splits, language);
    let size = language.count_of(rows[0].group.n(), &data.terms().size);
    let title = say!(
        language,
        "title-with-size",
        what = language.list(&causes),
        sized = true,
        size = size
    );
    let caption = [
        say!(language, "split-caption", unavoidable = &causes[0]),
        say!(language, splits.caveat),
    ];
    let mut bars = Vec::new();
    for row in rows {
        bars.push(Bar {
            name: row.group.label().into(),
            parts: row.parts.clone(),
        });
    }
    let plot = Bars {
        value_label: mean_name(data, language),
        parts: causes,
        are_good: Vec::new(),
        rows: bars,
    };
    Some(Exhibit::figure(
        "split",
        title,
        caption.join(" "),
        Plot::Bars(plot),
    ))
}

fn over_sizes(data: &StudyData, splits: &Splits, language: &Language) -> Option<Exhibit> {
    let mut players = Vec::from_iter(group_by(&splits.rows, |row| row.group.label()).into_values());
    players.retain(|rows| rows.len() > 1);
    if players.is_empty() {
        return None;
    }
    let causes = causes(splits, language);
    let panels = evenly(&players, MOST_PLAYERS)
        .into_iter()
        .map(|rows| panel(data, rows, &causes, language));
    Some(Exhibit::panels(
        "split-by-size",
        say!(
            language,
            "split-by-size-title",
            unit = language.plural(&data.terms().size)
        ),
        say!(language, "split-by-size-caption"),
        panels.collect(),
    ))
}

/// `rows` are one player's.
fn panel(data: &StudyData, rows: &[&SplitRow], causes: &[String], language: &Language) -> Panel {
    let mut series = Vec::new();
    for (part, cause) in causes.iter().enumerate() {
        let points = rows.iter().map(|row| Point {
            x: row.group.n() as f64,
            y: row.parts[part],
        });
        series.push(Series::new(cause, Mark::JoinedPoints, points));
    }
    let x = size_axis(data, rows.iter().map(|row| row.group.n()), language);
    let y = Axis::new(language.name_of(data.measure()), Scale::Linear);
    Panel {
        title: rows[0].group.label().into(),
        plot: Plot::Curves(Curves { x, y, series }),
    }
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
    columns.push(cause_column(
        "column-share-of-cause",
        splits.names[0],
        language,
    ));
    Exhibit::table(
        "split-table",
        say!(language, "split-table-title"),
        say!(language, "split-table-caption"),
        Table::new(columns, rows),
    )
}

pub fn cause_column(message: &str, cause: &str, language: &Language) -> Column {
    Column {
        key: say!(Language::english(), message, cause = cause),
        heading: say!(language, message, cause = language.word(cause)),
    }
}
