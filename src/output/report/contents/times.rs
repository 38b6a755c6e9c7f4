//! What a game costs. All of it comes from `run.json`, and so differs from run to run.

use super::axes::{MOST_LINES, size_name};
use super::means;
use crate::analysis::{Group, StudyData, Variant};
use crate::content::{
    Axis, Curves, Datum, Exhibit, Language, Mark, Plot, Point, Scale, Series, Table, say,
};
use crate::stats::Estimate;
use crate::support::text::rounded;

pub fn microseconds(group: &Group) -> Option<Estimate> {
    Some(Estimate::exact(group.seconds_per_game? * 1e6))
}

pub fn axis(language: &Language) -> Axis {
    Axis::new(say!(language, "axis-time"), Scale::Log)
}

pub fn exhibits(data: &StudyData, language: &Language) -> Vec<Exhibit> {
    let is_timed = |variant: &&Variant| {
        variant
            .groups
            .iter()
            .all(|group| group.seconds_per_game.is_some())
    };
    let timed: Vec<&Variant> = data.variants.iter().filter(is_timed).collect();
    // A heat map needs more columns than a line needs points.
    let least_sizes = if data.variants.len() > MOST_LINES {
        3
    } else {
        2
    };
    if timed
        .iter()
        .all(|variant| variant.groups.len() < least_sizes)
    {
        return Vec::new();
    }
    let caption = [
        say!(language, "time-measured-once"),
        say!(language, "time-slopes"),
    ];
    let figure = Exhibit::figure(
        "time",
        say!(language, "time-title"),
        caption.join(" "),
        plot(data, &timed, language),
    );
    let mut exhibits = vec![figure.timed()];
    exhibits.extend(growth_table(&timed, language));
    exhibits
}

fn plot(data: &StudyData, timed: &[&Variant], language: &Language) -> Plot {
    let y = axis(language);
    if data.variants.len() > MOST_LINES {
        return Plot::Heat(means::heat(data, y.name, microseconds, language));
    }
    let mut series = Vec::new();
    for variant in timed {
        let point = |group: &Group| {
            Some(Point {
                x: group.n() as f64,
                y: microseconds(group)?,
            })
        };
        series.push(Series::new(
            variant.label(),
            Mark::JoinedPoints,
            variant.groups.iter().filter_map(point),
        ));
    }
    Plot::Curves(Curves {
        x: Axis::new(size_name(data, language), Scale::Log),
        y,
        series,
    })
}

fn growth_table(timed: &[&Variant], language: &Language) -> Option<Exhibit> {
    let mut rows = Vec::new();
    for variant in timed {
        let Some(fit) = variant.time_exponent() else {
            continue;
        };
        rows.push(vec![
            Datum::text(variant.label()),
            Datum::Estimate(fit.k),
            Datum::Count(fit.fitted_from),
            Datum::Count(variant.largest().n()),
            Datum::Number(rounded(microseconds(variant.largest())?.value, 3)),
        ]);
    }
    if rows.is_empty() {
        return None;
    }
    let columns = language.columns(&[
        "Strategy",
        "Exponent k",
        "Fitted from n",
        "Up to n",
        "µs per game there",
    ]);
    let table = Exhibit::table(
        "time-growth",
        say!(language, "time-growth-title"),
        say!(language, "time-growth-caption"),
        Table::new(columns, rows),
    );
    Some(table.timed())
}
