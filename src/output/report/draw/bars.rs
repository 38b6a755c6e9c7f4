//! Horizontal bars, each under its name.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Canvas, OWN};
use super::frame::Frame;
use super::legend::Key;
use super::names::{Footnotes, wrapped};
use super::ruler::Ruler;
use super::svg::{Picture, Size, UNIT, letters_in};
use crate::content::{Axis, Bar, Bars, Language, Scale};
use crate::stats::Estimate;

const BAR: i32 = 16 * UNIT;
const LINE: i32 = 16 * UNIT;
/// Of a bar and the space around it and its label.
const ROW_WITHOUT_LABEL: i32 = 26 * UNIT;
const ROOM_FOR_A_TICK: i32 = 70 * UNIT;
const SHORTEST_WHISKER: i32 = 3 * UNIT;
const LONGEST_NAME: usize = 58;
/// An interval from two or three trials must not squash the bars, so the axis takes in only those
/// ends that lie within this many times the longest part.
const MOST_REACH: f64 = 4.0;

/// Where each part starts. Negative parts stack leftward from zero.
fn starts(parts: &[Estimate]) -> Vec<f64> {
    let mut leftward = 0.0;
    let mut rightward = 0.0;
    let mut starts = Vec::new();
    for part in parts {
        let reached = if part.value < 0.0 {
            &mut leftward
        } else {
            &mut rightward
        };
        starts.push(*reached);
        *reached += part.value;
    }
    starts
}

fn frame(plot: &Bars, width: i32, labels: &[Vec<String>], language: &Language) -> Frame {
    let parts = plot.rows.iter().flat_map(|bar| &bar.parts);
    let longest = parts.map(|part| part.value.abs()).fold(0.0, f64::max);
    let mut places = vec![0.0];
    for bar in &plot.rows {
        for (start, part) in starts(&bar.parts).into_iter().zip(&bar.parts) {
            for end in [part.value, part.low, part.high] {
                if end.abs() <= MOST_REACH * longest {
                    places.push(start + end);
                }
            }
        }
    }
    let ticks = (width / ROOM_FOR_A_TICK) as usize;
    let x = Ruler::new(&Axis::new("", Scale::Linear), &places, ticks).in_notation_of(language);
    let rows: i32 = labels.iter().map(|lines| row_height(lines)).sum();
    let height = rows + 12 * UNIT + Frame::room_below(&plot.value_label, width);
    let (x, y) = (x.titled(&plot.value_label), Ruler::without_ticks());
    Frame::new(x, y, Size { width, height }, 4 * UNIT, 0)
}

fn row_height(label: &[String]) -> i32 {
    ROW_WITHOUT_LABEL + LINE * label.len() as i32
}

/// Each bar's name and values: in one line if they fit, or else the values in a line of their own.
fn labels(
    plot: &Bars,
    width: i32,
    footnotes: &mut Footnotes,
    language: &Language,
) -> Vec<Vec<String>> {
    let letters = letters_in(width - 20 * UNIT);
    let names: Vec<&str> = plot.rows.iter().map(|bar| bar.name.as_str()).collect();
    let names = footnotes.shorten(&names, LONGEST_NAME);
    let mut labels = Vec::new();
    for (bar, name) in plot.rows.iter().zip(names) {
        let values = values(bar, language);
        let mut lines = wrapped(&format!("{name} · {values}"), letters);
        if lines.len() > 1 {
            lines = [wrapped(&name, letters), wrapped(&values, letters)].concat();
        }
        labels.push(lines);
    }
    labels
}

pub fn draw(
    plot: &Bars,
    width: i32,
    legend: &[Key],
    footnotes: &mut Footnotes,
    language: &Language,
) -> Picture {
    let labels = labels(plot, width, footnotes, language);
    let frame = frame(plot, width, &labels, language);
    let canvas = frame.canvas();
    frame.draw(&canvas, true);
    let mut end_of_row = frame.top;
    for (bar, label) in plot.rows.iter().zip(&labels) {
        end_of_row += row_height(label);
        let top = end_of_row - BAR - 2 * UNIT;
        for (up, line) in (0..).zip(label.iter().rev()) {
            let y = top - 5 * UNIT - up * LINE;
            canvas.write(line, (frame.left + 4 * UNIT, y), HPos::Left);
        }
        for (index, start) in starts(&bar.parts).into_iter().enumerate() {
            let (part, name) = (&bar.parts[index], &plot.parts[index]);
            let tooltip = format!("{}\n{name}: {}", bar.name, language.estimate_in_full(part));
            let is_plain = plot.parts.len() == 1;
            Key::named(legend, if is_plain { &bar.name } else { name }).group(&canvas, || {
                canvas.datum(&tooltip, || draw_part(&canvas, &frame, top, start, part))
            });
        }
    }
    canvas.picture()
}

/// `4.39 + 3.76 − 0.5`.
fn values(bar: &Bar, language: &Language) -> String {
    if let [only] = &bar.parts[..] {
        return language.estimate(only);
    }
    let mut sum = String::new();
    for part in &bar.parts {
        let may_be_zero = part.low <= 0.0 && part.high >= 0.0;
        let value = if may_be_zero { 0.0 } else { part.value };
        sum += match (sum.is_empty(), value < 0.0) {
            (true, true) => "−",
            (true, false) => "",
            (false, true) => " − ",
            (false, false) => " + ",
        };
        sum += &language.significant(value.abs(), 3);
    }
    sum
}

/// A block, and its interval if that is wide enough to see.
fn draw_part(canvas: &Canvas, frame: &Frame, top: i32, start: f64, part: &Estimate) {
    let x_at = |offset: f64| Some(frame.x_at(start + offset)?.clamp(frame.left, frame.right));
    if let (Some(from), Some(to)) = (x_at(0.0), x_at(part.value)) {
        canvas.rectangle([(from, top), (to, top + BAR)], OWN.filled());
    }
    if let (Some(low), Some(high)) = (x_at(part.low), x_at(part.high))
        && high - low >= SHORTEST_WHISKER
    {
        let middle = top + BAR / 2;
        let cap = |x| [(x, middle - BAR / 4), (x, middle + BAR / 4)];
        canvas.group("class=\"whisker\" stroke=\"#222222\"", || {
            for line in [cap(low), [(low, middle), (high, middle)], cap(high)] {
                canvas.path(&line, OWN);
            }
        });
    }
}
