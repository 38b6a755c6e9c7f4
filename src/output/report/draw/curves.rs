//! A panel of points, lines and columns on two axes.

use super::frame::Frame;
use super::legend::Key;
use super::marks::{MOST_MARKERS, Painter, span};
use super::names::wrapped;
use super::ruler::Ruler;
use super::svg::{Picture, UNIT, WIDE, text};
use crate::content::{Curves, Language, Mark, Scale, say};
use crate::support::text::excerpt;

/// What differs between a figure of its own and one of several panels.
struct Format {
    width: i32,
    height: i32,
    title_length: usize,
    y_ticks: usize,
    /// How much larger a phone may show the text.
    roominess: f64,
}

const WHOLE: Format = Format {
    width: WIDE,
    height: 380 * UNIT,
    title_length: 80,
    y_ticks: 8,
    roominess: 1.35,
};
const SMALL: Format = Format {
    width: WIDE / 2,
    height: 230 * UNIT,
    title_length: 39,
    y_ticks: 5,
    roominess: 1.0,
};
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
    pub fn new(plot: &'a Curves, title: &str, is_small: bool, language: &Language) -> Self {
        let format = if is_small { SMALL } else { WHOLE };
        let title = if title.is_empty() {
            Vec::new()
        } else {
            wrapped(title, format.title_length)
        };
        let mut xs = plot.x.also_fits.clone();
        let mut ys = plot.y.also_fits.clone();
        for series in &plot.series {
            for point in &series.points {
                xs.extend(span(series.mark, point.x));
                ys.extend(point.heights_to_show());
            }
        }
        if plot.y.scale == Scale::Linear || ys.iter().all(|&y| y <= 0.0) {
            ys.push(0.0);
        }
        let has_short_labels =
            plot.x.scale == Scale::Log2 || xs.iter().all(|x| x.abs() < SHORT_LABELS_BELOW);
        let x_ticks = match (is_small, has_short_labels) {
            (true, _) => 6,
            (false, true) => 11,
            (false, false) => 7,
        };
        let x = Ruler::new(&plot.x, &xs, x_ticks).in_notation_of(language);
        let y = Ruler::new(&plot.y, &ys, format.y_ticks).in_notation_of(language);
        let top = (13 + 16 * title.len() as i32) * UNIT;
        let mut frame = Frame::new(x, y, (format.width, format.height), top, format.roominess);
        if let Scale::Names(names) = &plot.x.scale {
            frame.fit_names(names);
        }
        Self { plot, title, frame }
    }

    /// What cannot be drawn as given.
    pub fn notes(&self, language: &Language) -> Vec<String> {
        let mut notes = Vec::new();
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
            if has_markers && series.points.len() > MOST_MARKERS {
                notes.push(say!(language, "drawing-thinned", points = MOST_MARKERS));
            }
        }
        notes
    }

    pub fn draw(&self, legend: &[Key], language: &Language) -> Picture {
        let Self { plot, title, frame } = self;
        let mut content = frame.svg(
            &language.axis_title(&plot.x),
            &language.axis_title(&plot.y),
            true,
        );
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
            is_dense: false,
        }
    }
}
