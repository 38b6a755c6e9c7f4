//! Results on stdout; progress, notes and errors on stderr. Colour and bars only on a terminal.

use std::io::{self, IsTerminal, Write};

use unicode_width::UnicodeWidthStr;

use super::{Error, progress};
use crate::content::exhibit::{Datum, Table};
use crate::support::text::excerpt;

fn painted(text: &str, code: &str, stream: &impl IsTerminal) -> String {
    let is_wanted = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var("TERM").is_ok_and(|term| term != "dumb");
    if is_wanted && stream.is_terminal() {
        format!("\x1b[{code}m{text}\x1b[0m")
    } else {
        text.into()
    }
}

/// A reader that has gone away, as `head` does, is no error.
pub fn print(text: &str) -> Result<(), Error> {
    progress::end();
    let mut stdout = io::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write to standard output: {error}").into())
        }
        _ => Ok(()),
    }
}

/// Each on a line of its own, and inert even if it quotes a user's text.
pub fn print_lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), Error> {
    print(
        &lines
            .into_iter()
            .map(|line| excerpt(line.as_ref(), usize::MAX) + "\n")
            .collect::<String>(),
    )
}

/// `kind` is `error`, `warning` or `note`.
pub fn say(kind: &str, message: &str) {
    let colour = if kind == "error" {
        "1;31"
    } else if kind == "warning" {
        "1;33"
    } else {
        "1"
    };
    let message: Vec<String> = message
        .lines()
        .map(|line| excerpt(line, usize::MAX))
        .collect();
    let line = format!(
        "{}: {}\n",
        painted(kind, colour, &io::stderr()),
        message.join("\n")
    );
    progress::out_of_the_way(|| drop(io::stderr().write_all(line.as_bytes())));
}

pub fn print_table(table: &Table) -> Result<(), Error> {
    let texts: Vec<Vec<String>> = table
        .rows
        .iter()
        .map(|row| {
            row.iter()
                .map(|datum| excerpt(&datum.shown(), 200))
                .collect()
        })
        .collect();
    let layout: Vec<(usize, bool)> = (0..table.columns.len())
        .map(|column| {
            (
                texts
                    .iter()
                    .chain([&table.columns])
                    .map(|row| row[column].width())
                    .max()
                    .unwrap_or(0),
                table.is_numeric(column),
            )
        })
        .collect();
    let line = |texts: &[String], colour: &dyn Fn(usize) -> Option<&'static str>| {
        let cell = |(column, (text, &(width, is_numeric))): (usize, (&String, &(usize, bool)))| {
            let padding = " ".repeat(width - text.width());
            let text =
                colour(column).map_or(text.clone(), |code| painted(text, code, &io::stdout()));
            if is_numeric {
                padding + &text
            } else {
                text + &padding
            }
        };
        texts
            .iter()
            .zip(&layout)
            .enumerate()
            .map(cell)
            .collect::<Vec<_>>()
            .join("  ")
            .trim_end()
            .to_owned()
            + "\n"
    };
    let mut out = line(&table.columns, &|_| Some("1"));
    for (texts, row) in texts.iter().zip(&table.rows) {
        out += &line(texts, &|column| match row[column] {
            Datum::Verdict(_, Some(is_good)) => Some(if is_good { "32" } else { "1;31" }),
            _ => None,
        });
    }
    print(&out)
}
