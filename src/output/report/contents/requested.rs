//! The figures that an experiment file asks for.

use super::axes::{GroupOnAxis, about_exact_lines, parameter_axis, simulated_and_exact, size_axis};
use super::distributions::{self, Named};
use super::extent;
use super::lines::{self, Dimension, MOST_PANELS};
use super::references;
use super::selection::varied;
use super::times;
use super::work::{self, Scatter};
use crate::analysis::{Analysis, Group, StudyData, at_commonest_size, trade_off};
use crate::content::{Axis, Curves, Exhibit, Language, Panel, Plot, Point, Scale, Series, say};
use crate::output::sentences::claims;
use crate::output::sentences::names::titled;
use crate::results::{AxisRequest, AxisScale, FigureRequest, OtherSeries, Quantity, Statistic};
use crate::support::lists::{evenly, extremes, group_by};
use crate::support::text::shortest;

/// A figure before the author's own words and axes are applied.
struct Generated {
    title: String,
    caption: String,
    panels: Vec<Panel>,
    /// On an x axis of names, the number that each stands for, or NaN.
    named_values: Vec<f64>,
}

/// `None` if it has nothing to show, as for times without a `run.json`.
pub fn figure(
    request: &FigureRequest,
    analysis: &Analysis,
    language: &Language,
) -> Option<Exhibit> {
    let data = analysis.study(&request.study, request.measure.as_deref())?;
    let mut groups = Vec::new();
    for variant in request
        .labels
        .iter()
        .filter_map(|label| data.variant(label))
    {
        groups.extend(&variant.groups);
    }
    for OtherSeries { study, label } in &request.other_series {
        let other = analysis.study(study, request.measure.as_deref());
        groups.extend(
            other
                .and_then(|other| other.variant(label))
                .into_iter()
                .flat_map(|variant| &variant.groups),
        );
    }
    groups.retain(|group| request.n.is_empty() || request.n.iter().any(|n| n.0 == group.n()));

    let mut generated = match request.quantity {
        Quantity::Distribution => of_distributions(request, data, groups, language)?,
        Quantity::Statistic(statistic) if request.x_is_measure => {
            let costs = analysis.study(&request.study, Some(&request.x))?;
            against_a_measure(statistic, data, costs, groups, language)
        }
        Quantity::Time | Quantity::Statistic(_) => of_curves(request, data, groups, language)?,
    };
    for panel in &mut generated.panels {
        if let Plot::Curves(curves) = &mut panel.plot {
            adjust(&mut curves.x, &request.x_axis);
            adjust(&mut curves.y, &request.y_axis);
            references::add(curves, request, &generated.named_values);
            let mut points = curves.series.iter().flat_map(|series| &series.points);
            if curves.y.scale.is_logarithmic() && points.all(|point| point.y.value <= 0.0) {
                curves.y.scale = Scale::Linear;
            }
        }
    }
    let title = if request.title.is_empty() {
        generated.title
    } else {
        request.title.clone()
    };
    let caption = if request.caption.is_empty() {
        generated.caption
    } else {
        request.caption.clone()
    };
    let exhibit = Exhibit {
        paper: request.paper(),
        ..Exhibit::panels(&request.id, title, caption, generated.panels)
    };
    Some(if request.quantity == Quantity::Time {
        exhibit.timed()
    } else {
        exhibit
    })
}

fn name(label: &str, group: &Group, needs_size: bool, language: &Language) -> String {
    if needs_size {
        say!(language, "label-at-size", label = label, n = group.n())
    } else {
        label.into()
    }
}

fn of_distributions(
    request: &FigureRequest,
    data: &StudyData,
    mut groups: Vec<&Group>,
    language: &Language,
) -> Option<Generated> {
    if request.n.is_empty() {
        groups = at_commonest_size(groups, |group| group.n());
    }
    let has_sizes = request.n.len() > 1;
    let mut named = Vec::new();
    let has_studies = !request.other_series.is_empty();
    // Strategies of several studies have no one ranking.
    let places = if has_studies {
        Vec::from_iter(0..groups.len().min(MOST_PANELS))
    } else {
        varied(&groups, data, MOST_PANELS)
    };
    for place in places {
        let group = groups[place];
        let label = lines::with_study(group.label().into(), group, has_studies, language);
        named.push(Named {
            name: name(&label, group, has_sizes, language),
            group,
        });
    }
    let (panels, caption) = distributions::panels(&named, data, language);
    let title = say!(
        language,
        "distribution-requested-title",
        unit = language.name_of(data.measure())
    );
    Some(Generated {
        title: name(
            &title,
            groups.first()?,
            !has_sizes && data.has_a_size(),
            language,
        ),
        caption: caption.join(" "),
        panels,
        named_values: Vec::new(),
    })
}

fn against_a_measure<'a>(
    statistic: Statistic,
    data: &StudyData<'a>,
    costs: &'a StudyData<'a>,
    groups: Vec<&'a Group<'a>>,
    language: &Language,
) -> Generated {
    let mut y = y_axis(Quantity::Statistic(statistic), data, language);
    if statistic == Statistic::Mean {
        y.scale = work::scale_for(groups.iter().copied());
    }
    let trade_offs = trade_off::among(groups.into_iter(), data, costs);
    let height = |group: &Group| match statistic {
        Statistic::Mean => group.mean().shown(),
        _ => group.summary(statistic).sample(),
    };
    let scatter = Scatter {
        data,
        costs,
        y,
        height: &height,
        has_frontier: statistic == Statistic::Mean,
        language,
    };
    Generated {
        title: scatter.title(),
        caption: scatter.caption(&trade_offs),
        panels: scatter.panels(&evenly(&trade_offs, MOST_PANELS)),
        named_values: Vec::new(),
    }
}

/// The x axis, and the points on it.
struct Along<'a> {
    axis: Axis,
    points: Vec<GroupOnAxis<'a>>,
    named_values: Vec<f64>,
}

fn of_curves(
    request: &FigureRequest,
    data: &StudyData,
    groups: Vec<&Group>,
    language: &Language,
) -> Option<Generated> {
    let (along, dimension) = match request.swept_x() {
        Some(key) => (
            along_parameter(key, request, groups),
            Dimension::Parameter(key),
        ),
        None => along_sizes(data, groups, language),
    };
    let y = y_axis(request.quantity, data, language);
    let mut panels = Vec::new();
    let mut all_series = Vec::new();
    for panel in lines::panels(&along.points, dimension, language) {
        let mut series = Vec::new();
        for line in &panel.lines {
            series.extend(line_series(&line.name, &line.points, request.quantity));
        }
        all_series.extend(series.iter().cloned());
        let curves = Curves {
            x: along.axis.clone(),
            y: y.clone(),
            series,
        };
        panels.push(Panel {
            title: panel.title,
            plot: Plot::Curves(curves),
        });
    }
    if all_series.is_empty() {
        return None;
    }
    if panels.len() > 1 {
        share_axes(&mut panels, &all_series);
    }
    let has_extent = data
        .game()
        .is_some_and(|game| game.about().extent.is_some());
    let x = match request.swept_x() {
        None if has_extent => &language.axis_title(&along.axis),
        _ => &request.x,
    };
    let mut title = say!(language, "title-against", y = &y.name, x = x);
    // Against a parameter, nothing else would say at which size.
    let n = along.points[0].group.n();
    if dimension != Dimension::Size && along.points.iter().all(|point| point.group.n() == n) {
        if data.groups().all(|group| group.n() == n) {
            title = titled(&title, n, data, language);
        } else {
            let size = say!(language, "series-size", n = n);
            for panel in &mut panels {
                panel.title = if panel.title.is_empty() {
                    size.clone()
                } else {
                    format!("{}, {size}", panel.title)
                };
            }
        }
    }
    Some(Generated {
        title,
        caption: caption(request.quantity, &all_series, data, language),
        panels,
        named_values: along.named_values,
    })
}

fn share_axes(panels: &mut [Panel], all_series: &[Series]) {
    let points = || all_series.iter().flat_map(|series| &series.points);
    let xs = ends(points().map(|point| point.x).collect());
    let ys = ends(points().flat_map(|point| point.heights_to_show()).collect());
    for panel in panels {
        if let Plot::Curves(curves) = &mut panel.plot {
            curves.x.also_fits = xs.clone();
            curves.y.also_fits = ys.clone();
        }
    }
}

/// Those of a linear axis, and those of a logarithmic one.
fn ends(values: Vec<f64>) -> Vec<f64> {
    let positive = values.iter().copied().filter(|&value| value > 0.0);
    let both = extremes(positive).into_iter().chain(extremes(values));
    both.flat_map(|(low, high)| [low, high]).collect()
}

fn caption(quantity: Quantity, series: &[Series], data: &StudyData, language: &Language) -> String {
    let better = match quantity {
        Quantity::Time => return say!(language, "time-measured-once"),
        Quantity::Statistic(
            Statistic::Sd
            | Statistic::Rms
            | Statistic::Above(_)
            | Statistic::Below(_)
            | Statistic::Unfinished
            | Statistic::Draws
            | Statistic::GamesToTell,
        ) => "unstated",
        Quantity::Statistic(Statistic::Losses) => "lower",
        _ => data.measure().better.word(),
    };
    let mut sentences = vec![say!(language, "requested-caption", better = better)];
    sentences.extend(about_exact_lines(series, language));
    sentences.join(" ")
}

fn along_sizes<'a>(
    data: &StudyData,
    groups: Vec<&'a Group<'a>>,
    language: &Language,
) -> (Along<'a>, Dimension<'static>) {
    let placed = |&group: &&'a Group<'a>| GroupOnAxis {
        x: group.n() as f64,
        group,
    };
    let (axis, points, dimension) = match extent::along(data, &groups, language) {
        Some(along) => (along.axis, along.points, along.dimension),
        None => (
            size_axis(data, groups.iter().map(|group| group.n()), language),
            groups.iter().map(placed).collect(),
            Dimension::Size,
        ),
    };
    let named_values = Vec::new();
    (
        Along {
            axis,
            points,
            named_values,
        },
        dimension,
    )
}

fn along_parameter<'a>(
    key: &str,
    request: &FigureRequest,
    mut groups: Vec<&'a Group<'a>>,
) -> Along<'a> {
    groups.retain(|group| group.cell.swept.0.contains_key(key));
    let by_level = group_by(groups, |group| group.cell.swept.value(key));
    let levels: Vec<_> = by_level.keys().copied().collect();
    let has_own_axis = request.x_axis.scale.is_some() || request.x_axis.range.is_some();
    let (mut axis, mut places) = parameter_axis(key, &levels);
    let numbers: Option<Vec<f64>> = levels.iter().map(|value| value.as_f64()).collect();
    if let (Scale::Names(_), Some(numbers), true) = (&axis.scale, numbers, has_own_axis) {
        axis.scale = Scale::Linear;
        places = numbers;
    }
    let mut points = Vec::new();
    for (groups, x) in by_level.values().zip(places) {
        points.extend(groups.iter().map(|&group| GroupOnAxis { x, group }));
    }
    let named_values = levels
        .iter()
        .map(|value| value.as_f64().unwrap_or(f64::NAN));
    Along {
        axis,
        points,
        named_values: named_values.collect(),
    }
}

fn line_series(name: &str, placed: &[GroupOnAxis], quantity: Quantity) -> Vec<Series> {
    let mut simulated = Vec::new();
    let mut exact = Vec::new();
    for &GroupOnAxis { x, group } in placed {
        if let Quantity::Statistic(statistic) = quantity {
            simulated.push(Point {
                x,
                y: group.summary(statistic).sample(),
            });
            if let Some(known) = group.summary(statistic).exact() {
                exact.push(Point::exact(x, known.value));
            }
        } else if let Some(time) = times::microseconds(group) {
            simulated.push(Point { x, y: time });
        }
    }
    simulated_and_exact(name, simulated, exact)
}

fn y_axis(quantity: Quantity, data: &StudyData, language: &Language) -> Axis {
    let Quantity::Statistic(statistic) = quantity else {
        return times::axis(language);
    };
    let name = match statistic {
        Statistic::Unfinished => say!(language, "axis-unfinished"),
        Statistic::Above(value) | Statistic::Below(value) => say!(
            language,
            "axis-share-beyond",
            above = matches!(statistic, Statistic::Above(_)),
            unit = language.name_of(data.measure()),
            value = language.number(shortest(value)),
        ),
        _ if statistic.is_of_a_contest() => claims::statistic(statistic, language),
        _ => say!(
            language,
            "axis-statistic",
            statistic = claims::statistic(statistic, language),
            unit = language.name_of(data.measure())
        ),
    };
    let is_of_the_mean = statistic == Statistic::Mean;
    Axis::new(name, Scale::Linear).around(if is_of_the_mean {
        data.measure().better.origin()
    } else {
        0.0
    })
}

fn adjust(axis: &mut Axis, request: &AxisRequest) {
    axis.own_title = request.label.clone();
    if matches!(axis.scale, Scale::Names(_)) {
        return;
    }
    axis.range = request.range;
    if let Some(scale) = request.scale {
        axis.scale = match scale {
            AxisScale::Linear => Scale::Linear,
            AxisScale::Log => Scale::Log,
            AxisScale::Log2 => Scale::Log2,
        };
    }
}
