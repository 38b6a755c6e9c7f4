//! The measures that all pictures share.

use unicode_width::UnicodeWidthStr;

/// Plotters draws on whole pixels, so all coordinates are tenths of one.
pub const UNIT: i32 = 10;
pub const WIDE: i32 = 640 * UNIT;
pub const FONT: i32 = 13 * UNIT;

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
