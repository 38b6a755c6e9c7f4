//! A grid of values as colours, under a colour bar.

use plotters::coord::ranged1d::Ranged;

use super::frame::Frame;
use super::names::Footnotes;
use super::ruler::Ruler;
use super::svg::{FONT, Picture, UNIT, WIDE, text, text_width, with_tooltip};
use super::ticks::LONGEST_NAME;
use crate::content::{Axis, Heat, HeatPlace, HeatRow, Language, Scale};
use crate::stats::Estimate;
use crate::support::lists::extremes;
use crate::support::text::xml;

/// Samples of viridis (Smith and van der Walt), whose lightness rises evenly.
const RAMP: [[f64; 3]; 5] = [
    [68.0, 1.0, 84.0],
    [59.0, 82.0, 139.0],
    [33.0, 145.0, 140.0],
    [94.0, 201.0, 98.0],
    [253.0, 231.0, 37.0],
];
const SHADES: i32 = 48;
/// On darker shades, text is white.
const FIRST_LIGHT_SHADE: i32 = SHADES * 45 / 100;
/// Shades are logarithmic if the largest value is this many times the smallest.
const WIDE_SPAN: f64 = 8.0;
/// Beyond this, cells of one shade merge, and the page's script makes up their tooltips.
const MOST_TOOLTIPS: usize = 2000;
/// Beyond this, only some rows or columns are named.
const MOST_NAMED: usize = 64;
const TOP: i32 = 64 * UNIT;

struct Map<'a> {
    plot: &'a Heat,
    frame: Frame,
    shades: Ruler,
    has_tooltips: bool,
    language: &'a Language,
}

struct Block {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
    shade: i32,
}

impl Block {
    fn svg(&self) -> String {
        let Self {
            x,
            y,
            width,
            height,
            shade,
        } = *self;
        format!(
            "<path d=\"M{x} {y}h{width}v{height}h-{width}z\" fill=\"{}\"/>",
            colour(shade)
        )
    }

    /// Nothing, unless any number would fit.
    fn caption(&self, cell: &Estimate, language: &Language) -> String {
        if text_width("≥00,000") >= self.width || self.height <= FONT {
            return String::new();
        }
        let sign = if cell.is_lower_bound() { "≥" } else { "" };
        let fill = if self.shade < FIRST_LIGHT_SHADE {
            "#ffffff"
        } else {
            "#000000"
        };
        format!(
            "<text class=\"on-colour\" x=\"{}\" y=\"{}\" dy=\"0.35em\" text-anchor=\"middle\" \
             font-family=\"sans-serif\" font-size=\"{}\" fill=\"{fill}\">{sign}{}</text>",
            self.x + self.width / 2,
            self.y + self.height / 2,
            FONT - UNIT,
            xml(&language.significant(cell.value, 3))
        )
    }
}

fn colour(shade: i32) -> String {
    let along = f64::from(shade) / f64::from(SHADES - 1) * 4.0;
    let from = (along as usize).min(3);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let start = RAMP[from][channel];
        (start + (along - from as f64) * (RAMP[from + 1][channel] - start)) as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub fn draw(plot: &Heat, footnotes: &mut Footnotes, language: &Language) -> Picture {
    let cells = plot.rows.iter().flat_map(|row| row.cells.iter().flatten());
    let values: Vec<f64> = cells.map(|cell| cell.value).collect();
    let (least, most) = extremes(values.iter().copied()).unwrap_or_default();
    let scale = if least > 0.0 && most > WIDE_SPAN * least {
        Scale::Log
    } else {
        Scale::Linear
    };
    let axis = Axis::new(&plot.value_label, scale);
    let map = Map {
        plot,
        frame: frame(plot, footnotes),
        shades: Ruler::new(&axis, &values, 6).in_notation_of(language),
        has_tooltips: values.len() <= MOST_TOOLTIPS,
        language,
    };

    let mut shapes = String::new();
    for (index, row) in plot.rows.iter().enumerate() {
        shapes += &map.row(index, row);
    }
    if !map.has_tooltips {
        shapes += &map.area_to_probe();
    }
    shapes.extend(plot.marked.map(|place| map.frame_around(place)));
    shapes += &colour_bar(&map.shades, &language.axis_title(&axis));
    let frame = map.frame.svg(&plot.x_label, &plot.y_label, false);
    let content = format!("<g shape-rendering=\"crispEdges\">{shapes}</g>{frame}");
    Picture {
        width: WIDE,
        height: map.frame.height,
        content,
        is_dense: is_dense(plot),
    }
}

impl Map<'_> {
    fn shade(&self, cell: &Estimate) -> i32 {
        let share = self.shades.share(cell.value).unwrap_or(0.0);
        ((share * f64::from(SHADES)) as i32).clamp(0, SHADES - 1)
    }

    fn x_edge(&self, column: usize) -> i32 {
        let Frame { left, right, .. } = self.frame;
        left + (right - left) * column as i32 / self.plot.columns.len().max(1) as i32
    }

    fn y_edge(&self, row: usize) -> i32 {
        let Frame { top, bottom, .. } = self.frame;
        top + (bottom - top) * row as i32 / self.plot.rows.len() as i32
    }

    fn row(&self, index: usize, row: &HeatRow) -> String {
        let shade_of = |cell: &Option<Estimate>| cell.map(|cell| self.shade(&cell));
        let mut shapes = String::new();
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
                y: self.y_edge(index),
                width: self.x_edge(end) - self.x_edge(column),
                height: self.y_edge(index + 1) - self.y_edge(index),
                shade: self.shade(cell),
            };
            if self.has_tooltips {
                shapes += &with_tooltip(
                    &self.tooltip(row, column, cell),
                    &(block.svg() + &block.caption(cell, self.language)),
                );
            } else {
                shapes += &block.svg();
            }
        }
        shapes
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
        let top = self.y_edge(row) + inset;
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

/// Whether its text has no room to grow on a phone.
fn is_dense(plot: &Heat) -> bool {
    let has_long_names = plot.rows.iter().any(|row| row.name.chars().count() > 14);
    has_long_names
        || (13..=MOST_NAMED).contains(&plot.rows.len())
        || (9..=MOST_NAMED).contains(&plot.columns.len())
}

fn frame(plot: &Heat, footnotes: &mut Footnotes) -> Frame {
    let rows = plot.rows.len();
    let names: Vec<&str> = plot.rows.iter().map(|row| row.name.as_str()).collect();
    let mut names = footnotes.shorten(&names, LONGEST_NAME);
    names.reverse();
    let (y, body) = if rows > MOST_NAMED {
        (Ruler::of_names(names, 11), 420 * UNIT)
    } else {
        let row_height = (260 * UNIT / rows.max(1) as i32).clamp(17 * UNIT, 44 * UNIT);
        (Ruler::of_names(names, rows), rows as i32 * row_height)
    };
    let size = (WIDE, TOP + body.max(UNIT) + Frame::BELOW);
    let roominess = if is_dense(plot) { 1.0 } else { 1.2 };
    let mut frame = Frame::new(Ruler::of_names(Vec::new(), 0), y, size, TOP, roominess);
    let columns: Vec<String> = plot
        .columns
        .iter()
        .map(|column| column.name.clone())
        .collect();
    frame.fit_names(&columns);
    frame
}

fn colour_bar(shades: &Ruler, label: &str) -> String {
    let step = 7 * UNIT;
    let right = WIDE - 22 * UNIT;
    let left = right - SHADES * step;
    let mut bar = text(right, 16 * UNIT, "end", "", label);
    for shade in 0..SHADES {
        bar += &Block {
            x: left + shade * step,
            y: 24 * UNIT,
            width: step,
            height: 10 * UNIT,
            shade,
        }
        .svg();
    }
    for (tick, name) in &shades.ticks {
        let x = shades.map(tick, (left, right));
        bar += &format!(
            "<path d=\"M{x} {}v40\" stroke=\"#888888\" stroke-width=\"10\"/>",
            34 * UNIT
        );
        bar += &text(x, 52 * UNIT, "middle", "", name);
    }
    bar
}
