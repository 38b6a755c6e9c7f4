//! Finds cells by the names that people type: in claims, figures and articles, and on the command
//! line.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::cell::PlannedCell;
use super::pasted::INVISIBLE;
use crate::game::params::Params;
use crate::game::{Registry, Terms, program};
use crate::results::{Results, Study};
use crate::support::input::{InputError, Node, Result, is_same_label};
use crate::support::text::{listed_briefly, suggest};

const MOST_LISTED: usize = 25;

/// A cell, planned or played.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// Among all the cells.
    pub place: usize,
    pub study: &'a Study,
    pub label: &'a str,
    pub swept: &'a Params,
    base_label: &'a str,
    n: u64,
    pub terms: &'a Terms,
}

/// Some cells, in the order of the file. What a search gives is never empty.
#[derive(Clone)]
pub struct Lookup<'a>(pub Vec<Entry<'a>>);

type NameOf<'a> = fn(&Entry<'a>) -> &'a str;

fn study_id<'a>(cell: &Entry<'a>) -> &'a str {
    &cell.study.id
}

impl<'a> Lookup<'a> {
    pub fn of_plan(cells: &'a [PlannedCell]) -> Self {
        let entry = |(place, cell): (usize, &'a PlannedCell)| Entry {
            place,
            study: &cell.study.stored,
            label: &cell.label,
            swept: &cell.swept,
            base_label: &cell.base_label,
            n: cell.n(),
            terms: &cell.study.game.about().terms,
        };
        Self(cells.iter().enumerate().map(entry).collect())
    }

    pub fn of_results(results: &'a Results, registry: &'a Registry) -> Self {
        let mut studies = HashMap::new();
        for study in &results.outline.studies {
            if let Some(terms) = study.terms(registry) {
                studies.insert(&study.id, (study, terms));
            }
        }
        let mut entries = Vec::new();
        for (place, cell) in results.cells.iter().enumerate() {
            if let Some(&(study, terms)) = studies.get(&cell.study) {
                entries.push(Entry {
                    place,
                    study,
                    label: &cell.label,
                    swept: &cell.swept,
                    base_label: &cell.base_label,
                    n: cell.setup.n,
                    terms,
                });
            }
        }
        Self(entries)
    }

    pub fn first(&self) -> Entry<'a> {
        self.0[0]
    }

    fn such_that(&self, keep: impl Fn(&Entry<'a>) -> bool) -> Option<Self> {
        let kept: Vec<_> = self.0.iter().copied().filter(|cell| keep(cell)).collect();
        (!kept.is_empty()).then_some(Self(kept))
    }

    fn names(&self, name_of: NameOf<'a>) -> Vec<&'a str> {
        let names: IndexSet<&str> = self.0.iter().map(name_of).collect();
        names.into_iter().collect()
    }

    pub fn labels(&self) -> Vec<&'a str> {
        self.names(|cell| cell.label)
    }

    pub fn sizes(&self) -> Vec<u64> {
        let sizes: IndexSet<u64> = self.0.iter().map(|cell| cell.n).collect();
        sizes.into_iter().collect()
    }

    /// An exact match, or else a loose one.
    fn named(&self, wanted: &str, name_of: NameOf<'a>) -> Option<Self> {
        let names = self.names(name_of);
        let exact = names.iter().find(|name| **name == wanted);
        let is_alike = |name: &&&str| {
            is_same_label(&name.replace(INVISIBLE, ""), &wanted.replace(INVISIBLE, ""))
        };
        let found = exact.or_else(|| names.iter().find(is_alike))?;
        self.such_that(|cell| name_of(cell) == *found)
    }

    pub fn study(&self, id: &str) -> Result<Self> {
        self.named(id, study_id).ok_or_else(|| {
            let help = suggest(id, &self.names(study_id));
            InputError::in_key("study", format!("there is no study `{id}`"), help)
        })
    }

    pub fn label(&self, label: &str) -> Result<Self> {
        self.named(label, |cell| cell.label).ok_or_else(|| {
            let problem = format!("there is no cell with the label `{label}`");
            // Of many labels, those of the sweep that was named must be among the ones shown.
            let sweep = self.named(label, |cell| cell.base_label);
            let choices = sweep.as_ref().unwrap_or(self).labels();
            InputError::in_key("strategy", problem, suggest(label, &choices))
        })
    }

    /// By label, or all cells of a sweep by the label that they begin with.
    pub fn series(&self, name: &str) -> Result<Self> {
        self.label(name)
            .or_else(|error| self.named(name, |cell| cell.base_label).ok_or(error))
    }

    /// The study and the label that `node` names: as `{ study = "a", strategy = "b" }`, or by a label
    /// alone in the study `home`.
    pub fn study_and_label(&self, node: &Node, home: &str) -> Result<(Self, String)> {
        if !node.is_table() {
            return Ok((self.study(home)?, node.text()?));
        }
        let fields = node.fields(&format!("`{}`", node.key), &["study", "strategy"])?;
        let id = fields.read_or("study", home.into(), Node::text)?;
        let study = fields.blame(self.study(&id))?;
        Ok((study, fields.require("strategy", "\"bisect\"")?.text()?))
    }

    pub fn size(&self, n: u64) -> Result<Self> {
        self.such_that(|cell| cell.n == n).ok_or_else(|| {
            let problem = format!("`{}` is not played at n = {n}", self.first().label);
            let played = listed_briefly(&self.spelled_sizes(), MOST_LISTED);
            InputError::in_key("n", problem, format!("the file has {played}"))
        })
    }

    pub fn require_sizes(&self, sizes: &[u64]) -> Result<()> {
        sizes.iter().try_for_each(|&n| self.size(n).map(drop))
    }

    fn spelled_sizes(&self) -> Vec<String> {
        self.sizes().iter().map(u64::to_string).collect()
    }

    /// An error that asks for `key`, if the cells are of several studies.
    pub fn require_one_study(&self, key: &'static str) -> Result<()> {
        require_one(key, &self.names(study_id))
    }

    pub fn require_one_label(&self, key: &'static str) -> Result<()> {
        require_one(key, &self.labels())
    }

    pub fn require_one_size(&self, key: &'static str) -> Result<()> {
        require_one(key, &self.spelled_sizes())
    }

    /// The measure that `node` names, which the study of these cells must record.
    pub fn measure(&self, node: &Node) -> Result<String> {
        let Entry { study, terms, .. } = self.first();
        let known = terms.measure_names();
        if node.is_word(&terms.outcome.name)
            || (known.is_empty() && study.game != program::EXTERNAL)
        {
            let outcomes = &terms.outcome.unit.many;
            let help = format!("remove it: without `measure`, the {outcomes} are meant");
            return Err(node.must_be(&format!("a measure of the game `{}`", study.game), help));
        }
        let name = match known[..] {
            [] => node.text()?,
            _ => node.choice(&known)?.into(),
        };
        if known.is_empty() || !study.measures.contains(&name) {
            let problem = format!("the study `{}` does not record `{name}`", study.id);
            return Err(node.error(problem, format!("add \"{name}\" to its `measures`")));
        }
        Ok(name)
    }
}

fn require_one(key: &'static str, choices: &[impl AsRef<str>]) -> Result<()> {
    if choices.len() == 1 {
        return Ok(());
    }
    let help = format!("choose one of {}", listed_briefly(choices, MOST_LISTED));
    let problem = format!("`{key}` is needed here");
    Err(InputError::in_key(key, problem, help))
}
