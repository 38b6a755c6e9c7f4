//! Reading a table key by key, once its keys are known to be the right ones.

use super::{InputError, Node, Result, canonical_name};
use crate::support::text::suggest;

impl Node {
    /// A table that has only `known` keys, each once. `owner` names it in messages.
    pub fn fields(&self, owner: &str, known: &[&str]) -> Result<Fields<'_>> {
        let mut seen = Vec::new();
        for (span, node) in self.entries()? {
            let key = canonical_name(&node.key);
            if !known.iter().any(|name| canonical_name(name) == key) {
                let problem = format!("{owner} has no key `{}`", node.key);
                return Err(InputError::at(span, problem, suggest(&key, known)));
            }
            if seen.contains(&key) {
                let problem = format!("`{key}` is set twice in {owner}");
                return Err(InputError::at(span, problem, "remove one of them"));
            }
            seen.push(key);
        }
        let owner = owner.into();
        Ok(Fields { table: self, owner })
    }
}

/// A table whose keys have been checked.
pub struct Fields<'a> {
    table: &'a Node,
    owner: String,
}

impl<'a> Fields<'a> {
    pub fn get(&self, key: &str) -> Option<&'a Node> {
        self.table.peek(key)
    }

    /// The value under `key` as `read` reads it, if there is one.
    pub fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(&'a Node) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn read_or<T>(
        &self,
        key: &str,
        default: T,
        read: impl FnOnce(&'a Node) -> Result<T>,
    ) -> Result<T> {
        self.get(key).map_or(Ok(default), read)
    }

    /// False unless it is set.
    pub fn flag(&self, key: &str) -> Result<bool> {
        self.read_or(key, false, Node::flag)
    }

    /// Empty unless it is set.
    pub fn text(&self, key: &str) -> Result<String> {
        self.read_or(key, String::new(), Node::text)
    }

    /// The items of the list under `key`, or its one value, or nothing.
    pub fn items(&self, key: &str) -> &'a [Node] {
        self.table.items_under(key)
    }

    pub fn require(&self, key: &str, example: &str) -> Result<&'a Node> {
        self.get(key).ok_or_else(|| {
            let problem = format!("{} needs `{key}`", self.owner);
            self.table.error(problem, format!("add {key} = {example}"))
        })
    }

    /// As in "a claim about growth".
    pub fn about(&self, subject: &str) -> String {
        format!("{} about {subject}", self.owner)
    }

    /// Refuses any of `keys`, which have no meaning in `context`.
    pub fn forbid(&self, keys: &[&str], context: &str) -> Result<()> {
        let Some(node) = keys.iter().find_map(|key| self.get(key)) else {
            return Ok(());
        };
        let problem = format!("`{}` has no place in {context}", node.key);
        Err(node.error(problem, "remove it"))
    }

    /// An error at the value of `key`, or else at the table.
    pub fn error(&self, key: &str, problem: impl Into<String>, help: &str) -> InputError {
        self.get(key).unwrap_or(self.table).error(problem, help)
    }

    /// Places the error, if there is one, at the key that it names, or else at the table.
    pub fn blame<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| self.error(error.key(), error.problem, &error.help))
    }

    /// The one of `keys` that is set; an error if several are.
    pub fn one_of(&self, keys: &[&'static str]) -> Result<Option<(&'static str, &'a Node)>> {
        let mut set = keys.iter().filter_map(|&key| Some((key, self.get(key)?)));
        let first = set.next();
        if let (Some((earlier, _)), Some((key, node))) = (first, set.next()) {
            let problem = format!("{} has both `{earlier}` and `{key}`", self.owner);
            return Err(node.error(problem, "keep one of them"));
        }
        Ok(first)
    }
}
