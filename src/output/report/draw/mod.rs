//! Figures as SVG. Plotters draws each frame; the marks are ours, since they need classes and tooltips.
//!
//! Colours are attributes for the light theme, so that a figure stands alone. The page's CSS overrides them.

mod bars;
mod curves;
mod frame;
mod heat;
mod legend;
mod ruler;

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

pub use self::legend::{Key, Palette};
use crate::content::exhibit::{Panel, Plot, shown, shown_interval};
use crate::stats::Estimate;
use crate::support::text::{excerpt, xml};

/// Plotters draws on whole pixels, so all coordinates are tenths of one.
const UNIT: i32 = 10;
const WIDE: i32 = 640 * UNIT;
const FONT: i32 = 13 * UNIT;
const INK: &str = "#222222";

/// One panel's picture, without the enclosing `<svg>`.
#[derive(serde::Serialize)]
pub struct Picture {
    pub width: i32,
    pub height: i32,
    pub content: String,
    /// Whether it has text that would not survive shrinking to a phone's width.
    pub is_dense: bool,
}

pub struct Drawing {
    pub pictures: Vec<Picture>,
    pub legend: Vec<Key>,
    /// What could not be drawn as given.
    pub notes: Vec<String>,
}

pub fn draw(panels: &[Panel], palette: &mut Palette) -> Drawing {
    let legend = legend::keys(panels, palette);
    let mut notes = Vec::new();
    let picture = |panel: &Panel| match &panel.plot {
        Plot::Curves(plot) => {
            curves::draw(plot, &panel.title, panels.len() > 1, &legend, &mut notes)
        }
        Plot::Heat(plot) => heat::draw(plot),
        Plot::Bars(plot) => bars::draw(plot, &legend),
    };
    let pictures = panels.iter().map(picture).collect();
    notes.sort();
    notes.dedup();
    // A legend need not repeat the names on the bars or over the panels.
    let is_labelled = |key: &Key| {
        panels.iter().any(|panel| {
            panel.title == key.name
                || matches!(&panel.plot, Plot::Bars(bars) if bars.parts.len() == 1)
        })
    };
    Drawing {
        pictures,
        legend: legend.into_iter().filter(|key| !is_labelled(key)).collect(),
        notes,
    }
}

impl Drawing {
    /// A complete SVG file with title and legend. Each picture goes where `slot(index)` is put.
    pub fn sheet(&self, title: &str, slot: impl Fn(usize) -> String) -> String {
        let mut body = text(
            12 * UNIT,
            22 * UNIT,
            "start",
            "font-weight=\"bold\"",
            &excerpt(title, 80),
        );
        let (mut x, mut y) = (0, 32 * UNIT);
        for (index, picture) in self.pictures.iter().enumerate() {
            let _ = write!(
                body,
                "<g data-slot=\"{index}\" transform=\"translate({x} {y})\">{}</g>",
                slot(index)
            );
            x = (x + picture.width) % WIDE;
            if x == 0 || index + 1 == self.pictures.len() {
                y += picture.height;
            }
        }
        let mut x = WIDE;
        for key in &self.legend {
            let name = excerpt(&key.name, 78);
            if x + 40 * UNIT + text_width(&name) > WIDE {
                (x, y) = (12 * UNIT, y + 20 * UNIT);
            }
            let _ = write!(
                body,
                "<g transform=\"translate({x} {})\">{}</g>",
                y - 12 * UNIT,
                key.swatch()
            );
            body += &text(x + 34 * UNIT, y, "start", "", &name);
            x += 48 * UNIT + text_width(&name);
        }
        let height = y + 14 * UNIT;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {WIDE} {height}\"><title>{}</title>\
             <rect width=\"{WIDE}\" height=\"{height}\" fill=\"#ffffff\"/>{body}</svg>\n",
            WIDE / UNIT,
            height / UNIT,
            xml(title),
        )
    }
}

/// A generous guess, since the reader's font is unknown.
fn text_width(text: &str) -> i32 {
    text.width() as i32 * FONT * 58 / 100
}

fn text(x: i32, y: i32, anchor: &str, attributes: &str, content: &str) -> String {
    format!(
        "<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\" font-family=\"sans-serif\" font-size=\"{FONT}\" fill=\"{INK}\" {attributes}>{}</text>",
        xml(content)
    )
}

/// A mark with a tooltip.
fn datum(tooltip: &str, shapes: &str) -> String {
    format!(
        "<g class=\"datum\"><title>{}</title>{shapes}</g>",
        xml(tooltip)
    )
}

fn described(estimate: &Estimate) -> String {
    if estimate.low < estimate.high {
        let value = shown(estimate);
        format!(
            "{} (95% interval: {})",
            value.split(" (").next().unwrap_or_default(),
            shown_interval(estimate)
        )
    } else {
        shown(estimate)
    }
}
