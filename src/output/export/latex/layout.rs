//! Fits a table's columns into the width of a page. All widths are in ems.

use std::ops::Range;

use super::text::width;

/// The space between two columns of a wide table.
pub const GAP: f64 = 0.8;
/// A line of 12 cm holds this much in `\footnotesize`, and this much in `\scriptsize`.
const COMFORTABLE: f64 = 39.0;
const WIDEST: f64 = 42.0;
/// A longer word may be broken.
const LONGEST_WORD: f64 = 7.5;
/// A longer number with its interval may take two lines.
const LONGEST_NUMBER: f64 = 12.0;
/// Text in narrower columns reads worse than smaller type.
const NARROW_COLUMN: f64 = 2.0 * LONGEST_WORD;
const NARROWING_STEP: f64 = 0.25;

/// The width that a column needs on one line, and at the least.
#[derive(Clone, Copy)]
pub struct Need {
    pub natural: f64,
    least: f64,
}

impl Need {
    pub fn of(heading: &str, cells: impl Iterator<Item = String>, is_numeric: bool) -> Self {
        let (mut natural, mut least) = (width(heading), longest_word(heading));
        for cell in cells {
            natural = natural.max(width(&cell));
            least = least.max(match is_numeric {
                true => width(&cell).min(LONGEST_NUMBER),
                false => longest_word(&cell),
            });
        }
        Self { natural, least }
    }
}

fn longest_word(text: &str) -> f64 {
    let longest = text.split_whitespace().map(width).fold(0.0, f64::max);
    longest.min(LONGEST_WORD)
}

pub fn total(widths: impl Iterator<Item = f64>) -> f64 {
    widths.map(|width| width + GAP).sum()
}

/// The columns of each part that the table is cut into. Every part begins with the `keys`, which
/// name the rows.
pub fn parts(needs: &[Need], keys: Range<usize>) -> Vec<Vec<usize>> {
    let mut parts = Vec::new();
    let mut part: Vec<usize> = keys.clone().collect();
    for column in keys.end..needs.len() {
        let used = total(part.iter().map(|&column| needs[column].least));
        let added = needs[column].least + GAP;
        let has_only_keys = part.len() == keys.len();
        if used + added > WIDEST && !has_only_keys {
            parts.push(part);
            part = keys.clone().collect();
        }
        part.push(column);
    }
    parts.push(part);
    parts
}

/// Narrows the widest columns until all fit.
pub fn widths(needs: &[Need]) -> Vec<f64> {
    let is_comfortable = total(limited(needs, NARROW_COLUMN)) <= COMFORTABLE;
    let room = if is_comfortable { COMFORTABLE } else { WIDEST };
    let mut limit = room;
    while limit > 0.0 && total(limited(needs, limit)) > room {
        limit -= NARROWING_STEP;
    }
    limited(needs, limit).collect()
}

/// The widths if no column is wider than `limit`, unless it must be.
fn limited(needs: &[Need], limit: f64) -> impl Iterator<Item = f64> {
    needs
        .iter()
        .map(move |need| need.natural.min(limit).max(need.least))
}

/// The lines that `text` takes in a column. Joined, they are the text again.
pub fn lines(text: &str, room: f64) -> Vec<String> {
    if width(text) <= room {
        return vec![text.into()];
    }
    let mut lines = Vec::new();
    let mut line = String::new();
    let mut used = 0.0;
    for piece in unbreakable_pieces(text, room) {
        if used > 0.0 && used + width(piece.trim_end()) > room {
            lines.push(std::mem::take(&mut line));
            used = 0.0;
        }
        used += width(piece);
        line.push_str(piece);
    }
    lines.push(line);
    lines
}

/// Words with the space after them, and the single characters of a word that fits on no line.
fn unbreakable_pieces(text: &str, room: f64) -> Vec<&str> {
    let mut pieces = Vec::new();
    for word in text.split_inclusive(char::is_whitespace) {
        if width(word.trim_end()) <= room {
            pieces.push(word);
        } else {
            pieces.extend(word.split_inclusive(|_: char| true));
        }
    }
    pieces
}
