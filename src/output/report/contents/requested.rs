//! The figures that an experiment file asks for.

use super::{capitalised, distributions, means, size_axis, sweeps, times};
use crate::analysis::{Analysis, Group, StudyData, at_commonest_size, evenly, grouped_in_order};
use crate::content::exhibit::{Axis, Curves, Exhibit, Mark, Panel, Plot, Point, Scale, Series};
use crate::results::{AxisRequest, AxisScale, FigureRequest, Quantity, Statistic};
use crate::stats::Estimate;
use crate::support::formula;
use crate::support::text::grouped;

const MOST_PANELS: usize = 12;

/// `None` if it has nothing to show, as for times without a `run.json`.
pub fn figure(request: &FigureRequest, analysis: &Analysis) -> Option<Exhibit> {
    let data = analysis.study(&request.study)?;
    let groups = request
        .labels
        .iter()
        .filter_map(|label| data.variant(label))
        .flat_map(|variant| &variant.groups);
    let groups: Vec<&Group> = groups
        .filter(|group| request.n.is_empty() || request.n.iter().any(|n| n.0 == group.n()))
        .collect();
    let outcome = data.game.about().outcome;
    let (mut panels, title, caption) = if request.quantity == Quantity::Distribution {
        let groups = if request.n.is_empty() {
            at_commonest_size(groups.iter().map(|&group| (group.n(), group)))
        } else {
            groups
        };
        let name =
            |group: &Group| group.cell.label.clone() + &size_suffix(group, request.n.len() > 1);
        let named: Vec<_> = evenly(&groups, MOST_PANELS)
            .into_iter()
            .map(|&group| (name(group), group))
            .collect();
        let (panels, caption) = distributions::panels(&named, outcome);
        (
            panels,
            format!(
                "{} per game, n = {}",
                capitalised(outcome),
                grouped(groups.first()?.n())
            ),
            caption,
        )
    } else {
        let curves = curves(request, data, groups)?;
        let title = format!("{} against {}", capitalised(curves.y.variable()), request.x);
        let caption = match request.quantity {
            Quantity::Time => "Measured once, on one thread of the machine that ran it.",
            _ => "Points are simulated, with 95% intervals; solid lines are exact.",
        };
        (small_multiples(curves), title, caption.into())
    };
    for panel in &mut panels {
        if let Plot::Curves(curves) = &mut panel.plot {
            adjust(&mut curves.x, &request.x_axis);
            adjust(&mut curves.y, &request.y_axis);
            add_references(curves, request);
        }
    }
    let own_or = |own: &str, made: String| if own.is_empty() { made } else { own.into() };
    Some(Exhibit::panels(
        &request.id,
        own_or(&request.title, title),
        own_or(&request.caption, caption),
        panels,
    ))
}

fn size_suffix(group: &Group, is_needed: bool) -> String {
    if is_needed {
        format!(", n = {}", grouped(group.n()))
    } else {
        String::new()
    }
}

fn curves(request: &FigureRequest, data: &StudyData, mut groups: Vec<&Group>) -> Option<Curves> {
    let (x, placed): (Axis, Vec<_>) = if request.x == "n" {
        let axis = size_axis(data, groups.iter().map(|group| group.n()));
        (
            axis,
            groups
                .iter()
                .map(|&group| (group.cell.label.clone(), (group.n() as f64, group)))
                .collect(),
        )
    } else {
        groups.retain(|group| group.cell.swept.0.contains_key(&request.x));
        let has_sizes = groups.iter().any(|group| group.n() != groups[0].n());
        let levels = grouped_in_order(
            groups
                .iter()
                .map(|&group| (group.cell.swept.value(&request.x), group)),
        );
        let values: Vec<_> = levels.iter().map(|(value, _)| *value).collect();
        let (axis, places) = match values.iter().map(|value| value.as_f64()).collect() {
            Some(numbers) if request.x_axis.scale.is_some() => {
                (Axis::new(&request.x, Scale::Linear), numbers)
            }
            _ => sweeps::parameter_axis(&request.x, &values),
        };
        let name = |group: &Group| {
            group.cell.label_without(Some(&request.x)) + &size_suffix(group, has_sizes)
        };
        (
            axis,
            levels
                .iter()
                .zip(places)
                .flat_map(|((_, groups), x)| {
                    groups.iter().map(move |&group| (name(group), (x, group)))
                })
                .collect(),
        )
    };
    let line = |(name, mut points): (String, Vec<(f64, &Group)>)| {
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let simulated = points
            .iter()
            .filter_map(|&(x, group)| match request.quantity {
                Quantity::Statistic(statistic) => Some(Point {
                    x,
                    y: group.simulated(statistic),
                }),
                _ => Some(Point {
                    x,
                    y: Estimate::exact(times::microseconds(group)?),
                }),
            });
        let exact = points
            .iter()
            .filter_map(|&(x, group)| match request.quantity {
                Quantity::Statistic(statistic) => Some((x, group.exact(statistic)?.value)),
                _ => None,
            });
        means::paired(
            &name,
            simulated.collect(),
            Series::of_values(&name, Mark::Exact, exact),
        )
    };
    let series: Vec<Series> = grouped_in_order(placed)
        .into_iter()
        .flat_map(line)
        .collect();
    let y = match request.quantity {
        Quantity::Statistic(Statistic::Unfinished) => {
            Axis::new("share of games unfinished", Scale::Linear)
        }
        Quantity::Statistic(statistic) => Axis::new(
            format!("{} {}", statistic.word(), data.game.about().outcome),
            Scale::Linear,
        ),
        _ => Axis::scaled(times::LABEL, Scale::Log),
    };
    (!series.is_empty()).then_some(Curves { x, y, series })
}

/// Too many lines are dealt out over panels, four to each.
fn small_multiples(curves: Curves) -> Vec<Panel> {
    let lines = grouped_in_order(
        curves
            .series
            .iter()
            .map(|series| (&series.name, series.clone())),
    );
    let per_panel = if lines.len() > super::MOST_LINES {
        4.max(lines.len().div_ceil(MOST_PANELS))
    } else {
        lines.len()
    };
    let panel = |lines: &[(&String, Vec<Series>)]| {
        let series = lines
            .iter()
            .flat_map(|(_, series)| series.iter().cloned())
            .collect();
        Panel {
            title: String::new(),
            plot: Plot::Curves(Curves {
                x: curves.x.clone(),
                y: curves.y.clone(),
                series,
            }),
        }
    };
    lines.chunks(per_panel).map(panel).collect()
}

fn adjust(axis: &mut Axis, request: &AxisRequest) {
    if matches!(axis.scale, Scale::Names(_)) {
        axis.label = request.label.clone().unwrap_or_else(|| axis.label.clone());
        return;
    }
    if let Some(scale) = request.scale {
        let scale = match scale {
            AxisScale::Linear => Scale::Linear,
            AxisScale::Log => Scale::Log,
            AxisScale::Log2 => Scale::Log2,
        };
        *axis = Axis::scaled(axis.variable(), scale);
    }
    axis.label = request.label.clone().unwrap_or_else(|| axis.label.clone());
    axis.range = request.range;
}

fn add_references(curves: &mut Curves, request: &FigureRequest) {
    let xs = curves
        .series
        .iter()
        .flat_map(|series| &series.points)
        .map(|point| point.x);
    let (low, high) = curves
        .x
        .range
        .unwrap_or(xs.fold((f64::MAX, f64::MIN), |(low, high), x| {
            (low.min(x), high.max(x))
        }));
    let is_log = matches!(curves.x.scale, Scale::Log | Scale::Log2) && low > 0.0;
    let along = |step: i32| match f64::from(step) / 64.0 {
        share if is_log => low * libm::pow(high / low, share),
        share => low + (high - low) * share,
    };
    for reference in &request.references {
        let point = |x: f64| {
            Some((
                x,
                formula::evaluate(&reference.formula, x)
                    .ok()
                    .filter(|y| y.is_finite())?,
            ))
        };
        let points = (0..=if low < high { 64 } else { 0 })
            .map(along)
            .filter_map(point);
        curves
            .series
            .push(Series::of_values(&reference.label, Mark::Reference, points));
    }
}
