//! Lists and ranges where one value is expected.

use super::{Content, InputError, Node};
use crate::support::text::{grouped, rounded};

/// The most cells in one experiment, and so the most values in one sweep.
pub const MAX_CELLS: usize = 1_000_000;

/// The values that `node` stands for, and whether it is a list or a range.
/// With `whole`, a range that grows by a fractional factor is rounded to whole numbers.
pub fn sweep(node: &Node, whole: bool) -> Result<(Vec<Node>, bool), InputError> {
    if node.items().is_empty() {
        return Err(node.must_be("at least one value", "put a value in the list"));
    }
    let mut values = Vec::new();
    for item in node.items() {
        if is_range(item) {
            values.extend(
                range(item, whole)?
                    .into_iter()
                    .map(|content| item.with(content)),
            );
        } else {
            values.push(item.clone());
        }
        if values.len() > MAX_CELLS {
            return Err(too_long(node));
        }
    }
    Ok((
        values,
        is_range(node) || matches!(node.content, Content::List(_)),
    ))
}

fn is_range(node: &Node) -> bool {
    ["from", "to", "step", "factor"]
        .iter()
        .any(|key| node.peek(key).is_some())
}

fn too_long(node: &Node) -> InputError {
    let problem = format!(
        "`{}` has more values than the limit of {} cells",
        node.key,
        grouped(MAX_CELLS)
    );
    InputError::at(
        &node.span,
        problem,
        "take larger strides, with `step` or with `factor = 2`",
    )
}

fn range(node: &Node, whole: bool) -> Result<Vec<Content>, InputError> {
    let fields = node.fields("a range", &["from", "to", "step", "factor"])?;
    let (from, to) = (fields.require("from", "1")?, fields.require("to", "100")?);
    let one = node.with(Content::Integer(1));
    let (kind, stride) = fields
        .one_of(&["step", "factor"])?
        .unwrap_or(("step", &one));
    let (first, last, by) = (from.any_number()?, to.any_number()?, stride.any_number()?);
    let ends = from
        .as_whole()
        .zip(to.as_whole())
        .filter(|_| first.abs().max(last.abs()) < 1e30);
    let geometric = kind == "factor";
    if ends.map_or(first > last, |(first, last)| first > last) {
        return Err(from.must_be("at most `to`", "swap `from` and `to`"));
    }
    if geometric && by <= 1.0 {
        return Err(stride.must_be("above 1", "write factor = 2 to double each time"));
    }
    if geometric && first <= 0.0 {
        return Err(from.must_be(
            "above 0 in a range with a factor",
            "start at 1, or use `step`",
        ));
    }
    if by <= 0.0 {
        return Err(stride.must_be("above 0", "write step = 1 to take every whole number"));
    }

    let length = ends.map_or(last - first, |(first, last)| (last - first) as f64);
    let strides = if geometric {
        (libm::log(last) - libm::log(first)) / libm::log(by)
    } else {
        length / by
    };
    if strides >= MAX_CELLS as f64 {
        return Err(too_long(node));
    }
    if let (Some((first, last)), Some(by)) = (ends, stride.as_whole()) {
        let next = |value: &i128| {
            if geometric {
                value.checked_mul(by)
            } else {
                value.checked_add(by)
            }
        };
        return Ok(std::iter::successors(Some(first), next)
            .take_while(|value| *value <= last)
            .map(Content::Integer)
            .collect());
    }
    // Rounding takes off what binary fractions add: 0.014, not 0.014000000000000002.
    let mut values: Vec<f64> = (0..=(strides + 1e-9) as u32)
        .map(|i| match f64::from(i) {
            i if geometric && whole => (first * libm::pow(by, i)).round(),
            i if geometric => rounded(first * libm::pow(by, i), 13),
            i => {
                let decimals = (13.0 - libm::log10(first.abs().max(i * by).max(1e-280)))
                    .clamp(0.0, 300.0) as usize;
                format!("{:.decimals$}", first + i * by)
                    .parse()
                    .unwrap_or(first)
            }
        })
        .collect();
    values.dedup();
    Ok(values.into_iter().map(Content::Float).collect())
}
