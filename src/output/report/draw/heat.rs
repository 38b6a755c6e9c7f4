//! A grid of values as colours, under a colour bar.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};

use super::canvas::{Canvas, font};
use super::frame::Frame;
use super::names::Footnotes;
use super::ruler::Ruler;
use super::shades::{self, Shades};
use super::svg::{FONT, Picture, Size, UNIT, WIDE, text_width};
use super::ticks::LONGEST_NAME;
use crate::content::{Heat, HeatPlace, HeatRow, Language};
use crate::stats::Estimate;
use crate::support::text::xml;

/// Beyond this, cells of one shade merge, and the page's script makes up their tooltips.
const MOST_TOOLTIPS: usize = 2000;
/// Beyond this, only some rows or columns are named.
const MOST_NAMED: usize = 64;
const NAMED_AMONG_MANY: usize = 11;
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
    has_exact: bool,
    has_tooltips: bool,
    language: &'a Language,
}

pub fn draw(plot: &Heat, width: i32, footnotes: &mut Footnotes, language: &Language) -> Picture {
    let map = Map::new(plot, width, footnotes, language);
    let canvas = map.frame.canvas();
    canvas.group("shape-rendering=\"crispEdges\"", || {
        for (index, row) in plot.rows.iter().enumerate() {
            map.row(index, row, &canvas);
        }
        if !map.has_tooltips {
            canvas.add(&map.area_to_probe());
        }
        if let Some(place) = plot.marked {
            map.frame_around(place, &canvas);
        }
        map.shades.draw_bar(&canvas);
    });
    map.frame.draw(&canvas, false);
    Picture {
        is_too_wide: map.frame.width > width,
        ..canvas.picture()
    }
}

/// Among exact values, a simulated one is marked.
fn number(cell: &Estimate, has_exact: bool, language: &Language) -> String {
    let sign = match cell.half_width() {
        _ if cell.is_lower_bound() => "≥",
        half_width if has_exact && half_width > 0.0 => "≈",
        _ => "",
    };
    format!("{sign}{}", language.significant(cell.value, 3))
}

impl<'a> Map<'a> {
    fn new(plot: &'a Heat, width: i32, footnotes: &mut Footnotes, language: &'a Language) -> Self {
        let shades = Shades::new(plot, width, language);
        let has_exact = plot.mixes_exact_and_simulated();
        let numbers = plot.cells().map(|cell| number(cell, has_exact, language));
        let number_width = numbers.map(|text| text_width(&text)).max().unwrap_or(0) + 2 * UNIT;

        let names: Vec<&str> = plot.rows.iter().map(|row| row.name.as_str()).collect();
        let names = footnotes.shorten(&names, LONGEST_NAME);
        let height = body_height(names.len(), width);
        let mut frame = frame_of(plot, &names, Size { width, height }, shades.height());
        let mut headings = Vec::new();
        let columns = plot.columns.len();
        let for_numbers = number_width * columns as i32;
        let is_cramped = frame.plotting_width() < for_numbers || frame.left > width / 3;
        if width < WIDE && is_cramped && names.len() <= MOST_NAMED {
            let height = names.len() as i32 * (HEADING + 24 * UNIT);
            let mut size = Size { width, height };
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
            has_exact,
            has_tooltips: plot.cells().count() <= MOST_TOOLTIPS,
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

    fn row(&self, index: usize, row: &HeatRow, canvas: &Canvas) {
        let colour_of = |cell: &Option<Estimate>| cell.map(|cell| self.shades.of(cell.value));
        let (top, bottom) = (self.top_of_cells(index), self.y_edge(index + 1));
        if let Some(heading) = self.headings.get(index) {
            let at = (self.frame.left + 3 * UNIT, top - 5 * UNIT);
            canvas.write(heading, at, HPos::Left);
        }
        // Numbers are shown only if every one of the map fits.
        let column_width = self.frame.plotting_width() / self.plot.columns.len().max(1) as i32;
        let has_numbers = column_width >= self.number_width && bottom - top > FONT;
        let do_merge = |a: &_, b: &_| !self.has_tooltips && colour_of(a) == colour_of(b);
        let mut end = 0;
        for alike in self.plot.coloured(index).chunk_by(do_merge) {
            let column = end;
            end += alike.len();
            let Some((colour, cell)) = colour_of(&alike[0]).zip(row.cells[column]) else {
                continue;
            };
            let (left, right) = (self.x_edge(column), self.x_edge(end));
            let draw_block = || canvas.rectangle([(left, top), (right, bottom)], colour.filled());
            if !self.has_tooltips {
                draw_block();
                continue;
            }
            canvas.datum(&self.tooltip(row, column, &cell), || {
                draw_block();
                if has_numbers {
                    let look = font(shades::of_text_on(colour), HPos::Center, VPos::Center);
                    let middle = ((left + right) / 2, (top + bottom) / 2);
                    canvas.text(&number(&cell, self.has_exact, self.language), middle, &look);
                }
            });
        }
    }

    /// For `templates/scripts/probe.js`.
    fn area_to_probe(&self) -> String {
        let Frame { left, top, .. } = self.frame;
        format!(
            "<rect class=\"grid\" x=\"{left}\" y=\"{top}\" width=\"{}\" height=\"{}\" fill=\"none\" \
             data-columns=\"{}\" data-row-name=\"{}\" data-column-name=\"{}\" data-value-name=\"{}\"/>",
            self.frame.plotting_width(),
            self.frame.bottom - top,
            self.plot.columns.len(),
            xml(&self.plot.y_label),
            xml(&self.plot.x_label),
            xml(&self.plot.value_label),
        )
    }

    /// In two colours, so that it shows on any shade.
    fn frame_around(&self, HeatPlace { row, column }: HeatPlace, canvas: &Canvas) {
        let inset = 2 * UNIT;
        let left = self.x_edge(column) + inset;
        let right = self.x_edge(column + 1) - inset;
        let top = self.top_of_cells(row) + inset;
        let bottom = self.y_edge(row + 1) - inset;
        canvas.group("class=\"marked\"", || {
            for (colour, width) in [(WHITE, 40), (RGBColor(0xD5, 0x5E, 0), 20)] {
                canvas.rectangle([(left, top), (right, bottom)], colour.stroke_width(width));
            }
        });
    }

    fn tooltip(&self, row: &HeatRow, column: usize, cell: &Estimate) -> String {
        let plot = self.plot;
        let row = match plot.y_label.as_str() {
            "" => row.name.clone(),
            label => format!("{label}: {}", row.name),
        };
        let column = format!("{}: {}", plot.x_label, plot.columns[column].name);
        let value = self.language.estimate_in_full(cell);
        format!("{row}\n{column}\n{}: {value}", plot.value_label)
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
    let shown = match names.len() {
        ..=MOST_NAMED => names.len(),
        _ => NAMED_AMONG_MANY,
    };
    let x = Ruler::without_ticks().titled(&plot.x_label);
    let y = Ruler::of_names(names.iter().rev().cloned().collect(), shown).titled(&plot.y_label);
    let height = top + body.height + Frame::room_below(&x.title, body.width);
    let mut frame = Frame::new(x, y, Size { height, ..body }, top, 0);
    let columns = plot.columns.iter().map(|column| column.name.clone());
    frame.fit_names(&Vec::from_iter(columns));
    frame
}
