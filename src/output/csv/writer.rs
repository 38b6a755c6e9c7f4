//! CSV, at full precision. An undefined value is empty.

use crate::stats::Estimate;
use crate::support::text::shortest;

pub struct Csv(csv::Writer<Vec<u8>>);

impl Csv {
    pub fn new(header: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self::delimited_by(b',', header)
    }

    pub fn delimited_by(delimiter: u8, header: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut csv = Self(
            csv::WriterBuilder::new()
                .delimiter(delimiter)
                .from_writer(Vec::new()),
        );
        csv.add(header.into_iter().map(|name| text(name.as_ref())));
        csv
    }

    pub fn add(&mut self, row: impl IntoIterator<Item = String>) {
        self.0
            .write_record(row)
            .expect("rows are as long as their header");
    }

    pub fn finish(self) -> String {
        String::from_utf8(self.0.into_inner().unwrap_or_default()).expect("rows are text")
    }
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
