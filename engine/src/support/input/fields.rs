//! Reading a table key by key, once its keys are known to be the right ones.

use super::{InputError, Node, canonical_name};
use crate::support::text::suggest;

impl Node {
    /// A table that has only `known` keys, each once. `owner` names it in messages.
    pub fn fields(&self, owner: &str, known: &[&str]) -> Result<Fields<'_>, InputError> {
        let mut seen = Vec::new();
        for (span, node) in self.entries()? {
            let key = canonical_name(&node.key);
            if !known.iter().any(|name| canonical_name(name) == key) {
                return Err(InputError::at(
                    span,
                    format!("{owner} has no key `{}`", node.key),
                    suggest(&key, known),
                ));
            }
            if seen.contains(&key) {
                return Err(InputError::at(
                    span,
                    format!("`{key}` is set twice in {owner}"),
                    "remove one of them",
                ));
            }
            seen.push(key);
        }
        Ok(Fields {
            table: self,
            owner: owner.into(),
        })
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
        read: impl FnOnce(&'a Node) -> Result<T, InputError>,
    ) -> Result<Option<T>, InputError> {
        self.get(key).map(read).transpose()
    }

    pub fn require(&self, key: &str, example: &str) -> Result<&'a Node, InputError> {
        match self.get(key) {
            Some(node) => Ok(node),
            None => Err(InputError::at(
                &self.table.span,
                format!("{} needs `{key}`", self.owner),
                format!("add {key} = {example}"),
            )),
        }
    }

    /// As in "a claim about growth".
    pub fn about(&self, subject: &str) -> String {
        format!("{} about {subject}", self.owner)
    }

    /// Refuses any of `keys`, which have no meaning in `context`.
    pub fn forbid(&self, keys: &[&str], context: &str) -> Result<(), InputError> {
        for key in keys {
            if let Some(node) = self.get(key) {
                let problem = format!("`{}` has no place in {context}", node.key);
                return Err(InputError::at(&node.span, problem, "remove it"));
            }
        }
        Ok(())
    }

    /// Places an error at the key that it blames, or else at the table.
    pub fn locate(&self, error: InputError) -> InputError {
        let blamed = self.get(error.key()).unwrap_or(self.table);
        error.placed_at(&blamed.span)
    }

    /// The one of `keys` that is set; an error if several are.
    pub fn one_of(
        &self,
        keys: &[&'static str],
    ) -> Result<Option<(&'static str, &'a Node)>, InputError> {
        let mut found = None;
        for &key in keys {
            let Some(node) = self.get(key) else {
                continue;
            };
            if let Some((earlier, _)) = found {
                let problem = format!("{} has both `{earlier}` and `{key}`", self.owner);
                return Err(InputError::at(&node.span, problem, "keep one of them"));
            }
            found = Some((key, node));
        }
        Ok(found)
    }
}
