//! A grid of values as colours, under a colour bar.

use std::fmt::Write;

use super::frame::Frame;
use super::ruler::Ruler;
use super::{FONT, Picture, UNIT, WIDE, datum, described, text, text_width};
use crate::content::exhibit::{Axis, Heat, Scale};
use crate::stats::Estimate;
use crate::support::text::{significant, xml};

/// Samples of viridis (Smith and van der Walt), whose lightness rises evenly.
const RAMP: [[f64; 3]; 5] = [
    [68.0, 1.0, 84.0],
    [59.0, 82.0, 139.0],
    [33.0, 145.0, 140.0],
    [94.0, 201.0, 98.0],
    [253.0, 231.0, 37.0],
];
const SHADES: i32 = 48;
/// Beyond this, cells of one shade merge and lose their tooltips.
const MOST_TOOLTIPS: usize = 2000;
const TOP: i32 = 64 * UNIT;

fn colour(shade: i32) -> String {
    let along = f64::from(shade) / f64::from(SHADES - 1) * 4.0;
    let from = (along as usize).min(3);
    let mix = |channel: usize| {
        (RAMP[from][channel]
            + (along - from as f64) * (RAMP[from + 1][channel] - RAMP[from][channel])) as u8
    };
    format!("#{:02x}{:02x}{:02x}", mix(0), mix(1), mix(2))
}

fn block(x: i32, y: i32, width: i32, height: i32, shade: i32) -> String {
    format!(
        "<path d=\"M{x} {y}h{width}v{height}h-{width}z\" fill=\"{}\"/>",
        colour(shade)
    )
}

pub fn draw(plot: &Heat) -> Picture {
    let values: Vec<f64> = plot
        .rows
        .iter()
        .flat_map(|(_, row)| row.iter().flatten().map(|cell| cell.value))
        .collect();
    let (least, most) = values
        .iter()
        .fold((f64::MAX, 0.0f64), |(least, most), &value| {
            (least.min(value), most.max(value))
        });
    let scale = if least > 0.0 && most > 8.0 * least {
        Scale::Log
    } else {
        Scale::Linear
    };
    let shades = Ruler::new(&Axis::new("", scale), &values, 6);
    let shade = |cell: &Estimate| {
        ((shades.share(cell.value).unwrap_or(0.0) * f64::from(SHADES)) as i32).clamp(0, SHADES - 1)
    };

    let frame = frame(plot);
    let (rows, columns) = (
        plot.rows.len().max(1) as i32,
        plot.columns.len().max(1) as i32,
    );
    let x_edge = |column: i32| frame.left + (frame.right - frame.left) * column / columns;
    let y_edge = |row: i32| frame.top + (frame.bottom - frame.top) * row / rows;
    let mut cells = String::new();
    for (row, (name, row_cells)) in (0..).zip(&plot.rows) {
        let (y, height) = (y_edge(row), y_edge(row + 1) - y_edge(row));
        let merges = |a: &Option<Estimate>, b: &Option<Estimate>| {
            values.len() > MOST_TOOLTIPS && a.as_ref().map(shade) == b.as_ref().map(shade)
        };
        let mut column = 0;
        for run in row_cells.chunk_by(merges) {
            let (x, width) = (
                x_edge(column),
                x_edge(column + run.len() as i32) - x_edge(column),
            );
            if let Some(cell) = &run[0] {
                let mut shapes = block(x, y, width, height, shade(cell));
                if values.len() <= MOST_TOOLTIPS {
                    let number = format!(
                        "{}{}",
                        if cell.is_lower_bound() { "≥" } else { "" },
                        significant(cell.value, 3)
                    );
                    if text_width("≥00,000") < width && height > FONT {
                        shapes += &cell_text(x + width / 2, y + height / 2, shade(cell), &number);
                    }
                    let place = format!("{}: {}", plot.x_label, plot.columns[column as usize].name);
                    let row_name = if plot.y_label.is_empty() {
                        name.clone()
                    } else {
                        format!("{}: {name}", plot.y_label)
                    };
                    shapes = datum(
                        &format!(
                            "{row_name}\n{place}\n{}: {}",
                            plot.value_label,
                            described(cell)
                        ),
                        &shapes,
                    );
                }
                cells += &shapes;
            }
            column += run.len() as i32;
        }
    }
    let bar = colour_bar(&shades, &plot.value_label);
    let content = format!(
        "<g shape-rendering=\"crispEdges\">{cells}{bar}</g>{}",
        frame.svg(&plot.x_label, &plot.y_label, false)
    );
    Picture {
        width: WIDE,
        height: frame.height,
        content,
        is_dense: is_dense(plot),
    }
}

/// Whether its text has no room to grow on a phone.
fn is_dense(plot: &Heat) -> bool {
    let has_long_names = plot.rows.iter().any(|(name, _)| name.chars().count() > 14);
    has_long_names || (13..=64).contains(&plot.rows.len()) || (9..=64).contains(&plot.columns.len())
}

fn frame(plot: &Heat) -> Frame {
    let rows = plot.rows.len() as i32;
    let body = if rows > 64 {
        420 * UNIT
    } else {
        rows * (260 * UNIT / rows.max(1)).clamp(17 * UNIT, 44 * UNIT)
    };
    let named = |names: Vec<String>, ticks: i32| {
        Ruler::new(&Axis::new("", Scale::Names(names)), &[], ticks as usize)
    };
    let y = named(
        plot.rows
            .iter()
            .rev()
            .map(|(name, _)| name.clone())
            .collect(),
        if rows > 64 { 11 } else { rows },
    );
    let mut frame = Frame::new(
        named(Vec::new(), 0),
        y,
        (WIDE, TOP + body.max(UNIT) + Frame::BELOW),
        TOP,
        if is_dense(plot) { 1.0 } else { 1.2 },
    );
    frame.fit_names(
        &plot
            .columns
            .iter()
            .map(|column| column.name.clone())
            .collect::<Vec<_>>(),
    );
    frame
}

fn cell_text(x: i32, y: i32, shade: i32, number: &str) -> String {
    let fill = if shade < SHADES * 45 / 100 {
        "#ffffff"
    } else {
        "#000000"
    };
    format!(
        "<text class=\"on-colour\" x=\"{x}\" y=\"{y}\" dy=\"0.35em\" text-anchor=\"middle\" font-family=\"sans-serif\" font-size=\"{}\" fill=\"{fill}\">{}</text>",
        FONT - UNIT,
        xml(number)
    )
}

fn colour_bar(shades: &Ruler, label: &str) -> String {
    let (left, step) = (WIDE - 22 * UNIT - SHADES * 7 * UNIT, 7 * UNIT);
    let label = if shades.is_logarithmic() {
        format!("{label}, log scale")
    } else {
        label.into()
    };
    let mut bar = text(left + SHADES * step, 16 * UNIT, "end", "", &label);
    for shade in 0..SHADES {
        bar += &block(left + shade * step, 24 * UNIT, step, 10 * UNIT, shade);
    }
    for (tick, name) in &shades.ticks {
        let x = plotters::coord::ranged1d::Ranged::map(shades, tick, (left, left + SHADES * step));
        let _ = write!(
            bar,
            "<path d=\"M{x} {}v40\" stroke=\"#888888\" stroke-width=\"10\"/>{}",
            34 * UNIT,
            text(x, 52 * UNIT, "middle", "", name)
        );
    }
    bar
}
