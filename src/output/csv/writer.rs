//! CSV, at full precision. An undefined value is empty.

use std::io::{self, Write};

use crate::stats::Estimate;
use crate::support::text::shortest;

pub struct Csv<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    /// The first failure, after which nothing is written.
    state: csv::Result<()>,
}

impl<'a> Csv<'a> {
    pub fn new(out: &'a mut dyn Write, header: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self::delimited_by(b',', out, header)
    }

    pub fn delimited_by(
        delimiter: u8,
        out: &'a mut dyn Write,
        header: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        let mut builder = csv::WriterBuilder::new();
        let mut csv = Self {
            writer: builder.delimiter(delimiter).from_writer(out),
            state: Ok(()),
        };
        csv.add(header.into_iter().map(|name| text(name.as_ref())));
        csv
    }

    pub fn add(&mut self, row: impl IntoIterator<Item = String>) {
        if self.state.is_ok() {
            self.state = self.writer.write_record(row);
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        match self.state.map_err(csv::Error::into_kind) {
            Ok(()) => self.writer.flush(),
            Err(csv::ErrorKind::Io(error)) => Err(error),
            Err(other) => panic!("rows are as long as their header: {other:?}"),
        }
    }
}

pub fn in_memory(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("memory takes all that is written");
    String::from_utf8(bytes).expect("rows are text")
}

/// A leading `'` keeps a spreadsheet from reading it as a formula.
pub fn text(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula {
        format!("'{text}")
    } else {
        text.into()
    }
}

/// Text for a line that is put together by hand.
pub fn field(content: &str) -> String {
    let content = text(content);
    if content.contains([',', '"', '\n', '\r']) {
        format!("\"{}\"", content.replace('"', "\"\""))
    } else {
        content
    }
}

/// Text that may be a number. A negative one is no formula.
pub fn text_or_number(spelled: &str) -> String {
    if spelled.parse::<f64>().is_ok_and(f64::is_finite) {
        spelled.into()
    } else {
        text(spelled)
    }
}

pub fn number(value: impl Into<Option<f64>>) -> String {
    match value.into() {
        Some(value) if value.is_finite() => shortest(value),
        _ => String::new(),
    }
}

pub fn with_interval(estimate: &Estimate) -> [String; 3] {
    [estimate.value, estimate.low, estimate.high].map(number)
}
