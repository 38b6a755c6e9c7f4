//! The keys of a strategy that is a program.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde_json::Value;

use crate::experiment::dimension::{Dimension, Target};
use crate::experiment::tables::items;
use crate::game::params::{Given, Setting};
use crate::game::program::Program;
use crate::support::input::{Content, Fields, InputError, Node, sweep};
use crate::support::json;

pub const KEYS: [&str; 5] = ["command", "params", "timeout", "depends", "deterministic"];
const EXAMPLE: &str = "[\"python3\", \"my_guesser.py\"]";
const DEFAULT_TIMEOUT: f64 = 10.0;

pub fn program(fields: &Fields, folder: &Path) -> Result<Program, InputError> {
    let command = command(fields.require("command", EXAMPLE)?, folder)?;
    let mut depends = Vec::new();
    for node in items(fields, "depends") {
        let path = node.text()?;
        if !folder.join(&path).is_file() {
            return Err(node.must_be("a file", "paths are relative to the experiment file"));
        }
        depends.push(path);
    }
    let seconds = fields
        .read("timeout", |node| node.number(0.001..=1e6))?
        .unwrap_or(DEFAULT_TIMEOUT);
    let is_deterministic = fields.read("deterministic", Node::flag)?.unwrap_or(false);
    Ok(Program::new(
        command,
        &depends,
        folder,
        Duration::from_secs_f64(seconds),
        is_deterministic,
    ))
}

fn command(node: &Node, folder: &Path) -> Result<Vec<String>, InputError> {
    let words: Vec<String> = node.items().iter().map(word).collect::<Result<_, _>>()?;
    let is_shell_line = match &node.content {
        Content::Text(line) => line.contains(' ') && !folder.join(line).exists(),
        _ => false,
    };
    if is_shell_line || words.first().is_none_or(String::is_empty) {
        return Err(node.must_be(
            "a list of words",
            format!("no shell is involved: write command = {EXAMPLE}"),
        ));
    }
    Ok(words)
}

fn word(node: &Node) -> Result<String, InputError> {
    match node.content {
        Content::Float(value) => Ok(value.to_string()),
        Content::List(_) => Err(InputError::at(
            &node.span,
            "`command` must be one list of words, not a list of lists",
            "a command cannot be swept: write a strategy for each command, each with a `label`, \
             or sweep `params`",
        )),
        _ => node.text(),
    }
}

/// One for each key of `params`.
pub fn dimensions(fields: &Fields) -> Result<Vec<Dimension>, InputError> {
    let mut dimensions = Vec::new();
    for (_, param) in fields.read("params", Node::entries)?.unwrap_or_default() {
        dimensions.push(Dimension {
            target: Target::Program(param.key.clone()),
            given: values(param)?,
        });
    }
    Ok(dimensions)
}

/// Of one parameter.
pub fn values(param: &Node) -> Result<Given<Setting>, InputError> {
    let (items, is_swept) = sweep(param, false)?;
    let mut values = Vec::new();
    for item in &items {
        values.push(Setting::plain(to_json(item)?));
    }
    Ok(Given { values, is_swept })
}

pub fn to_json(node: &Node) -> Result<Value, InputError> {
    Ok(match &node.content {
        Content::Text(text) => text.clone().into(),
        Content::Flag(flag) => (*flag).into(),
        Content::Integer(value) if value.unsigned_abs() > 1 << 53 => value.to_string().into(),
        Content::Integer(_) | Content::Float(_) => json::number(node.any_number()?),
        Content::List(items) => items.iter().map(to_json).collect::<Result<_, _>>()?,
        Content::Table(entries) => {
            let mut sorted = BTreeMap::new();
            for (_, value) in entries {
                sorted.insert(&value.key, to_json(value)?);
            }
            sorted.into_iter().collect()
        }
    })
}
