//! A study's means at a glance.

use std::collections::{BTreeSet, HashMap};

use super::axes::{
    GroupOnAxis, MOST_LINES, fitting_scale, mean_axis, mean_series, size_axis, size_name,
};
use super::captions::{
    about_exact_lines, about_simulated_cells, about_tiers, which_way, with_target,
};
use super::extent;
use super::lines::{self, Line};
use super::selection::varied;
use crate::analysis::ranking::{Entry, Ranking};
use crate::analysis::target::less;
use crate::analysis::{Group, StudyData, Variant};
use crate::content::{
    Axis, Bar, Bars, Colouring, Curves, Exhibit, Heat, HeatColumn, HeatRow, Language, Mark, Plot,
    Point, Scale, Series, say,
};
use crate::game::Direction;
use crate::output::sentences::names::titled;
use crate::per_game::presentation;
use crate::stats::Estimate;
use crate::support::lists::{evenly, extremes};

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
        let ends = extent::about_the_ends(data, &lines, language);
        exhibit.caption.extend(ends.map(|ends| format!(" {ends}")));
        exhibit
    } else if sizes.len() == 1 {
        bars(data, language)
    } else if data.variants.len() > MOST_LINES {
        heat_of_means(data, language)
    } else {
        let x = size_axis(data, sizes.into_iter(), language);
        let lines = Vec::from_iter(data.variants.iter().map(line_along_n));
        curves(data, x, &lines, language)
    };
    if let Some(sentence) = with_target("target-is", data, language) {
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
    let (_, lines) = panels.pop()?;
    let has_a_line = lines.iter().any(|line| line.points.len() > 1);
    (panels.is_empty() && has_a_line).then_some((along.axis, lines))
}

pub fn has_lines_along_the_extent(data: &StudyData) -> bool {
    lines_along_the_extent(data, Language::english()).is_some()
}

fn line_along_n<'a>(variant: &'a Variant<'a>) -> Line<'a> {
    Line {
        name: variant.label().into(),
        points: Vec::from_iter(variant.groups.iter().map(GroupOnAxis::at_its_size)),
    }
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
    let mut caption = vec![which_way("means-caption", data, language)];
    caption.extend(about_exact_lines(&series, language));
    let has_dotted_lines = series.iter().any(|each| each.mark == Mark::JoinedPoints);
    caption.extend(language.say_if(has_dotted_lines, "means-dotted-lines"));
    let has_unfinished = data.groups().any(|group| group.unfinished > 0);
    caption.extend(language.say_if(has_unfinished, "means-arrows"));
    if let Direction::Target(target) = data.measure().better {
        let ends = extremes(Series::points_of(&series).map(|point| point.x));
        let ends = ends.into_iter().flat_map(<[f64; 2]>::from);
        let line = ends.map(|x| Point::exact(x, target));
        let name = say!(language, "series-goal");
        series.push(Series::new(name, Mark::Reference, line));
    }

    let scale = fitting_scale(data.groups().map(|group| group.moments.mean).collect());
    let y = mean_axis(data, scale, language);
    let against = match x.scale {
        Scale::Log2 => language.axis_title(&x),
        _ => "n".into(),
    };
    let unit = language.name_of(data.measure());
    let title = say!(language, "title-against", y = unit, x = against);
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
    let (better, ranked) = (data.measure().better.word(), data.is_ranked());
    // Each with its place in its ranking. A study that is not ranked keeps the order of its file.
    let mut rows = Vec::new();
    if ranked {
        for ranking in Ranking::all(data) {
            let scores = ranking.entries.iter().map(|it| (it.group, it.score));
            rows.extend(scores.enumerate());
        }
    } else {
        let means = data.groups().map(|group| (group, group.mean().shown()));
        rows.extend(means.enumerate());
    }
    let mut caption = vec![say!(language, "bars-caption", better, ranked)];
    caption.extend(about_tiers(data, language));
    let mut shown = Vec::from_iter(0..rows.len());
    if rows.len() > MOST_BARS {
        caption.push(say!(
            language,
            "bars-selection",
            best = ranked,
            shown = MOST_BARS,
            all = rows.len()
        ));
        shown.sort_by_key(|&index| rows[index].0);
        shown.truncate(MOST_BARS);
        shown.sort();
    }
    // Bars from 0 would hide the few percent by which a coverage misses its target.
    let origin = data.measure().better.origin();
    let shown = shown.into_iter().map(|index| rows[index].1);
    let bars = shown.map(|(group, mean)| Bar::new(group.label(), [less(mean, origin)]));
    let mut name = language.mean_of(data.measure());
    if origin != 0.0 {
        name = say!(language, "axis-less-target", what = name);
    }
    let title = titled(&name, data.variants[0].smallest().n(), data, language);
    let plot = Plot::Bars(Bars::plain(name, bars.collect()));
    Exhibit::figure(ID, title, caption.join(" "), plot)
}

fn heat_of_means(data: &StudyData, language: &Language) -> Exhibit {
    let name = language.mean_of(data.measure());
    let mut heat = heat(data, name, |group| Some(group.mean().shown()), language);
    let mut caption = vec![which_way("heat-caption", data, language)];
    if let Some(colouring) = comparison(data, language) {
        heat.colouring = colouring;
        caption = vec![say!(language, "heat-comparison-caption")];
    }
    caption.extend(about_simulated_cells(&heat, language));
    if heat.cells().count() < data.groups().count() {
        let outcomes = data.is_about_outcomes();
        caption.push(say!(language, "heat-selection", outcomes));
    }
    let unit = language.name_of(data.measure());
    let title = say!(language, "heat-title", unit);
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
        for Entry { group, .. } in &ranking.entries {
            best_of.insert((group.label(), group.n()), ranking.best().score.value);
        }
    }
    let behind = |group: &Group| {
        let own = group.mean().shown();
        let best = *best_of.get(&(group.label(), group.n()))?;
        let (value, reach) = if has_ratios {
            let ratio = match better.is_lower() {
                true => (own.value / best).max(1.0),
                false => (best / own.value).max(1.0),
            };
            (ratio, ratio * own.half_width() / own.value)
        } else {
            let gap = better.cost(own.value) - better.cost(best);
            (gap.max(0.0), own.half_width())
        };
        Some(Estimate::between(value, value - reach, value + reach))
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
    let groups = variants.iter().flat_map(|variant| &variant.groups);
    let sizes = Vec::from_iter(BTreeSet::from_iter(groups.map(Group::n)));
    let sizes = evenly(&sizes, MOST_HEAT_COLUMNS);
    let mut rows = Vec::new();
    for variant in variants {
        let cells = sizes.iter().map(|&&n| variant.at(n).and_then(&value_of));
        let (name, cells) = (variant.label().into(), cells.collect());
        rows.push(HeatRow { name, cells });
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
    let value = n.to_string();
    HeatColumn { name, value }
}
