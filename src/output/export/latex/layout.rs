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

/// The width that a column needs on one line, and at the least.
#[derive(Clone, Copy)]
pub struct Need {
    pub natural: f64,
    least: f64,
}

impl Need {
    pub fn of<'a>(heading: &str, cells: impl Iterator<Item = &'a str>, is_numeric: bool) -> Self {
        let longest_word = |text: &str| {
            text.split_whitespace()
                .map(width)
                .fold(0.0, f64::max)
                .min(LONGEST_WORD)
        };
        let mut need = Self {
            natural: width(heading),
            least: longest_word(heading),
        };
        for cell in cells {
            let least = if is_numeric {
                width(cell).min(LONGEST_NUMBER)
            } else {
                longest_word(cell)
            };
            need = Self {
                natural: need.natural.max(width(cell)),
                least: need.least.max(least),
            };
        }
        need
    }
}

pub fn total(widths: impl Iterator<Item = f64>) -> f64 {
    widths.map(|width| width + GAP).sum()
}

/// The columns of each part that the table is cut into. Every part begins with the `keys`, which name the rows.
pub fn parts(needs: &[Need], keys: Range<usize>) -> Vec<Vec<usize>> {
    let mut parts: Vec<Vec<usize>> = vec![keys.clone().collect()];
    for column in keys.end..needs.len() {
        let last = parts.len() - 1;
        let widened = total(
            parts[last]
                .iter()
                .chain([&column])
                .map(|&column| needs[column].least),
        );
        if widened > WIDEST && parts[last].len() > keys.len() {
            parts.push(keys.clone().chain([column]).collect());
        } else {
            parts[last].push(column);
        }
    }
    parts
}

/// Narrows the widest columns until all fit.
pub fn widths(needs: &[Need]) -> Vec<f64> {
    let limited = |limit: f64| {
        needs
            .iter()
            .map(move |need| need.natural.min(limit).max(need.least))
    };
    // Text in very narrow columns reads worse than smaller type.
    let room = if total(limited(2.0 * LONGEST_WORD)) <= COMFORTABLE {
        COMFORTABLE
    } else {
        WIDEST
    };
    let mut limit = room;
    while limit > 0.0 && total(limited(limit)) > room {
        limit -= 0.25;
    }
    limited(limit).collect()
}

/// The lines that `text` takes in a column. Joined, they are the text again.
pub fn lines(text: &str, room: f64) -> Vec<String> {
    let (mut lines, mut used) = (vec![String::new()], 0.0);
    let mut add = |piece: &str| {
        if used > 0.0 && used + width(piece.trim_end()) > room {
            lines.push(String::new());
            used = 0.0;
        }
        used += width(piece);
        let last = lines.len() - 1;
        lines[last].push_str(piece);
    };
    for word in text.split_inclusive(char::is_whitespace) {
        if width(word.trim_end()) <= room {
            add(word);
        } else {
            word.split_inclusive(|_| true).for_each(&mut add);
        }
    }
    lines
}
