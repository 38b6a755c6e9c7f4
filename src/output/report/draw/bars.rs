//! Horizontal bars, each under its name.

use super::frame::Frame;
use super::ruler::Ruler;
use super::{INK, Key, Picture, UNIT, WIDE, datum, described, text};
use crate::content::exhibit::{Axis, Bars, Scale, shown};
use crate::stats::Estimate;
use crate::support::text::{excerpt_with_end, significant};

const ROW: i32 = 42 * UNIT;
const BAR: i32 = 16 * UNIT;

/// Where each part starts. Negative parts stack leftward from zero.
fn starts(parts: &[Estimate]) -> Vec<f64> {
    let mut reached = [0.0; 2];
    let start = |part: &Estimate| {
        let side = &mut reached[usize::from(part.value < 0.0)];
        *side += part.value;
        *side - part.value
    };
    parts.iter().map(start).collect()
}

pub fn draw(plot: &Bars, legend: &[Key]) -> Picture {
    // An interval from two or three trials must not squash the bars.
    let longest = plot
        .rows
        .iter()
        .flat_map(|(_, parts)| parts)
        .map(|part| part.value.abs())
        .fold(0.0, f64::max);
    let reach = |(start, part): (f64, &Estimate)| {
        let ends = [part.value, part.low, part.high];
        ends.into_iter()
            .filter(|end| end.abs() <= 4.0 * longest)
            .map(move |end| start + end)
    };
    let ends = plot
        .rows
        .iter()
        .flat_map(|(_, parts)| starts(parts).into_iter().zip(parts).flat_map(reach));
    let x = Ruler::new(
        &Axis::new("", Scale::Linear),
        &ends.chain([0.0]).collect::<Vec<_>>(),
        8,
    );
    let y = Ruler::new(&Axis::new("", Scale::Names(Vec::new())), &[], 0);
    let height = plot.rows.len() as i32 * ROW + 12 * UNIT + Frame::BELOW;
    let frame = Frame::new(x, y, (WIDE, height), 4 * UNIT, 1.0);
    let x_at = |value: f64| frame.x_at(value).map(|x| x.clamp(frame.left, frame.right));

    let mut is_dense = false;
    let mut content = frame.svg(&plot.value_label, "", true);
    for (row, (name, parts)) in (0..).zip(&plot.rows) {
        let top = frame.top + (row + 1) * ROW - BAR - 2 * UNIT;
        let values = match &parts[..] {
            [only] => shown(only),
            _ => parts
                .iter()
                .map(|part| significant(part.value, 3))
                .collect::<Vec<_>>()
                .join(" + "),
        };
        let label = format!("{} · {values}", excerpt_with_end(name, 58));
        is_dense |= label.chars().count() > 66;
        content += &text(frame.left + 4 * UNIT, top - 5 * UNIT, "start", "", &label);
        for ((start, part), part_name) in starts(parts).into_iter().zip(parts).zip(&plot.parts) {
            let Some((from, to)) = x_at(start).zip(x_at(start + part.value)) else {
                continue;
            };
            let mut shapes = format!(
                "<path d=\"M{from} {top}H{to}v{BAR}H{from}z\" fill=\"currentColor\" stroke=\"none\"/>"
            );
            if let Some((low, high)) = x_at(start + part.low)
                .zip(x_at(start + part.high))
                .filter(|(low, high)| high - low >= 3 * UNIT)
            {
                shapes += &format!(
                    "<path class=\"whisker\" d=\"M{low} {}v80m0-40H{high}m0-40v80\" stroke=\"{INK}\"/>",
                    top + 4 * UNIT
                );
            }
            let key = Key::named(
                legend,
                if plot.parts.len() == 1 {
                    name
                } else {
                    part_name
                },
            );
            content += &key.group(&datum(
                &format!("{name}\n{part_name}: {}", described(part)),
                &shapes,
            ));
        }
    }
    Picture {
        width: WIDE,
        height,
        content,
        is_dense,
    }
}
