//! The keys of a strategy or a game that is a program.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde_json::Value;

use super::files::{PLACEHOLDER, hiding_a_module};
use crate::experiment::dimension::{Dimension, Target};
use crate::experiment::handed::Function;
use crate::experiment::tables::items;
use crate::game::params::{Given, Setting};
use crate::programs::Program;
use crate::support::input::{Content, Fields, InputError, Node, sweep};
use crate::support::json;

pub const KEYS: [&str; 5] = ["command", "params", "timeout", "depends", "deterministic"];
/// In results, a function has this and its name for a command.
const FUNCTION: &str = "python-function";
const DEFAULT_TIMEOUT: f64 = 10.0;

/// `file` takes the place of `{file}`. `script` is for the examples in messages.
pub fn program(
    fields: &Fields,
    file: Option<&str>,
    script: &str,
    folder: &Path,
) -> Result<Program, InputError> {
    let example = format!("[\"python3\", \"{script}\"]");
    let mut command = command(fields.require("command", &example)?, &example, folder)?;
    for word in &mut command {
        *word = filled_in(word, file);
    }
    let depends = depends(fields, file, folder)?;
    Ok(Program {
        hidden_module: file.and_then(|file| hiding_a_module(file, folder)),
        ..with_limits(command.clone(), command, &depends, fields, folder)?
    })
}

pub fn function(
    function: &Function,
    fields: &Fields,
    folder: &Path,
) -> Result<Program, InputError> {
    let identity = vec![FUNCTION.into(), function.name.clone()];
    let depends = [depends(fields, None, folder)?, function.depends.clone()].concat();
    with_limits(identity, function.command.clone(), &depends, fields, folder)
}

fn filled_in(word: &str, file: Option<&str>) -> String {
    word.replace(PLACEHOLDER, file.unwrap_or(PLACEHOLDER))
}

fn depends(fields: &Fields, file: Option<&str>, folder: &Path) -> Result<Vec<String>, InputError> {
    let mut paths = Vec::new();
    for node in items(fields, "depends") {
        let path = filled_in(&node.text()?, file);
        if !folder.join(&path).is_file() {
            let named = node.with(Content::Text(path));
            return Err(named.must_be("a file", "paths are relative to the experiment file"));
        }
        paths.push(path);
    }
    Ok(paths)
}

fn with_limits(
    identity: Vec<String>,
    command: Vec<String>,
    depends: &[String],
    fields: &Fields,
    folder: &Path,
) -> Result<Program, InputError> {
    let seconds = fields
        .read("timeout", |node| node.number(0.001..=1e6))?
        .unwrap_or(DEFAULT_TIMEOUT);
    let is_deterministic = fields.read("deterministic", Node::flag)?.unwrap_or(false);
    Ok(Program::new(
        identity,
        command,
        depends,
        folder,
        Duration::from_secs_f64(seconds),
        is_deterministic,
    ))
}

pub fn command(node: &Node, example: &str, folder: &Path) -> Result<Vec<String>, InputError> {
    let words: Vec<String> = node.items().iter().map(word).collect::<Result<_, _>>()?;
    let is_shell_line = match &node.content {
        Content::Text(line) => line.contains(' ') && !folder.join(line).exists(),
        _ => false,
    };
    if is_shell_line || words.first().is_none_or(String::is_empty) {
        return Err(node.must_be(
            "a list of words",
            format!("no shell is involved: write {} = {example}", node.key),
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
pub fn dimensions(params: Option<&Node>) -> Result<Vec<Dimension>, InputError> {
    let mut dimensions = Vec::new();
    for (_, param) in params.map(Node::entries).transpose()?.unwrap_or_default() {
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
