//! One entry of a study's `strategies`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use super::budget::Sampling;
use crate::game::params::{Lists, Param, Params};
use crate::game::program::{self as external, Program};
use crate::game::registry::Registry;
use crate::game::{Game, Listing};
use crate::support::input::{Content, Fields, InputError, Node, sweep};
use crate::support::json;
use crate::support::text::suggest;

pub const KEYS: [&str; 6] = ["name", "label", "n", "trials", "precision", "max_trials"];
pub(super) const EXTERNAL_KEYS: [&str; 5] =
    ["command", "params", "timeout", "depends", "deterministic"];

/// A parameter with the values that it takes.
pub(super) struct Dimension {
    name: String,
    pub values: Vec<Value>,
    swept: bool,
    /// Whether it stands in an external strategy's `params`.
    nested: bool,
}

impl Dimension {
    pub fn read_all(params: &[Param], fields: &Fields) -> Result<Vec<Self>, InputError> {
        let read = |param: &Param| {
            let given = fields.read(param.name, |node| param.read(node))?;
            let (values, swept) = given.unwrap_or_else(|| (vec![param.default.clone()], false));
            Ok(Self {
                name: param.name.into(),
                values,
                swept,
                nested: false,
            })
        };
        params.iter().map(read).collect()
    }

    /// `cells` is how many there are for all its values together.
    pub fn share_long_lists(&mut self, cells: usize, lists: &mut Lists) {
        let copies_of_each = cells / self.values.len();
        lists.share(&mut self.values, copies_of_each);
    }

    pub fn apply(&self, index: usize, params: &mut Params, swept: &mut Params) {
        let value = &self.values[index];
        match params.0.get_mut("params") {
            Some(nested) if self.nested => nested[&self.name] = value.clone(),
            _ => params.set(&self.name, value.clone()),
        }
        if self.swept {
            // A script's parameter may share its name with one of the game's.
            let name = if swept.0.contains_key(&self.name) {
                format!("game.{}", self.name)
            } else {
                self.name.clone()
            };
            swept.set(&name, value.clone());
        }
    }
}

pub(super) struct Entrant<'a> {
    pub node: &'a Node,
    pub name: &'static str,
    pub label: String,
    pub sampling: Sampling,
    /// Parameters that no dimension sets.
    pub fixed: Params,
    pub dimensions: Vec<Dimension>,
    pub program: Option<Arc<Program>>,
}

impl<'a> Entrant<'a> {
    pub fn read(
        node: &'a Node,
        game: &dyn Game,
        sampling: &Sampling,
        folder: &Path,
        registry: &Registry,
    ) -> Result<Self, InputError> {
        let bare = node.with(Content::Table(Vec::new()));
        let (name, table) = match (&node.content, node.peek("name")) {
            (_, Some(name)) => (name, node),
            (Content::Text(_), _) => (node, &bare),
            (Content::Table(_), _) => {
                return Err(InputError::at(
                    &node.span,
                    "this strategy has no `name`",
                    "add name = \"...\"",
                ));
            }
            _ => {
                return Err(node.must_be(
                    "a name or a table",
                    "write \"blind\" or { name = \"blind\", trials = 100 }",
                ));
            }
        };
        let listing = find(name, game, registry)?;
        let is_external = listing.name == external::STRATEGY;
        let own_keys = listing
            .params
            .iter()
            .map(|param| param.name)
            .chain(EXTERNAL_KEYS.into_iter().filter(|_| is_external));
        let keys: Vec<&str> = own_keys.chain(KEYS).collect();
        let fields = table
            .fields(&format!("`{}`", listing.name), &keys)
            .map_err(|invalid| misplaced(invalid, table, game))?;
        let mut entrant = Self {
            node,
            name: listing.name,
            label: fields
                .read("label", Node::name)?
                .unwrap_or_else(|| listing.name.into()),
            sampling: sampling.refined(&fields)?,
            fixed: Params::default(),
            dimensions: Dimension::read_all(&listing.params, &fields)?,
            program: None,
        };
        if is_external {
            entrant.read_external(&fields, folder)?;
        }
        Ok(entrant)
    }

    fn read_external(&mut self, fields: &Fields, folder: &Path) -> Result<(), InputError> {
        const EXAMPLE: &str = "[\"python3\", \"my_guesser.py\"]";
        let node = fields.require("command", EXAMPLE)?;
        let command: Vec<String> = node.items().iter().map(word).collect::<Result<_, _>>()?;
        let is_shell_line = matches!(&node.content, Content::Text(line) if line.contains(' ') && !folder.join(line).exists());
        if is_shell_line || command.first().is_none_or(String::is_empty) {
            return Err(node.must_be(
                "a list of words",
                format!("no shell is involved: write command = {EXAMPLE}"),
            ));
        }
        let existing = |node: &Node| match node.text()? {
            path if folder.join(&path).is_file() => Ok(path),
            _ => Err(node.must_be("a file", "paths are relative to the experiment file")),
        };
        let depends: Vec<String> = fields
            .get("depends")
            .map_or(&[][..], Node::items)
            .iter()
            .map(existing)
            .collect::<Result<_, _>>()?;
        let timeout = fields
            .read("timeout", |node| node.number(0.001..=1e6))?
            .unwrap_or(10.0);

        let mut nested = BTreeSet::new();
        for (_, param) in fields.read("params", Node::entries)?.unwrap_or_default() {
            let (items, swept) = sweep(param, false)?;
            let values = items.iter().map(to_json).collect::<Result<_, _>>()?;
            nested.insert(&param.key);
            self.dimensions.push(Dimension {
                name: param.key.clone(),
                values,
                swept,
                nested: true,
            });
        }
        self.fixed.set(
            "params",
            nested
                .into_iter()
                .map(|key| (key, Value::Null))
                .collect::<Value>(),
        );
        self.fixed.set("command", command.clone());
        let is_deterministic = fields.read("deterministic", Node::flag)?.unwrap_or(false);
        let timeout = Duration::from_secs_f64(timeout);
        self.program = Some(Arc::new(Program::new(
            command,
            &depends,
            folder,
            timeout,
            is_deterministic,
        )));
        Ok(())
    }
}

fn word(node: &Node) -> Result<String, InputError> {
    match node.content {
        Content::Float(value) => Ok(value.to_string()),
        Content::List(_) => Err(InputError::at(
            &node.span,
            "`command` must be one list of words, not a list of lists",
            "a command cannot be swept: write a strategy for each command, each with a `label`, or sweep `params`",
        )),
        _ => node.text(),
    }
}

fn find<'a>(
    name: &Node,
    game: &'a dyn Game,
    registry: &Registry,
) -> Result<&'a Listing, InputError> {
    let named = |game: &dyn Game| {
        game.strategies()
            .iter()
            .position(|listing| name.is_word(listing.name))
    };
    if let Some(index) = named(game) {
        return Ok(game.strategies()[index]);
    }
    let (wrong, here) = (name.text()?, game.about().name);
    let problem = match registry.games().find(|other| named(*other).is_some()) {
        Some(other) => {
            format!(
                "`{wrong}` is a strategy of the game `{}`, but this study plays `{here}`",
                other.about().name
            )
        }
        None => format!("the game `{here}` has no strategy `{wrong}`"),
    };
    let names: Vec<&str> = game
        .strategies()
        .iter()
        .map(|listing| listing.name)
        .collect();
    Err(InputError::at(&name.span, problem, suggest(&wrong, &names)))
}

/// Adds to the error of an unknown key where that key belongs.
fn misplaced(mut invalid: InputError, table: &Node, game: &dyn Game) -> InputError {
    let at_fault = |key: &str| {
        let entries = table.entries().unwrap_or_default();
        entries
            .iter()
            .any(|(span, node)| *span == invalid.span() && node.key.eq_ignore_ascii_case(key))
    };
    let owner = game
        .strategies()
        .into_iter()
        .find(|listing| listing.params.iter().any(|param| at_fault(param.name)));
    if game
        .params()
        .iter()
        .map(|param| param.name)
        .chain(["seed", "seeds"])
        .any(at_fault)
    {
        invalid.help = "this key stands in the study, above its strategies".into();
    } else if let Some(owner) = owner.filter(|_| invalid.problem.contains("has no key")) {
        invalid.help = format!(
            "it is a parameter of `{}`; here {}",
            owner.name, invalid.help
        );
    }
    invalid
}

fn to_json(node: &Node) -> Result<Value, InputError> {
    Ok(match &node.content {
        Content::Text(text) => text.clone().into(),
        Content::Flag(flag) => (*flag).into(),
        Content::Integer(value) if value.unsigned_abs() > 1 << 53 => value.to_string().into(),
        Content::Integer(_) | Content::Float(_) => json::number(node.any_number()?),
        Content::List(items) => items.iter().map(to_json).collect::<Result<_, _>>()?,
        Content::Table(entries) => {
            let sorted = entries
                .iter()
                .map(|(_, node)| Ok((&node.key, to_json(node)?)))
                .collect::<Result<BTreeMap<_, _>, InputError>>()?;
            sorted.into_iter().collect()
        }
    })
}
