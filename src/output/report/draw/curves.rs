//! Points, lines and columns on two axes.

use std::fmt::Write;

use super::frame::Frame;
use super::ruler::Ruler;
use super::{Key, Picture, UNIT, WIDE, datum, described, text};
use crate::analysis::evenly;
use crate::content::exhibit::{Curves, Mark, Point, Scale, Series};
use crate::support::text::{excerpt, excerpt_with_end, significant};

const MOST_SHAPES: usize = 33;
/// More markers than this would touch.
const MOST_MARKERS: usize = 110;

pub fn draw(
    plot: &Curves,
    title: &str,
    is_small: bool,
    legend: &[Key],
    notes: &mut Vec<String>,
) -> Picture {
    let title = title_lines(title, if is_small { 39 } else { 80 });
    let frame = frame(plot, title.len() as i32, is_small);
    let mut content = frame.svg(&plot.x.label, &plot.y.label, true);
    for (row, line) in (0..).zip(&title) {
        content += &text(
            frame.width / 2,
            (18 + 15 * row) * UNIT,
            "middle",
            "font-weight=\"bold\"",
            line,
        );
    }
    for series in &plot.series {
        let painter = Painter {
            plot,
            frame: &frame,
            series,
            key: Key::named(legend, &series.name),
        };
        let is_marked = matches!(series.mark, Mark::Points | Mark::JoinedPoints);
        if is_marked
            && series
                .points
                .iter()
                .any(|point| painter.place(point).is_none())
        {
            notes.push("Zeros have no place on a logarithmic axis, and are left out.".into());
        }
        if series
            .points
            .iter()
            .all(|point| painter.visible_place(point).is_none())
        {
            notes.push(format!(
                "“{}” has no point within these axes.",
                excerpt(&series.name, 80)
            ));
        }
        if is_marked && series.points.len() > MOST_MARKERS {
            notes.push(format!(
                "{MOST_MARKERS} points of each series are drawn; summary.csv has every cell."
            ));
        }
        content += &painter.key.group(&painter.shapes());
    }
    Picture {
        width: frame.width,
        height: frame.height,
        content,
        is_dense: false,
    }
}

/// At most two lines, since labels often differ only at their end.
fn title_lines(title: &str, longest: usize) -> Vec<String> {
    let fits = |text: &str| text.chars().count() <= longest;
    let last_break = title
        .rmatch_indices(' ')
        .map(|(at, _)| at)
        .find(|&at| fits(&title[..at]))
        .filter(|_| !fits(title));
    let lines = last_break.map_or([title, ""], |at| [&title[..at], &title[at + 1..]]);
    lines
        .into_iter()
        .filter(|line| !line.is_empty())
        .map(|line| excerpt_with_end(line, longest))
        .collect()
}

fn frame(plot: &Curves, title_lines: i32, is_small: bool) -> Frame {
    let (mut xs, mut ys) = (Vec::new(), Vec::new());
    for series in &plot.series {
        for Point { x, y } in &series.points {
            xs.extend(<[f64; 2]>::from(span(series.mark, *x)));
            // An interval from two or three trials must not squash everything else.
            ys.extend(
                [y.value, y.high]
                    .into_iter()
                    .filter(|&end| end <= y.value + y.value.abs().max(1.0)),
            );
            ys.extend((y.value < 0.0 || y.low < 0.0 && y.low >= -1.0).then_some(y.low));
        }
    }
    let has_zero = plot.y.scale == Scale::Linear || ys.iter().all(|&y| y <= 0.0);
    ys.extend(has_zero.then_some(0.0));
    let (size, roominess) = if is_small {
        ((WIDE / 2, 230 * UNIT), 1.0)
    } else {
        ((WIDE, 380 * UNIT), 1.35)
    };
    let x_ticks = match () {
        () if is_small => 6,
        () if plot.x.scale == Scale::Log2 || xs.iter().all(|&x| x < 1000.0) => 11,
        () => 7,
    };
    let (x, y) = (
        Ruler::new(&plot.x, &xs, x_ticks),
        Ruler::new(&plot.y, &ys, if is_small { 5 } else { 8 }),
    );
    let mut frame = Frame::new(x, y, size, (13 + 16 * title_lines) * UNIT, roominess);
    if let Scale::Names(names) = &plot.x.scale {
        frame.fit_names(names);
    }
    frame
}

/// The stretch of the x axis that a mark at `x` covers.
fn span(mark: Mark, x: f64) -> (f64, f64) {
    match mark {
        Mark::Columns(outcomes) | Mark::ExactSteps(outcomes) => {
            (x - 0.5, x + outcomes as f64 - 0.5)
        }
        _ => (x, x),
    }
}

struct Painter<'a> {
    plot: &'a Curves,
    frame: &'a Frame,
    series: &'a Series,
    key: &'a Key,
}

impl Painter<'_> {
    fn place(&self, point: &Point) -> Option<(i32, i32)> {
        self.frame.x_at(point.x).zip(self.frame.y_at(point.y.value))
    }

    fn visible_place(&self, point: &Point) -> Option<(i32, i32)> {
        let Frame {
            left,
            right,
            top,
            bottom,
            ..
        } = *self.frame;
        self.place(point)
            .filter(|(x, y)| (left..=right).contains(x) && (top..=bottom).contains(y))
    }

    fn shapes(&self) -> String {
        let marked = || evenly(&self.series.points, MOST_MARKERS).into_iter();
        let is_alone = self
            .plot
            .series
            .iter()
            .filter(|other| other.name == self.series.name)
            .count()
            == 1;
        match self.series.mark {
            Mark::Points => marked()
                .enumerate()
                .filter_map(|(index, point)| self.marker(index, point))
                .collect(),
            Mark::JoinedPoints => {
                self.line()
                    + &marked()
                        .enumerate()
                        .filter_map(|(index, point)| self.marker(index, point))
                        .collect::<String>()
            }
            Mark::Exact if is_alone => {
                self.line()
                    + &marked()
                        .filter_map(|point| self.hidden_marker(point))
                        .collect::<String>()
            }
            Mark::Exact | Mark::Reference => self.line(),
            Mark::Columns(_) => self.clipped(
                &self
                    .series
                    .points
                    .iter()
                    .filter_map(|point| self.column(point))
                    .collect::<String>(),
            ),
            Mark::ExactSteps(_) => {
                let step = |point| {
                    self.column_top(point)
                        .map(|(from, to, y)| format!("M{from} {y}H{to}"))
                };
                self.clipped(
                    &self.key.line(
                        self.series.mark,
                        &self
                            .series
                            .points
                            .iter()
                            .filter_map(step)
                            .collect::<String>(),
                    ),
                )
            }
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
        let (width, height) = (right - left, bottom - top + UNIT);
        format!(
            "<svg x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" viewBox=\"{left} {top} {width} {height}\">{shapes}</svg>"
        )
    }

    fn line(&self) -> String {
        let places: Vec<_> = self
            .series
            .points
            .iter()
            .filter_map(|point| self.place(point))
            .collect();
        let path = match places[..] {
            [] => return String::new(),
            [(x, y)] => format!("M{} {y}h{}", x - 8 * UNIT, 16 * UNIT),
            _ => format!(
                "M{}",
                places
                    .iter()
                    .map(|(x, y)| format!("{x} {y}"))
                    .collect::<Vec<_>>()
                    .join("L")
            ),
        };
        self.clipped(&self.key.line(self.series.mark, &path))
    }

    fn marker(&self, index: usize, point: &Point) -> Option<String> {
        let (x, y) = self.visible_place(point)?;
        let end = |value: f64| {
            self.frame
                .y_at(value)
                .map(|y| y.clamp(self.frame.top, self.frame.bottom))
        };
        // Where shapes would hide the line beneath, only some points get one, and the rest are dots.
        let every = self
            .series
            .points
            .len()
            .min(MOST_MARKERS)
            .div_ceil(MOST_SHAPES);
        let dot = || format!("M{x} {y}m-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0");
        let mut path = if index.is_multiple_of(every) {
            self.key.marker(x, y)
        } else {
            dot()
        };
        match (end(point.y.low), end(point.y.high)) {
            (low, Some(high)) if point.y.low.is_finite() => {
                let low = low.unwrap_or(self.frame.bottom);
                if low - high >= 2 * UNIT {
                    let _ = write!(path, "M{} {low}h50m-25 0V{high}m-25 0h50", x - 25);
                }
            }
            // An arrow marks a lower bound.
            (Some(_), None) => path += &format!("M{x} {y}v-140m-30 40l30-40l30 40"),
            _ => {}
        }
        Some(datum(
            &self.tooltip(point),
            &format!("<path d=\"{path}\"/>"),
        ))
    }

    fn hidden_marker(&self, point: &Point) -> Option<String> {
        let (x, y) = self.visible_place(point)?;
        Some(datum(
            &self.tooltip(point),
            &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"45\" stroke=\"none\"/>"),
        ))
    }

    fn column_top(&self, point: &Point) -> Option<(i32, i32, i32)> {
        let (from, to) = span(self.series.mark, point.x);
        Some((
            self.frame.x_at(from).unwrap_or(self.frame.left),
            self.frame.x_at(to)?,
            self.frame.y_at(point.y.value)?,
        ))
    }

    fn column(&self, point: &Point) -> Option<String> {
        let (from, to, y) = self.column_top(point)?;
        let gap = if to - from > 4 * UNIT { UNIT / 2 } else { 0 };
        let path = format!(
            "M{} {y}H{}V{}H{}z",
            from + gap,
            to - gap,
            self.frame.bottom,
            from + gap
        );
        Some(datum(
            &self.tooltip(point),
            &format!("<path d=\"{path}\" fill=\"currentColor\" stroke=\"none\"/>"),
        ))
    }

    fn tooltip(&self, point: &Point) -> String {
        let number = |x: f64| {
            if x.fract() == 0.0 && x >= 1e4 {
                significant(x, 5)
            } else {
                significant(x, 6)
            }
        };
        let x = match (&self.plot.x.scale, self.series.mark) {
            (Scale::Names(names), _) => names.get(point.x as usize).cloned().unwrap_or_default(),
            (_, Mark::Columns(outcomes @ 2..)) => {
                format!(
                    "{} to {}",
                    number(point.x),
                    number(point.x + (outcomes - 1) as f64)
                )
            }
            _ => number(point.x),
        };
        let is_exact_twin = |other: &&Series| match other.mark {
            Mark::Exact => other.name == self.series.name && self.series.mark != Mark::Exact,
            mark => matches!(mark, Mark::ExactSteps(_)),
        };
        let twin = self
            .plot
            .series
            .iter()
            .find(is_exact_twin)
            .and_then(|twin| twin.points.iter().find(|exact| exact.x == point.x));
        let exact = twin
            .map(|exact| format!("\nexact: {}", significant(exact.y.value, 5)))
            .unwrap_or_default();
        format!(
            "{}\n{}: {x}\n{}: {}{exact}",
            self.series.name,
            self.plot.x.variable(),
            self.plot.y.variable(),
            described(&point.y)
        )
    }
}
