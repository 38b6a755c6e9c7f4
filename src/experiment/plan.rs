//! What is to be played. An experiment file is one way to make a plan; code can build one too.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexSet;

use super::cell::PlannedCell;
use super::tune::Tuning;
use crate::game::Term;
use crate::game::params::Lists;
use crate::programs::{CellPrograms, Program};
use crate::results::Outline;

pub struct Plan {
    pub outline: Outline,
    pub lists: Lists,
    pub cells: Vec<PlannedCell>,
    /// Cells that nobody listed, but that the split of a listed one needs.
    pub companions: Vec<PlannedCell>,
    /// The searches that its article names.
    pub searches: Vec<Tuning>,
    /// What is valid, but probably not what was meant.
    pub warnings: Vec<String>,
}

impl Plan {
    /// The cells of a study must follow each other. Their studies are added to `outline`.
    pub fn new(mut outline: Outline, lists: Lists, cells: Vec<PlannedCell>) -> Self {
        for same_study in cells.chunk_by(|a, b| Arc::ptr_eq(&a.study, &b.study)) {
            outline.studies.push(same_study[0].study.stored.clone());
        }
        Self {
            searches: Vec::new(),
            outline,
            lists,
            companions: companions(&cells),
            cells,
            warnings: Vec::new(),
        }
    }

    pub fn all_cells(&self) -> impl Iterator<Item = &PlannedCell> {
        self.cells.iter().chain(&self.companions)
    }

    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.cells.iter().flat_map(PlannedCell::programs)
    }

    /// Cells that shared a program share its replacement.
    pub fn replace_programs<E>(
        &mut self,
        by: impl Fn(&PlannedCell, &Program) -> Result<Program, E>,
    ) -> Result<(), E> {
        let mut by_address = HashMap::new();
        for cell in &self.cells {
            for program in cell.programs.iter().flat_map(CellPrograms::iter) {
                if let Entry::Vacant(entry) = by_address.entry(Arc::as_ptr(program)) {
                    entry.insert(Arc::new(by(cell, program)?));
                }
            }
        }
        // The seeds of a cell share what is found out about its programs.
        let replacement = |program: &Arc<Program>| Arc::clone(&by_address[&Arc::as_ptr(program)]);
        let are_seeds = |a: &PlannedCell, b: &PlannedCell| Arc::ptr_eq(&a.matchup, &b.matchup);
        for seeds in self.cells.chunk_by_mut(are_seeds) {
            let old = seeds[0].programs.as_ref();
            let new = old.and_then(|programs| programs.replaced(replacement));
            for cell in seeds {
                cell.programs.clone_from(&new);
            }
        }
        Ok(())
    }

    /// The distinct commands of its file that running it would start.
    pub fn commands(&self) -> IndexSet<&[String]> {
        self.programs()
            .chain(self.searches.iter().flat_map(Tuning::programs))
            .filter(|program| !program.is_handed_over())
            .map(|program| &program.command[..])
            .collect()
    }
}

/// The players that a study's splits compare with, played as long as the cell that needs them,
/// unless the study has them already.
fn companions(cells: &[PlannedCell]) -> Vec<PlannedCell> {
    let mut needed = Vec::new();
    for cell in cells {
        let split = cell.matchup.split().filter(|split| split.is_notable);
        let parts = split.into_iter().flat_map(|split| (split.parts)());
        for Term { setup, .. } in parts.flat_map(|part| part.terms) {
            let player = setup.params.appended_to(&setup.strategy);
            let label = format!("{player}, {}", cell.budget.in_words());
            let matchup = cell.study.game.matchup_of(&setup);
            let matchup = matchup.expect("a game can play its own companions");
            let companion = PlannedCell::new(&cell.study, &label, matchup, cell.seed, cell.budget);
            needed.push(companion);
        }
    }
    if !needed.is_empty() {
        let identity = |cell: &PlannedCell| {
            let games = cell.setup().digest(cell.seed);
            (cell.study_id().to_owned(), games, cell.budget.in_words())
        };
        let mut present: HashSet<_> = cells.iter().map(identity).collect();
        needed.retain(|cell| present.insert(identity(cell)));
    }
    needed
}
