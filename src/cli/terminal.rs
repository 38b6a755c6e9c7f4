//! Results, which go to stdout.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::colour::Colour;
use super::context::Error;
use super::progress;
use crate::content::{Datum, Language, Table};
use crate::support::text::excerpt;

const LONGEST_CELL: usize = 200;

/// A reader that has gone away, as `head` does, is no error.
pub fn print(text: &str) -> Result<(), Error> {
    progress::end();
    print_while_read(text.as_bytes()).map(drop)
}

/// Gives whether the reader is still there.
pub fn print_while_read(bytes: &[u8]) -> Result<bool, Error> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(format!("cannot write to standard output: {error}").into()),
    }
}

/// Each on a line of its own, and inert even if it quotes a user's text.
pub fn print_lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), Error> {
    print(&lines_as_text(lines))
}

pub fn lines_as_text(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let inert = |line: &str| excerpt(line, usize::MAX) + "\n";
    lines.into_iter().map(|line| inert(line.as_ref())).collect()
}

struct Cell {
    text: String,
    colour: Option<Colour>,
}

impl Cell {
    fn of(datum: &Datum) -> Self {
        let colour = match datum {
            Datum::Verdict {
                is_good: Some(true),
                ..
            } => Some(Colour::Green),
            Datum::Verdict {
                is_good: Some(false),
                ..
            } => Some(Colour::Red),
            _ => None,
        };
        Self {
            text: excerpt(&Language::english().datum_as_text(datum), LONGEST_CELL),
            colour,
        }
    }

    fn padded(&self, width: usize, is_numeric: bool) -> String {
        let padding = " ".repeat(width - self.text.width());
        let text = match self.colour {
            Some(colour) => colour.paint(&self.text, &io::stdout()),
            None => self.text.clone(),
        };
        if is_numeric {
            padding + &text
        } else {
            text + &padding
        }
    }
}

pub fn print_table(table: &Table) -> Result<(), Error> {
    print(&table_as_text(table))
}

pub fn table_as_text(table: &Table) -> String {
    let headings = table.headings().into_iter().map(|text| Cell {
        text,
        colour: Some(Colour::Bold),
    });
    let mut rows: Vec<Vec<Cell>> = vec![headings.collect()];
    for row in &table.rows {
        rows.push(row.iter().map(Cell::of).collect());
    }
    let mut lines = vec![String::new(); rows.len()];
    for column in 0..table.columns.len() {
        let width = rows
            .iter()
            .map(|row| row[column].text.width())
            .max()
            .unwrap_or(0);
        let is_numeric = table.is_numeric(column);
        for (line, row) in lines.iter_mut().zip(&rows) {
            *line += &row[column].padded(width, is_numeric);
            *line += "  ";
        }
    }
    lines
        .iter()
        .map(|line| line.trim_end().to_owned() + "\n")
        .collect()
}
