//! The markers, lines and columns of one series.

use super::frame::Frame;
use super::legend::Key;
use super::svg::{UNIT, filled, with_tooltip};
use crate::content::{Curves, Language, Mark, Point, Scale, Series, say};
use crate::support::lists::evenly;

/// More shapes than this would hide the line beneath, so the other markers are dots.
const MOST_SHAPES: usize = 33;
/// More markers than this would touch.
pub const MOST_MARKERS: usize = 110;
const SHORTEST_WHISKER: i32 = 2 * UNIT;

/// The stretch of the x axis that a mark at `x` covers.
pub fn span(mark: Mark, x: f64) -> [f64; 2] {
    match mark {
        Mark::Columns(outcomes) | Mark::ExactSteps(outcomes) => {
            [x - 0.5, x + outcomes as f64 - 0.5]
        }
        _ => [x, x],
    }
}

pub struct Painter<'a> {
    pub plot: &'a Curves,
    pub frame: &'a Frame,
    pub series: &'a Series,
    pub key: &'a Key,
    pub language: &'a Language,
}

struct ColumnTop {
    from: i32,
    to: i32,
    y: i32,
}

impl Painter<'_> {
    pub fn shapes(&self) -> String {
        let is_alone = self
            .plot
            .series
            .iter()
            .filter(|other| other.name == self.series.name)
            .count()
            == 1;
        match self.series.mark {
            Mark::Points => self.markers(),
            Mark::JoinedPoints => self.line() + &self.markers(),
            Mark::Exact if is_alone => self.line() + &self.hidden_markers(),
            Mark::Exact | Mark::Reference => self.line(),
            Mark::Columns(_) => self.columns(),
            Mark::ExactSteps(_) => self.steps(),
        }
    }

    fn clipped(&self, shapes: &str) -> String {
        let Frame {
            left,
            right,
            top,
            bottom,
            ..
        } = *self.frame;
        let width = right - left;
        let height = bottom - top + UNIT;
        format!(
            "<svg x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"{left} {top} {width} {height}\">{shapes}</svg>"
        )
    }

    fn line(&self) -> String {
        let places: Vec<_> = self
            .series
            .points
            .iter()
            .filter_map(|point| self.frame.place(point))
            .collect();
        let path = match places[..] {
            [] => return String::new(),
            [(x, y)] => format!("M{} {y}h{}", x - 8 * UNIT, 16 * UNIT),
            _ => {
                let corners: Vec<String> = places.iter().map(|(x, y)| format!("{x} {y}")).collect();
                format!("M{}", corners.join("L"))
            }
        };
        self.clipped(&self.key.line(self.series.mark, &path))
    }

    fn markers(&self) -> String {
        let points = evenly(&self.series.points, MOST_MARKERS);
        let shape_every = points.len().div_ceil(MOST_SHAPES);
        let mut markers = String::new();
        for (index, point) in points.into_iter().enumerate() {
            let Some((x, y)) = self.frame.visible_place(point) else {
                continue;
            };
            let mut path = if index.is_multiple_of(shape_every) {
                self.key.marker(x, y)
            } else {
                format!("M{x} {y}m-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0")
            };
            path += &self.interval(point, x, y);
            markers += &with_tooltip(&self.tooltip(point), &format!("<path d=\"{path}\"/>"));
        }
        markers
    }

    /// A whisker, or an arrow for a lower bound.
    fn interval(&self, point: &Point, x: i32, y: i32) -> String {
        let end = |value: f64| {
            Some(
                self.frame
                    .y_at(value)?
                    .clamp(self.frame.top, self.frame.bottom),
            )
        };
        match (end(point.y.low), end(point.y.high)) {
            (low, Some(high)) if point.y.low.is_finite() => {
                let low = low.unwrap_or(self.frame.bottom);
                if low - high < SHORTEST_WHISKER {
                    return String::new();
                }
                format!("M{} {low}h50m-25 0V{high}m-25 0h50", x - 25)
            }
            (Some(_), None) => format!("M{x} {y}v-140m-30 40l30-40l30 40"),
            _ => String::new(),
        }
    }

    /// They only carry the tooltips.
    fn hidden_markers(&self) -> String {
        let mut markers = String::new();
        for point in evenly(&self.series.points, MOST_MARKERS) {
            if let Some((x, y)) = self.frame.visible_place(point) {
                let circle = format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"45\" stroke=\"none\"/>");
                markers += &with_tooltip(&self.tooltip(point), &circle);
            }
        }
        markers
    }

    fn column_top(&self, point: &Point) -> Option<ColumnTop> {
        let [from, to] = span(self.series.mark, point.x);
        Some(ColumnTop {
            from: self.frame.x_at(from).unwrap_or(self.frame.left),
            to: self.frame.x_at(to)?,
            y: self.frame.y_at(point.y.value)?,
        })
    }

    fn columns(&self) -> String {
        let mut columns = String::new();
        for point in &self.series.points {
            let Some(ColumnTop { from, to, y }) = self.column_top(point) else {
                continue;
            };
            let gap = if to - from > 4 * UNIT { UNIT / 2 } else { 0 };
            let left = from + gap;
            let path = format!("M{left} {y}H{}V{}H{left}z", to - gap, self.frame.bottom);
            columns += &with_tooltip(&self.tooltip(point), &filled(&path));
        }
        self.clipped(&columns)
    }

    fn steps(&self) -> String {
        let mut path = String::new();
        for point in &self.series.points {
            if let Some(ColumnTop { from, to, y }) = self.column_top(point) {
                path += &format!("M{from} {y}H{to}");
            }
        }
        // Without a light edge they would vanish on a dark column.
        let halo =
            format!("<path class=\"halo\" d=\"{path}\" stroke=\"#ffffff\" stroke-width=\"37\"/>");
        self.clipped(&(halo + &self.key.line(self.series.mark, &path)))
    }

    fn tooltip(&self, point: &Point) -> String {
        let mut lines = vec![
            self.series.name.clone(),
            format!("{}: {}", self.plot.x.name, self.x_in_words(point.x)),
            format!(
                "{}: {}",
                self.plot.y.name,
                self.language.estimate_in_full(&point.y)
            ),
        ];
        if let Some(exact) = self.exact_value_at(point.x) {
            lines.push(say!(
                self.language,
                "tooltip-exact",
                value = self.language.significant(exact, 5)
            ));
        }
        lines.join("\n")
    }

    fn x_in_words(&self, x: f64) -> String {
        let number = |x: f64| {
            self.language
                .significant(x, if x.fract() == 0.0 { 5 } else { 6 })
        };
        match (&self.plot.x.scale, self.series.mark) {
            (Scale::Names(names), _) => names.get(x as usize).cloned().unwrap_or_default(),
            (_, Mark::Columns(outcomes @ 2..)) => {
                say!(
                    self.language,
                    "interval",
                    low = number(x),
                    high = number(x + (outcomes - 1) as f64)
                )
            }
            _ => number(x),
        }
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
