//! A study's mean outcomes at a glance.

use std::collections::BTreeSet;

use super::{MOST_LINES, capitalised, fitting_scale, size_axis};
use crate::analysis::{Group, StudyData, Variant, evenly};
use crate::content::exhibit::{
    Axis, Bars, Curves, Exhibit, Heat, HeatColumn, Mark, Plot, Point, Series, shown,
};
use crate::stats::Estimate;
use crate::support::text::{excerpt, grouped};

const MOST_BARS: usize = 10;
const MOST_HEAT_ROWS: usize = 60;
const MOST_HEAT_COLUMNS: usize = 32;

pub fn overview(data: &StudyData) -> Option<Exhibit> {
    let outcome = data.game.about().outcome;
    let label = format!("mean {outcome}");
    let sizes: BTreeSet<u64> = data.groups().map(Group::n).collect();
    if sizes.len() == 1 {
        return Some(bars(data, &label));
    }
    let x = size_axis(data, sizes.iter().copied());
    if data.series.len() > MOST_LINES {
        let title = format!("{} by strategy and n", capitalised(outcome));
        let (heat, note) = heat(data, &label, |group| Some(group.mean()));
        return Some(Exhibit::figure(
            "means",
            title,
            format!("Each row is a strategy; darker is better.{note}"),
            Plot::Heat(heat),
        ));
    }

    let title = format!(
        "{} against {}",
        capitalised(outcome),
        x.label.split([',', '(']).next().unwrap_or_default().trim()
    );
    let mut series: Vec<Series> = data
        .series
        .iter()
        .flat_map(|variant| {
            with_exact(
                variant.label(),
                variant.groups.iter().map(|group| (group.n() as f64, group)),
            )
        })
        .collect();
    let references = data.game.references(&data.setups());
    let has = |series: &[Series], mark| series.iter().any(|series| series.mark == mark);
    let caption = [
        "Points are simulated means; their 95% intervals show where they are taller than the point.",
        if has(&series, Mark::Exact) {
            " Solid lines are exact."
        } else {
            ""
        },
        if has(&series, Mark::JoinedPoints) {
            " Dotted lines only guide the eye."
        } else {
            ""
        },
        if data.groups().any(|group| group.unfinished > 0) {
            " An arrow marks a lower bound: some games were unfinished."
        } else {
            ""
        },
        &steepest(data).unwrap_or_default(),
    ];
    series.extend(references);
    let y = Axis::scaled(
        &label,
        fitting_scale(data.groups().map(|group| group.moments.mean)),
    );
    Some(Exhibit::figure(
        "means",
        title,
        caption.concat(),
        Plot::Curves(Curves { x, y, series }),
    ))
}

/// The simulated means, under the exact curve where there is one.
pub fn with_exact<'a>(
    name: &str,
    groups: impl Iterator<Item = (f64, &'a Group<'a>)> + Clone,
) -> Vec<Series> {
    let exact = Series::of_values(
        name,
        Mark::Exact,
        groups
            .clone()
            .filter_map(|(x, group)| Some((x, group.cell.exact_mean?))),
    );
    paired(
        name,
        groups
            .map(|(x, group)| Point { x, y: group.mean() })
            .collect(),
        exact,
    )
}

pub fn paired(name: &str, points: Vec<Point>, exact: Series) -> Vec<Series> {
    let mark = if exact.points.len() == points.len() || points.len() == 1 {
        Mark::Points
    } else {
        Mark::JoinedPoints
    };
    [
        exact,
        Series {
            name: name.into(),
            mark,
            points,
        },
    ]
    .into_iter()
    .filter(|series| !series.points.is_empty())
    .collect()
}

fn steepest(data: &StudyData) -> Option<String> {
    let rise = |variant: &&Variant| {
        variant.groups[variant.groups.len() - 1].moments.mean - variant.groups[0].moments.mean
    };
    let variant = data
        .series
        .iter()
        .filter(|variant| rise(variant) > 0.0)
        .max_by(|a, b| rise(a).total_cmp(&rise(b)))?;
    let end = |group: &Group| format!("{} at n = {}", shown(&group.mean()), grouped(group.n()));
    let (label, most) = (
        excerpt(variant.label(), 120),
        if data.series.len() > 1 { " most," } else { "" },
    );
    Some(format!(
        " “{label}” rises{most} from {} to {}.",
        end(variant.groups.first()?),
        end(variant.groups.last()?)
    ))
}

fn bars(data: &StudyData, label: &str) -> Exhibit {
    let mut groups: Vec<&Group> = data.groups().collect();
    groups.sort_by(|a, b| a.moments.mean.total_cmp(&b.moments.mean));
    let cut = if groups.len() > MOST_BARS {
        format!(
            " These are the best {MOST_BARS} of {}.",
            grouped(groups.len())
        )
    } else {
        String::new()
    };
    let rows = groups
        .iter()
        .take(MOST_BARS)
        .map(|group| (group.cell.label.clone(), vec![group.mean()]))
        .collect();
    Exhibit::figure(
        "means",
        format!(
            "{} with {}",
            capitalised(label),
            data.game.about().sized(groups[0].n())
        ),
        format!("Simulated means with their 95% intervals; shorter is better.{cut}"),
        Plot::Bars(Bars {
            value_label: label.into(),
            parts: vec![label.into()],
            rows,
        }),
    )
}

/// Strategies against sizes, and a note if that is not all of them.
pub fn heat(
    data: &StudyData,
    label: &str,
    value: impl Fn(&Group) -> Option<Estimate>,
) -> (Heat, String) {
    let variants = evenly(&data.series, MOST_HEAT_ROWS);
    let sizes: BTreeSet<u64> = variants
        .iter()
        .flat_map(|variant| variant.groups.iter().map(Group::n))
        .collect();
    let sizes: Vec<u64> = sizes.into_iter().collect();
    let columns = evenly(&sizes, MOST_HEAT_COLUMNS);
    let is_cut = variants.len() < data.series.len() || columns.len() < sizes.len();
    let row = |variant: &&Variant| {
        (
            variant.label().into(),
            columns.iter().map(|&&n| value(variant.at(n)?)).collect(),
        )
    };
    let heat = Heat {
        x_label: format!("n ({})", data.game.about().size),
        y_label: String::new(),
        value_label: label.into(),
        columns: columns.iter().map(|&&n| size_column(n)).collect(),
        rows: variants.iter().map(row).collect(),
    };
    (
        heat,
        if is_cut {
            " An even selection is shown; summary.csv has every cell.".into()
        } else {
            String::new()
        },
    )
}

fn size_column(n: u64) -> HeatColumn {
    let name = if n.is_power_of_two() && n > 1 << 20 {
        format!("2^{}", n.ilog2())
    } else {
        grouped(n)
    };
    HeatColumn {
        name,
        value: n.to_string(),
    }
}
