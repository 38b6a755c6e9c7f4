//! The markers, lines and columns of one series.

use plotters::prelude::*;

use super::canvas::{Canvas, OWN, put};
use super::frame::{Frame, Plotting};
use super::legend::{Key, RADIUS_OF_A_RING};
use super::svg::UNIT;
use crate::content::{Axis, Curves, Detail, Language, Mark, Point, Scale, Series, say};
use crate::stats::Estimate;
use crate::support::lists::evenly;

/// More shapes than this would hide the line beneath, so the other markers are dots.
const MOST_SHAPES: usize = 33;
/// More markers than this would touch.
pub const MOST_MARKERS: usize = 110;
const SHORTEST_WHISKER: i32 = 2 * UNIT;
const MOST_WHISKERS: usize = 50;
/// A line of one point is drawn this far to each side.
const REACH_OF_A_SINGLE_POINT: i32 = 8 * UNIT;
const THINNEST_BAND: i32 = 5 * UNIT;
/// In percent, for each series that lies on top of a marker.
const GROWTH_OF_A_COVERED_MARKER: i32 = 50;
const WIDTH_OF_A_COVERED_LINE: u32 = 60;

/// A share of each axis.
type Place = (f64, f64);

/// The stretch of the x axis that a mark at `x` covers.
pub fn span(series: &Series, x: f64) -> [f64; 2] {
    let step = series.step;
    match series.mark {
        Mark::Columns(outcomes) | Mark::Rest(outcomes) | Mark::ExactSteps(outcomes) => {
            [x - 0.5 * step, x + (outcomes as f64 - 0.5) * step]
        }
        _ => [x, x],
    }
}

/// Whether the whiskers of its named points would hide them.
pub fn is_crowded(plot: &Curves) -> bool {
    let named = plot.series.iter().map(|series| series.details.len());
    named.sum::<usize>() > MOST_WHISKERS
}

pub struct Painter<'a> {
    pub plot: &'a Curves,
    pub frame: &'a Frame,
    pub canvas: &'a Canvas,
    pub area: &'a Plotting,
    pub series: &'a Series,
    pub key: &'a Key,
    /// How many later series coincide with it.
    pub covers: i32,
    pub language: &'a Language,
}

impl Painter<'_> {
    pub fn draw(&self) {
        let (all, canvas) = (&self.plot.series, self.canvas);
        let is_alone = all.iter().filter(|it| it.name == self.series.name).count() == 1;
        match self.series.mark {
            Mark::Points if !self.series.details.is_empty() => self.detailed_markers(),
            Mark::Points => self.markers(),
            Mark::Chosen => canvas.group("fill=\"currentColor\"", || self.detailed_markers()),
            Mark::JoinedPoints => {
                self.line();
                self.markers();
            }
            Mark::Exact if is_alone => {
                self.line();
                self.hidden_markers();
            }
            Mark::Exact | Mark::Reference | Mark::Trace => self.line(),
            Mark::Frontier => self.frontier(),
            Mark::Band => self.band().unwrap_or_default(),
            Mark::Columns(_) | Mark::Rest(_) => self.columns(),
            Mark::ExactSteps(_) => self.steps(),
        }
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.points.iter()
    }

    fn visible(&self, point: &Point) -> Option<Place> {
        self.frame.visible_place(point)?;
        self.frame.shares(point)
    }

    fn stroke(&self, corners: &[Place], style: ShapeStyle) {
        for stretch in within_the_axes(corners) {
            LineSeries::new(stretch, style).for_each(|element| put(self.area, element));
        }
    }

    fn line(&self) {
        let mut corners =
            Vec::from_iter(self.points().filter_map(|point| self.frame.shares(point)));
        if let [(x, y)] = corners[..] {
            let reach = f64::from(REACH_OF_A_SINGLE_POINT) / f64::from(self.frame.plotting_width());
            corners = vec![(x - reach, y), (x + reach, y)];
        }
        if self.covers > 0 && self.series.mark == Mark::Exact {
            self.stroke(&corners, OWN.mix(0.4).stroke_width(WIDTH_OF_A_COVERED_LINE));
        }
        let draw = || self.stroke(&corners, OWN.into());
        self.key.line(self.series.mark, self.canvas, draw);
    }

    fn markers(&self) {
        let points = evenly(&self.series.points, MOST_MARKERS);
        let shape_every = points.len().div_ceil(MOST_SHAPES);
        let size = 100 + GROWTH_OF_A_COVERED_MARKER * self.covers;
        for (index, point) in points.into_iter().enumerate() {
            let Some(place) = self.visible(point) else {
                continue;
            };
            self.canvas.datum(&self.tooltip(point), || {
                if index.is_multiple_of(shape_every) {
                    self.key.marker(self.area, place, size);
                } else {
                    put(self.area, Circle::new(place, UNIT, OWN));
                }
                self.interval(point, place);
            });
        }
    }

    /// Each with its own name, and with an interval in both directions.
    fn detailed_markers(&self) {
        for (point, Detail { label, x: across }) in self.points().zip(&self.series.details) {
            let Some(place) = self.visible(point) else {
                continue;
            };
            let x_text = self.language.estimate_in_full(across);
            let y_text = name_at(point.y.value, &self.plot.y)
                .unwrap_or_else(|| self.language.estimate_in_full(&point.y));
            let [x_name, y_name] = [&self.plot.x.name, &self.plot.y.name];
            let tooltip = format!("{label}\n{x_name}: {x_text}\n{y_name}: {y_text}");
            self.canvas.datum(&tooltip, || {
                self.key.marker(self.area, place, 100);
                if !is_crowded(self.plot) {
                    self.interval(point, place);
                    self.interval_across(across, place.1);
                }
            });
        }
    }

    fn interval_across(&self, across: &Estimate, y: f64) {
        let end = |value| Some(self.frame.x.share(value)?.clamp(0.0, 1.0));
        // On a logarithmic axis, an interval from 0 comes in from the edge.
        if let (from, Some(to)) = (end(across.low).unwrap_or(0.0), end(across.high))
            && (to - from) * f64::from(self.frame.plotting_width()) >= f64::from(SHORTEST_WHISKER)
        {
            put(self.area, PathElement::new([(from, y), (to, y)], OWN));
        }
    }

    /// A whisker, or an arrow for a lower bound.
    fn interval(&self, point: &Point, (x, y): Place) {
        let end = |value| Some(self.frame.y.share(value)?.clamp(0.0, 1.0));
        let around = |y, corners: &[(i32, i32)]| {
            let shape = EmptyElement::at((x, y)) + PathElement::new(corners, OWN);
            put(self.area, shape)
        };
        match (end(point.y.low), end(point.y.high)) {
            (low, Some(high)) if point.y.low.is_finite() => {
                let low = low.unwrap_or(0.0);
                let length = (high - low) * f64::from(self.frame.bottom - self.frame.top);
                if length >= f64::from(SHORTEST_WHISKER) {
                    put(self.area, PathElement::new([(x, low), (x, high)], OWN));
                    around(low, &[(-25, 0), (25, 0)]);
                    around(high, &[(-25, 0), (25, 0)]);
                }
            }
            (Some(_), None) => {
                around(y, &[(0, 0), (0, -140)]);
                around(y, &[(-30, -100), (0, -140), (30, -100)]);
            }
            _ => {}
        }
    }

    fn frontier(&self) {
        let mut stairs: Vec<Place> = Vec::new();
        for (x, y) in self.points().filter_map(|point| self.frame.shares(point)) {
            stairs.extend(stairs.last().map(|&(_, last)| (x, last)));
            stairs.push((x, y));
        }
        stairs.extend(stairs.last().map(|&(_, last)| (1.0, last)));
        self.key.line(Mark::Frontier, self.canvas, || {
            self.stroke(&stairs, OWN.into());
            for place in self.points().filter_map(|point| self.visible(point)) {
                put(self.area, Circle::new(place, RADIUS_OF_A_RING, OWN));
            }
        });
    }

    fn band(&self) -> Option<()> {
        let stretch = self.series.points.first()?.y;
        let low = self.frame.y.share(stretch.low)?;
        let high = self.frame.y.share(stretch.high)?;
        let thinnest = f64::from(THINNEST_BAND) / f64::from(self.frame.bottom - self.frame.top);
        let spare = (thinnest - (high - low)).max(0.0) / 2.0;
        let corners = [(0.0, high + spare), (1.0, low - spare)];
        put(self.area, Rectangle::new(corners, OWN.mix(0.3).filled()));
        Some(())
    }

    /// They only carry the tooltips.
    fn hidden_markers(&self) {
        self.canvas.group("stroke=\"none\"", || {
            for point in evenly(&self.series.points, MOST_MARKERS) {
                if let Some(place) = self.visible(point) {
                    let draw = || put(self.area, Circle::new(place, 45, OWN));
                    self.canvas.datum(&self.tooltip(point), draw);
                }
            }
        });
    }

    /// Its two ends.
    fn top_of_column(&self, point: &Point) -> Option<[Place; 2]> {
        let [from, to] = span(self.series, point.x).map(|end| self.frame.x.share(end));
        let y = self.frame.y.share(point.y.value)?;
        Some([(from.unwrap_or(0.0), y), (to?, y)])
    }

    fn columns(&self) {
        let pixel = f64::from(UNIT) / f64::from(self.frame.plotting_width());
        for point in &self.series.points {
            if let Some([(from, y), (to, _)]) = self.top_of_column(point)
                && from < 1.0
                && to > 0.0
            {
                let is_wide = to - from > 4.0 * pixel;
                let gap = if is_wide { pixel / 2.0 } else { 0.0 };
                let column = Rectangle::new([(from + gap, y), (to - gap, 0.0)], OWN.filled());
                self.canvas
                    .datum(&self.tooltip(point), || put(self.area, column));
            }
        }
    }

    fn steps(&self) {
        let tops = Vec::from_iter(self.points().filter_map(|point| self.top_of_column(point)));
        let draw = || tops.iter().for_each(|top| self.stroke(top, OWN.into()));
        // Without a light edge they would vanish on a dark column.
        let halo = "class=\"halo\" stroke=\"#ffffff\" stroke-width=\"37\"";
        self.canvas.group(halo, draw);
        self.key.line(self.series.mark, self.canvas, draw);
    }

    fn tooltip(&self, point: &Point) -> String {
        let (Curves { x, y, .. }, language) = (self.plot, self.language);
        let mut lines = vec![self.series.name.clone()];
        if !matches!(self.series.mark, Mark::Rest(_)) {
            let place = name_at(point.x, x).unwrap_or_else(|| self.x_in_numbers(point.x));
            lines.push(format!("{}: {place}", x.name));
        }
        let value = language.estimate_in_full(&point.y);
        lines.push(format!("{}: {value}", y.name));
        if let Some(exact) = self.exact_value_at(point.x) {
            let value = language.significant(exact, 5);
            lines.push(say!(language, "tooltip-exact", value));
        }
        lines.join("\n")
    }

    fn x_in_numbers(&self, x: f64) -> String {
        let language = self.language;
        let number = |x: f64| language.significant(x, if x.fract() == 0.0 { 5 } else { 6 });
        let Mark::Columns(outcomes @ 2..) = self.series.mark else {
            return number(x);
        };
        let last = x + (outcomes - 1) as f64 * self.series.step;
        say!(language, "interval", low = number(x), high = number(last))
    }

    fn exact_value_at(&self, x: f64) -> Option<f64> {
        let is_its_exact_twin = |other: &&Series| match other.mark {
            Mark::Exact => other.name == self.series.name && self.series.mark != Mark::Exact,
            Mark::ExactSteps(_) => true,
            _ => false,
        };
        let twin = self.plot.series.iter().find(is_its_exact_twin)?;
        Some(twin.points.iter().find(|exact| exact.x == x)?.y.value)
    }
}

/// `None` on an axis of numbers.
fn name_at(place: f64, axis: &Axis) -> Option<String> {
    match &axis.scale {
        Scale::Names(names) => Some(names.get(place as usize).cloned().unwrap_or_default()),
        _ => None,
    }
}

/// The stretches of a line that lie in the plotting area. Plotters would bend the rest onto its edge.
fn within_the_axes(corners: &[Place]) -> Vec<Vec<Place>> {
    let mut stretches: Vec<Vec<Place>> = Vec::new();
    for pair in corners.windows(2) {
        let (from, step) = (pair[0], (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1));
        // Liang and Barsky's clipping.
        let (mut enters, mut leaves) = (0.0f64, 1.0f64);
        for (start, step) in [(from.0, step.0), (from.1, step.1)] {
            if step != 0.0 {
                let [one, other] = [0.0, 1.0].map(|edge| (edge - start) / step);
                (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
            } else if !(0.0..=1.0).contains(&start) {
                leaves = -1.0;
            }
        }
        if enters > leaves {
            continue;
        }
        let [first, last] = [enters, leaves].map(|share| match share {
            1.0 => pair[1],
            _ => (from.0 + share * step.0, from.1 + share * step.1),
        });
        match stretches.last_mut() {
            Some(stretch) if stretch.last() == Some(&first) => stretch.push(last),
            _ => stretches.push(vec![first, last]),
        }
    }
    stretches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_leaves_the_axes_keeps_its_direction() {
        let line = [(0.0, 0.5), (0.25, 0.5), (0.5, 1.5), (0.75, 1.5), (1.0, 0.5)];
        let expected = [
            vec![(0.0, 0.5), (0.25, 0.5), (0.375, 1.0)],
            vec![(0.875, 1.0), (1.0, 0.5)],
        ];
        assert_eq!(within_the_axes(&line), expected);
    }
}
