//! Horizontal bars, each under its name.

use super::frame::Frame;
use super::legend::Key;
use super::names::Footnotes;
use super::ruler::Ruler;
use super::svg::{INK, Picture, UNIT, WIDE, filled, text, with_tooltip};
use crate::content::{Axis, Bar, Bars, Language, Scale};
use crate::stats::Estimate;

const ROW: i32 = 42 * UNIT;
const BAR: i32 = 16 * UNIT;
const SHORTEST_WHISKER: i32 = 3 * UNIT;
const LONGEST_NAME: usize = 58;
/// A longer label cannot grow on a phone.
const LONGEST_ROOMY_LABEL: usize = 66;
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

fn frame(plot: &Bars, language: &Language) -> Frame {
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
    let x = Ruler::new(&Axis::new("", Scale::Linear), &places, 8).in_notation_of(language);
    let height = plot.rows.len() as i32 * ROW + 12 * UNIT + Frame::BELOW;
    Frame::new(
        x,
        Ruler::of_names(Vec::new(), 0),
        (WIDE, height),
        4 * UNIT,
        1.0,
    )
}

pub fn draw(
    plot: &Bars,
    legend: &[Key],
    footnotes: &mut Footnotes,
    language: &Language,
) -> Picture {
    let frame = frame(plot, language);
    let mut content = frame.svg(&plot.value_label, "", true);
    let mut is_dense = false;
    let names: Vec<&str> = plot.rows.iter().map(|bar| bar.name.as_str()).collect();
    let names = footnotes.shorten(&names, LONGEST_NAME);
    for ((row, bar), name) in (1..).zip(&plot.rows).zip(names) {
        let top = frame.top + row * ROW - BAR - 2 * UNIT;
        let label = format!("{name} · {}", values(bar, language));
        is_dense |= label.chars().count() > LONGEST_ROOMY_LABEL;
        content += &text(frame.left + 4 * UNIT, top - 5 * UNIT, "start", "", &label);
        for (index, start) in starts(&bar.parts).into_iter().enumerate() {
            let part = &bar.parts[index];
            let part_name = &plot.parts[index];
            let Some(shapes) = part_shapes(&frame, top, start, part) else {
                continue;
            };
            let tooltip = format!(
                "{}\n{part_name}: {}",
                bar.name,
                language.estimate_in_full(part)
            );
            let key = Key::named(
                legend,
                if plot.parts.len() == 1 {
                    &bar.name
                } else {
                    part_name
                },
            );
            content += &key.group(&with_tooltip(&tooltip, &shapes));
        }
    }
    Picture {
        width: WIDE,
        height: frame.height,
        content,
        is_dense,
    }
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
fn part_shapes(frame: &Frame, top: i32, start: f64, part: &Estimate) -> Option<String> {
    let x_at = |offset: f64| Some(frame.x_at(start + offset)?.clamp(frame.left, frame.right));
    let from = x_at(0.0)?;
    let to = x_at(part.value)?;
    let mut shapes = filled(&format!("M{from} {top}H{to}v{BAR}H{from}z"));
    if let (Some(low), Some(high)) = (x_at(part.low), x_at(part.high))
        && high - low >= SHORTEST_WHISKER
    {
        let path = format!("M{low} {}v80m0-40H{high}m0-40v80", top + 4 * UNIT);
        shapes += &format!("<path class=\"whisker\" d=\"{path}\" stroke=\"{INK}\"/>");
    }
    Some(shapes)
}
