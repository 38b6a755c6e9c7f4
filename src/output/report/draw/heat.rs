//! A grid of values as colours, under a colour bar.

use super::frame::{Frame, Side};
use super::names::Footnotes;
use super::ruler::Ruler;
use super::shades::{Block, Shades};
use super::svg::{FONT, Picture, Size, UNIT, WIDE, text, text_width, with_tooltip};
use super::ticks::LONGEST_NAME;
use crate::content::{Heat, HeatPlace, HeatRow, Language};
use crate::stats::Estimate;
use crate::support::text::xml;

/// Beyond this, cells of one shade merge, and the page's script makes up their tooltips.
const MOST_TOOLTIPS: usize = 2000;
/// Beyond this, only some rows or columns are named.
const MOST_NAMED: usize = 64;
/// Beyond this, a phone shows colours only, in place of a map that scrolls.
const MOST_NUMBERED_COLUMNS: usize = 12;
/// What a row's name takes where it stands above the row.
const HEADING: i32 = 20 * UNIT;

struct Map<'a> {
    plot: &'a Heat,
    frame: Frame,
    shades: Shades,
    /// The names of the rows, if there is no room for them on the left.
    headings: Vec<String>,
    /// Of the widest number, with some space.
    number_width: i32,
    has_tooltips: bool,
    language: &'a Language,
}

pub fn draw(plot: &Heat, width: i32, footnotes: &mut Footnotes, language: &Language) -> Picture {
    let map = Map::new(plot, width, footnotes, language);
    let mut shapes = String::new();
    for (index, row) in plot.rows.iter().enumerate() {
        shapes += &map.row(index, row);
    }
    if !map.has_tooltips {
        shapes += &map.area_to_probe();
    }
    shapes.extend(plot.marked.map(|place| map.frame_around(place)));
    shapes += &map.shades.bar();
    let frame = map.frame.svg(false);
    Picture {
        width: map.frame.width,
        height: map.frame.height,
        content: format!("<g shape-rendering=\"crispEdges\">{shapes}</g>{frame}"),
        is_too_wide: map.frame.width > width,
    }
}

fn number(cell: &Estimate, language: &Language) -> String {
    let sign = if cell.is_lower_bound() { "≥" } else { "" };
    format!("{sign}{}", language.significant(cell.value, 3))
}

impl<'a> Map<'a> {
    fn new(plot: &'a Heat, width: i32, footnotes: &mut Footnotes, language: &'a Language) -> Self {
        let cells = || plot.rows.iter().flat_map(|row| row.cells.iter().flatten());
        let values: Vec<f64> = cells().map(|cell| cell.value).collect();
        let shades = Shades::new(&values, &plot.value_label, width, language);
        let numbers = cells().map(|cell| text_width(&number(cell, language)));
        let number_width = numbers.max().unwrap_or(0) + 2 * UNIT;

        let names: Vec<&str> = plot.rows.iter().map(|row| row.name.as_str()).collect();
        let names = footnotes.shorten(&names, LONGEST_NAME);
        let size = Size {
            width,
            height: body_height(names.len(), width),
        };
        let mut frame = frame_of(plot, &names, size, shades.height());
        let mut headings = Vec::new();
        let columns = plot.columns.len();
        let for_numbers = number_width * columns as i32;
        let is_cramped = frame.plotting_width() < for_numbers || frame.left > width / 3;
        if width < WIDE && is_cramped && names.len() <= MOST_NAMED {
            let mut size = Size {
                width,
                height: names.len() as i32 * (HEADING + 24 * UNIT),
            };
            if columns <= MOST_NUMBERED_COLUMNS {
                let margins = width - frame_of(plot, &[], size, 0).plotting_width();
                size.width = width.max(for_numbers + margins);
            }
            frame = frame_of(plot, &[], size, shades.height());
            headings = names;
        }
        Self {
            plot,
            frame,
            shades,
            headings,
            number_width,
            has_tooltips: values.len() <= MOST_TOOLTIPS,
            language,
        }
    }

    fn x_edge(&self, column: usize) -> i32 {
        let Frame { left, right, .. } = self.frame;
        left + (right - left) * column as i32 / self.plot.columns.len().max(1) as i32
    }

    fn y_edge(&self, row: usize) -> i32 {
        let Frame { top, bottom, .. } = self.frame;
        top + (bottom - top) * row as i32 / self.plot.rows.len() as i32
    }

    /// Where a row's cells begin, below any heading.
    fn top_of_cells(&self, row: usize) -> i32 {
        self.y_edge(row) + if self.headings.is_empty() { 0 } else { HEADING }
    }

    fn row(&self, index: usize, row: &HeatRow) -> String {
        let shade_of = |cell: &Option<Estimate>| cell.map(|cell| self.shades.of(cell.value));
        let top = self.top_of_cells(index);
        let mut shapes = String::new();
        if let Some(heading) = self.headings.get(index) {
            shapes += &text(
                self.frame.left + 3 * UNIT,
                top - 5 * UNIT,
                "start",
                "",
                heading,
            );
        }
        let mut end = 0;
        for alike in row
            .cells
            .chunk_by(|a, b| !self.has_tooltips && shade_of(a) == shade_of(b))
        {
            let column = end;
            end += alike.len();
            let Some(cell) = &alike[0] else { continue };
            let block = Block {
                x: self.x_edge(column),
                y: top,
                width: self.x_edge(end) - self.x_edge(column),
                height: self.y_edge(index + 1) - top,
                shade: self.shades.of(cell.value),
            };
            if self.has_tooltips {
                shapes += &with_tooltip(
                    &self.tooltip(row, column, cell),
                    &(block.svg() + &self.caption(&block, cell)),
                );
            } else {
                shapes += &block.svg();
            }
        }
        shapes
    }

    /// Nothing, unless every number of the map fits.
    fn caption(&self, block: &Block, cell: &Estimate) -> String {
        let column_width = self.frame.plotting_width() / self.plot.columns.len() as i32;
        if column_width < self.number_width || block.height <= FONT {
            return String::new();
        }
        block.text(&number(cell, self.language))
    }

    /// For `templates/scripts/probe.js`.
    fn area_to_probe(&self) -> String {
        let Frame {
            left,
            right,
            top,
            bottom,
            ..
        } = self.frame;
        format!(
            "<rect class=\"grid\" x=\"{left}\" y=\"{top}\" width=\"{}\" height=\"{}\" fill=\"none\" \
             data-columns=\"{}\" data-row-name=\"{}\" data-column-name=\"{}\" data-value-name=\"{}\"/>",
            right - left,
            bottom - top,
            self.plot.columns.len(),
            xml(&self.plot.y_label),
            xml(&self.plot.x_label),
            xml(&self.plot.value_label),
        )
    }

    /// In two colours, so that it shows on any shade.
    fn frame_around(&self, HeatPlace { row, column }: HeatPlace) -> String {
        let inset = 2 * UNIT;
        let left = self.x_edge(column) + inset;
        let right = self.x_edge(column + 1) - inset;
        let top = self.top_of_cells(row) + inset;
        let bottom = self.y_edge(row + 1) - inset;
        let path = format!("d=\"M{left} {top}H{right}V{bottom}H{left}z\" fill=\"none\"");
        format!(
            "<path class=\"marked\" {path} stroke=\"#ffffff\" stroke-width=\"40\"/>\
             <path {path} stroke=\"#D55E00\" stroke-width=\"20\"/>"
        )
    }

    fn tooltip(&self, row: &HeatRow, column: usize, cell: &Estimate) -> String {
        let Heat {
            x_label,
            y_label,
            value_label,
            columns,
            ..
        } = self.plot;
        let row = if y_label.is_empty() {
            row.name.clone()
        } else {
            format!("{y_label}: {}", row.name)
        };
        let value = self.language.estimate_in_full(cell);
        format!(
            "{row}\n{x_label}: {}\n{value_label}: {value}",
            columns[column].name
        )
    }
}

/// Of all rows, with their names on the left.
fn body_height(rows: usize, width: i32) -> i32 {
    if rows > MOST_NAMED {
        return (width * 2 / 3).max(280 * UNIT);
    }
    let row_height = (260 * UNIT / rows.max(1) as i32).clamp(17 * UNIT, 44 * UNIT);
    (rows as i32 * row_height).max(UNIT)
}

/// `names` go on the left, from the top down. The height in `body` is that of the rows alone.
fn frame_of(plot: &Heat, names: &[String], body: Size, top: i32) -> Frame {
    let shown = if names.len() > MOST_NAMED {
        11
    } else {
        names.len()
    };
    let x = Side {
        ruler: Ruler::of_names(Vec::new(), 0),
        title: &plot.x_label,
    };
    let y = Side {
        ruler: Ruler::of_names(names.iter().rev().cloned().collect(), shown),
        title: &plot.y_label,
    };
    let size = Size {
        width: body.width,
        height: top + body.height + Frame::room_below(x.title, body.width),
    };
    let mut frame = Frame::new(x, y, size, top);
    let columns = plot.columns.iter().map(|column| column.name.clone());
    frame.fit_names(&Vec::from_iter(columns));
    frame
}
