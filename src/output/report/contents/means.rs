//! A study's means at a glance.

use std::collections::{BTreeSet, HashMap};

use super::axes::{
    GroupOnAxis, MOST_LINES, about_exact_lines, fitting_scale, mean_name, mean_series, size_axis,
    size_name, with_mark_of_simulation,
};
use super::extent;
use super::lines::{self, Line};
use super::ranking::about_the_target;
use super::ranking::about_tiers;
use super::selection::varied;
use crate::analysis::ranking::Ranking;
use crate::analysis::target::less;
use crate::analysis::{Group, StudyData, Variant};
use crate::content::{
    Axis, Bar, Bars, Colouring, Curves, Exhibit, Heat, HeatColumn, HeatRow, Language, Mark, Plot,
    Scale, say,
};
use crate::content::{Point, Series};
use crate::game::Direction;
use crate::output::sentences::names::titled;
use crate::per_game::presentation;
use crate::stats::Estimate;
use crate::support::lists::evenly;
use crate::support::lists::extremes;

const ID: &str = "means";
const MOST_BARS: usize = 10;
const MOST_HEAT_ROWS: usize = 60;
const MOST_HEAT_COLUMNS: usize = 32;
/// A larger power of two is named by its exponent.
const LARGEST_SPELLED_POWER: u64 = 1 << 20;

pub fn overview(data: &StudyData, language: &Language) -> Exhibit {
    let sizes: BTreeSet<u64> = data.groups().map(Group::n).collect();
    let mut exhibit = if let Some((x, lines)) = lines_along_the_extent(data, language) {
        let mut exhibit = curves(data, x, &lines, language);
        exhibit
            .caption
            .extend(extent::about_the_ends(data, &lines, language).map(|ends| format!(" {ends}")));
        exhibit
    } else if sizes.len() == 1 {
        bars(data, language)
    } else if data.variants.len() > MOST_LINES {
        heat_of_means(data, language)
    } else {
        let x = size_axis(data, sizes.into_iter(), language);
        curves(data, x, &lines_along_n(data), language)
    };
    if let Some(sentence) = about_the_target(data, language) {
        exhibit.caption = format!("{sentence} {}", exhibit.caption);
    }
    exhibit
}

/// `None` if there is nothing to compare along it, or too much for one panel.
fn lines_along_the_extent<'a>(
    data: &'a StudyData<'a>,
    language: &Language,
) -> Option<(Axis, Vec<Line<'a>>)> {
    let along = extent::along(data, &Vec::from_iter(data.groups()), language)?;
    let mut panels = lines::panels(&along.points, along.dimension, language);
    let lines = panels.pop()?.lines;
    let has_a_line = lines.iter().any(|line| line.points.len() > 1);
    (panels.is_empty() && has_a_line).then_some((along.axis, lines))
}

pub fn has_lines_along_the_extent(data: &StudyData) -> bool {
    lines_along_the_extent(data, Language::english()).is_some()
}

fn lines_along_n<'a>(data: &'a StudyData<'a>) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    for variant in &data.variants {
        let placed = |group: &'a Group<'a>| GroupOnAxis {
            x: group.n() as f64,
            group,
        };
        lines.push(Line {
            name: variant.label().into(),
            points: variant.groups.iter().map(placed).collect(),
        });
    }
    lines
}

/// The figure of a measure's means, with a word on what the measure is.
pub fn of_measure(data: &StudyData, language: &Language) -> Exhibit {
    let measure = data.measure();
    let explanation = match data.game() {
        Some(_) => say!(language, &format!("measure-{}", measure.name)),
        None => measure.help.clone(),
    };
    let exhibit = overview(data, language);
    Exhibit {
        id: format!("{}-{ID}", measure.name),
        caption: format!("{explanation} {}", exhibit.caption),
        ..exhibit
    }
}

fn curves(data: &StudyData, x: Axis, lines: &[Line], language: &Language) -> Exhibit {
    let mut series = Vec::new();
    for line in lines {
        series.extend(mean_series(&line.name, &line.points));
    }
    let mut caption = vec![say!(
        language,
        "means-caption",
        better = data.measure().better.word()
    )];
    caption.extend(about_exact_lines(&series, language));
    if series
        .iter()
        .any(|series| series.mark == Mark::JoinedPoints)
    {
        caption.push(say!(language, "means-dotted-lines"));
    }
    if data.groups().any(|group| group.unfinished > 0) {
        caption.push(say!(language, "means-arrows"));
    }
    if let Direction::Target(target) = data.measure().better {
        let places = extremes(
            series
                .iter()
                .flat_map(|each| &each.points)
                .map(|point| point.x),
        );
        let line = places
            .into_iter()
            .flat_map(<[f64; 2]>::from)
            .map(|x| Point::exact(x, target));
        series.push(Series::new(
            say!(language, "series-goal"),
            Mark::Reference,
            line,
        ));
    }

    let y = Axis::new(
        mean_name(data, language),
        fitting_scale(data.groups().map(|group| group.moments.mean).collect()),
    )
    .around(data.measure().better.origin());
    let against = if x.scale == Scale::Log2 {
        language.axis_title(&x)
    } else {
        "n".into()
    };
    let title = say!(
        language,
        "title-against",
        y = language.name_of(data.measure()),
        x = against
    );
    let plot = Plot::Curves(Curves { x, y, series });
    let mut figure = Exhibit::figure(ID, title, caption.join(" "), plot);
    if let Some(game) = data.game()
        && data.is_about_outcomes()
    {
        presentation(game.about()).refine_means(&mut figure, &data.setups(), language);
    }
    figure
}

fn bars(data: &StudyData, language: &Language) -> Exhibit {
    // A study that is not ranked keeps the order of its file.
    let mut rows = Vec::new();
    if data.is_ranked() {
        for ranking in Ranking::all(data) {
            rows.extend(
                ranking
                    .entries
                    .iter()
                    .map(|entry| (entry.group, entry.score))
                    .enumerate(),
            );
        }
    } else {
        rows.extend(
            data.groups()
                .map(|group| (group, group.mean().shown()))
                .enumerate(),
        );
    }
    let mut caption = vec![say!(
        language,
        "bars-caption",
        better = data.measure().better.word(),
        ranked = data.is_ranked()
    )];
    if data.has_errors() {
        caption.push(about_tiers(data, language));
    }
    let mut shown = Vec::from_iter(0..rows.len());
    if rows.len() > MOST_BARS {
        caption.push(say!(
            language,
            "bars-selection",
            best = data.is_ranked(),
            shown = MOST_BARS,
            all = rows.len()
        ));
        shown.sort_by_key(|&index| rows[index].0);
        shown.truncate(MOST_BARS);
        shown.sort();
    }
    // Bars from 0 would hide the few percent by which a coverage misses its target.
    let origin = data.measure().better.origin();
    let bar = |index: usize| Bar {
        name: rows[index].1.0.label().into(),
        parts: vec![less(rows[index].1.1, origin)],
    };
    let bars = shown.into_iter().map(bar).collect();
    let mut name = mean_name(data, language);
    if origin != 0.0 {
        name = say!(language, "axis-less-target", what = name);
    }
    let title = titled(&name, data.variants[0].smallest().n(), data, language);
    Exhibit::figure(
        ID,
        title,
        caption.join(" "),
        Plot::Bars(Bars::plain(name, bars)),
    )
}

fn heat_of_means(data: &StudyData, language: &Language) -> Exhibit {
    let mut heat = heat(
        data,
        mean_name(data, language),
        |group| Some(group.mean().shown()),
        language,
    );
    let mut caption = say!(
        language,
        "heat-caption",
        better = data.measure().better.word()
    );
    if let Some(colouring) = comparison(data, language) {
        heat.colouring = colouring;
        caption = say!(language, "heat-comparison-caption");
    }
    let mut caption = vec![with_mark_of_simulation(caption, &heat, language)];
    let cells_shown = heat
        .rows
        .iter()
        .flat_map(|row| row.cells.iter().flatten())
        .count();
    if cells_shown < data.groups().count() {
        caption.push(say!(
            language,
            "heat-selection",
            outcomes = data.is_about_outcomes()
        ));
    }
    let title = say!(
        language,
        "heat-title",
        unit = language.name_of(data.measure())
    );
    Exhibit::figure(ID, title, caption.join(" "), Plot::Heat(heat))
}

/// How far each mean is behind the best at its n, since the means themselves would mostly show n. `None`
/// unless the means alone rank the strategies.
fn comparison(data: &StudyData, language: &Language) -> Option<Colouring> {
    if !data.is_ranked() || data.has_errors() {
        return None;
    }
    let better = data.measure().better;
    let has_ratios = !data.is_lead()
        && !matches!(better, Direction::Target(_))
        && data.groups().all(|group| group.mean().shown().value > 0.0);
    let mut best_of = HashMap::new();
    for ranking in Ranking::all(data) {
        best_of.extend(ranking.entries.iter().map(|entry| {
            (
                (entry.group.label(), entry.group.n()),
                ranking.best().score.value,
            )
        }));
    }
    let behind = |group: &Group| {
        let (own, best) = (
            group.mean().shown(),
            *best_of.get(&(group.label(), group.n()))?,
        );
        let (value, half_width) = if has_ratios {
            let ratio = if better.is_lower() {
                own.value / best
            } else {
                best / own.value
            }
            .max(1.0);
            (ratio, ratio * own.half_width() / own.value)
        } else {
            (
                (better.cost(own.value) - better.cost(best)).max(0.0),
                own.half_width(),
            )
        };
        Some(Estimate::between(
            value,
            value - half_width,
            value + half_width,
        ))
    };
    let rows = heat(data, String::new(), behind, language).rows;
    Some(Colouring::Comparison {
        name: say!(language, "axis-behind", ratio = has_ratios),
        rows: rows.into_iter().map(|row| row.cells).collect(),
    })
}

/// Strategies against sizes; of many, a selection.
pub fn heat(
    data: &StudyData,
    value_label: String,
    value_of: impl Fn(&Group) -> Option<Estimate>,
    language: &Language,
) -> Heat {
    let largest: Vec<&Group> = data.variants.iter().map(Variant::largest).collect();
    let places = varied(&largest, data, MOST_HEAT_ROWS);
    let variants: Vec<&Variant> = places.iter().map(|&place| &data.variants[place]).collect();
    let sizes: BTreeSet<u64> = variants
        .iter()
        .flat_map(|variant| &variant.groups)
        .map(Group::n)
        .collect();
    let sizes = Vec::from_iter(sizes);
    let sizes = evenly(&sizes, MOST_HEAT_COLUMNS);
    let mut rows = Vec::new();
    for variant in variants {
        let cells = sizes.iter().map(|&&n| variant.at(n).and_then(&value_of));
        rows.push(HeatRow {
            name: variant.label().into(),
            cells: cells.collect(),
        });
    }
    Heat {
        x_label: size_name(data, language),
        y_label: String::new(),
        value_label,
        columns: sizes.iter().map(|&&n| size_column(n, language)).collect(),
        rows,
        marked: None,
        colouring: Colouring::Values,
    }
}

fn size_column(n: u64, language: &Language) -> HeatColumn {
    let name = if n.is_power_of_two() && n > LARGEST_SPELLED_POWER {
        format!("2^{}", n.ilog2())
    } else {
        language.grouped(n)
    };
    HeatColumn {
        name,
        value: n.to_string(),
    }
}
