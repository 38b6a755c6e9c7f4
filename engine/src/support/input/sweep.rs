//! Lists and ranges where one value is expected.

use super::{Content, InputError, Node, Result};
use crate::support::text::{grouped, rounded};

/// The most cells in one experiment, and so the most values in one sweep.
pub const MAX_CELLS: usize = 1_000_000;

const RANGE_KEYS: [&str; 4] = ["from", "to", "step", "factor"];
/// Whole numbers below this can be subtracted as `i128` without overflow.
const WHOLE_BELOW: f64 = 1e30;
/// Rounding takes off what binary fractions add: 0.014, not 0.014000000000000002.
const DIGITS_KEPT: u8 = 13;
/// A range reaches its end even if rounding leaves it short by this share of a stride.
const STRIDE_TOLERANCE: f64 = 1e-9;
/// Smaller values are rounded like this one, since zero has no logarithm.
const SMALLEST_MAGNITUDE: f64 = 1e-280;

/// The values that `node` stands for, and whether it is a list or a range.
/// With `whole`, a range that grows by a fractional factor is rounded to whole numbers.
pub fn sweep(node: &Node, whole: bool) -> Result<(Vec<Node>, bool)> {
    if node.items().is_empty() {
        return Err(node.must_be("at least one value", "put a value in the list"));
    }
    let mut values = Vec::new();
    for item in node.items() {
        if is_range(item) {
            let contents = expand_range(item, whole)?;
            values.extend(contents.into_iter().map(|content| item.with(content)));
        } else {
            values.push(item.clone());
        }
        if values.len() > MAX_CELLS {
            return Err(too_long(node));
        }
    }
    Ok((values, is_range(node) || node.is_list()))
}

fn is_range(node: &Node) -> bool {
    RANGE_KEYS.iter().any(|key| node.peek(key).is_some())
}

fn too_long(node: &Node) -> InputError {
    let (key, limit) = (&node.key, grouped(MAX_CELLS));
    let problem = format!("`{key}` has more values than the limit of {limit} cells");
    let help = "take larger strides, with `step` or with `factor = 2`";
    node.error(problem, help)
}

fn expand_range(node: &Node, whole: bool) -> Result<Vec<Content>> {
    if whole {
        node.values().try_for_each(Node::refuse_thousands_point)?;
    }
    let range = Range::read(node)?;
    if range.strides() >= MAX_CELLS as f64 {
        return Err(too_long(node));
    }
    Ok(match range.whole_ends.zip(range.whole_stride) {
        Some((ends, stride)) => range.whole_values(ends, stride),
        None => range.fractional_values(whole),
    })
}

/// Such as `{ from = 1, to = 100, factor = 2 }`.
struct Range {
    first: f64,
    last: f64,
    /// The factor of a geometric range, or else the step.
    stride: f64,
    is_geometric: bool,
    /// The ends and the stride where they are whole, since a float would round large ones.
    whole_ends: Option<(i128, i128)>,
    whole_stride: Option<i128>,
}

impl Range {
    fn read(node: &Node) -> Result<Self> {
        let fields = node.fields("a range", &RANGE_KEYS)?;
        let from = fields.require("from", "1")?;
        let to = fields.require("to", "100")?;
        let one = node.with(Content::Integer(1));
        let given = fields.one_of(&["step", "factor"])?;
        let (stride_key, stride) = given.unwrap_or(("step", &one));
        let first = from.any_number()?;
        let last = to.any_number()?;
        let fits_whole = first.abs().max(last.abs()) < WHOLE_BELOW;
        let whole_ends = from.as_whole().zip(to.as_whole()).filter(|_| fits_whole);
        let range = Self {
            first,
            last,
            stride: stride.any_number()?,
            is_geometric: stride_key == "factor",
            whole_ends,
            whole_stride: stride.as_whole(),
        };

        if range.length() < 0.0 {
            return Err(from.must_be("at most `to`", "swap `from` and `to`"));
        }
        if range.is_geometric && range.stride <= 1.0 {
            return Err(stride.must_be("above 1", "write factor = 2 to double each time"));
        }
        if range.is_geometric && range.first <= 0.0 {
            let wanted = "above 0 in a range with a factor";
            return Err(from.must_be(wanted, "start at 1, or use `step`"));
        }
        if range.stride <= 0.0 {
            return Err(stride.must_be("above 0", "write step = 1 to take every whole number"));
        }
        Ok(range)
    }

    fn length(&self) -> f64 {
        match self.whole_ends {
            Some((first, last)) => (last - first) as f64,
            None => self.last - self.first,
        }
    }

    /// How many strides lead from the first value to the last.
    fn strides(&self) -> f64 {
        if self.is_geometric {
            (libm::log(self.last) - libm::log(self.first)) / libm::log(self.stride)
        } else {
            self.length() / self.stride
        }
    }

    fn whole_values(&self, (first, last): (i128, i128), stride: i128) -> Vec<Content> {
        let next = |value: &i128| {
            if self.is_geometric {
                value.checked_mul(stride)
            } else {
                value.checked_add(stride)
            }
        };
        let values = std::iter::successors(Some(first), next).take_while(|&value| value <= last);
        values.map(Content::Integer).collect()
    }

    fn fractional_values(&self, whole: bool) -> Vec<Content> {
        let strides = (self.strides() + STRIDE_TOLERANCE) as u32;
        let value = |taken| self.value_after(f64::from(taken), whole);
        let mut values = Vec::from_iter((0..=strides).map(value));
        values.dedup();
        values.into_iter().map(Content::Float).collect()
    }

    fn value_after(&self, strides: f64, whole: bool) -> f64 {
        if !self.is_geometric {
            return rounded_sum(self.first, strides * self.stride);
        }
        let value = self.first * libm::pow(self.stride, strides);
        if whole {
            value.round()
        } else {
            rounded(value, DIGITS_KEPT.into())
        }
    }
}

/// Digits are counted in the larger term, so that -0.3 + 3 × 0.1 is 0.
fn rounded_sum(first: f64, distance: f64) -> f64 {
    let magnitude = first.abs().max(distance).max(SMALLEST_MAGNITUDE);
    let decimals = (f64::from(DIGITS_KEPT) - libm::log10(magnitude)).max(0.0) as usize;
    let text = format!("{:.decimals$}", first + distance);
    text.parse().unwrap_or(first)
}
