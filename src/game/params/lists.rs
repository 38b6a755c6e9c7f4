//! Long lists that many cells have in common, such as a setter's weights, kept once.
//!
//! In a cell's parameters, `{"list": "<id>", "length": 10000}` then stands for the list.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Param, Params};
use crate::support::input::Node;
use crate::support::rng::StreamKey;
use crate::support::sync::lock;

/// A shorter list always stands in its cell.
const SHORTEST_SHARED: usize = 32;
/// Up to this many repeated items, it is worth more that each stored cell is complete in itself.
const MOST_REPEATED_ITEMS: usize = 500_000;

/// The lists of one experiment, by their ids.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Lists {
    by_id: Option<Arc<BTreeMap<String, Value>>>,
}

/// An id says all there is to say about its list, so the lists themselves need no comparing.
impl PartialEq for Lists {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Lists {}

impl Hash for Lists {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

pub fn id_of(list: &Value) -> String {
    StreamKey::named(&list.to_string()).hex()
}

/// The id and the length, if `value` stands for a list.
pub fn as_reference(value: &Value) -> Option<(&str, u64)> {
    let (id, length) = (value.get("list")?.as_str()?, value.get("length")?.as_u64()?);
    let is_id = id.len() == 32 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
    (is_id && value.as_object()?.len() == 2).then_some((id, length))
}

fn items_in_long_lists(value: &Value) -> usize {
    match value {
        Value::Array(items) if items.len() >= SHORTEST_SHARED => size_of(value),
        Value::Array(items) => items.iter().map(items_in_long_lists).sum(),
        Value::Object(map) => map.values().map(items_in_long_lists).sum(),
        _ => 0,
    }
}

fn size_of(value: &Value) -> usize {
    match value {
        Value::Array(items) => items.iter().map(size_of).sum(),
        Value::Object(map) => map.values().map(size_of).sum(),
        _ => 1,
    }
}

/// Calls `change` on the items of a list, or on the values of a table.
fn for_each_part(value: &mut Value, change: impl FnMut(&mut Value)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(change),
        Value::Object(map) => map.values_mut().for_each(change),
        _ => {}
    }
}

impl Lists {
    pub fn is_empty(&self) -> bool {
        self.by_id.as_ref().is_none_or(|lists| lists.is_empty())
    }

    /// Takes the long lists out of `values`, if each value would otherwise be copied too often.
    pub fn share(&mut self, values: &mut [Value], copies_of_each: usize) {
        let items: usize = values.iter().map(items_in_long_lists).sum();
        if items.saturating_mul(copies_of_each.saturating_sub(1)) > MOST_REPEATED_ITEMS {
            values.iter_mut().for_each(|value| self.take_from(value));
        }
    }

    fn take_from(&mut self, value: &mut Value) {
        match value.as_array().map(Vec::len) {
            Some(length @ SHORTEST_SHARED..) => {
                let id = id_of(value);
                let list = std::mem::replace(value, json!({ "list": id, "length": length }));
                Arc::make_mut(self.by_id.get_or_insert_default()).insert(id, list);
            }
            _ => for_each_part(value, |part| self.take_from(part)),
        }
    }

    /// The list that `value` stands for, or else `value` itself.
    pub fn resolve<'a>(&'a self, value: &'a Value) -> &'a Value {
        let list = as_reference(value).and_then(|(id, _)| self.by_id.as_ref()?.get(id));
        list.unwrap_or(value)
    }

    /// `value` with every list in its place.
    pub fn in_full(&self, value: &Value) -> Value {
        if as_reference(value).is_some() {
            return self.resolve(value).clone();
        }
        let mut full = value.clone();
        for_each_part(&mut full, |part| *part = self.in_full(part));
        full
    }

    pub fn params_in_full(&self, params: &Params) -> Params {
        Params(
            params
                .0
                .iter()
                .map(|(key, value)| (key.clone(), self.in_full(value)))
                .collect(),
        )
    }

    pub fn are_named_in(&self, value: &Value) -> bool {
        match value {
            _ if as_reference(value).is_some() => self.resolve(value).is_array(),
            Value::Array(items) => items.iter().any(|item| self.are_named_in(item)),
            Value::Object(map) => map.values().any(|part| self.are_named_in(part)),
            _ => false,
        }
    }

    /// Whether each list is the one that its id names.
    pub fn are_sound(&self) -> bool {
        self.by_id
            .iter()
            .flat_map(|lists| lists.iter())
            .all(|(id, list)| list.is_array() && *id == id_of(list))
    }

    /// Whether a file could give `param` this value. Thousands of cells ask the same, so a yes is kept.
    pub fn is_accepted_by(&self, param: &Param, value: &Value) -> bool {
        static ACCEPTED: Mutex<BTreeSet<(&str, String)>> = Mutex::new(BTreeSet::new());
        let (mut accepted, question) = (lock(&ACCEPTED), (param.name, value.to_string()));
        if accepted.contains(&question) {
            return true;
        }
        let full = self.in_full(value);
        param
            .read(&Node::from_json(param.name, &full))
            .is_ok_and(|(values, _)| values == [full])
            && accepted.insert(question)
    }
}
