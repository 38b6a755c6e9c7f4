//! CSV, at full precision. An undefined value is empty.

use crate::analysis::claims::Judgement;
use crate::content::exhibit::{Body, Datum, Mark, Plot, Scale, Table};
use crate::output::report::Item;
use crate::results::{Cell, Results};
use crate::stats::Estimate;
use crate::support::json;
use crate::support::text::shortest;

/// Without it, Excel does not take a file for UTF-8. Programs that read the other files would trip over it.
const BYTE_ORDER_MARK: char = '\u{feff}';

fn written(
    header: impl IntoIterator<Item = impl AsRef<str>>,
    rows: impl Iterator<Item = Vec<String>>,
) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in [header.into_iter().map(|name| text(name.as_ref())).collect()]
        .into_iter()
        .chain(rows)
    {
        writer
            .write_record(row)
            .expect("rows are as long as their header");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
}

/// A leading `'` keeps a spreadsheet from reading it as a formula.
fn text(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula {
        format!("'{text}")
    } else {
        text.into()
    }
}

/// A parameter's value, which may be a number. A negative one is no formula.
fn value(spelled: &str) -> String {
    if spelled.parse::<f64>().is_ok_and(f64::is_finite) {
        spelled.into()
    } else {
        text(spelled)
    }
}

fn number(value: impl Into<Option<f64>>) -> String {
    value
        .into()
        .filter(|value| value.is_finite())
        .map(shortest)
        .unwrap_or_default()
}

fn with_interval(estimate: &Estimate) -> [String; 3] {
    [estimate.value, estimate.low, estimate.high].map(number)
}

pub fn summary_csv(results: &Results) -> String {
    let row = |cell: &Cell| {
        let (histogram, moments) = (&cell.tally.histogram, cell.tally.histogram.moments());
        let mean = moments.mean_estimate();
        let names = [
            &cell.study,
            &cell.setup.game,
            &cell.setup.strategy,
            &cell.label,
        ]
        .map(|name| text(name));
        let counts = [cell.setup.n, cell.seed, cell.trials, cell.tally.unfinished]
            .map(|count| count.to_string());
        let estimates = [
            Some(mean.value),
            mean.se,
            moments.variance().map(f64::sqrt),
            Some(mean.low),
            Some(mean.high),
        ]
        .map(number);
        let ranks = [
            histogram.min(),
            histogram.percentile(50),
            histogram.percentile(95),
            histogram.max(),
        ]
        .map(|rank| rank.to_string());
        names
            .into_iter()
            .chain(counts)
            .chain(estimates)
            .chain(ranks)
            .chain([number(cell.exact_mean), json::compact(&cell.setup.params)])
            .collect()
    };
    let header = "study,game,strategy,label,n,seed,trials,unfinished,mean,se,sd,ci_low,ci_high,min,median,p95,max,exact_mean,params";
    written(header.split(','), results.cells.iter().map(row))
}

pub fn claims_csv(judgements: &[Judgement]) -> String {
    let row = |Judgement {
                   claim,
                   verdict,
                   claimed,
                   evidence,
               }: &Judgement| {
        let measured = evidence
            .map(|evidence| with_interval(&evidence.measured))
            .unwrap_or_default();
        let basis = evidence
            .map(|evidence| evidence.basis.words())
            .unwrap_or_default();
        let before = [&claim.id, verdict.word(), claim.expect.word(), claimed].map(text);
        before
            .into_iter()
            .chain(measured)
            .chain([&basis, &claim.source, &claim.says, &claim.why].map(|words| text(words)))
            .collect()
    };
    written(
        "id,verdict,expect,claimed,measured,low,high,basis,source,says,why".split(','),
        judgements.iter().map(row),
    )
}

/// For spreadsheets. An estimate takes three columns, and a checked one four.
pub fn table_csv(table: &Table) -> String {
    let width = |datum: &Datum| match datum {
        Datum::Checked(..) => 4,
        Datum::Estimate(_) | Datum::Share(_) => 3,
        _ => 1,
    };
    let widths: Vec<usize> = (0..table.columns.len())
        .map(|column| {
            table
                .rows
                .iter()
                .map(|row| width(&row[column]))
                .max()
                .unwrap_or(1)
        })
        .collect();
    let names = table
        .columns
        .iter()
        .zip(&widths)
        .flat_map(|(name, &width)| {
            ["", " low", " high", " exact"][..width]
                .iter()
                .map(move |end| format!("{name}{end}"))
        });
    let fields = |(datum, &width): (&Datum, &usize)| {
        let mut fields = match datum {
            Datum::Estimate(estimate) | Datum::Share(estimate) => with_interval(estimate).to_vec(),
            Datum::Checked(estimate, exact) => with_interval(estimate)
                .into_iter()
                .chain([number(exact.map(|exact| exact.value))])
                .collect(),
            Datum::Exact(exact) => vec![number(exact.value)],
            Datum::Count(count) => vec![count.to_string()],
            Datum::Number(value) | Datum::Rough(value) => vec![number(*value)],
            other => vec![text(&other.shown())],
        };
        fields.resize(width, String::new());
        fields
    };
    let rows = table
        .rows
        .iter()
        .map(|row| row.iter().zip(&widths).flat_map(fields).collect());
    format!("{BYTE_ORDER_MARK}{}", written(names, rows))
}

/// One row for each point, cell or bar.
pub fn figure_csv(item: &Item) -> String {
    let Body::Figure(panels) = &item.exhibit.body else {
        return String::new();
    };
    let mut rows = Vec::new();
    let mut add = |names: [&str; 3], x: String, y: &Estimate| {
        rows.push(
            names
                .map(text)
                .into_iter()
                .chain([x])
                .chain(with_interval(y))
                .collect(),
        )
    };
    for panel in panels {
        match &panel.plot {
            Plot::Curves(plot) => {
                let panel = if panel.title.is_empty() && panels.len() > 1 {
                    plot.x.variable()
                } else {
                    &panel.title
                };
                for (series, point) in plot
                    .series
                    .iter()
                    .flat_map(|series| series.points.iter().map(move |point| (series, point)))
                {
                    let kind = match series.mark {
                        Mark::Exact | Mark::ExactSteps(_) => "exact",
                        Mark::Reference => "reference",
                        _ => "value",
                    };
                    let x = match &plot.x.scale {
                        Scale::Names(names) => names
                            .get(point.x as usize)
                            .map(|name| value(name))
                            .unwrap_or_default(),
                        _ => number(point.x),
                    };
                    add([panel, &series.name, kind], x, &point.y);
                }
            }
            Plot::Heat(plot) => {
                for (name, cells) in &plot.rows {
                    let filled = plot
                        .columns
                        .iter()
                        .zip(cells)
                        .filter_map(|(column, cell)| Some((column, cell.as_ref()?)));
                    filled.for_each(|(column, cell)| {
                        add(["", name, "value"], value(&column.value), cell)
                    });
                }
            }
            Plot::Bars(plot) => {
                for (name, parts) in &plot.rows {
                    plot.parts
                        .iter()
                        .zip(parts)
                        .for_each(|(part, value)| add(["", name, "value"], text(part), value));
                }
            }
        }
    }
    written(
        ["panel", "series", "kind", "x", "y", "low", "high"],
        rows.into_iter(),
    )
}
