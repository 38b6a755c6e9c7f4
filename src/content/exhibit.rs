//! Figures and tables as plain data, so that games and analyses can describe them without drawing.

use crate::stats::Estimate;
use crate::support::text::{grouped, plus_minus, significant, to_precision};

#[derive(Clone, Debug)]
pub struct Exhibit {
    /// Suggests the anchor and the file name. It need not be unique or safe.
    pub id: String,
    pub title: String,
    /// Says what to see in it.
    pub caption: String,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub enum Body {
    /// Several panels are small multiples.
    Figure(Vec<Panel>),
    Table(Table),
}

impl Exhibit {
    pub fn figure(
        id: &str,
        title: impl Into<String>,
        caption: impl Into<String>,
        plot: Plot,
    ) -> Self {
        Self::panels(
            id,
            title,
            caption,
            vec![Panel {
                title: String::new(),
                plot,
            }],
        )
    }

    pub fn panels(
        id: &str,
        title: impl Into<String>,
        caption: impl Into<String>,
        panels: Vec<Panel>,
    ) -> Self {
        Self {
            id: id.into(),
            title: title.into(),
            caption: caption.into(),
            body: Body::Figure(panels),
        }
    }

    pub fn table(
        id: &str,
        title: impl Into<String>,
        caption: impl Into<String>,
        table: Table,
    ) -> Self {
        Self {
            id: id.into(),
            title: title.into(),
            caption: caption.into(),
            body: Body::Table(table),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Panel {
    pub title: String,
    pub plot: Plot,
}

#[derive(Clone, Debug)]
pub enum Plot {
    Curves(Curves),
    Heat(Heat),
    Bars(Bars),
}

#[derive(Clone, Debug)]
pub struct Curves {
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

#[derive(Clone, Debug)]
pub struct Axis {
    pub label: String,
    pub scale: Scale,
    /// Fixed ends; without them the axis fits the data.
    pub range: Option<(f64, f64)>,
}

impl Axis {
    pub fn new(label: impl Into<String>, scale: Scale) -> Self {
        Self {
            label: label.into(),
            scale,
            range: None,
        }
    }

    /// `name` on `scale`, with a label that says so.
    pub fn scaled(name: &str, scale: Scale) -> Self {
        match scale {
            Scale::Log2 => Self::new(format!("log₂ {name}"), scale),
            Scale::Log => Self::new(format!("{name}, log scale"), scale),
            _ => Self::new(name, scale),
        }
    }

    /// The label without the scale, for where the plain values are given.
    pub fn variable(&self) -> &str {
        self.label
            .trim_start_matches("log₂ ")
            .trim_end_matches(", log scale")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Scale {
    Linear,
    /// Linear, with ticks on whole numbers only.
    Whole,
    Log,
    /// Logarithmic, and ticked with the exponent: log₂ of the value.
    Log2,
    /// The value is an index into these names.
    Names(Vec<String>),
}

#[derive(Clone, Debug)]
pub struct Series {
    /// Series of one name share a colour and a legend entry.
    pub name: String,
    pub mark: Mark,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Simulated values: markers with intervals.
    Points,
    /// The same, joined to guide the eye.
    JoinedPoints,
    /// Simulated shares: columns of this many outcomes each.
    Columns(u64),
    /// Exact values: a solid line.
    Exact,
    /// Exact shares: a dark step over each column.
    ExactSteps(u64),
    /// A bound, an asymptote or a formula: a dashed line without colour.
    Reference,
}

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub x: f64,
    pub y: Estimate,
}

impl Series {
    pub fn of_values(
        name: impl Into<String>,
        mark: Mark,
        values: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        let points = values
            .into_iter()
            .map(|(x, y)| Point {
                x,
                y: Estimate::exact(y),
            })
            .collect();
        Self {
            name: name.into(),
            mark,
            points,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Heat {
    pub x_label: String,
    pub y_label: String,
    pub value_label: String,
    pub columns: Vec<HeatColumn>,
    /// From the top down.
    pub rows: Vec<(String, Vec<Option<Estimate>>)>,
}

#[derive(Clone, Debug)]
pub struct HeatColumn {
    /// For readers, such as `1,000`.
    pub name: String,
    /// For programs, such as `1000`.
    pub value: String,
}

impl HeatColumn {
    pub fn plain(value: impl ToString) -> Self {
        Self {
            name: value.to_string(),
            value: value.to_string(),
        }
    }
}

/// Horizontal bars, each stacked from `parts`. With one part, bars take their row's colour.
#[derive(Clone, Debug)]
pub struct Bars {
    pub value_label: String,
    pub parts: Vec<String>,
    pub rows: Vec<(String, Vec<Estimate>)>,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Datum>>,
}

impl Table {
    /// Columns that are empty in every row are left out.
    pub fn new(
        columns: impl IntoIterator<Item = impl Into<String>>,
        mut rows: Vec<Vec<Datum>>,
    ) -> Self {
        let mut columns: Vec<String> = columns.into_iter().map(Into::into).collect();
        for column in (1..columns.len()).rev() {
            if !rows.is_empty() && rows.iter().all(|row| matches!(row[column], Datum::Empty)) {
                columns.remove(column);
                rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        Self { columns, rows }
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row[column].value().is_some())
    }
}

#[derive(Clone, Debug)]
pub enum Datum {
    Empty,
    Text(String),
    /// A command to copy.
    Code(String),
    /// A verdict, and whether it is good news, if it is either.
    Verdict(&'static str, Option<bool>),
    Count(u64),
    Number(f64),
    /// A number of which two digits are worth showing.
    Rough(f64),
    Estimate(Estimate),
    /// An exact value, which may be a lower bound.
    Exact(Estimate),
    /// A simulated value, and the exact one if it is known.
    Checked(Estimate, Option<Estimate>),
    /// A share, shown in percent.
    Share(Estimate),
}

impl Datum {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub fn or_empty<T>(value: Option<T>, make: fn(T) -> Self) -> Self {
        value.map_or(Self::Empty, make)
    }

    pub fn value(&self) -> Option<f64> {
        match self {
            Self::Count(count) => Some(*count as f64),
            Self::Number(value) | Self::Rough(value) => Some(*value),
            Self::Estimate(estimate)
            | Self::Exact(estimate)
            | Self::Checked(estimate, _)
            | Self::Share(estimate) => Some(estimate.value),
            _ => None,
        }
    }

    pub fn shown(&self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Text(text) | Self::Code(text) => text.clone(),
            Self::Verdict(word, _) => (*word).into(),
            Self::Count(count) => grouped(count),
            Self::Number(value) => significant(*value, 5),
            Self::Rough(value) => significant(*value, 2),
            Self::Estimate(estimate) | Self::Checked(estimate, None) => shown(estimate),
            Self::Exact(exact) if exact.is_lower_bound() => {
                format!("≥ {}", significant(exact.value, 5))
            }
            Self::Exact(exact) => significant(exact.value, 5),
            Self::Checked(estimate, Some(exact)) => {
                format!(
                    "{}\n(exact {})",
                    shown(estimate),
                    Self::Exact(*exact).shown()
                )
            }
            Self::Share(share) if share.half_width() < 1e-12 => {
                crate::support::text::percent(share.value)
            }
            Self::Share(share) => {
                let text = shown(&Estimate::sum([(100.0, *share)]));
                if text.contains('(') {
                    text.replacen(" (", "% (", 1)
                } else {
                    text + "%"
                }
            }
        }
    }
}

/// `8.02 ± 0.05`; `≥ 19.8` for a lower bound; `1.3 (1.1 to 1.9)` for a lopsided interval.
pub fn shown(estimate: &Estimate) -> String {
    let Estimate {
        value, low, high, ..
    } = *estimate;
    let half_width = estimate.half_width();
    match (low.is_finite(), high.is_finite()) {
        (true, false) => format!(
            "≥ {}",
            plus_minus(value, if low == 0.0 { 0.0 } else { value - low })
        ),
        (false, true) => format!("≤ {}", to_precision(value, high - value)),
        (true, true) if half_width > 1e-12 * value.abs() => {
            if (low + half_width - value).abs() <= 0.1 * half_width {
                plus_minus(value, half_width)
            } else {
                format!(
                    "{} ({})",
                    to_precision(value, half_width),
                    shown_interval(estimate)
                )
            }
        }
        _ => significant(value, 5),
    }
}

/// `7.97 to 8.07`.
pub fn shown_interval(estimate: &Estimate) -> String {
    let widest = (estimate.value - estimate.low).max(estimate.high - estimate.value);
    let end = |end: f64| {
        // A far end must not round the near one away.
        let own = (end - estimate.value).abs();
        to_precision(
            end,
            if own > 0.0 && own < widest / 10.0 {
                own
            } else {
                widest
            },
        )
    };
    match (estimate.low.is_finite(), estimate.high.is_finite()) {
        (true, true) if estimate.low.fract() == 0.0 && estimate.high.fract() == 0.0 => {
            format!(
                "{} to {}",
                significant(estimate.low, 9),
                significant(estimate.high, 9)
            )
        }
        (true, true) => format!("{} to {}", end(estimate.low), end(estimate.high)),
        (true, false) => format!("{} or more", significant(estimate.low, 5)),
        (false, true) => format!("{} or less", significant(estimate.high, 5)),
        (false, false) => "unbounded".into(),
    }
}
