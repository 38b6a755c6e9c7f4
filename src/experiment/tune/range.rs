//! A stretch of values to search, such as `{ from = 0.5, to = 30, log = true }`.
//!
//! A *position* runs from 0 at the lowest value to 1 at the highest.

use serde_json::Value;

use crate::game::params::Param;
use crate::support::input::{Node, Result};
use crate::support::json;
use crate::support::text::{rounded, shortest};

pub const KEYS: [&str; 3] = ["from", "to", "log"];

/// Values get as few digits as keep them this near their position.
const RESOLUTION: f64 = 0.003;
const MOST_DIGITS: usize = 15;
/// Up to here, whole numbers are exact as floats, and the width of any range is finite.
const LARGEST_WHOLE: f64 = (1u64 << 53) as f64;
const LARGEST: f64 = 1e300;

#[derive(Clone)]
pub struct Range {
    /// For a fraction such as `"width/4"`, this is 1/4.
    low: f64,
    high: f64,
    pub is_logarithmic: bool,
    pub form: Form,
}

#[derive(Clone, PartialEq)]
pub enum Form {
    Number,
    Whole,
    /// Of what stands before the slash.
    Fraction(String),
}

impl Range {
    /// A script's parameter has no `param`, and is whole if `source` writes both ends so.
    pub fn read(node: &Node, param: Option<&Param>, source: &str) -> Result<Self> {
        let fields = node.fields("a range to search", &KEYS)?;
        let from = fields.require("from", "1")?;
        let to = fields.require("to", "100")?;
        let (form, first) = read_end(from, param)?;
        let (other_form, last) = read_end(to, param)?;
        if form != other_form {
            let help = "write both as numbers, or both as in \"width/32\" and \"width/1\"";
            return Err(to.must_be("of the same kind as `from`", help));
        }
        let is_written_whole = |end: &Node| {
            let written = source.get(end.span.clone()).unwrap_or_default();
            end.as_whole().is_some() && !written.contains('.')
        };
        let are_written_whole = is_written_whole(from) && is_written_whole(to);
        let is_whole = param.map_or(are_written_whole, Param::is_count);
        let range = Self {
            low: first.min(last),
            high: first.max(last),
            is_logarithmic: fields.flag("log")?,
            form: if is_whole { Form::Whole } else { form },
        };
        if first == last {
            let help = "a fixed value belongs in `strategy`";
            return Err(to.must_be("another value than `from`", help));
        }
        // A fraction may well be thought of by its divisor.
        if first > last && !matches!(range.form, Form::Fraction(_)) {
            return Err(from.must_be("below `to`", "swap `from` and `to`"));
        }
        if range.is_logarithmic && range.low <= 0.0 {
            let help = "start a little above 0, or remove `log = true`";
            return Err(from.must_be("above 0 in a logarithmic range", help));
        }
        let largest = if is_whole { LARGEST_WHOLE } else { LARGEST };
        for (end, size) in [(from, first), (to, last)] {
            if size.abs() > largest || (size != 0.0 && size.abs() < 1.0 / LARGEST) {
                let limit = format!("within the limit of {} for a search", shortest(largest));
                return Err(end.must_be(&limit, "choose a narrower range"));
            }
        }
        Ok(range)
    }

    /// How many values it has, if they can be counted.
    pub fn count(&self) -> Option<u64> {
        (self.form == Form::Whole).then_some((self.high - self.low) as u64 + 1)
    }

    /// A position nearby that is exactly that of its value, so that each value has just one.
    pub fn snapped(&self, mut position: f64) -> f64 {
        // A shortened value may be near one that is shorter still.
        for _ in 0..MOST_DIGITS {
            let next = self.position_of(self.size_at(position));
            if next == std::mem::replace(&mut position, next) {
                break;
            }
        }
        position
    }

    pub fn value_at(&self, position: f64) -> Value {
        self.spelled(self.size_at(position))
    }

    /// A little outside the range, at the end that is nearer to `position`.
    pub fn value_beyond(&self, position: f64) -> Value {
        let step = |end: f64| match self.form {
            Form::Whole => 1.0,
            _ if self.is_logarithmic => RESOLUTION * end,
            _ => RESOLUTION * (self.high - self.low),
        };
        self.spelled(if position < 0.5 {
            self.low - step(self.low)
        } else {
            self.high + step(self.high)
        })
    }

    /// The value as a number, with no more digits than a search can tell apart.
    pub fn size_at(&self, position: f64) -> f64 {
        if position <= 0.0 {
            return self.low;
        }
        if position >= 1.0 {
            return self.high;
        }
        let [low, high] = [self.low, self.high].map(|end| self.scaled(end));
        let mut exact = low + position * (high - low);
        if self.is_logarithmic {
            exact = libm::exp(exact);
        }
        let is_near = |size: &f64| (self.position_of(*size) - position).abs() <= RESOLUTION;
        let mut shortened = (2..=MOST_DIGITS).map(|digits| match self.form {
            Form::Fraction(_) => 1.0 / rounded(1.0 / exact, digits),
            _ => rounded(exact, digits),
        });
        let size = shortened.find(is_near).unwrap_or(exact);
        let is_whole = self.form == Form::Whole;
        if is_whole { size.round() } else { size }.clamp(self.low, self.high)
    }

    fn scaled(&self, size: f64) -> f64 {
        if self.is_logarithmic {
            libm::log(size)
        } else {
            size
        }
    }

    fn position_of(&self, size: f64) -> f64 {
        let [low, high, size] = [self.low, self.high, size].map(|each| self.scaled(each));
        if low < high {
            (size - low) / (high - low)
        } else {
            0.0
        }
    }

    fn spelled(&self, size: f64) -> Value {
        match &self.form {
            Form::Fraction(base) => {
                format!("{base}/{}", shortest(rounded(1.0 / size, MOST_DIGITS))).into()
            }
            Form::Number | Form::Whole => json::number(size),
        }
    }
}

fn read_end(node: &Node, param: Option<&Param>) -> Result<(Form, f64)> {
    let mut canonical = node.clone();
    if let Some(param) = param
        && node.items().len() == 1
    {
        let stored = &param.read(node)?.values[0].stored;
        if stored.is_string() {
            canonical = Node::from_json(param.name, stored);
        }
    }
    if let Some(number) = canonical.as_number() {
        return Ok((Form::Number, number));
    }
    let text = canonical.text().unwrap_or_default();
    if let Some((base, divisor)) = text.split_once('/')
        && let Ok(divisor) = divisor.trim().parse::<f64>()
        && divisor > 0.0
        && divisor.is_finite()
    {
        return Ok((Form::Fraction(base.trim().into()), 1.0 / divisor));
    }
    let wanted = "a number, or a fraction such as \"width/4\"";
    let help = "to choose among words, list them, as in [\"clamp\", \"reject\"]";
    Err(node.must_be(wanted, help))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(3000))]

        #[test]
        fn a_snapped_position_stays_and_is_near(
            low in 1u32..2000,
            width in 1u32..2000,
            is_logarithmic: bool,
            form in 0..3usize,
            position in 0.0..=1.0f64,
        ) {
            let form = [Form::Whole, Form::Number, Form::Fraction("n".into())][form].clone();
            let unit = if form == Form::Whole { 1.0 } else { 0.013 };
            let [low, high] = [low, low + width].map(|end| unit * f64::from(end));
            let range = Range { low, high, is_logarithmic, form };
            let snapped = range.snapped(position);
            prop_assert_eq!(range.snapped(snapped), snapped);
            prop_assert!((low..=high).contains(&range.size_at(snapped)));
            prop_assert!(range.form == Form::Whole || (snapped - position).abs() < 0.01);
        }
    }
}
