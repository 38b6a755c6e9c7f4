//! The values of a game's parameters, or of a strategy's, as their code reads them.

use std::collections::BTreeMap;

use super::lists::Lists;
use super::param::{CustomValue, Param};
use super::setting::Setting;
use super::stored::Params;
use crate::support::json;
use crate::support::words::Words;

/// The getters panic if no parameter of that name and kind was declared, which the contract tests
/// would find.
#[derive(Clone, Debug, Default)]
pub struct Settings(BTreeMap<&'static str, Setting>);

impl Settings {
    /// `None` if a file could not have given one of the values.
    pub fn from_stored(params: &[Param], stored: &Params, lists: &Lists) -> Option<Self> {
        let mut settings = Self::default();
        for param in params {
            let setting = match stored.0.get(param.name) {
                Some(value) if lists.are_named_in(value) => lists.read_once(param, value)?,
                Some(value) => param.read_stored(value)?,
                None => param.default_setting(),
            };
            settings.set(param.name, setting);
        }
        Some(settings)
    }

    pub fn set(&mut self, name: &'static str, setting: Setting) {
        self.0.insert(name, setting);
    }

    pub fn get(&self, name: &str) -> &Setting {
        &self.0[name]
    }

    pub fn find(&self, name: &str) -> Option<&Setting> {
        self.0.get(name)
    }

    pub fn stored(&self) -> Params {
        let mut params = Params::default();
        for (name, setting) in &self.0 {
            params.set(name, setting.stored.clone());
        }
        params
    }

    pub fn number(&self, name: &str) -> f64 {
        let number = self.0[name].stored.as_f64();
        number.expect("it is declared as a number")
    }

    pub fn count(&self, name: &str) -> u64 {
        self.count_if_given(name)
            .expect("it is declared as a count")
    }

    /// `None` where a word stands in place of the count.
    pub fn count_if_given(&self, name: &str) -> Option<u64> {
        json::as_integer(&self.0[name].stored)
    }

    pub fn word<T: Words>(&self, name: &str) -> T {
        let word = self.0[name].stored.as_str();
        word.and_then(T::from_word)
            .expect("it is declared as one of these words")
    }

    pub fn custom<T: CustomValue>(&self, name: &str) -> &T {
        let parsed = self.0[name].parsed();
        parsed.expect("it is declared with this type")
    }
}
