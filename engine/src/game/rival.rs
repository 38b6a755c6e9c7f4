//! A strategy as the value of the key `opponent`.
//!
//! It is stored as its name, or as a table of that and the parameters that are not at their
//! defaults. That names a cell's games, so it must never change.

use std::sync::Arc;

use serde_json::{Value, json};

use super::about::Listing;
use super::params::Params;
use super::program;
use super::setup::{PlayerChoice, Request};
use crate::support::input::{InputError, canonical_name};

pub const KEY: &str = "opponent";
/// In place of a strategy, it asks for a round robin.
pub const EACH: &str = "each";
const NAME: &str = "name";

pub fn stored(choice: &PlayerChoice, listings: &[&Listing]) -> Value {
    match choice {
        PlayerChoice::Native { name, settings } => {
            let mut params = settings.stored();
            if let Some(listing) = listings.iter().find(|listing| listing.name == *name) {
                params.remove_defaults(&listing.params);
            }
            if params.0.is_empty() {
                return (*name).into();
            }
            params.set(NAME, *name);
            json!(params)
        }
        PlayerChoice::Program {
            command, params, ..
        } => json!({ NAME: program::EXTERNAL, "command": command, "params": params }),
        PlayerChoice::Named { .. } => unreachable!("a game that is a program has no second seat"),
    }
}

/// The opponent that `request` names.
pub(super) fn choice(request: &Request, listings: &[&Listing]) -> Result<PlayerChoice, InputError> {
    let stored = &request.game_settings.get(KEY).stored;
    if is_a_program(stored) {
        return Ok(PlayerChoice::Program {
            command: serde_json::from_value(stored["command"].clone()).unwrap_or_default(),
            params: table_of(&stored["params"]),
            is_deterministic: false,
        });
    }
    let native = || {
        let name = canonical_name(name_of(stored)?);
        let mut listings = listings.iter();
        let listing = listings.find(|listing| canonical_name(listing.name) == name)?;
        let params = params_of(stored);
        if !params.0.keys().all(|key| listing.has_param(key)) {
            return None;
        }
        PlayerChoice::from_stored(listing, &params, request.lists)
    };
    native().ok_or_else(|| {
        let problem = "this build does not have that opponent";
        InputError::in_key(KEY, problem, "`guesslab list` shows its strategies")
    })
}

pub fn name_of(stored: &Value) -> Option<&str> {
    stored.as_str().or(stored[NAME].as_str())
}

pub fn is_a_program(stored: &Value) -> bool {
    stored[NAME] == program::EXTERNAL
}

/// Those that are not at their defaults.
pub fn params_of(stored: &Value) -> Params {
    let mut params = table_of(stored);
    params.edit().remove(NAME);
    params
}

pub fn table_of(value: &Value) -> Params {
    let entries = value.as_object().cloned().unwrap_or_default();
    Params(Arc::new(entries.into_iter().collect()))
}
