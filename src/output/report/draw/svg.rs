//! The measures and pieces that all pictures share.

use unicode_width::UnicodeWidthStr;

use crate::support::text::xml;

/// Plotters draws on whole pixels, so all coordinates are tenths of one.
pub const UNIT: i32 = 10;
pub const WIDE: i32 = 640 * UNIT;
pub const FONT: i32 = 13 * UNIT;
pub const INK: &str = "#222222";

#[derive(Clone, Copy)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

/// One panel's picture, without the enclosing `<svg>`.
#[derive(serde::Serialize)]
pub struct Picture {
    pub width: i32,
    pub height: i32,
    pub content: String,
    /// Whether it is wider than was asked for, so that its numbers fit. The page lets it scroll.
    pub is_too_wide: bool,
}

/// A generous guess, since the reader's font is unknown.
pub fn text_width(text: &str) -> i32 {
    text.width() as i32 * FONT * 58 / 100
}

/// How many fit into `room`, but at least a few.
pub fn letters_in(room: i32) -> usize {
    (room / text_width("x")).max(4) as usize
}

pub fn text(x: i32, y: i32, anchor: &str, attributes: &str, content: &str) -> String {
    format!(
        "<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\" font-family=\"sans-serif\" \
         font-size=\"{FONT}\" fill=\"{INK}\" {attributes}>{}</text>",
        xml(content)
    )
}

pub fn with_tooltip(tooltip: &str, shapes: &str) -> String {
    format!(
        "<g class=\"datum\"><title>{}</title>{shapes}</g>",
        xml(tooltip)
    )
}

/// In the colour of its series.
pub fn filled(path: &str) -> String {
    format!("<path d=\"{path}\" fill=\"currentColor\" stroke=\"none\"/>")
}

/// In the colour of its series, so pale that lines show on it.
pub fn shaded(path: &str) -> String {
    format!("<path d=\"{path}\" fill=\"currentColor\" fill-opacity=\"0.3\" stroke=\"none\"/>")
}

/// A path around a marker.
pub fn ring(x: i32, y: i32) -> String {
    format!("M{x} {y}m-72 0a72 72 0 1 0 144 0a72 72 0 1 0-144 0")
}
