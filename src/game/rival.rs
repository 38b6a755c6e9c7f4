//! A strategy as the value of the key `opponent`.
//!
//! It is stored as its name, or as a table of that and the parameters that are not at their
//! defaults. That names a cell's games, so it must never change.

use std::sync::Arc;

use serde_json::{Value, json};

use super::about::Listing;
use super::choice::PlayerChoice;
use super::params::{Lists, Params, Setting, Settings};
use super::program::{self, Program};
use crate::support::input::canonical_name;

pub const KEY: &str = "opponent";
/// In place of a strategy, it asks for a round robin.
pub const EACH: &str = "each";
const NAME: &str = "name";

pub fn setting(choice: &PlayerChoice, listings: &[&Listing]) -> Setting {
    match choice {
        PlayerChoice::Native { name, settings } => {
            let mut params = settings.stored();
            let listing = listings.iter().find(|listing| listing.name == *name);
            for param in listing.iter().flat_map(|listing| &listing.params) {
                if *params.value(param.name) == param.default {
                    params.0.remove(param.name);
                }
            }
            if params.0.is_empty() {
                return Setting::plain((*name).into());
            }
            params.set(NAME, *name);
            Setting::plain(json!(params))
        }
        PlayerChoice::Program { program, params } => Setting::with_parsed(
            json!({ NAME: program::EXTERNAL, "command": program.identity, "params": params }),
            Arc::clone(program),
        ),
        PlayerChoice::Named { .. } => unreachable!("a game that is a program has no second seat"),
    }
}

/// `None` for a stored one that this build cannot play, as no stored program can be.
pub fn choice(setting: &Setting, listings: &[&Listing], lists: &Lists) -> Option<PlayerChoice> {
    if let Some(program) = program(setting) {
        return Some(PlayerChoice::Program {
            program: Arc::clone(program),
            params: table_of(&setting.stored["params"]),
        });
    }
    let name = name_of(&setting.stored)?;
    let listing = listings
        .iter()
        .find(|listing| canonical_name(listing.name) == canonical_name(name))?;
    let params = params_of(&setting.stored);
    let is_known = |key: &String| listing.params.iter().any(|param| param.name == key);
    if !params.0.keys().all(is_known) {
        return None;
    }
    Some(PlayerChoice::Native {
        name: listing.name,
        settings: Settings::from_stored(&listing.params, &params, lists)?,
    })
}

pub fn program(setting: &Setting) -> Option<&Arc<Program>> {
    setting.parsed()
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
    params.0.remove(NAME);
    params
}

fn table_of(value: &Value) -> Params {
    let entries = value.as_object().cloned().unwrap_or_default();
    Params(entries.into_iter().collect())
}
