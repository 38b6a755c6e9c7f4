//! The exact questions that a game can answer, in claims and with `guesslab solve`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::support::input::InputError;
use crate::support::json;
use crate::support::words::Words;

/// Is told how far a long solve has come.
pub type Progress<'a> = &'a (dyn Fn(String) + Sync);

pub trait Solver: Send + Sync {
    /// What a claim can ask for. The first is the default.
    fn quantities(&self) -> Vec<&'static str>;

    /// The further keys that a question may have.
    fn details(&self) -> &'static [Detail];

    /// Refuses, without solving anything, what [`Solver::solve`] would refuse.
    fn check(&self, question: &Question) -> Result<SolutionKind, InputError>;

    fn solve(&self, question: &Question) -> Result<Solution, InputError>;

    /// The digits of a whole answer that may be too large for a float.
    fn digits(&self, _question: &Question) -> Option<String> {
        None
    }
}

/// A key of a question, and the kind of its value.
pub type Detail = (&'static str, DetailKind);

pub enum DetailKind {
    Text,
    Count,
    Number,
    Flag,
}

/// A request for an exact value, as it is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    pub quantity: String,
    #[serde(with = "json::large_count")]
    pub n: u64,
    /// Null stands for a detail that was not given.
    #[serde(flatten)]
    pub details: BTreeMap<String, Value>,
}

impl Question {
    pub fn has(&self, key: &str) -> bool {
        self.details.get(key).is_some_and(|value| !value.is_null())
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.details.get(key)?.as_str()
    }

    pub fn count(&self, key: &str) -> Option<u64> {
        self.details.get(key)?.as_u64()
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.details.get(key)?.as_bool()
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.details.get(key)?.as_f64()
    }

    /// A stored question may have details that only another build understands.
    pub fn is_understood_by(&self, solver: &dyn Solver) -> bool {
        self.details.iter().all(|(key, value)| {
            let detail = solver.details().iter().find(|(known, _)| known == key);
            match detail.map(|(_, kind)| kind) {
                _ if value.is_null() => true,
                Some(DetailKind::Text) => value.is_string(),
                Some(DetailKind::Count) => value.is_u64(),
                Some(DetailKind::Number) => value.is_number(),
                Some(DetailKind::Flag) => value.is_boolean(),
                None => false,
            }
        })
    }

    pub fn quantity<Q: Words>(&self) -> Result<Q, InputError> {
        Q::from_word(&self.quantity).ok_or_else(|| {
            let problem = format!("this game cannot solve for `{}`", self.quantity);
            InputError::in_key("statistic", problem, "choose another `statistic`")
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SolutionKind {
    Value,
    AnyOf,
}

#[derive(Clone, Copy, Debug)]
pub enum Solution {
    Value(f64),
    /// Every whole number in this range is right.
    AnyOf {
        lowest: u64,
        highest: u64,
    },
}
