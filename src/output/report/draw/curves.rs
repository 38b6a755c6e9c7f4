//! A panel of points, lines and columns on two axes.

use std::collections::HashMap;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};

use super::canvas::{INK, font};
use super::frame::Frame;
use super::labels::{self, End};
use super::legend::Key;
use super::marks::{MOST_MARKERS, Painter, is_crowded, span};
use super::names::wrapped;
use super::ruler::Ruler;
use super::svg::{Picture, Size, UNIT, letters_in};
use crate::content::{Curves, Language, Mark, Scale, say};
use crate::support::lists::group_by;
use crate::support::text::excerpt;

/// The least room for a tick with a short label, with a long one, and on the y axis.
const SHORT_LABEL_ROOM: i32 = 53 * UNIT;
const LONG_LABEL_ROOM: i32 = 64 * UNIT;
const ROOM_ABOVE_A_LABEL: i32 = 44 * UNIT;
const MOST_TICKS: i32 = 11;
const MOST_LONG_LABELS: i32 = 7;
const FEWEST_Y_TICKS: i32 = 5;
const MOST_Y_TICKS: i32 = 8;
/// It mostly takes two lines over a small panel.
pub const LONGEST_TITLE: usize = 64;
/// Labels below this are short, so more of them fit.
const SHORT_LABELS_BELOW: f64 = 1000.0;
/// Points that are nearer each other than this look like one.
const ONE_PLACE: i32 = 3 * UNIT;
/// A marker grows for at most so many series on top of it.
const MOST_COVERS: i32 = 2;

pub struct Layout<'a> {
    plot: &'a Curves,
    title: Vec<String>,
    pub frame: Frame,
    ends: Vec<End<'a>>,
    /// By a series' name, how many later ones coincide with it.
    covers: HashMap<&'a str, i32>,
}

impl<'a> Layout<'a> {
    pub fn new(plot: &'a Curves, title: &str, size: Size, language: &Language) -> Self {
        let title = match title {
            "" => Vec::new(),
            _ => wrapped(title, letters_in(size.width - 24 * UNIT)),
        };
        let mut xs = plot.x.also_fits.clone();
        let mut ys = plot.y.also_fits.clone();
        for series in &plot.series {
            for point in &series.points {
                xs.extend(span(series, point.x));
                ys.extend(point.heights_to_show());
            }
        }
        if plot.y.scale == Scale::Linear || ys.iter().all(|&y| y <= 0.0) {
            ys.push(plot.y.origin);
        }
        let has_short_labels =
            plot.x.scale == Scale::Log2 || xs.iter().all(|x| x.abs() < SHORT_LABELS_BELOW);
        let x_ticks = if has_short_labels {
            (size.width / SHORT_LABEL_ROOM).min(MOST_TICKS)
        } else {
            (size.width / LONG_LABEL_ROOM).min(MOST_LONG_LABELS)
        };
        let y_ticks = (size.height / ROOM_ABOVE_A_LABEL).clamp(FEWEST_Y_TICKS, MOST_Y_TICKS);
        let ruler = |axis, values: &[f64], ticks: i32| {
            let ruler = Ruler::new(axis, values, ticks as usize).in_notation_of(language);
            ruler.titled(language.axis_title(axis))
        };
        let (x, y) = (ruler(&plot.x, &xs, x_ticks), ruler(&plot.y, &ys, y_ticks));
        let top = (13 + 16 * title.len() as i32) * UNIT;
        let ends = labels::ends(plot, &x, &y, size.width);
        let mut frame = Frame::new(x, y, size, top, labels::margin(&ends));
        if let Scale::Names(names) = &plot.x.scale {
            frame.fit_names(names);
        }
        Self {
            covers: covers(plot, &frame),
            plot,
            title,
            frame,
            ends,
        }
    }

    /// What cannot be drawn as given.
    pub fn notes(&self, language: &Language) -> Vec<String> {
        let frame = &self.frame;
        let mut notes = Vec::from_iter(language.say_if(is_crowded(self.plot), "drawing-crowded"));
        let do_some_coincide = self.covers.values().any(|&covers| covers > 0);
        notes.extend(language.say_if(do_some_coincide, "drawing-coinciding"));
        for series in &self.plot.series {
            let points = || series.points.iter();
            let has_markers = matches!(series.mark, Mark::Points | Mark::JoinedPoints);
            let lacks_some = has_markers && points().any(|point| frame.place(point).is_none());
            notes.extend(language.say_if(lacks_some, "drawing-no-zeros"));
            if points().all(|point| frame.visible_place(point).is_none()) {
                let name = excerpt(&series.name, 80);
                notes.push(say!(language, "drawing-outside", series = name));
            }
            if has_markers && series.details.is_empty() && series.points.len() > MOST_MARKERS {
                notes.push(say!(language, "drawing-thinned", points = MOST_MARKERS));
            }
        }
        notes
    }

    pub fn draw(&self, legend: &[Key], language: &Language) -> Picture {
        let (plot, frame) = (self.plot, &self.frame);
        let canvas = &frame.canvas();
        let area = &frame.draw(canvas, true);
        let mut bold = font(INK, HPos::Center, VPos::Bottom);
        bold.font = bold.font.style(FontStyle::Bold);
        for (row, line) in (0..).zip(&self.title) {
            canvas.text(line, (frame.width / 2, (18 + 15 * row) * UNIT), &bold);
        }
        for series in &plot.series {
            let key = Key::named(legend, &series.name);
            let covers = self.covers.get(series.name.as_str()).copied().unwrap_or(0);
            let painter = Painter {
                plot,
                frame,
                canvas,
                area,
                series,
                key,
                covers,
                language,
            };
            key.group(canvas, || painter.draw());
        }
        labels::draw(&self.ends, plot, frame, legend, canvas);
        canvas.picture()
    }
}

/// Two series coincide if most points of the shorter one lie on points of the other.
fn covers<'a>(plot: &'a Curves, frame: &Frame) -> HashMap<&'a str, i32> {
    let on_lines = plot.series.iter().filter(|series| {
        matches!(series.mark, Mark::Points | Mark::JoinedPoints | Mark::Exact)
            && series.details.is_empty()
    });
    let mut heights = Vec::new();
    for (name, same) in group_by(on_lines, |series| series.name.as_str()) {
        // An exact line comes before its points, and counts in their place.
        let points = same.into_iter().rev().flat_map(|series| &series.points);
        let places = points.filter_map(|point| frame.visible_place(point));
        heights.push((name, HashMap::<i32, i32>::from_iter(places)));
    }
    let coincide = |one: &HashMap<i32, i32>, other: &HashMap<i32, i32>| {
        let gaps = one.iter().filter_map(|(x, y)| Some(other.get(x)? - y));
        let shared = gaps.filter(|gap| gap.abs() < ONE_PLACE);
        2 * shared.count() > one.len().min(other.len())
    };
    let mut covers = HashMap::new();
    for (place, (name, own)) in heights.iter().enumerate() {
        let later = heights[place + 1..].iter();
        let on_top = later.filter(|(_, other)| coincide(own, other));
        covers.insert(*name, (on_top.count() as i32).min(MOST_COVERS));
    }
    covers
}
