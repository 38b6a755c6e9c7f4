//! What a strategy or a game can be told, and what it was told.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::lists;
use crate::support::input::{Content, InputError, Node, sweep};
use crate::support::json;
use crate::support::text::{listed, shortest};

/// A parameter that experiment files can set and sweep.
#[derive(Clone, Debug)]
pub struct Param {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) default: Value,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Number(RangeInclusive<f64>),
    /// A text default is a word that may stand in place of the count.
    Count(RangeInclusive<u64>),
    Choice(&'static [&'static str]),
    Custom(Reader),
}

/// The values that a file gives a parameter, and whether they are a sweep.
type Given = (Vec<Value>, bool);

/// A syntax of a parameter's own.
#[derive(Clone, Debug)]
pub(crate) struct Reader {
    /// The accepted values, in words.
    pub values: &'static str,
    /// Gives several values if a sweep is nested inside, and says so.
    pub read: fn(&Node) -> Result<Given, InputError>,
    pub schema: fn() -> Value,
}

impl Param {
    /// A number within `allowed`.
    pub fn number(
        name: &'static str,
        default: f64,
        allowed: RangeInclusive<f64>,
        help: &'static str,
    ) -> Self {
        Self {
            name,
            help,
            default: json::number(default),
            kind: Kind::Number(allowed),
        }
    }

    /// A whole number within `allowed`.
    pub fn count(
        name: &'static str,
        default: u64,
        allowed: RangeInclusive<u64>,
        help: &'static str,
    ) -> Self {
        Self {
            name,
            help,
            default: json::integer(default),
            kind: Kind::Count(allowed),
        }
    }

    /// One of some words. The first is the default.
    pub fn choice(
        name: &'static str,
        choices: &'static [&'static str],
        help: &'static str,
    ) -> Self {
        Self {
            name,
            help,
            default: choices.first().copied().into(),
            kind: Kind::Choice(choices),
        }
    }

    pub(crate) fn count_or(
        name: &'static str,
        word: &str,
        allowed: RangeInclusive<u64>,
        help: &'static str,
    ) -> Self {
        Self {
            name,
            help,
            default: word.into(),
            kind: Kind::Count(allowed),
        }
    }

    pub(crate) fn custom(
        name: &'static str,
        default: &str,
        reader: Reader,
        help: &'static str,
    ) -> Self {
        Self {
            name,
            help,
            default: default.into(),
            kind: Kind::Custom(reader),
        }
    }

    fn word(&self) -> Option<&str> {
        self.default
            .as_str()
            .filter(|_| json::as_integer(&self.default).is_none())
    }

    /// The values that `node` gives this parameter, each in its one spelling, and whether they are a sweep.
    pub(crate) fn read(&self, node: &Node) -> Result<Given, InputError> {
        let (items, mut swept) = sweep(node, matches!(self.kind, Kind::Count(_)))?;
        let mut values = Vec::new();
        for item in &items {
            match &self.kind {
                Kind::Number(allowed) => values.push(json::number(item.number(allowed.clone())?)),
                Kind::Count(allowed) => values.push(self.read_count(item, allowed)?),
                Kind::Choice(choices) => values.push(item.choice(choices)?.into()),
                Kind::Custom(reader) => {
                    let (inner, inner_swept) = (reader.read)(item)?;
                    values.extend(inner);
                    swept |= inner_swept;
                }
            }
        }
        Ok((values, swept))
    }

    fn read_count(&self, node: &Node, allowed: &RangeInclusive<u64>) -> Result<Value, InputError> {
        let infinite = matches!(node.content, Content::Float(f64::INFINITY)) || node.is_word("inf");
        match self.word() {
            Some(word) if node.is_word(word) || (infinite && word == "unlimited") => {
                Ok(word.into())
            }
            word => node
                .count(allowed.clone())
                .map(json::integer)
                .map_err(|mut invalid| {
                    invalid
                        .help
                        .extend(word.map(|word| format!(", or \"{word}\"")));
                    invalid
                }),
        }
    }

    /// The accepted values, in words.
    pub(crate) fn values(&self) -> String {
        match &self.kind {
            Kind::Number(allowed) if allowed.end().is_finite() => {
                format!("{} to {}", allowed.start(), allowed.end())
            }
            Kind::Number(allowed) if allowed.start().is_finite() => {
                format!("a number from {}", allowed.start())
            }
            Kind::Number(_) => "a number".into(),
            Kind::Count(allowed) => format!("a whole number from {}", allowed.start()),
            Kind::Choice(choices) => {
                listed(choices.iter().map(|choice| format!("\"{choice}\"")), "or")
            }
            Kind::Custom(reader) => reader.values.into(),
        }
    }

    /// The JSON Schema of a single value.
    pub(crate) fn schema(&self) -> Value {
        match &self.kind {
            Kind::Number(allowed) => {
                let mut number = json!({ "type": "number" });
                for (key, bound) in [("minimum", allowed.start()), ("maximum", allowed.end())] {
                    if bound.is_finite() {
                        number[key] = json::number(*bound);
                    }
                }
                json!({ "anyOf": [number, { "$ref": "#/$defs/formula" }] })
            }
            Kind::Count(allowed) => {
                let mut forms = vec![
                    json!({ "type": "integer", "minimum": allowed.start() }),
                    json!({ "$ref": "#/$defs/formula" }),
                ];
                forms.extend(self.word().map(|word| json!({ "const": word })));
                json!({ "anyOf": forms })
            }
            Kind::Choice(choices) => json!({ "enum": choices }),
            Kind::Custom(reader) => (reader.schema)(),
        }
    }
}

/// The parameter values of one cell, with defaults filled in.
///
/// Each getter panics if no [`Param`] of that name and kind was declared.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Params(pub(crate) BTreeMap<String, Value>);

impl Params {
    /// The value of a [`Param::number`].
    pub fn number(&self, name: &str) -> f64 {
        self.declared(name, Value::as_f64)
    }

    /// The value of a [`Param::count`].
    pub fn count(&self, name: &str) -> u64 {
        self.declared(name, json::as_integer)
    }

    /// The value of a [`Param::choice`].
    pub fn choice(&self, name: &str) -> &str {
        self.declared(name, Value::as_str)
    }

    fn declared<'a, T>(&'a self, name: &str, read: fn(&'a Value) -> Option<T>) -> T {
        read(self.value(name))
            .unwrap_or_else(|| panic!("no parameter `{name}` of this kind was declared"))
    }

    pub(crate) fn value(&self, name: &str) -> &Value {
        self.0.get(name).unwrap_or(&Value::Null)
    }

    /// `None` where a word stands in place of the count.
    pub(crate) fn count_if_given(&self, name: &str) -> Option<u64> {
        json::as_integer(self.value(name))
    }

    pub(crate) fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.0.insert(name.into(), value.into());
    }

    /// `base(key=value, …)`, or `base` alone.
    pub(crate) fn appended_to(&self, base: &str) -> String {
        let pairs: Vec<String> = self
            .0
            .iter()
            .map(|(key, value)| format!("{key}={}", spelled(value)))
            .collect();
        if pairs.is_empty() {
            base.into()
        } else {
            format!("{base}({})", pairs.join(", "))
        }
    }
}

/// A value as labels show it.
pub(crate) fn spelled(value: &Value) -> String {
    let long_list = |id: &str, length: u64| format!("{length} values #{}", &id[..6]);
    if let Some((id, length)) = lists::as_reference(value) {
        return long_list(id, length);
    }
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.as_f64().map_or_else(|| number.to_string(), shortest),
        Value::Array(items) if items.len() > 12 => {
            long_list(&lists::id_of(value), items.len() as u64)
        }
        Value::Array(items) => items.iter().map(spelled).collect::<Vec<_>>().join(" "),
        Value::Object(map) => map
            .iter()
            .map(|(key, inner)| format!("{key}({})", spelled(inner)))
            .collect::<Vec<_>>()
            .join(" "),
        other => other.to_string(),
    }
}
