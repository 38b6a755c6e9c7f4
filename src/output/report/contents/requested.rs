//! The figures that an experiment file asks for.

use super::axes::{GroupOnAxis, mean_axis, parameter_axis, simulated_and_exact};
use super::captions::{about_exact_lines, at_size, with_study};
use super::extent::{self, Along};
use super::lines::{self, Dimension, Line, MOST_PANELS};
use super::selection::varied;
use super::work::{self, Scatter};
use super::{distributions, own_or, references, times};
use crate::analysis::{Analysis, Group, StudyData, at_commonest_size, trade_off};
use crate::content::{Axis, Curves, Exhibit, Language, Panel, Point, Scale, Series, say};
use crate::output::sentences::claims;
use crate::output::sentences::names::titled;
use crate::results::{AxisRequest, AxisScale, FigureRequest, Quantity, Statistic};
use crate::support::lists::{extremes, group_by};
use crate::support::text::shortest;

/// `None` if it has nothing to show, as for times without a `run.json`.
pub fn figure(
    request: &FigureRequest,
    analysis: &Analysis,
    language: &Language,
) -> Option<Exhibit> {
    let study = |id: &str| analysis.study(id, request.measure.as_deref());
    let data = study(&request.study)?;
    let own = request.labels.iter().map(|label| data.variant(label));
    let others = request.other_series.iter();
    let others = others.map(|other| study(&other.study)?.variant(&other.label));
    let mut groups = Vec::from_iter(own.chain(others).flatten().flat_map(|each| &each.groups));
    groups.retain(|group| request.n.is_empty() || request.n.iter().any(|n| n.0 == group.n()));

    let mut figure = Figure {
        request,
        data,
        language,
        named_values: Vec::new(),
    };
    let mut exhibit = match request.quantity {
        Quantity::Distribution => figure.of_distributions(groups)?,
        Quantity::Statistic(statistic) if request.x_is_measure => {
            let costs = analysis.study(&request.study, Some(&request.x))?;
            figure.against_a_measure(statistic, costs, groups)
        }
        Quantity::Time | Quantity::Statistic(_) => figure.of_curves(groups)?,
    };
    for curves in exhibit.curves() {
        adjust(&mut curves.x, &request.x_axis);
        adjust(&mut curves.y, &request.y_axis);
        references::add(curves, request, &figure.named_values);
        let has_no_positive = Series::points_of(&curves.series).all(|point| point.y.value <= 0.0);
        if curves.y.scale.is_logarithmic() && has_no_positive {
            curves.y.scale = Scale::Linear;
        }
    }
    Some(Exhibit {
        title: own_or(&request.title, exhibit.title),
        caption: own_or(&request.caption, exhibit.caption),
        is_timed: request.quantity == Quantity::Time,
        paper: request.paper(),
        ..exhibit
    })
}

/// Makes a figure, before the author's own words and axes are applied.
struct Figure<'a> {
    request: &'a FigureRequest,
    data: &'a StudyData<'a>,
    language: &'a Language,
    /// Set by `along_parameter`: on an x axis of names, the number that each stands for, or NaN.
    named_values: Vec<f64>,
}

impl<'a> Figure<'a> {
    fn of_distributions(&self, mut groups: Vec<&Group>) -> Option<Exhibit> {
        let (request, data, language) = (self.request, self.data, self.language);
        if request.n.is_empty() {
            groups = at_commonest_size(groups, |group| group.n());
        }
        let (has_sizes, has_studies) = (request.n.len() > 1, !request.other_series.is_empty());
        // Strategies of several studies have no one ranking.
        let places = if has_studies {
            Vec::from_iter(0..groups.len().min(MOST_PANELS))
        } else {
            varied(&groups, data, MOST_PANELS)
        };
        let mut named = Vec::new();
        for group in places.into_iter().map(|place| groups[place]) {
            let mut name = group.label().to_owned();
            if has_studies {
                name = with_study(&name, group, language);
            }
            if has_sizes {
                name = at_size(&name, group.n(), language);
            }
            named.push((name, group));
        }
        let (panels, caption) = distributions::panels(&named, data, language);
        let (mut title, n) = (distributions::title(data, language), groups.first()?.n());
        if !has_sizes && data.has_a_size() {
            title = at_size(&title, n, language);
        }
        Some(Exhibit::panels(&request.id, title, caption, panels))
    }

    fn against_a_measure(
        &self,
        statistic: Statistic,
        costs: &'a StudyData<'a>,
        groups: Vec<&'a Group<'a>>,
    ) -> Exhibit {
        let mut y = y_axis(Quantity::Statistic(statistic), self.data, self.language);
        if statistic == Statistic::Mean {
            y.scale = work::scale_for(groups.iter().copied());
        }
        let trade_offs = trade_off::among(groups.into_iter(), self.data, costs);
        let scatter = Scatter {
            data: self.data,
            costs,
            y,
            statistic,
            language: self.language,
        };
        scatter.exhibit(&self.request.id, &trade_offs, MOST_PANELS)
    }

    fn of_curves(&mut self, groups: Vec<&'a Group<'a>>) -> Option<Exhibit> {
        let (request, data, language) = (self.request, self.data, self.language);
        let along = match request.swept_x() {
            Some(key) => self.along_parameter(key, groups),
            None => extent::along(data, &groups, language)
                .unwrap_or_else(|| extent::along_n(data, groups, language)),
        };
        let y = y_axis(request.quantity, data, language);
        let mut panels = Vec::new();
        let mut all_series = Vec::new();
        for (title, lines) in lines::panels(&along.points, along.dimension, language) {
            let of_line = |line| line_series(line, request.quantity);
            let series = Vec::from_iter(lines.iter().flat_map(of_line));
            all_series.extend(series.iter().cloned());
            let (x, y) = (along.axis.clone(), y.clone());
            panels.push(Panel::curves(title, Curves { x, y, series }));
        }
        if all_series.is_empty() {
            return None;
        }
        let has_extent = data.game().is_some_and(|it| it.about().extent.is_some());
        let x = match request.swept_x() {
            None if has_extent => &language.axis_title(&along.axis),
            _ => &request.x,
        };
        let mut title = say!(language, "title-against", y = &y.name, x);
        // Against a parameter, nothing else would say at which size.
        let n = along.points[0].group.n();
        if along.dimension != Dimension::Size && along.points.iter().all(|it| it.group.n() == n) {
            if data.groups().all(|group| group.n() == n) {
                title = titled(&title, n, data, language);
            } else {
                for Panel { title, .. } in &mut panels {
                    *title += if title.is_empty() { "" } else { ", " };
                    *title += &say!(language, "series-size", n);
                }
            }
        }
        let caption = caption(request.quantity, &all_series, data, language);
        let has_several = panels.len() > 1;
        let mut exhibit = Exhibit::panels(&request.id, title, caption, panels);
        if has_several {
            share_axes(&mut exhibit, &all_series);
        }
        Some(exhibit)
    }

    fn along_parameter(&mut self, key: &'a str, mut groups: Vec<&'a Group<'a>>) -> Along<'a> {
        groups.retain(|group| group.cell.swept.0.contains_key(key));
        let by_level = group_by(groups, |group| group.cell.swept.value(key));
        let levels: Vec<_> = by_level.keys().copied().collect();
        let numbers = levels.iter().map(|value| value.as_f64());
        self.named_values = numbers.map(|number| number.unwrap_or(f64::NAN)).collect();
        let has_own_axis =
            self.request.x_axis.scale.is_some() || self.request.x_axis.range.is_some();
        let are_numbers = levels.iter().all(|value| value.is_number());
        let (mut axis, mut places) = parameter_axis(key, &levels);
        if matches!(axis.scale, Scale::Names(_)) && are_numbers && has_own_axis {
            axis.scale = Scale::Linear;
            places = self.named_values.clone();
        }
        let mut points = Vec::new();
        for (groups, x) in by_level.values().zip(places) {
            points.extend(groups.iter().map(|&group| GroupOnAxis { x, group }));
        }
        Along {
            axis,
            points,
            dimension: Dimension::Parameter(key),
        }
    }
}

fn share_axes(figure: &mut Exhibit, all_series: &[Series]) {
    let points = || Series::points_of(all_series);
    let xs = ends(points().map(|point| point.x).collect());
    let ys = ends(points().flat_map(|point| point.heights_to_show()).collect());
    for curves in figure.curves() {
        curves.x.also_fits = xs.clone();
        curves.y.also_fits = ys.clone();
    }
}

/// Those of a linear axis, and those of a logarithmic one.
fn ends(values: Vec<f64>) -> Vec<f64> {
    let positive = values.iter().copied().filter(|&value| value > 0.0);
    let both = extremes(positive).into_iter().chain(extremes(values));
    both.flat_map(|(low, high)| [low, high]).collect()
}

fn caption(quantity: Quantity, series: &[Series], data: &StudyData, language: &Language) -> String {
    use Statistic::{Above, Below, Draws, GamesToTell, Losses, Rms, Sd, Unfinished};
    let Quantity::Statistic(statistic) = quantity else {
        return say!(language, "time-measured-once");
    };
    let better = match statistic {
        Sd | Rms | Above(_) | Below(_) | Unfinished | Draws | GamesToTell => "unstated",
        Losses => "lower",
        _ => data.measure().better.word(),
    };
    let mut sentences = vec![say!(language, "requested-caption", better)];
    sentences.extend(about_exact_lines(series, language));
    sentences.join(" ")
}

fn line_series(line: &Line, quantity: Quantity) -> Vec<Series> {
    let mut simulated = Vec::new();
    let mut exact = Vec::new();
    for &GroupOnAxis { x, group } in &line.points {
        if let Quantity::Statistic(statistic) = quantity {
            simulated.push(Point::new(x, group.summary(statistic).sample()));
            if let Some(known) = group.summary(statistic).exact() {
                exact.push(Point::exact(x, known.value));
            }
        } else if let Some(time) = times::microseconds(group) {
            simulated.push(Point { x, y: time });
        }
    }
    simulated_and_exact(&line.name, simulated, exact)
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
        Statistic::Mean => return mean_axis(data, Scale::Linear, language),
        _ if statistic.is_of_a_contest() => claims::statistic(statistic, language),
        _ => say!(
            language,
            "axis-statistic",
            statistic = claims::statistic(statistic, language),
            unit = language.name_of(data.measure())
        ),
    };
    Axis::new(name, Scale::Linear)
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
