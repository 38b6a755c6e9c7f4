//! Parameter values as results store them and as labels show them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::param::Param;
use crate::support::json;
use crate::support::rng::StreamKey;
use crate::support::text::shortest;

/// A label names a longer list by its length and the start of its id.
const LONGEST_SPELLED_LIST: usize = 12;
const ID_LENGTH: usize = 32;
const SPELLED_ID_LENGTH: usize = 6;

/// The parameter values of one cell, with defaults filled in.
///
/// Each getter panics if neither the strategy nor its game has a `Param` of that
/// name, or if its value is not of the type that is asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Params(#[doc(hidden)] pub Arc<BTreeMap<String, Value>>);

impl Params {
    /// Copies share their values until one is changed, since a run may hold a million cells.
    #[doc(hidden)]
    pub fn edit(&mut self) -> &mut BTreeMap<String, Value> {
        Arc::make_mut(&mut self.0)
    }

    pub(crate) fn remove_defaults(&mut self, declared: &[Param]) {
        for param in declared {
            if *self.value(param.name) == param.default {
                self.edit().remove(param.name);
            }
        }
    }

    /// The value of a `Param::number`.
    #[track_caller]
    pub fn number(&self, name: &str) -> f64 {
        self.declared(name, Value::as_f64)
    }

    /// The value of a `Param::count`.
    #[track_caller]
    pub fn count(&self, name: &str) -> u64 {
        self.declared(name, json::as_integer)
    }

    /// The value of a `Param::choice`.
    #[track_caller]
    pub fn choice(&self, name: &str) -> &str {
        self.declared(name, Value::as_str)
    }

    #[track_caller]
    fn declared<'a, T>(&'a self, name: &str, read: fn(&'a Value) -> Option<T>) -> T {
        let Some(value) = self.0.get(name) else {
            let known: Vec<&String> = self.0.keys().collect();
            panic!("there is no parameter `{name}`; this strategy and its game have {known:?}");
        };
        match read(value) {
            Some(value) => value,
            None => panic!("the parameter `{name}` is {value}, and was declared as another kind"),
        }
    }

    #[doc(hidden)]
    pub fn value(&self, name: &str) -> &Value {
        self.0.get(name).unwrap_or(&Value::Null)
    }

    #[doc(hidden)]
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.edit().insert(name.into(), value.into());
    }

    /// Sets all that `other` has.
    #[doc(hidden)]
    pub fn set_all(&mut self, other: &Self) {
        self.edit().extend(other.0.as_ref().clone());
    }

    /// `base(key=value, …)`, or `base` alone.
    #[doc(hidden)]
    pub fn appended_to(&self, base: &str) -> String {
        if self.0.is_empty() {
            return base.into();
        }
        let pair = |(key, value)| format!("{key}={}", spelled(value));
        let pairs = Vec::from_iter(self.0.iter().map(pair));
        format!("{base}({})", pairs.join(", "))
    }
}

/// Stands in a cell for a list that is stored once, as `{"list": "<id>", "length": 10000}`.
pub(super) struct ListReference {
    pub id: String,
    pub length: u64,
}

impl ListReference {
    pub fn to(items: &[Value]) -> Self {
        Self {
            id: StreamKey::named(&json::compact(&items)).hex(),
            length: items.len() as u64,
        }
    }

    pub fn read(value: &Value) -> Option<Self> {
        let table = value.as_object().filter(|table| table.len() == 2)?;
        let id = table.get("list")?.as_str()?;
        let length = table.get("length")?.as_u64()?;
        let is_id = id.len() == ID_LENGTH && id.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_id.then(|| Self {
            id: id.into(),
            length,
        })
    }

    pub fn stored(&self) -> Value {
        serde_json::json!({ "list": self.id, "length": self.length })
    }

    fn spelled(&self) -> String {
        format!("{} values #{}", self.length, &self.id[..SPELLED_ID_LENGTH])
    }
}

/// A value as labels show it.
pub fn spelled(value: &Value) -> String {
    if let Some(reference) = ListReference::read(value) {
        return reference.spelled();
    }
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.as_f64().map_or_else(|| number.to_string(), shortest),
        Value::Array(items) if items.len() > LONGEST_SPELLED_LIST => {
            ListReference::to(items).spelled()
        }
        Value::Array(items) => items.iter().map(spelled).collect::<Vec<_>>().join(" "),
        Value::Object(table) => {
            let part = |(key, inner)| format!("{key}({})", spelled(inner));
            Vec::from_iter(table.iter().map(part)).join(" ")
        }
        Value::Null | Value::Bool(_) => value.to_string(),
    }
}
