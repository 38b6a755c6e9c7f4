//! Long lists that many cells have in common, such as a setter's weights, kept once.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::param::Param;
use super::setting::Setting;
use super::stored::{ListReference, Params};
use crate::support::sync::lock;

/// A shorter list always stands in its cell.
const SHORTEST_SHARED: usize = 32;
/// Up to this many repeated items, it is worth more that each stored cell is complete in itself.
const MOST_REPEATED_ITEMS: usize = 500_000;

/// A parameter's name, and a stored value of it.
type Reading = (&'static str, Value);

/// The lists of one experiment, by their ids.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Lists {
    by_id: Arc<BTreeMap<String, Value>>,
    #[serde(skip)]
    already_read: Arc<Mutex<HashMap<Reading, Option<Setting>>>>,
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

/// The items of a list, or the values of a table.
fn parts(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().collect(),
        Value::Object(table) => table.values().collect(),
        _ => Vec::new(),
    }
}

fn parts_mut(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(table) => table.values_mut().collect(),
        _ => Vec::new(),
    }
}

fn as_long_list(value: &Value) -> Option<&Vec<Value>> {
    let items = value.as_array()?;
    (items.len() >= SHORTEST_SHARED).then_some(items)
}

fn items_in_long_lists(value: &Value) -> usize {
    match as_long_list(value) {
        Some(_) => all_items(value),
        None => parts(value).into_iter().map(items_in_long_lists).sum(),
    }
}

fn all_items(value: &Value) -> usize {
    match value {
        Value::Array(_) | Value::Object(_) => parts(value).into_iter().map(all_items).sum(),
        _ => 1,
    }
}

impl Lists {
    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    /// Takes the long lists out of `settings`, if each would otherwise be copied too often.
    pub fn share(&mut self, settings: &mut [Setting], copies_of_each: usize) {
        let values = settings.iter().map(|setting| &setting.stored);
        let items: usize = values.map(items_in_long_lists).sum();
        if items.saturating_mul(copies_of_each.saturating_sub(1)) > MOST_REPEATED_ITEMS {
            for setting in settings {
                self.take_from(&mut setting.stored);
            }
        }
    }

    fn take_from(&mut self, value: &mut Value) {
        if let Some(items) = as_long_list(value) {
            let reference = ListReference::to(items);
            let list = std::mem::replace(value, reference.stored());
            Arc::make_mut(&mut self.by_id).insert(reference.id, list);
        } else {
            for part in parts_mut(value) {
                self.take_from(part);
            }
        }
    }

    fn list_behind(&self, value: &Value) -> Option<&Value> {
        self.by_id.get(&ListReference::read(value)?.id)
    }

    /// `value` with every list in its place.
    pub fn in_full(&self, value: &Value) -> Value {
        if let Some(list) = self.list_behind(value) {
            return list.clone();
        }
        let mut full = value.clone();
        for part in parts_mut(&mut full) {
            *part = self.in_full(part);
        }
        full
    }

    pub fn params_in_full<'a>(&self, params: &'a Params) -> Cow<'a, Params> {
        if self.is_empty() {
            return Cow::Borrowed(params);
        }
        let mut full = Params::default();
        for (key, value) in params.0.iter() {
            full.set(key, self.in_full(value));
        }
        Cow::Owned(full)
    }

    pub(super) fn are_named_in(&self, value: &Value) -> bool {
        let is_in_a_part = || parts(value).into_iter().any(|part| self.are_named_in(part));
        !self.is_empty() && (self.list_behind(value).is_some() || is_in_a_part())
    }

    /// Whether each list is the one that its id names.
    pub fn are_sound(&self) -> bool {
        self.by_id.iter().all(|(id, list)| {
            list.as_array()
                .is_some_and(|items| *id == ListReference::to(items).id)
        })
    }

    /// As [`Param::read_stored`]. Thousands of cells ask the same, so the answer is kept.
    pub(super) fn read_once(&self, param: &Param, value: &Value) -> Option<Setting> {
        let read = || {
            let mut setting = param.read_stored(&self.in_full(value))?;
            setting.stored = value.clone();
            Some(setting)
        };
        let mut already_read = lock(&self.already_read);
        let reading = already_read.entry((param.name, value.clone()));
        reading.or_insert_with(read).clone()
    }
}
