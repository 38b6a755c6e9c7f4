//! What a figure shows, before it is drawn.

use crate::stats::Estimate;

#[derive(Clone, Debug)]
pub struct Panel {
    pub title: String,
    pub plot: Plot,
}

impl Panel {
    pub fn untitled(plot: Plot) -> Self {
        let title = String::new();
        Self { title, plot }
    }

    pub fn curves(title: impl Into<String>, curves: Curves) -> Self {
        let (title, plot) = (title.into(), Plot::Curves(curves));
        Self { title, plot }
    }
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
    /// What the values are. Its title also names a logarithmic scale.
    pub name: String,
    /// An author's, in place of all that.
    pub own_title: Option<String>,
    pub scale: Scale,
    /// Fixed ends; without them the axis fits the data.
    pub range: Option<(f64, f64)>,
    /// Values of other panels that it must fit too, so that all have the same axis.
    pub also_fits: Vec<f64>,
    pub is_percent: bool,
    /// What a linear y axis always reaches: 0, or the target of its values.
    pub origin: f64,
}

impl Axis {
    pub fn new(name: impl Into<String>, scale: Scale) -> Self {
        Self {
            name: name.into(),
            own_title: None,
            scale,
            range: None,
            also_fits: Vec::new(),
            is_percent: false,
            origin: 0.0,
        }
    }

    pub fn around(self, origin: f64) -> Self {
        Self { origin, ..self }
    }

    pub fn in_percent(mut self) -> Self {
        self.is_percent = true;
        self
    }

    /// What each value must be followed by, where an author's title may not say it.
    pub fn unit(&self) -> &'static str {
        if self.own_title.is_some() && self.is_percent {
            "%"
        } else {
            ""
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Scale {
    Linear,
    /// Linear, with ticks on whole numbers only.
    Whole,
    Log,
    /// Logarithmic, and ticked with the exponent, or under an author's title with the power of 2.
    Log2,
    /// The value is an index into these names.
    Names(Vec<String>),
}

impl Scale {
    /// Logarithmic if that holds, and else `self`.
    pub fn or_log_if(self, holds: bool) -> Self {
        if holds { Self::Log } else { self }
    }

    pub fn is_logarithmic(&self) -> bool {
        matches!(self, Self::Log | Self::Log2)
    }
}

#[derive(Clone, Debug)]
pub struct Series {
    /// Series of one name share a colour and a legend entry.
    pub name: String,
    pub mark: Mark,
    pub points: Vec<Point>,
    /// Empty, or one for each point. Such a series is never thinned.
    pub details: Vec<Detail>,
    /// How far apart the outcomes of a column are.
    pub step: f64,
    /// Whether its name is a size. Sizes get shades that no strategy has.
    pub is_a_size: bool,
}

/// Of a point that stands for a strategy of its own.
#[derive(Clone, Debug)]
pub struct Detail {
    pub label: String,
    /// With its interval.
    pub x: Estimate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Simulated values: markers with intervals.
    Points,
    /// Filled markers with intervals, which stand out among others.
    Chosen,
    /// Markers, joined to guide the eye.
    JoinedPoints,
    /// Simulated shares: columns of this many outcomes each.
    Columns(i64),
    /// All that lies beyond an end of the axis: a column like the others, but without colour.
    Rest(i64),
    /// Exact values: a solid line.
    Exact,
    /// Exact shares: a dark step over each column.
    ExactSteps(i64),
    /// A bound, an asymptote or a formula: a dashed line without colour.
    Reference,
    /// The best points of other series, from the left: named rings, joined by stairs.
    Frontier,
    /// The states of a chain: a thin line.
    Trace,
    /// A shaded stretch of the y axis, given by the first point's interval.
    Band,
}

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub x: f64,
    pub y: Estimate,
}

impl Point {
    pub fn new(x: f64, y: Estimate) -> Self {
        Self { x, y }
    }

    pub fn exact(x: f64, y: f64) -> Self {
        Self::new(x, Estimate::exact(y))
    }

    /// What the y axis must fit. An interval from two or three trials must not squash all else.
    pub fn heights_to_show(&self) -> Vec<f64> {
        let y = self.y;
        let reach = y.value.abs().max(1.0);
        let mut heights = vec![y.value];
        if y.high <= y.value + reach {
            heights.push(y.high);
        }
        // Above zero, the axis shows the lower end anyway, or is logarithmic.
        let lowest = if y.value < 0.0 { y.value - reach } else { -1.0 };
        if (lowest..0.0).contains(&y.low) {
            heights.push(y.low);
        }
        heights
    }
}

impl Series {
    pub fn new(
        name: impl Into<String>,
        mark: Mark,
        points: impl IntoIterator<Item = Point>,
    ) -> Self {
        Self {
            name: name.into(),
            mark,
            points: points.into_iter().collect(),
            details: Vec::new(),
            step: 1.0,
            is_a_size: false,
        }
    }

    /// Adds a point that stands for a strategy of its own, at the value of `x`.
    pub fn add_named(&mut self, label: String, x: Estimate, y: Estimate) {
        self.points.push(Point::new(x.value, y));
        self.details.push(Detail { label, x });
    }

    /// Those of `all` that are not empty.
    pub fn with_points(all: impl IntoIterator<Item = Self>) -> Vec<Self> {
        Vec::from_iter(all.into_iter().filter(|each| !each.points.is_empty()))
    }

    pub fn points_of(all: &[Self]) -> impl Iterator<Item = &Point> {
        all.iter().flat_map(|series| &series.points)
    }
}

#[derive(Clone, Debug)]
pub struct Heat {
    pub x_label: String,
    pub y_label: String,
    pub value_label: String,
    pub columns: Vec<HeatColumn>,
    /// From the top down.
    pub rows: Vec<HeatRow>,
    /// A cell to draw a frame around.
    pub marked: Option<HeatPlace>,
    pub colouring: Colouring,
}

/// What the colours of a heat map show.
#[derive(Clone, Debug)]
pub enum Colouring {
    Values,
    /// The values, with gains and losses in two colours.
    AroundZero,
    /// Something else, with an entry for each cell.
    Comparison {
        name: String,
        rows: Vec<Vec<Option<Estimate>>>,
    },
}

impl Heat {
    /// What decides the colours in that row.
    pub fn coloured(&self, row: usize) -> &[Option<Estimate>] {
        match &self.colouring {
            Colouring::Comparison { rows, .. } => &rows[row],
            Colouring::Values | Colouring::AroundZero => &self.rows[row].cells,
        }
    }

    /// Those that have a value.
    pub fn cells(&self) -> impl Iterator<Item = &Estimate> {
        self.rows.iter().flat_map(|row| row.cells.iter().flatten())
    }

    pub fn mixes_exact_and_simulated(&self) -> bool {
        let is_exact = |cell: &Estimate| cell.half_width() == 0.0;
        self.cells().any(is_exact) && !self.cells().all(is_exact)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct HeatPlace {
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Debug)]
pub struct HeatRow {
    pub name: String,
    pub cells: Vec<Option<Estimate>>,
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
    /// Empty, or whether each part is good news, bad news or neither, which then decides its colour.
    /// Bars of one part have an entry for each bar.
    pub are_good: Vec<Option<bool>>,
    pub rows: Vec<Bar>,
}

#[derive(Clone, Debug)]
pub struct Bar {
    pub name: String,
    pub parts: Vec<Estimate>,
}

impl Bar {
    pub fn new(name: impl Into<String>, parts: impl IntoIterator<Item = Estimate>) -> Self {
        let (name, parts) = (name.into(), parts.into_iter().collect());
        Self { name, parts }
    }
}

impl Bars {
    pub fn stacked(value_label: String, parts: Vec<String>, rows: Vec<Bar>) -> Self {
        Self {
            value_label,
            parts,
            are_good: Vec::new(),
            rows,
        }
    }

    /// Bars of one part each.
    pub fn plain(value_label: String, rows: Vec<Bar>) -> Self {
        Self::stacked(value_label.clone(), vec![value_label], rows)
    }
}
