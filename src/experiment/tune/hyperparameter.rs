//! One key of `[tune.search]`. A search sees it as a position from 0 to 1.

use serde_json::Value;

use super::range::{Form, Range};
use crate::experiment::strategy::external;
use crate::game::params::{Param, Setting};
use crate::results::NumberLine;
use crate::search::Axis;
use crate::support::input::{Node, Result};

const MOST_CHOICES: usize = 1000;
/// A position this near an end is on that bound.
const NEAR_A_BOUND: f64 = 0.02;

#[derive(Clone)]
pub struct Hyperparameter {
    pub name: String,
    /// `None` for a parameter of a script.
    pub(super) param: Option<Param>,
    values: Values,
}

#[derive(Clone)]
enum Values {
    Range(Range),
    /// Numbers are sorted.
    Choices(Vec<Setting>),
}

impl Hyperparameter {
    pub(super) fn read(node: &Node, param: Option<&Param>, source: &str) -> Result<Self> {
        let has_strides = node.peek("step").or(node.peek("factor")).is_some();
        let values = if node.is_table() && !has_strides {
            Values::Range(Range::read(node, param, source)?)
        } else {
            Values::Choices(choices(node, param)?)
        };
        Ok(Self {
            name: param.map_or(node.key.clone(), |param| param.name.into()),
            param: param.cloned(),
            values,
        })
    }

    pub fn is_a_range(&self) -> bool {
        matches!(self.values, Values::Range(_))
    }

    pub fn setting_at(&self, position: f64) -> Result<Setting> {
        match &self.values {
            Values::Range(range) => self.checked(range.value_at(position)),
            Values::Choices(choices) => Ok(choices[index_at(position, choices)].clone()),
        }
    }

    /// Whether `position` is at an end of the values, although the parameter has more beyond.
    pub fn is_on_a_bound(&self, position: f64) -> bool {
        match &self.values {
            Values::Range(range) => {
                !(NEAR_A_BOUND..=1.0 - NEAR_A_BOUND).contains(&position)
                    && self.checked(range.value_beyond(position)).is_ok()
            }
            Values::Choices(choices) => {
                let index = index_at(position, choices);
                let is_at_an_end = index == 0 || index == choices.len() - 1;
                // Of two, each would be.
                is_at_an_end && self.is_ordered() && choices.len() > 2
            }
        }
    }

    /// `None` for a list.
    pub fn number_line(&self) -> Option<NumberLine> {
        let Values::Range(range) = &self.values else {
            return None;
        };
        Some(NumberLine {
            name: match &range.form {
                Form::Fraction(base) => format!("{} ÷ {base}", self.name),
                Form::Number | Form::Whole => self.name.clone(),
            },
            is_logarithmic: range.is_logarithmic,
            is_whole: range.form == Form::Whole,
        })
    }

    /// On its number line.
    pub fn number_at(&self, position: f64) -> Option<f64> {
        match &self.values {
            Values::Range(range) => Some(range.size_at(position)),
            Values::Choices(_) => None,
        }
    }

    fn checked(&self, value: Value) -> Result<Setting> {
        let Some(param) = &self.param else {
            return Ok(Setting::plain(value));
        };
        let mut given = param.read(&Node::from_json(param.name, &value))?;
        Ok(given.values.remove(0))
    }
}

impl Axis for Hyperparameter {
    fn count(&self) -> Option<u64> {
        match &self.values {
            Values::Range(range) => range.count(),
            Values::Choices(choices) => Some(choices.len() as u64),
        }
    }

    fn is_ordered(&self) -> bool {
        match &self.values {
            Values::Range(_) => true,
            Values::Choices(choices) => are_numbers(choices),
        }
    }

    fn snapped(&self, position: f64) -> f64 {
        match &self.values {
            Values::Range(range) => range.snapped(position),
            Values::Choices(choices) => {
                (index_at(position, choices) as f64 + 0.5) / choices.len() as f64
            }
        }
    }
}

fn index_at(position: f64, choices: &[Setting]) -> usize {
    ((position * choices.len() as f64) as usize).min(choices.len() - 1)
}

fn are_numbers(choices: &[Setting]) -> bool {
    choices.iter().all(|choice| choice.stored.is_number())
}

fn choices(node: &Node, param: Option<&Param>) -> Result<Vec<Setting>> {
    let given = match param {
        Some(param) => param.read(node)?,
        None => external::values(node)?,
    };
    if !given.is_swept {
        let help = "write [a, b] or { from = a, to = b }; a fixed value belongs in `strategy`";
        return Err(node.must_be("a list or a range", help));
    }
    if given.values.len() > MOST_CHOICES {
        let key = &node.key;
        let problem = format!("`{key}` has more values than the limit of {MOST_CHOICES}");
        let help = "write { from = a, to = b }, without `step` or `factor`, to search all between";
        return Err(node.error(problem, help));
    }
    let mut choices: Vec<Setting> = Vec::new();
    for setting in given.values {
        if choices.iter().all(|known| known.stored != setting.stored) {
            choices.push(setting);
        }
    }
    if are_numbers(&choices) {
        let number = |choice: &Setting| choice.stored.as_f64().unwrap_or_default();
        choices.sort_by(|a, b| number(a).total_cmp(&number(b)));
    }
    Ok(choices)
}
