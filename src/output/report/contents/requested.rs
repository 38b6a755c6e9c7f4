//! The figures that an experiment file asks for.

use super::axes::{
    MOST_LINES, Placed, about_exact_lines, parameter_axis, simulated_and_exact, size_axis,
};
use super::distributions::{self, Named};
use super::times;
use crate::analysis::{Analysis, Group, StudyData, at_commonest_size};
use crate::content::{
    Axis, Curves, Exhibit, Language, Mark, Panel, Plot, Point, Scale, Series, say,
};
use crate::results::{AxisRequest, AxisScale, FigureRequest, Quantity, Statistic};
use crate::support::formula;
use crate::support::lists::{evenly, extremes, group_by};
use crate::support::words::Words;

const MOST_PANELS: usize = 12;
/// Too many lines are dealt out over panels, at least this many to each.
const LINES_PER_PANEL: usize = 4;
/// A reference line is drawn in this many straight pieces.
const PIECES: i32 = 64;

/// A figure before the author's own words and axes are applied.
struct Generated {
    title: String,
    caption: String,
    panels: Vec<Panel>,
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
    groups.retain(|group| request.n.is_empty() || request.n.iter().any(|n| n.0 == group.n()));

    let mut generated = match request.quantity {
        Quantity::Distribution => of_distributions(request, data, groups, language)?,
        Quantity::Time | Quantity::Statistic(_) => of_curves(request, data, groups, language)?,
    };
    for panel in &mut generated.panels {
        if let Plot::Curves(curves) = &mut panel.plot {
            adjust(&mut curves.x, &request.x_axis);
            adjust(&mut curves.y, &request.y_axis);
            add_references(curves, request);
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
    let exhibit = Exhibit::panels(&request.id, title, caption, generated.panels);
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
    for &group in evenly(&groups, MOST_PANELS) {
        named.push(Named {
            name: name(group.label(), group, has_sizes, language),
            group,
        });
    }
    let (panels, caption) = distributions::panels(&named, data, language);
    let title = say!(
        language,
        "distribution-requested-title",
        unit = language.plural(&data.measure().unit)
    );
    Some(Generated {
        title: name(&title, groups.first()?, !has_sizes, language),
        caption: caption.join(" "),
        panels,
    })
}

/// A point of the line with this name.
struct OnLine<'a> {
    line: String,
    placed: Placed<'a>,
}

fn of_curves(
    request: &FigureRequest,
    data: &StudyData,
    groups: Vec<&Group>,
    language: &Language,
) -> Option<Generated> {
    let (x, points) = match request.swept_x() {
        Some(key) => along_parameter(key, request, groups, language),
        None => along_sizes(data, groups, language),
    };
    let mut series = Vec::new();
    for (line, points) in group_by(&points, |point| &point.line) {
        let mut placed: Vec<Placed> = points.iter().map(|point| point.placed).collect();
        placed.sort_by(|a, b| a.x.total_cmp(&b.x));
        series.extend(line_series(line, &placed, request.quantity));
    }
    if series.is_empty() {
        return None;
    }
    let y = y_axis(request.quantity, data, language);
    let caption = caption(request.quantity, &series, data, language);
    Some(Generated {
        title: say!(language, "title-against", y = &y.name, x = &request.x),
        caption,
        panels: small_multiples(&Curves { x, y, series }),
    })
}

fn caption(quantity: Quantity, series: &[Series], data: &StudyData, language: &Language) -> String {
    let better = match quantity {
        Quantity::Time => return say!(language, "time-measured-once"),
        Quantity::Statistic(Statistic::Sd | Statistic::Unfinished) => "neither",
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
) -> (Axis, Vec<OnLine<'a>>) {
    let axis = size_axis(data, groups.iter().map(|group| group.n()), language);
    let mut points = Vec::new();
    for group in groups {
        points.push(OnLine {
            line: group.label().into(),
            placed: Placed {
                x: group.n() as f64,
                group,
            },
        });
    }
    (axis, points)
}

fn along_parameter<'a>(
    key: &str,
    request: &FigureRequest,
    mut groups: Vec<&'a Group<'a>>,
    language: &Language,
) -> (Axis, Vec<OnLine<'a>>) {
    groups.retain(|group| group.cell.swept.0.contains_key(key));
    let has_sizes = groups.iter().any(|group| group.n() != groups[0].n());
    let by_level = group_by(groups, |group| group.cell.swept.value(key));
    let levels: Vec<_> = by_level.keys().copied().collect();
    let (axis, places) = match levels.iter().map(|value| value.as_f64()).collect() {
        // The author's scale replaces this one.
        Some(numbers) if request.x_axis.scale.is_some() => (Axis::new(key, Scale::Linear), numbers),
        _ => parameter_axis(key, &levels),
    };
    let mut points = Vec::new();
    for (groups, x) in by_level.values().zip(places) {
        for &group in groups {
            let line = name(
                &group.cell.label_without(&[key]),
                group,
                has_sizes,
                language,
            );
            points.push(OnLine {
                line,
                placed: Placed { x, group },
            });
        }
    }
    (axis, points)
}

fn line_series(name: &str, placed: &[Placed], quantity: Quantity) -> Vec<Series> {
    let mut simulated = Vec::new();
    let mut exact = Vec::new();
    for &Placed { x, group } in placed {
        if let Quantity::Statistic(statistic) = quantity {
            simulated.push(Point {
                x,
                y: group.simulated(statistic),
            });
            if let Some(known) = group.exact(statistic) {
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
        _ => {
            let unit = language.plural(&data.measure().unit);
            say!(
                language,
                "axis-statistic",
                statistic = language.word(statistic.word()),
                unit = unit
            )
        }
    };
    Axis::new(name, Scale::Linear)
}

fn small_multiples(curves: &Curves) -> Vec<Panel> {
    let lines = Vec::from_iter(group_by(&curves.series, |series| &series.name).into_values());
    let per_panel = if lines.len() > MOST_LINES {
        LINES_PER_PANEL.max(lines.len().div_ceil(MOST_PANELS))
    } else {
        lines.len()
    };
    let mut panels = Vec::new();
    for lines in lines.chunks(per_panel) {
        let series = lines.iter().flatten().copied().cloned().collect();
        panels.push(Panel::untitled(Plot::Curves(Curves {
            x: curves.x.clone(),
            y: curves.y.clone(),
            series,
        })));
    }
    panels
}

fn adjust(axis: &mut Axis, request: &AxisRequest) {
    if let Some(label) = &request.label {
        axis.name = label.clone();
        axis.has_own_title = true;
    }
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

fn add_references(curves: &mut Curves, request: &FigureRequest) {
    let xs = curves
        .series
        .iter()
        .flat_map(|series| &series.points)
        .map(|point| point.x);
    let Some((low, high)) = curves.x.range.or(extremes(xs)) else {
        return;
    };
    let mut places = vec![low];
    if low < high {
        let is_logarithmic = curves.x.scale.is_logarithmic() && low > 0.0;
        for piece in 1..=PIECES {
            let share = f64::from(piece) / f64::from(PIECES);
            places.push(if is_logarithmic {
                low * libm::pow(high / low, share)
            } else {
                low + (high - low) * share
            });
        }
    }
    for reference in &request.references {
        let mut points = Vec::new();
        for &x in &places {
            if let Ok(y) = formula::evaluate(&reference.formula, x)
                && y.is_finite()
            {
                points.push(Point::exact(x, y));
            }
        }
        curves
            .series
            .push(Series::new(&reference.label, Mark::Reference, points));
    }
}
