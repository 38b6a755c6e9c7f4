//! Names within a plot: of lines where they end, and of the points on a frontier. A name that finds no
//! free place is left to the legend and the tooltips.

use std::collections::HashSet;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, VPos};

use super::canvas::{Canvas, INK, OWN, Spot, font};
use super::frame::Frame;
use super::legend::Key;
use super::names::wrapped;
use super::ruler::Ruler;
use super::svg::{UNIT, WIDE, text_width};
use crate::content::{Curves, Mark, Point, Series};
use crate::support::lists::{evenly, group_by};

/// In letters. A name may take two such lines.
const LONGEST_LINE: usize = 19;
const LINE: i32 = 14 * UNIT;
/// Between the plotting area and the names beside it.
const LEADER: i32 = 14 * UNIT;
/// A narrower picture has no margin to spare.
const NARROWEST: i32 = WIDE * 3 / 4;
/// A line that gets this far along the x axis is named in the margin.
const NEAR_THE_EDGE: f64 = 0.9;
const MOST_CORNERS: usize = 200;

/// A line's name, and its last point within the axes.
pub struct End<'a> {
    name: &'a str,
    lines: Vec<String>,
    point: &'a Point,
    is_in_the_margin: bool,
}

/// None where a legend does as well: for one line alone, or for long names.
pub fn ends<'a>(plot: &'a Curves, x: &Ruler, y: &Ruler, width: i32) -> Vec<End<'a>> {
    let is_a_line = |series: &&Series| {
        matches!(series.mark, Mark::Exact | Mark::JoinedPoints) && series.points.len() > 1
    };
    let is_inside = |share: Option<f64>| share.is_some_and(|share| (0.0..=1.0).contains(&share));
    let mut ends = Vec::new();
    let lines = plot.series.iter().filter(is_a_line);
    for (name, same) in group_by(lines, |series| series.name.as_str()) {
        let points = same.into_iter().flat_map(|series| &series.points);
        let inside =
            points.filter(|point| is_inside(x.share(point.x)) && is_inside(y.share(point.y.value)));
        ends.extend(inside.max_by(|a, b| a.x.total_cmp(&b.x)).map(|point| End {
            name,
            lines: wrapped(name, LONGEST_LINE),
            point,
            is_in_the_margin: x.share(point.x) >= Some(NEAR_THE_EDGE),
        }));
    }
    // The legend has the label of a sweep, so its lines may go by their settings.
    let settings = |name: &'a str| Some(name.strip_suffix(')')?.split_once('(')?.1);
    let names = ends.iter().map(|end| end.name);
    let short = Vec::from_iter(names.map(|name| settings(name).unwrap_or(name)));
    let are_distinct = HashSet::<_>::from_iter(&short).len() == ends.len();
    if are_distinct && ends.iter().any(|end| end.lines.len() > 1) {
        for (end, name) in ends.iter_mut().zip(short) {
            end.lines = wrapped(name, LONGEST_LINE);
        }
    }
    if width < NARROWEST || ends.len() < 2 || ends.iter().any(|end| end.lines.len() > 2) {
        ends.clear();
    }
    ends
}

fn width_of(lines: &[String]) -> i32 {
    lines.iter().map(|line| text_width(line)).max().unwrap_or(0)
}

pub fn margin(ends: &[End]) -> i32 {
    let beside = ends.iter().filter(|end| end.is_in_the_margin);
    let widths = beside.map(|end| LEADER + width_of(&end.lines) + 2 * UNIT);
    widths.max().unwrap_or(0)
}

pub fn draw(ends: &[End], plot: &Curves, frame: &Frame, legend: &[Key], canvas: &Canvas) {
    let mut ink = Ink::of(plot, frame);
    let look = font(INK, HPos::Left, VPos::Center);
    let label = |name: &str, lines: &[String], at: Spot, leader: &[Spot]| {
        Key::named(legend, name).group(canvas, || {
            canvas.path(leader, OWN.stroke_width(9));
            for (row, line) in (0..).zip(lines) {
                let y = at.1 + row * LINE - (lines.len() as i32 - 1) * LINE / 2;
                canvas.text(line, (at.0, y), &look);
            }
        });
    };
    let spots = ends.iter().map(|end| Some((end, frame.place(end.point)?)));
    let mut placed = Vec::from_iter(spots.flatten());
    placed.sort_by_key(|(_, (_, y))| *y);
    let beside = Vec::from_iter(placed.extract_if(.., |(end, _)| end.is_in_the_margin));
    let height = |end: &End| end.lines.len() as i32 * LINE + 2 * UNIT;
    let wanted = Vec::from_iter(beside.iter().map(|(end, (_, y))| (*y, height(end))));
    let levels = spread(&wanted, frame.top - LINE / 2, frame.bottom + LINE / 2);
    for ((end, (x, y)), level) in beside.into_iter().zip(levels) {
        let start = frame.right + LEADER;
        let leader = [
            ((x + 7 * UNIT).min(frame.right), y),
            (frame.right, y),
            (start - 6 * UNIT, level),
            (start - 2 * UNIT, level),
        ];
        label(end.name, &end.lines, (start, level), &leader);
    }
    let mut label_near = |spot: Spot, name: &str, lines: &[String]| {
        if let Some((at, leader)) = ink.free_place(spot, lines, frame) {
            label(name, lines, at, &leader);
        }
    };
    for (end, spot) in placed {
        label_near(spot, end.name, &end.lines);
    }
    for series in plot.series.iter().filter(|it| it.mark == Mark::Frontier) {
        for (point, detail) in series.points.iter().zip(&series.details) {
            if let Some(spot) = frame.visible_place(point) {
                label_near(spot, &series.name, std::slice::from_ref(&detail.label));
            }
        }
    }
}

/// Levels between `top` and `bottom` at which nothing overlaps. `wanted` has each one's level and height,
/// from the top down.
fn spread(wanted: &[(i32, i32)], top: i32, bottom: i32) -> Vec<i32> {
    let mut levels = Vec::new();
    let mut free = top;
    for &(level, height) in wanted {
        let level = level.max(free + height / 2);
        levels.push(level);
        free = level + height / 2;
    }
    // What was pushed past the bottom pushes the others back up.
    let mut free = bottom;
    for (level, (_, height)) in levels.iter_mut().zip(wanted).rev() {
        *level = (*level).min(free - height / 2);
        free = *level - height / 2;
    }
    levels
}

/// Boxes around what is drawn, each by two corners.
struct Ink(Vec<[Spot; 2]>);

impl Ink {
    fn of(plot: &Curves, frame: &Frame) -> Self {
        let around = |(x, y): Spot, reach: i32| [(x - reach, y - reach), (x + reach, y + reach)];
        let mut boxes = Vec::new();
        for series in &plot.series {
            let points = evenly(&series.points, MOST_CORNERS).into_iter();
            let mut spots = Vec::from_iter(points.filter_map(|point| frame.place(point)));
            boxes.extend(spots.iter().map(|&spot| around(spot, 6 * UNIT)));
            match series.mark {
                Mark::Points | Mark::Chosen => continue,
                Mark::Frontier => {
                    spots.extend(spots.last().map(|&(_, y)| (frame.right, y)));
                    let stair = |pair: &[Spot]| [pair[0], (pair[1].0, pair[0].1), pair[1]];
                    spots = spots.windows(2).flat_map(stair).collect();
                }
                _ => {}
            }
            for pair in spots.windows(2) {
                let (x, y) = pair[0];
                let (across, down) = (i64::from(pair[1].0 - x), i64::from(pair[1].1 - y));
                let steps = (across.abs().max(down.abs()) / i64::from(4 * UNIT)).clamp(1, 400);
                for step in 0..steps {
                    let part = |distance: i64| (distance * step / steps) as i32;
                    boxes.push(around((x + part(across), y + part(down)), UNIT));
                }
            }
        }
        Self(boxes)
    }

    /// The left end of the text, and a line to it from near `spot`. The place is then taken.
    fn free_place(
        &mut self,
        (x, y): Spot,
        lines: &[String],
        frame: &Frame,
    ) -> Option<(Spot, [Spot; 2])> {
        let (width, half) = (width_of(lines), lines.len() as i32 * LINE / 2);
        let directions = [(1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1), (-1, 0)];
        let candidates = [12, 22, 34, 50, 70]
            .into_iter()
            .flat_map(|distance| directions.map(|direction| (distance * UNIT, direction)));
        for (distance, (across, down)) in candidates {
            let tip = (x + across * distance, y + down * distance);
            let left = if across > 0 {
                tip.0 + 2 * UNIT
            } else {
                tip.0 - 2 * UNIT - width
            };
            let level = tip.1 + down * half / 2;
            let [from, to] = [(left, level - half), (left + width, level + half)];
            let fits_across = from.0 >= frame.left && to.0 <= frame.width.min(frame.right + LEADER);
            let fits_down = from.1 >= frame.top && to.1 <= frame.bottom;
            let overlaps = |[start, end]: &[Spot; 2]| {
                from.0 < end.0 && start.0 < to.0 && from.1 < end.1 && start.1 < to.1
            };
            if fits_across && fits_down && !self.0.iter().any(overlaps) {
                self.0.push([from, to]);
                let near_the_spot = (x + across * 6 * UNIT, y + down * 6 * UNIT);
                return Some(((left, level), [near_the_spot, tip]));
            }
        }
        None
    }
}
