//! The data of a table or a figure.

use std::io::{self, Write};

use super::writer::{Csv, number, text, text_or_number, with_interval};
use crate::content::{
    Bars, Column, Curves, Datum, Detail, Heat, Language, Mark, Panel, Plot, Scale, Table, say,
};
use crate::stats::Estimate;

/// Without it, Excel does not take a file for UTF-8. Programs that read the other files would trip
/// over it.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// For spreadsheets.
pub fn table(table: &Table, language: &Language, out: &mut dyn Write) -> io::Result<()> {
    let mut widths = vec![1; table.columns.len()];
    for row in &table.rows {
        for (width, datum) in widths.iter_mut().zip(row) {
            *width = columns_taken(datum).max(*width);
        }
    }
    let mut header = Vec::new();
    for (column, &width) in table.columns.iter().zip(&widths) {
        header.extend(headings(column, language).into_iter().take(width));
    }
    write!(out, "{BYTE_ORDER_MARK}")?;
    let mut csv = Csv::delimited_by(language.delimiter(), out, header);
    for row in &table.rows {
        let mut line = Vec::new();
        for (datum, &width) in row.iter().zip(&widths) {
            let end = line.len() + width;
            line.extend(fields(datum, language));
            line.resize(end, String::new());
        }
        csv.add(line);
    }
    csv.finish()
}

/// An estimate takes the first three, and a checked one all four.
fn headings(column: &Column, language: &Language) -> [String; 4] {
    // Programs read the English files, so those keep their names whatever the page says.
    let name = if language.is_english() {
        &column.key
    } else {
        &column.heading
    };
    [
        name.clone(),
        say!(language, "heading-low", heading = name),
        say!(language, "heading-high", heading = name),
        say!(language, "heading-exact", heading = name),
    ]
}

fn columns_taken(datum: &Datum) -> usize {
    match datum {
        Datum::Checked { .. } => 4,
        Datum::Estimate(_) | Datum::Range(_) | Datum::Share(_) => 3,
        _ => 1,
    }
}

fn fields(datum: &Datum, language: &Language) -> Vec<String> {
    let numbers = match (datum, datum.value()) {
        (_, None) => return vec![text(&language.datum_as_text(datum))],
        (Datum::Estimate(estimate) | Datum::Range(estimate) | Datum::Share(estimate), _) => {
            with_interval(estimate).into()
        }
        (Datum::Checked { simulated, exact }, _) => {
            let exact = number(exact.as_ref().map(|exact| exact.value));
            [&with_interval(simulated)[..], &[exact]].concat()
        }
        // A float might round these.
        (Datum::Count(count), _) => vec![count.to_string()],
        (Datum::Whole(value), _) => vec![value.to_string()],
        (_, value) => vec![number(value)],
    };
    Vec::from_iter(numbers.into_iter().map(|field| language.number(field)))
}

/// One row for each point, cell or bar.
pub fn figure(panels: &[Panel], out: &mut dyn Write) -> io::Result<()> {
    let has_details = panels.iter().any(|panel| match &panel.plot {
        Plot::Curves(plot) => plot.series.iter().any(|each| !each.details.is_empty()),
        Plot::Heat(_) | Plot::Bars(_) => false,
    });
    let mut header = vec!["panel", "series", "kind", "x", "y", "low", "high"];
    if has_details {
        header.extend(["label", "x_low", "x_high"]);
    }
    let width = header.len();
    header.extend(["x_name", "y_name", "x_unit", "y_unit"]);
    let mut points = Points {
        width,
        csv: Csv::new(out, header),
    };
    for panel in panels {
        match &panel.plot {
            Plot::Curves(plot) if panel.title.is_empty() && panels.len() > 1 => {
                points.add_curves(&plot.x.name, plot)
            }
            Plot::Curves(plot) => points.add_curves(&panel.title, plot),
            Plot::Heat(plot) => points.add_heat(plot),
            Plot::Bars(plot) => points.add_bars(plot),
        }
    }
    points.csv.finish()
}

struct Points<'a> {
    csv: Csv<'a>,
    /// Of a row, without what its axes are.
    width: usize,
}

fn point_row(panel: &str, series: &str, kind: &str, x: String, y: &Estimate) -> Vec<String> {
    let [y, low, high] = with_interval(y);
    vec![text(panel), text(series), kind.into(), x, y, low, high]
}

impl Points<'_> {
    /// Each of `axes` has its name, and whether it is in percent.
    fn add(&mut self, mut row: Vec<String>, axes: [(&str, bool); 2]) {
        row.resize(self.width, String::new());
        row.extend(axes.map(|(name, _)| text(name)));
        row.extend(axes.map(|(_, is_percent)| if is_percent { "%" } else { "" }.into()));
        self.csv.add(row);
    }

    fn add_curves(&mut self, panel: &str, plot: &Curves) {
        let axes = [&plot.x, &plot.y].map(|axis| (axis.name.as_str(), axis.is_percent));
        for series in &plot.series {
            let kind = match series.mark {
                Mark::Exact | Mark::ExactSteps(_) => "exact",
                Mark::Reference | Mark::Frontier | Mark::Band => "reference",
                Mark::Rest(_) => "rest",
                Mark::Points
                | Mark::Chosen
                | Mark::JoinedPoints
                | Mark::Columns(_)
                | Mark::Trace => "value",
            };
            for (place, point) in series.points.iter().enumerate() {
                let x = match &plot.x.scale {
                    Scale::Names(names) => names
                        .get(point.x as usize)
                        .map_or(String::new(), |name| text_or_number(name)),
                    _ => number(point.x),
                };
                let mut row = point_row(panel, &series.name, kind, x, &point.y);
                if let Some(Detail { label, x }) = series.details.get(place) {
                    let [_, low, high] = with_interval(x);
                    row.extend([text(label), low, high]);
                }
                self.add(row, axes);
            }
        }
    }

    fn add_heat(&mut self, plot: &Heat) {
        let has_exact = plot.mixes_exact_and_simulated();
        for row in &plot.rows {
            for (column, cell) in plot.columns.iter().zip(&row.cells) {
                let Some(cell) = cell else { continue };
                let is_exact = has_exact && cell.half_width() == 0.0;
                let kind = if is_exact { "exact" } else { "value" };
                let x = text_or_number(&column.value);
                let point = point_row(&plot.y_label, &row.name, kind, x, cell);
                self.add(point, [(&plot.x_label, false), (&plot.value_label, false)]);
            }
        }
    }

    fn add_bars(&mut self, plot: &Bars) {
        let is_percent = plot.value_label.ends_with("(%)");
        for bar in &plot.rows {
            for (part, value) in plot.parts.iter().zip(&bar.parts) {
                let point = point_row("", &bar.name, "value", text(part), value);
                self.add(point, [("", false), (&plot.value_label, is_percent)]);
            }
        }
    }
}
