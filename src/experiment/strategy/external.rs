//! The keys of a strategy or a game that is a program.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use serde_json::Value;

use super::files::{PLACEHOLDER, hiding_a_module};
use crate::experiment::dimension::{Dimension, Target};
use crate::experiment::handed::Function;
use crate::game::params::{Given, Setting};
use crate::programs::Program;
use crate::support::input::{Content, Fields, Node, Result, sweep};
use crate::support::json;

pub const KEYS: [&str; 5] = ["command", "params", "timeout", "depends", "deterministic"];
/// In results, a function has this and its name for a command.
const FUNCTION: &str = "python-function";
/// In seconds.
const DEFAULT_TIMEOUT: f64 = 10.0;
const TIMEOUTS: RangeInclusive<f64> = 0.001..=1e6;

/// `file` takes the place of `{file}`. `script` is for the examples in messages.
pub fn program(
    fields: &Fields,
    file: Option<&str>,
    script: &str,
    folder: &Path,
) -> Result<Program> {
    let example = format!("[\"python3\", \"{script}\"]");
    let words = command(fields.require("command", &example)?, &example, folder)?;
    let command = Vec::from_iter(words.iter().map(|word| filled_in(word, file)));
    let depends = depends(fields, file, folder)?;
    Ok(Program {
        hidden_module: file.and_then(|file| hiding_a_module(file, folder)),
        ..with_limits(command.clone(), command, &depends, fields, folder)?
    })
}

pub fn function(function: &Function, fields: &Fields, folder: &Path) -> Result<Program> {
    let identity = vec![FUNCTION.into(), function.name.clone()];
    let depends = [depends(fields, None, folder)?, function.depends.clone()].concat();
    with_limits(identity, function.command.clone(), &depends, fields, folder)
}

fn filled_in(word: &str, file: Option<&str>) -> String {
    word.replace(PLACEHOLDER, file.unwrap_or(PLACEHOLDER))
}

fn depends(fields: &Fields, file: Option<&str>, folder: &Path) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    for node in fields.items("depends") {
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
) -> Result<Program> {
    let seconds = fields.read_or("timeout", DEFAULT_TIMEOUT, |node| node.number(TIMEOUTS))?;
    let timeout = Duration::from_secs_f64(seconds);
    let is_deterministic = fields.flag("deterministic")?;
    Ok(Program::new(
        identity,
        command,
        depends,
        folder,
        timeout,
        is_deterministic,
    ))
}

pub fn command(node: &Node, example: &str, folder: &Path) -> Result<Vec<String>> {
    let words: Vec<String> = node.items().iter().map(word).collect::<Result<_>>()?;
    let is_several_words = |line: &str| line.contains(' ') && !folder.join(line).exists();
    let is_shell_line = matches!(&node.content, Content::Text(line) if is_several_words(line));
    if is_shell_line || words.first().is_none_or(String::is_empty) {
        let help = format!("no shell is involved: write {} = {example}", node.key);
        return Err(node.must_be("a list of words", help));
    }
    Ok(words)
}

fn word(node: &Node) -> Result<String> {
    match node.content {
        Content::Float(value) => Ok(value.to_string()),
        Content::List(_) => Err(node.error(
            "`command` must be one list of words, not a list of lists",
            "a command cannot be swept: write a strategy for each command, each with a `label`, \
             or sweep `params`",
        )),
        _ => node.text(),
    }
}

/// One for each key of `params`.
pub fn dimensions(params: Option<&Node>) -> Result<Vec<Dimension>> {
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
pub fn values(param: &Node) -> Result<Given<Setting>> {
    let (items, is_swept) = sweep(param, false)?;
    let settings = items.iter().map(|item| to_json(item).map(Setting::plain));
    let values = settings.collect::<Result<_>>()?;
    Ok(Given { values, is_swept })
}

pub fn to_json(node: &Node) -> Result<Value> {
    Ok(match &node.content {
        Content::Text(text) => text.clone().into(),
        Content::Flag(flag) => (*flag).into(),
        Content::Integer(value) if value.unsigned_abs() > 1 << 53 => value.to_string().into(),
        Content::Integer(_) | Content::Float(_) => json::number(node.any_number()?),
        Content::List(items) => items.iter().map(to_json).collect::<Result<_>>()?,
        Content::Table(_) => {
            let entries = node.values().map(|value| Ok((&value.key, to_json(value)?)));
            // Sorted here, since a dependency of a library user may make serde_json keep the order.
            Value::from_iter(entries.collect::<Result<BTreeMap<_, _>>>()?)
        }
    })
}
