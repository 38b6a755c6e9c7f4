//! What a table holds, before its numbers are spelled.

use crate::stats::Estimate;

#[derive(Clone, Debug)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Datum>>,
    pub layout: TableLayout,
    /// If there are too many rows for a page, the places of those to show. By default the first.
    pub excerpt: Option<Vec<usize>>,
    /// Empty, or for each row where to see more of it in the page.
    pub links: Vec<Option<Link>>,
    /// The places of the rows that begin a block, such as the ranking at another size. In rising order.
    pub breaks: Vec<usize>,
}

#[derive(Clone, Debug, serde::Serialize)]
pub struct Link {
    pub text: String,
    /// Empty if `text` is a command to run.
    pub anchor: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableLayout {
    Grid,
    /// Each row is a block of text beside its verdict.
    Claims,
}

#[derive(Clone, Debug)]
pub struct Column {
    /// Its name in CSV files. Programs rely on it, so it never changes.
    pub key: String,
    /// What readers see.
    pub heading: String,
}

impl Column {
    /// For a name that the user has chosen.
    pub fn named(name: &str) -> Self {
        Self {
            key: name.into(),
            heading: name.into(),
        }
    }
}

impl Table {
    /// The page stays quick to open; the files under `tables/` have every row.
    pub const MOST_ROWS_ON_A_PAGE: usize = 1500;

    /// Columns that are empty in every row are left out.
    pub fn new(mut columns: Vec<Column>, mut rows: Vec<Vec<Datum>>) -> Self {
        for column in (1..columns.len()).rev() {
            if !rows.is_empty() && rows.iter().all(|row| matches!(row[column], Datum::Empty)) {
                columns.remove(column);
                for row in &mut rows {
                    row.remove(column);
                }
            }
        }
        rows.iter_mut().for_each(Vec::shrink_to_fit);
        Self {
            columns,
            rows,
            layout: TableLayout::Grid,
            excerpt: None,
            links: Vec::new(),
            breaks: Vec::new(),
        }
    }

    /// With a break before each of the `blocks` of rows.
    pub fn of_blocks(
        columns: Vec<Column>,
        blocks: impl IntoIterator<Item = Vec<Vec<Datum>>>,
    ) -> Self {
        let (mut rows, mut breaks) = (Vec::new(), Vec::new());
        for block in blocks {
            breaks.push(rows.len());
            rows.extend(block);
        }
        let table = Self::new(columns, rows);
        Self { breaks, ..table }
    }

    pub fn for_a_page(&self) -> Self {
        let first: Vec<usize> = (0..self.rows.len().min(Self::MOST_ROWS_ON_A_PAGE)).collect();
        let places = self.excerpt.as_ref().unwrap_or(&first);
        let block_of = |row: usize| self.breaks.partition_point(|&first| first <= places[row]);
        let breaks = (1..places.len()).filter(|&row| block_of(row) != block_of(row - 1));
        let links = places.iter().filter_map(|&place| self.links.get(place));
        Self {
            columns: self.columns.clone(),
            rows: Vec::from_iter(places.iter().map(|&place| self.rows[place].clone())),
            layout: self.layout,
            excerpt: None,
            breaks: breaks.collect(),
            links: links.cloned().collect(),
        }
    }

    pub fn headings(&self) -> Vec<String> {
        Vec::from_iter(self.columns.iter().map(|column| column.heading.clone()))
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        let is_a_number = |datum: &Datum| {
            datum.value().is_some() || matches!(datum, Datum::Ordered { key: Some(_), .. })
        };
        self.rows.iter().any(|row| is_a_number(&row[column]))
    }
}

#[derive(Clone, Debug)]
pub enum Datum {
    Empty,
    Text(String),
    /// Text with a second line in a quieter voice.
    Noted {
        text: String,
        note: String,
    },
    /// Text that sorts among numbers, if it has a `key`: `width/2.6`, or `best` among gaps.
    Ordered {
        text: String,
        key: Option<f64>,
    },
    /// A command to copy.
    Code(String),
    /// `is_good` is `None` if it is neither good news nor bad.
    Verdict {
        word: String,
        is_good: Option<bool>,
    },
    Count(u64),
    /// An outcome or a measure.
    Whole(i64),
    Number(f64),
    /// A number whose digits are worth showing down to that `place`, however many they are.
    Fine {
        value: f64,
        place: f64,
    },
    /// A value that is known only to `within` so much, as a percentile is to the width of its bin.
    Near {
        value: f64,
        within: f64,
    },
    /// A number of which two digits are worth showing.
    Rough(f64),
    /// A share in percent, of which two digits are worth showing.
    RoughShare(f64),
    Estimate(Estimate),
    /// One sample's value, with the range of others like it.
    Range(Estimate),
    /// An exact value, which may be a lower bound.
    Exact(Estimate),
    Checked {
        simulated: Estimate,
        /// Boxed, since the largest variant sets the size of every cell of every table.
        exact: Option<Box<Estimate>>,
    },
    /// A share, shown in percent.
    Share(Estimate),
}

impl Datum {
    /// Empty text is an empty cell.
    pub fn text(text: impl Into<String>) -> Self {
        let text = text.into();
        if text.is_empty() {
            Self::Empty
        } else {
            Self::Text(text)
        }
    }

    pub fn noted(text: String, note: String) -> Self {
        Self::Noted { text, note }
    }

    pub fn checked(simulated: Estimate, exact: Option<Estimate>) -> Self {
        let exact = exact.map(Box::new);
        Self::Checked { simulated, exact }
    }

    pub fn or_empty<T>(value: Option<T>, make: fn(T) -> Self) -> Self {
        value.map_or(Self::Empty, make)
    }

    /// What it sorts by, if it is a number.
    pub fn value(&self) -> Option<f64> {
        match self {
            Self::Count(count) => Some(*count as f64),
            Self::Whole(value) => Some(*value as f64),
            Self::Number(value)
            | Self::Fine { value, .. }
            | Self::Near { value, .. }
            | Self::Rough(value)
            | Self::RoughShare(value) => Some(*value),
            Self::Estimate(estimate)
            | Self::Range(estimate)
            | Self::Exact(estimate)
            | Self::Share(estimate) => Some(estimate.value),
            Self::Checked { simulated, .. } => Some(simulated.value),
            Self::Empty
            | Self::Text(_)
            | Self::Noted { .. }
            | Self::Ordered { .. }
            | Self::Code(_)
            | Self::Verdict { .. } => None,
        }
    }
}
