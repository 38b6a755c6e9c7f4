//! What each swept parameter does.

use serde_json::Value;

use super::means;
use crate::analysis::sweeps::{Grid, Sweep, sweeps};
use crate::analysis::{StudyData, evenly};
use crate::content::exhibit::{
    Axis, Curves, Datum, Exhibit, Heat, HeatColumn, Mark, Panel, Plot, Point, Scale, Series, Table,
};
use crate::game::params::spelled;
use crate::support::text::{excerpt, grouped};

const MOST_SWEEPS: usize = 8;
const MOST_SIZES: usize = 4;
const MOST_LEVELS: usize = 60;

pub fn exhibits(data: &StudyData) -> Vec<Exhibit> {
    let opponent = data.game.about().opponent.map(|(key, _)| key);
    let outcome = format!("mean {}", data.game.about().outcome);
    let mut sweeps = sweeps(data);
    // Where several strategies meet several opponents, the head-to-head table shows it better.
    sweeps.retain(|sweep| {
        data.series.len() == sweep.grids[0].cells.len()
            || sweep
                .factors
                .iter()
                .all(|factor| Some(factor.name) != opponent)
    });
    let mut exhibits = Vec::new();
    for sweep in sweeps.iter().take(MOST_SWEEPS) {
        if sweep.factors.len() > 1 {
            exhibits.extend(
                evenly(&sweep.grids, 2)
                    .into_iter()
                    .map(|grid| heat(sweep, grid, &outcome)),
            );
        }
        exhibits.push(effects(sweep, &outcome));
        exhibits.extend(variance_table(sweep));
    }
    exhibits
}

/// An axis for a parameter's values, and where each of them lies on it.
pub fn parameter_axis(name: &str, levels: &[&Value]) -> (Axis, Vec<f64>) {
    let numbers: Option<Vec<f64>> = levels.iter().map(|value| value.as_f64()).collect();
    let by_name = || {
        (
            Axis::new(
                name,
                Scale::Names(levels.iter().map(|value| spelled(value)).collect()),
            ),
            (0..levels.len()).map(|i| i as f64).collect(),
        )
    };
    let Some(numbers) = numbers else {
        return by_name();
    };
    let least = numbers
        .iter()
        .copied()
        .filter(|&x| x != 0.0)
        .fold(f64::MAX, f64::min);
    let is_spread = least > 0.0 && numbers.iter().any(|&x| x > 30.0 * least) && numbers.len() <= 30;
    match (is_spread, numbers.contains(&0.0)) {
        (true, true) => by_name(),
        (true, false) => (Axis::scaled(name, Scale::Log), numbers),
        (false, _) => (
            Axis::new(
                name,
                if numbers.iter().all(|x| x.fract() == 0.0) {
                    Scale::Whole
                } else {
                    Scale::Linear
                },
            ),
            numbers,
        ),
    }
}

fn effects(sweep: &Sweep, outcome: &str) -> Exhibit {
    let grids = evenly(&sweep.grids, MOST_SIZES);
    let is_alone = sweep.factors.len() == 1;
    let curves = |factor: usize| {
        let (x, places) = parameter_axis(sweep.factors[factor].name, &sweep.factors[factor].levels);
        let mut levels: Vec<(usize, f64)> = places.into_iter().enumerate().collect();
        levels.sort_by(|a, b| a.1.total_cmp(&b.1));
        let line = |grid: &&Grid| {
            let name = format!("n = {}", grouped(grid.n));
            if is_alone {
                let mut groups: Vec<_> = grid.cells.iter().collect();
                groups.sort_by_key(|(at, _)| at[0]);
                return means::with_exact(
                    &name,
                    levels.iter().map(|&(level, x)| (x, groups[level].1)),
                );
            }
            let points = evenly(&levels, MOST_LEVELS)
                .into_iter()
                .map(|&(level, x)| Point {
                    x,
                    y: grid.mean_where(&[(factor, level)]),
                });
            vec![Series {
                name,
                mark: Mark::JoinedPoints,
                points: points.collect(),
            }]
        };
        (x, grids.iter().flat_map(line).collect::<Vec<_>>())
    };
    let plots: Vec<_> = (0..sweep.factors.len()).map(curves).collect();
    let values: Vec<f64> = plots
        .iter()
        .flat_map(|(_, series)| series)
        .flat_map(|series| &series.points)
        .map(|point| point.y.value)
        .collect();
    // Equal axes, so that the steepest panel is the parameter that matters most.
    let (least, most) = values
        .iter()
        .fold((f64::MAX, 0.0f64), |(least, most), &value| {
            (least.min(value), most.max(value))
        });
    let mut y = Axis::scaled(
        outcome,
        if least > 0.0 && most > 10.0 * least {
            Scale::Log
        } else {
            Scale::Linear
        },
    );
    y.range = (!is_alone).then_some((
        if y.scale == Scale::Log {
            least / 1.2
        } else {
            0.0
        },
        most * 1.1,
    ));
    let panels = plots.into_iter().map(|(x, series)| Panel {
        title: String::new(),
        plot: Plot::Curves(Curves {
            x,
            y: y.clone(),
            series,
        }),
    });
    let (subject, caption) = match &sweep.factors[..] {
        [only] => (
            only.name,
            "Simulated means with 95% intervals; lower is better. A solid line is exact.",
        ),
        _ => (
            "each parameter",
            "Each panel varies one parameter and averages over the others. The flatter a line, the less its parameter matters.",
        ),
    };
    let title = format!("What {subject} does to “{}”", excerpt(sweep.label, 80));
    Exhibit::panels(
        &format!("{}-effects", sweep.label),
        title,
        caption,
        panels.collect(),
    )
}

fn heat(sweep: &Sweep, grid: &Grid, outcome: &str) -> Exhibit {
    let mut top = grid.ranking()[..2].to_vec();
    // Long names fit better beside rows, and many levels better along columns.
    top.sort_by_key(|&factor| {
        sweep.factors[factor]
            .levels
            .iter()
            .map(|value| spelled(value).len())
            .sum::<usize>()
            / sweep.factors[factor].levels.len()
    });
    let (across, down) = (top[0], top[1]);
    let levels = |factor: usize| {
        let all: Vec<_> = sweep.factors[factor]
            .levels
            .iter()
            .map(|value| spelled(value))
            .enumerate()
            .collect();
        evenly(&all, MOST_LEVELS)
            .into_iter()
            .cloned()
            .collect::<Vec<_>>()
    };
    let columns = levels(across);
    let row = |(row, name): (usize, String)| {
        (
            name,
            columns
                .iter()
                .map(|(column, _)| Some(grid.mean_where(&[(down, row), (across, *column)])))
                .collect(),
        )
    };
    let (x_label, y_label) = (sweep.factors[across].name, sweep.factors[down].name);
    let heat = Heat {
        x_label: x_label.into(),
        y_label: y_label.into(),
        value_label: outcome.into(),
        rows: levels(down).into_iter().map(row).collect(),
        columns: columns
            .iter()
            .map(|(_, name)| HeatColumn::plain(name))
            .collect(),
    };
    let others = if sweep.factors.len() > 2 {
        " These are the two parameters that matter most; the others are averaged over."
    } else {
        ""
    };
    Exhibit::figure(
        &format!("{}-grid-{}", sweep.label, grid.n),
        format!(
            "“{}”: {x_label} against {y_label}, n = {}",
            excerpt(sweep.label, 80),
            grouped(grid.n)
        ),
        format!("Simulated means; darker is better.{others}"),
        Plot::Heat(heat),
    )
}

fn variance_table(sweep: &Sweep) -> Option<Exhibit> {
    let row = |grid: &Grid| {
        let shares = grid.shares()?;
        let together = Datum::or_empty(
            (sweep.factors.len() > 1).then_some(shares.interaction),
            Datum::Share,
        );
        let factors = shares.factors.into_iter().map(Datum::Share);
        Some(
            [Datum::Count(grid.n), Datum::Share(shares.chance)]
                .into_iter()
                .chain(factors)
                .chain([together])
                .collect(),
        )
    };
    let rows: Vec<_> = sweep.grids.iter().filter_map(row).collect();
    let columns = ["n", "Chance"]
        .into_iter()
        .chain(sweep.factors.iter().map(|factor| factor.name))
        .chain(["Interactions"]);
    let is_capped = sweep
        .grids
        .iter()
        .flat_map(|grid| &grid.cells)
        .any(|(_, group)| group.unfinished > 0);
    let caption = format!(
        "Pick a combination of the swept values at random and play one game: these are the shares of the variance \
         of its result, with 95% intervals. They depend on the values that were swept{}.",
        if is_capped {
            ", and on the cap at which unfinished games count"
        } else {
            ""
        },
    );
    let title = format!(
        "What the results of “{}” depend on",
        excerpt(sweep.label, 80)
    );
    (!rows.is_empty()).then(|| {
        Exhibit::table(
            &format!("{}-variance", sweep.label),
            title,
            caption,
            Table::new(columns, rows),
        )
    })
}
