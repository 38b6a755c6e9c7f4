//! Results, which go to stdout.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::colour::Colour;
use super::context::Result;
use super::progress;
use crate::content::{Datum, Language, Table};
use crate::support::text::excerpt;

const LONGEST_CELL: usize = 200;

/// A reader that has gone away, as `head` does, is no error.
pub fn print(text: &str) -> Result<()> {
    progress::end();
    print_while_read(text.as_bytes()).map(drop)
}

/// Gives whether the reader is still there.
pub fn print_while_read(bytes: &[u8]) -> Result<bool> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(format!("cannot write to standard output: {error}").into()),
    }
}

/// Each on a line of its own, and inert even if it quotes a user's text.
pub fn print_lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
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
            Datum::Verdict { is_good, .. } => {
                is_good.map(|is_good| if is_good { Colour::Green } else { Colour::Red })
            }
            _ => None,
        };
        let text = excerpt(&Language::english().datum_as_text(datum), LONGEST_CELL);
        Self { text, colour }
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

pub fn print_table(table: &Table) -> Result<()> {
    print(&table_as_text(table))
}

pub fn table_as_text(table: &Table) -> String {
    let colour = Some(Colour::Bold);
    let heading = |text| Cell { text, colour };
    let mut rows = vec![Vec::from_iter(table.headings().into_iter().map(heading))];
    for row in &table.rows {
        rows.push(row.iter().map(Cell::of).collect());
    }
    let mut lines = vec![String::new(); rows.len()];
    for column in 0..table.columns.len() {
        let widths = rows.iter().map(|row| row[column].text.width());
        let width = widths.max().unwrap_or(0);
        let is_numeric = table.is_numeric(column);
        for (line, row) in lines.iter_mut().zip(&rows) {
            *line += &row[column].padded(width, is_numeric);
            *line += "  ";
        }
    }
    String::from_iter(lines.iter().flat_map(|line| [line.trim_end(), "\n"]))
}
