//! The markers, lines and columns of one series.

use super::frame::Frame;
use super::legend::Key;
use super::svg::{UNIT, filled, ring, shaded, text, with_tooltip};
use crate::content::{Curves, Detail, Language, Mark, Point, Scale, Series, say};
use crate::stats::Estimate;
use crate::support::lists::evenly;

/// More shapes than this would hide the line beneath, so the other markers are dots.
const MOST_SHAPES: usize = 33;
/// More markers than this would touch.
pub const MOST_MARKERS: usize = 110;
const SHORTEST_WHISKER: i32 = 2 * UNIT;
const MOST_WHISKERS: usize = 50;
const THINNEST_BAND: i32 = 5 * UNIT;
/// The numbers of rings that are closer than this would overlap.
const ROOM_FOR_A_NUMBER: i32 = 16 * UNIT;

/// The stretch of the x axis that a mark at `x` covers.
pub fn span(series: &Series, x: f64) -> [f64; 2] {
    let step = series.step;
    match series.mark {
        Mark::Columns(outcomes) | Mark::ExactSteps(outcomes) => {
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
            Mark::Points if !self.series.details.is_empty() => self.detailed_markers(),
            Mark::Points => self.markers(),
            Mark::Chosen => format!("<g fill=\"currentColor\">{}</g>", self.detailed_markers()),
            Mark::JoinedPoints => self.line() + &self.markers(),
            Mark::Exact if is_alone => self.line() + &self.hidden_markers(),
            Mark::Exact | Mark::Reference | Mark::Trace => self.line(),
            Mark::Frontier => self.frontier(),
            Mark::Band => self.band().unwrap_or_default(),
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

    /// Each with its own name, and with an interval in both directions.
    fn detailed_markers(&self) -> String {
        let mut markers = String::new();
        for (point, Detail { label, x: across }) in
            self.series.points.iter().zip(&self.series.details)
        {
            let Some((x, y)) = self.frame.visible_place(point) else {
                continue;
            };
            let mut path = self.key.marker(x, y);
            if !is_crowded(self.plot) {
                path += &self.interval(point, x, y);
                path += &self.interval_across(across, y).unwrap_or_default();
            }
            let [x_text, y_text] =
                [across, &point.y].map(|each| self.language.estimate_in_full(each));
            let [x_name, y_name] = [&self.plot.x.name, &self.plot.y.name];
            let tooltip = format!("{label}\n{x_name}: {x_text}\n{y_name}: {y_text}");
            markers += &with_tooltip(&tooltip, &format!("<path d=\"{path}\"/>"));
        }
        markers
    }

    fn interval_across(&self, across: &Estimate, y: i32) -> Option<String> {
        let Frame { left, right, .. } = *self.frame;
        // On a logarithmic axis, an interval from 0 comes in from the edge.
        let from = self
            .frame
            .x_at(across.low)
            .unwrap_or(left)
            .clamp(left, right);
        let to = self.frame.x_at(across.high)?.clamp(left, right);
        (to - from >= SHORTEST_WHISKER).then(|| format!("M{from} {y}H{to}"))
    }

    fn frontier(&self) -> String {
        let mut stairs = String::new();
        let mut rings = String::new();
        let mut numbers = String::new();
        let mut last_numbered: Option<(i32, i32)> = None;
        for (number, point) in (1..).zip(&self.series.points) {
            let Some((x, y)) = self.frame.place(point) else {
                continue;
            };
            stairs += &if stairs.is_empty() {
                format!("M{x} {y}")
            } else {
                format!("H{x}V{y}")
            };
            if self.frame.visible_place(point).is_none() {
                continue;
            }
            rings += &ring(x, y);
            let is_clear = |(last_x, last_y): (i32, i32)| {
                (x - last_x).abs().max((y - last_y).abs()) >= ROOM_FOR_A_NUMBER
            };
            if last_numbered.is_none_or(is_clear) {
                last_numbered = Some((x, y));
                // Below the stairs there are no points to hide.
                let below = (y + 20 * UNIT).min(self.frame.bottom - 2 * UNIT);
                let beside = x + if below < y + 20 * UNIT { 14 * UNIT } else { 0 };
                numbers += &text(
                    beside,
                    below,
                    "middle",
                    "stroke=\"none\"",
                    &number.to_string(),
                );
            }
        }
        if stairs.is_empty() {
            return String::new();
        }
        stairs += &format!("H{}", self.frame.right);
        let [stairs, rings] = [stairs, rings].map(|path| self.key.line(Mark::Frontier, &path));
        self.clipped(&stairs) + &rings + &numbers
    }

    fn band(&self) -> Option<String> {
        let stretch = self.series.points.first()?.y;
        let bottom = self.frame.y_at(stretch.low)?;
        let top = self.frame.y_at(stretch.high)?;
        let spare = (THINNEST_BAND - (bottom - top)).max(0) / 2;
        let Frame { left, right, .. } = *self.frame;
        let path = format!("M{left} {}H{right}V{}H{left}z", top - spare, bottom + spare);
        Some(self.clipped(&shaded(&path)))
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
        let [from, to] = span(self.series, point.x);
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
                    high = number(x + (outcomes - 1) as f64 * self.series.step)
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
