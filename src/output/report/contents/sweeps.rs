//! What each swept parameter does.

use super::axes::{GroupOnAxis, about_exact_lines, mean_name, mean_series, parameter_axis};
use crate::analysis::ranking::Ranking;
use crate::analysis::sweeps::{Factor, Grid, Sweep, sweeps};
use crate::analysis::{StudyData, findings};
use crate::content::{
    Axis, Colouring, Column, Curves, Datum, Exhibit, Heat, HeatColumn, HeatPlace, HeatRow,
    Language, Mark, Panel, Plot, Point, Scale, Series, Table, say,
};
use crate::game::params::spelled;
use crate::output::sentences::quoted;
use crate::support::lists::{evenly, extremes};

const MOST_SWEEPS: usize = 8;
const MOST_SIZES: usize = 4;
const MOST_HEAT_MAPS: usize = 2;
const MOST_LEVELS: usize = 60;
/// Means get a logarithmic axis if the largest is this many times the smallest.
const WIDE_SPAN: f64 = 10.0;

/// One value of a factor.
#[derive(Clone)]
struct Level {
    index: usize,
    name: String,
}

pub fn exhibits(data: &StudyData, language: &Language) -> Vec<Exhibit> {
    let mut exhibits = Vec::new();
    for sweep in &shown(data) {
        if sweep.factors.len() > 1 {
            for grid in evenly(&sweep.grids, MOST_HEAT_MAPS) {
                exhibits.push(heat(sweep, grid, data, language));
            }
        }
        exhibits.push(effects(sweep, data, language));
        exhibits.extend(variance_table(sweep, language));
    }
    exhibits
}

pub fn shown<'a>(data: &'a StudyData<'a>) -> Vec<Sweep<'a>> {
    let mut sweeps = sweeps(data);
    sweeps.retain(|sweep| !is_head_to_head(sweep, data));
    sweeps.truncate(MOST_SWEEPS);
    sweeps
}

/// Where several strategies meet several opponents, the head-to-head table shows it better.
fn is_head_to_head(sweep: &Sweep, data: &StudyData) -> bool {
    let Some(opponent) = data.opponent() else {
        return false;
    };
    data.variants.len() != sweep.grids[0].cells.len()
        && sweep
            .factors
            .iter()
            .any(|factor| factor.name == opponent.key)
}

fn effects(sweep: &Sweep, data: &StudyData, language: &Language) -> Exhibit {
    let mut plots = Vec::new();
    for factor in 0..sweep.factors.len() {
        plots.push(effect_of(factor, sweep, data, language));
    }
    share_y_axis(&mut plots);
    let strategy = quoted(sweep.label, language);
    let better = data.measure().better.word();
    let (title, caption) = match &sweep.factors[..] {
        [only] => {
            let title = say!(
                language,
                "effect-title",
                parameter = only.name,
                strategy = strategy
            );
            let mut caption = vec![say!(language, "effect-caption", better = better)];
            caption.extend(about_exact_lines(&plots[0].series, language));
            (title, caption.join(" "))
        }
        _ => (
            say!(language, "effects-title", strategy = strategy),
            say!(language, "effects-caption", better = better),
        ),
    };
    let panels = plots.into_iter().map(Plot::Curves).map(Panel::untitled);
    Exhibit::panels(
        &format!("{}-effects", sweep.label),
        title,
        caption,
        panels.collect(),
    )
}

fn effect_of(factor: usize, sweep: &Sweep, data: &StudyData, language: &Language) -> Curves {
    let Factor { name, levels } = &sweep.factors[factor];
    let (x, places) = parameter_axis(name, &Vec::from_iter(levels.iter().copied()));
    let mut from_the_left: Vec<usize> = (0..places.len()).collect();
    from_the_left.sort_by(|&a, &b| places[a].total_cmp(&places[b]));

    let mut series = Vec::new();
    for grid in evenly(&sweep.grids, MOST_SIZES) {
        let name = if data.has_a_size() {
            say!(language, "series-size", n = grid.n)
        } else {
            sweep.label.into()
        };
        if sweep.factors.len() == 1 {
            let mut placed = Vec::new();
            for cell in &grid.cells {
                placed.push(GroupOnAxis {
                    x: places[cell.levels[factor]],
                    group: cell.group,
                });
            }
            placed.sort_by(|a, b| a.x.total_cmp(&b.x));
            series.extend(mean_series(&name, &placed));
        } else {
            let mut points = Vec::new();
            for &level in evenly(&from_the_left, MOST_LEVELS) {
                points.push(Point {
                    x: places[level],
                    y: grid.mean_where(&[(factor, level)]),
                });
            }
            series.push(Series::new(name, Mark::JoinedPoints, points));
        }
    }
    series
        .iter_mut()
        .for_each(|each| each.is_a_size = data.has_a_size());
    Curves {
        x,
        y: Axis::new(mean_name(data, language), Scale::Linear)
            .around(data.measure().better.origin()),
        series,
    }
}

/// Equal axes, so that the steepest panel is the parameter that matters most.
fn share_y_axis(plots: &mut [Curves]) {
    let points = plots
        .iter()
        .flat_map(|plot| &plot.series)
        .flat_map(|series| &series.points);
    let (least, most) = extremes(points.map(|point| point.y.value)).unwrap_or_default();
    let is_wide = least > 0.0 && most > WIDE_SPAN * least;
    let range = if is_wide {
        (least / 1.2, most * 1.1)
    } else {
        (least.min(0.0) * 1.1, most.max(0.0) * 1.1)
    };
    let has_several = plots.len() > 1;
    for plot in plots {
        if is_wide {
            plot.y.scale = Scale::Log;
        }
        if has_several {
            plot.y.range = Some(range);
        }
    }
}

fn shown_levels(factor: &Factor) -> Vec<Level> {
    let mut all = Vec::new();
    for (index, value) in factor.levels.iter().enumerate() {
        all.push(Level {
            index,
            name: spelled(value),
        });
    }
    evenly(&all, MOST_LEVELS).into_iter().cloned().collect()
}

fn place_of(level: usize, shown: &[Level]) -> Option<usize> {
    shown.iter().position(|other| other.index == level)
}

fn mean_name_length(factor: &Factor) -> usize {
    factor
        .levels
        .iter()
        .map(|value| spelled(value).len())
        .sum::<usize>()
        / factor.levels.len()
}

fn heat(sweep: &Sweep, grid: &Grid, data: &StudyData, language: &Language) -> Exhibit {
    let ranking = grid.factors_by_share();
    let mut top = [ranking[0], ranking[1]];
    // Long names fit better beside rows, and many levels better along columns.
    top.sort_by_key(|&factor| mean_name_length(&sweep.factors[factor]));
    let [across, down] = top;

    let columns = shown_levels(&sweep.factors[across]);
    let lines = shown_levels(&sweep.factors[down]);
    let ranking = Ranking::of_rivals(data, grid.cells.iter().map(|cell| cell.group));
    let table = ranking
        .filter(|_| !data.has_errors())
        .map(findings::answer::Table::new);
    let leaders = table.as_ref().map(|table| table.leaders());
    let winner = leaders
        .as_deref()
        .and_then(|leaders| <[_; 1]>::try_from(leaders).ok())
        .map(|[only]| only);
    let best = winner.and_then(|best| {
        grid.cells
            .iter()
            .find(|cell| std::ptr::eq(cell.group, best.group))
    });
    let marked = best.and_then(|best| {
        Some(HeatPlace {
            row: place_of(best.levels[down], &lines)?,
            column: place_of(best.levels[across], &columns)?,
        })
    });
    let mut rows = Vec::new();
    for row in lines {
        let cells = columns
            .iter()
            .map(|column| Some(grid.mean_where(&[(down, row.index), (across, column.index)])));
        rows.push(HeatRow {
            cells: cells.collect(),
            name: row.name,
        });
    }
    let heat = Heat {
        x_label: sweep.factors[across].name.into(),
        y_label: sweep.factors[down].name.into(),
        value_label: mean_name(data, language),
        columns: columns
            .iter()
            .map(|column| HeatColumn::plain(&column.name))
            .collect(),
        rows,
        marked,
        colouring: Colouring::Values,
    };

    let strategy = quoted(sweep.label, language);
    let title = say!(
        language,
        "grid-title",
        strategy = strategy,
        x = &heat.x_label,
        y = &heat.y_label,
        n = grid.n,
        sized = data.has_a_size()
    );
    let mut caption = vec![say!(
        language,
        "grid-caption",
        better = data.measure().better.word()
    )];
    if sweep.factors.len() > 2 {
        caption.push(say!(language, "grid-averaged"));
    }
    if marked.is_some() {
        caption.push(say!(
            language,
            "grid-marked",
            averaged = sweep.factors.len() > 2
        ));
    }
    Exhibit::figure(
        &format!("{}-grid-{}", sweep.label, grid.n),
        title,
        caption.join(" "),
        Plot::Heat(heat),
    )
}

fn variance_table(sweep: &Sweep, language: &Language) -> Option<Exhibit> {
    let mut rows = Vec::new();
    for grid in &sweep.grids {
        let Some(shares) = grid.shares() else {
            continue;
        };
        let mut row = vec![Datum::Count(grid.n), Datum::Share(shares.chance)];
        row.extend(shares.factors.into_iter().map(Datum::Share));
        row.push(if sweep.factors.len() > 1 {
            Datum::Share(shares.interaction)
        } else {
            Datum::Empty
        });
        rows.push(row);
    }
    if rows.is_empty() {
        return None;
    }
    let mut columns = language.columns(&["n", "Chance"]);
    columns.extend(
        sweep
            .factors
            .iter()
            .map(|factor| Column::named(factor.name)),
    );
    columns.push(language.column("Interactions"));
    let is_capped = sweep
        .grids
        .iter()
        .flat_map(|grid| &grid.cells)
        .any(|cell| cell.group.unfinished > 0);
    Some(Exhibit::table(
        &format!("{}-variance", sweep.label),
        say!(
            language,
            "variance-title",
            strategy = quoted(sweep.label, language)
        ),
        say!(language, "variance-caption", capped = is_capped),
        Table::new(columns, rows),
    ))
}
