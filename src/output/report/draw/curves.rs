//! A panel of points, lines and columns on two axes.

use super::frame::{Frame, Side};
use super::legend::Key;
use super::marks::{MOST_MARKERS, Painter, is_crowded, span};
use super::names::wrapped;
use super::ruler::Ruler;
use super::svg::{Picture, Size, UNIT, letters_in, text};
use crate::content::{Curves, Language, Mark, Scale, say};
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

pub struct Layout<'a> {
    plot: &'a Curves,
    title: Vec<String>,
    frame: Frame,
}

impl<'a> Layout<'a> {
    pub fn new(plot: &'a Curves, title: &str, size: Size, language: &Language) -> Self {
        let title = if title.is_empty() {
            Vec::new()
        } else {
            wrapped(title, letters_in(size.width - 24 * UNIT))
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
        let x = Side {
            ruler: Ruler::new(&plot.x, &xs, x_ticks as usize).in_notation_of(language),
            title: &language.axis_title(&plot.x),
        };
        let y = Side {
            ruler: Ruler::new(&plot.y, &ys, y_ticks as usize).in_notation_of(language),
            title: &language.axis_title(&plot.y),
        };
        let top = (13 + 16 * title.len() as i32) * UNIT;
        let mut frame = Frame::new(x, y, size, top);
        if let Scale::Names(names) = &plot.x.scale {
            frame.fit_names(names);
        }
        Self { plot, title, frame }
    }

    pub fn has_cut_title(&self) -> bool {
        self.frame.has_cut_title()
    }

    /// What cannot be drawn as given.
    pub fn notes(&self, language: &Language) -> Vec<String> {
        let mut notes = Vec::new();
        if is_crowded(self.plot) {
            notes.push(say!(language, "drawing-crowded"));
        }
        for series in &self.plot.series {
            let has_markers = matches!(series.mark, Mark::Points | Mark::JoinedPoints);
            if has_markers
                && series
                    .points
                    .iter()
                    .any(|point| self.frame.place(point).is_none())
            {
                notes.push(say!(language, "drawing-no-zeros"));
            }
            if series
                .points
                .iter()
                .all(|point| self.frame.visible_place(point).is_none())
            {
                notes.push(say!(
                    language,
                    "drawing-outside",
                    series = excerpt(&series.name, 80)
                ));
            }
            if has_markers && series.details.is_empty() && series.points.len() > MOST_MARKERS {
                notes.push(say!(language, "drawing-thinned", points = MOST_MARKERS));
            }
        }
        notes
    }

    pub fn draw(&self, legend: &[Key], language: &Language) -> Picture {
        let Self { plot, title, frame } = self;
        let mut content = frame.svg(true);
        for (row, line) in (0..).zip(title) {
            content += &text(
                frame.width / 2,
                (18 + 15 * row) * UNIT,
                "middle",
                "font-weight=\"bold\"",
                line,
            );
        }
        for series in &plot.series {
            let key = Key::named(legend, &series.name);
            content += &key.group(
                &Painter {
                    plot,
                    frame,
                    series,
                    key,
                    language,
                }
                .shapes(),
            );
        }
        Picture {
            width: frame.width,
            height: frame.height,
            content,
            is_too_wide: false,
        }
    }
}
