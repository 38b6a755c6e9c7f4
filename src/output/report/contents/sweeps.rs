//! What each swept parameter does.

use super::axes::{GroupOnAxis, mean_axis, mean_series, parameter_axis};
use super::captions::{about_exact_lines, which_way};
use crate::analysis::ranking::Ranking;
use crate::analysis::sweeps::{Factor, Grid, Sweep, sweeps};
use crate::analysis::{StudyData, findings};
use crate::content::{
    Colouring, Column, Curves, Datum, Exhibit, Heat, HeatColumn, HeatPlace, HeatRow, Language,
    Mark, Panel, Plot, Point, Scale, Series, Table, say,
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
    let sweeps_opponents = sweep.factors.iter().any(|each| each.name == opponent.key);
    sweeps_opponents && data.variants.len() != sweep.grids[0].cells.len()
}

fn effects(sweep: &Sweep, data: &StudyData, language: &Language) -> Exhibit {
    let effect = |factor| effect_of(factor, sweep, data, language);
    let mut plots = Vec::from_iter((0..sweep.factors.len()).map(effect));
    share_y_axis(&mut plots);
    let strategy = quoted(sweep.label, language);
    let (title, caption) = match &sweep.factors[..] {
        [only] => {
            let title = say!(language, "effect-title", parameter = only.name, strategy);
            let mut caption = vec![which_way("effect-caption", data, language)];
            caption.extend(about_exact_lines(&plots[0].series, language));
            (title, caption.join(" "))
        }
        _ => (
            say!(language, "effects-title", strategy),
            which_way("effects-caption", data, language),
        ),
    };
    let id = format!("{}-effects", sweep.label);
    let panels = plots.into_iter().map(|plot| Panel::curves("", plot));
    Exhibit::panels(&id, title, caption, panels.collect())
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
            let mut placed = Vec::from_iter(grid.cells.iter().map(|cell| GroupOnAxis {
                x: places[cell.levels[factor]],
                group: cell.group,
            }));
            placed.sort_by(|a, b| a.x.total_cmp(&b.x));
            series.extend(mean_series(&name, &placed));
        } else {
            let point =
                |&level: &usize| Point::new(places[level], grid.mean_where(&[(factor, level)]));
            let points = evenly(&from_the_left, MOST_LEVELS).into_iter().map(point);
            series.push(Series::new(name, Mark::JoinedPoints, points));
        }
    }
    for each in &mut series {
        each.is_a_size = data.has_a_size();
    }
    let y = mean_axis(data, Scale::Linear, language);
    Curves { x, y, series }
}

/// Equal axes, so that the steepest panel is the parameter that matters most.
fn share_y_axis(plots: &mut [Curves]) {
    let points = plots.iter().flat_map(|it| Series::points_of(&it.series));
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

/// Each by its index, with its name.
fn shown_levels(factor: &Factor) -> Vec<(usize, String)> {
    let all = Vec::from_iter(factor.levels.iter().map(|value| spelled(value)).enumerate());
    evenly(&all, MOST_LEVELS).into_iter().cloned().collect()
}

fn mean_name_length(factor: &Factor) -> usize {
    let lengths = factor.levels.iter().map(|value| spelled(value).len());
    lengths.sum::<usize>() / factor.levels.len()
}

/// The levels of the setting that leads alone, if one does.
fn best_levels<'g, 'a>(grid: &'g Grid<'a>, data: &'a StudyData<'a>) -> Option<&'g [usize]> {
    let ranking = Ranking::of_rivals(data, grid.cells.iter().map(|cell| cell.group));
    let table = findings::answer::Table::new(ranking.filter(|_| !data.has_errors())?);
    let [best] = table.leaders()[..] else {
        return None;
    };
    let mut cells = grid.cells.iter();
    let cell = cells.find(|cell| std::ptr::eq(cell.group, best.group))?;
    Some(&cell.levels)
}

fn heat(sweep: &Sweep, grid: &Grid, data: &StudyData, language: &Language) -> Exhibit {
    let ranking = grid.factors_by_share();
    let mut top = [ranking[0], ranking[1]];
    // Long names fit better beside rows, and many levels better along columns.
    top.sort_by_key(|&factor| mean_name_length(&sweep.factors[factor]));
    let [across, down] = top;

    let [columns, lines] = top.map(|factor| shown_levels(&sweep.factors[factor]));
    let marked = best_levels(grid, data).and_then(|best| {
        let row = lines.iter().position(|&(level, _)| level == best[down])?;
        let column = columns
            .iter()
            .position(|&(level, _)| level == best[across])?;
        Some(HeatPlace { row, column })
    });
    let mut rows = Vec::new();
    for (row, name) in lines {
        let mean = |&(column, _): &(usize, _)| grid.mean_where(&[(down, row), (across, column)]);
        let cells = columns.iter().map(mean).map(Some).collect();
        rows.push(HeatRow { name, cells });
    }
    let heat = Heat {
        x_label: sweep.factors[across].name.into(),
        y_label: sweep.factors[down].name.into(),
        value_label: language.mean_of(data.measure()),
        columns: Vec::from_iter(columns.iter().map(|(_, name)| HeatColumn::plain(name))),
        rows,
        marked,
        colouring: Colouring::Values,
    };

    let title = say!(
        language,
        "grid-title",
        strategy = quoted(sweep.label, language),
        x = &heat.x_label,
        y = &heat.y_label,
        n = grid.n,
        sized = data.has_a_size()
    );
    let is_averaged = sweep.factors.len() > 2;
    let mut caption = vec![which_way("grid-caption", data, language)];
    caption.extend(language.say_if(is_averaged, "grid-averaged"));
    caption.extend(marked.map(|_| say!(language, "grid-marked", averaged = is_averaged)));
    let id = format!("{}-grid-{}", sweep.label, grid.n);
    Exhibit::figure(&id, title, caption.join(" "), Plot::Heat(heat))
}

fn variance_table(sweep: &Sweep, language: &Language) -> Option<Exhibit> {
    let mut rows = Vec::new();
    for grid in &sweep.grids {
        let Some(shares) = grid.shares() else {
            continue;
        };
        let mut row = vec![Datum::Count(grid.n), Datum::Share(shares.chance)];
        row.extend(shares.factors.into_iter().map(Datum::Share));
        let interaction = (sweep.factors.len() > 1).then_some(shares.interaction);
        row.push(Datum::or_empty(interaction, Datum::Share));
        rows.push(row);
    }
    if rows.is_empty() {
        return None;
    }
    let mut columns = language.columns(&["n", "Chance"]);
    columns.extend(sweep.factors.iter().map(|each| Column::named(each.name)));
    columns.push(language.column("Interactions"));
    let mut cells = sweep.grids.iter().flat_map(|grid| &grid.cells);
    let is_capped = cells.any(|cell| cell.group.unfinished > 0);
    let strategy = quoted(sweep.label, language);
    let title = say!(language, "variance-title", strategy);
    let caption = say!(language, "variance-caption", capped = is_capped);
    let id = format!("{}-variance", sweep.label);
    let table = Table::new(columns, rows);
    Some(Exhibit::table(&id, title, caption, table))
}
