//! Finds cells by the names that people type: in claims, in figures and on the command line.

use std::collections::HashSet;

use super::pasted::INVISIBLE;
use crate::results::Cell;
use crate::support::input::{InputError, canonical_name};
use crate::support::text::{listed_briefly, suggest};

/// Cells, with their places in the plan.
#[derive(Clone)]
pub struct Lookup<'a>(pub Vec<(usize, &'a Cell)>);

impl<'a> Lookup<'a> {
    pub fn new(cells: &'a [Cell]) -> Self {
        Self(cells.iter().enumerate().collect())
    }

    /// A lookup is never empty.
    pub fn first(&self) -> &'a Cell {
        self.0[0].1
    }

    fn such_that(&self, keep: impl Fn(&Cell) -> bool) -> Option<Self> {
        let kept: Vec<_> = self
            .0
            .iter()
            .copied()
            .filter(|(_, cell)| keep(cell))
            .collect();
        (!kept.is_empty()).then_some(Self(kept))
    }

    /// The different values of `name`, in the order of the file.
    pub fn distinct(&self, name: impl Fn(&Cell) -> String) -> Vec<String> {
        let mut seen = HashSet::new();
        self.0
            .iter()
            .map(|(_, cell)| name(cell))
            .filter(|name| seen.insert(name.clone()))
            .collect()
    }

    /// An exact match, or else one that differs only in case and spaces.
    fn named(
        &self,
        key: &'static str,
        what: &str,
        wanted: &str,
        name: fn(&Cell) -> &str,
    ) -> Result<Self, InputError> {
        let loose = |name: &str| {
            canonical_name(name)
                .replace(char::is_whitespace, "")
                .replace(INVISIBLE, "")
        };
        let names = self.distinct(|cell| name(cell).into());
        let found = names
            .iter()
            .find(|name| *name == wanted)
            .or_else(|| names.iter().find(|name| loose(name) == loose(wanted)));
        let cells = found.and_then(|found| self.such_that(|cell| name(cell) == found));
        cells.ok_or_else(|| {
            InputError::in_key(
                key,
                format!("there is no {what} `{wanted}`"),
                suggest(wanted, &names),
            )
        })
    }

    pub fn study(&self, id: &str) -> Result<Self, InputError> {
        self.named("study", "study", id, |cell| &cell.study)
    }

    pub fn label(&self, label: &str) -> Result<Self, InputError> {
        self.named("strategy", "cell with the label", label, |cell| &cell.label)
    }

    /// By label, or all cells of a sweep by the label that they begin with.
    pub fn series(&self, name: &str) -> Result<Self, InputError> {
        self.label(name).or_else(|refusal| {
            self.named("series", "series", name, |cell| &cell.base_label)
                .or(Err(refusal))
        })
    }

    pub fn size(&self, n: u64) -> Result<Self, InputError> {
        self.such_that(|cell| cell.setup.n == n).ok_or_else(|| {
            let played = listed_briefly(&self.distinct(|cell| cell.setup.n.to_string()), 25);
            InputError::in_key(
                "n",
                format!("`{}` is not played at n = {n}", self.first().label),
                format!("the file has {played}"),
            )
        })
    }

    /// Refuses cells that still differ in `key`.
    pub fn single(
        self,
        key: &'static str,
        name: impl Fn(&Cell) -> String,
    ) -> Result<Self, InputError> {
        match self.distinct(name) {
            names if names.len() == 1 => Ok(self),
            names => Err(InputError::in_key(
                key,
                format!("`{key}` is needed here"),
                format!("choose one of {}", listed_briefly(&names, 25)),
            )),
        }
    }
}
