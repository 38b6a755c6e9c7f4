//! Expands a study into its cells, and checks what can only be checked against them.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexSet;

use super::keys::VERSUS;
use super::{SizedStrategy, StudyTable};
use crate::experiment::cell::{MAX_TRIALS, PlannedCell, PlannedStudy};
use crate::experiment::dimension::{Combination, Dimension};
use crate::experiment::strategy::StrategyTable;
use crate::game::Request;
use crate::game::params::Lists;
use crate::per_game::{NamedSetup, presentation};
use crate::programs::CellPrograms;
use crate::results::label_without;
use crate::support::input::{InputError, Node, is_same_label};
use crate::support::text::{grouped, suggest};

impl StudyTable<'_> {
    pub fn expand(&self, lists: &Lists, cells: &mut Vec<PlannedCell>) -> Result<(), InputError> {
        let first = cells.len();
        let mut taken = HashSet::new();
        for SizedStrategy { table, sizes, .. } in &self.strategies {
            let dimensions: Vec<&Dimension> =
                self.dimensions.iter().chain(&table.dimensions).collect();
            for number in 0..dimensions
                .iter()
                .map(|dimension| dimension.size())
                .product()
            {
                let combination = Combination::numbered(number, &dimensions);
                for &n in sizes.iter() {
                    if !self.is_played(table, &combination, n) {
                        continue;
                    }
                    let cell = self.cell(table, &combination, n, lists)?;
                    if !taken.insert((cell.label.clone(), n)) {
                        return Err(repeated(&cell, table.node));
                    }
                    for &seed in table.sampling.seeds() {
                        cells.push(PlannedCell {
                            seed,
                            ..cell.clone()
                        });
                    }
                }
            }
        }
        self.check_versus(&cells[first..])?;
        self.check_extras(&cells[first..])
    }

    /// A round robin leaves some combinations out.
    fn is_played(&self, strategy: &StrategyTable, combination: &Combination, n: u64) -> bool {
        let Some(round_robin) = &self.round_robin else {
            return true;
        };
        let mut own = combination.swept.clone();
        for key in &self.study.game.about().terms.conditions {
            own.edit().remove(key);
        }
        round_robin.pairs(&own.appended_to(&strategy.label), combination.opponent, n)
    }

    fn check_versus(&self, cells: &[PlannedCell]) -> Result<(), InputError> {
        let Some((wanted, node)) = self
            .study
            .stored
            .versus
            .as_ref()
            .zip(self.node.peek(VERSUS))
        else {
            return Ok(());
        };
        let conditions = &self.study.game.about().terms.conditions;
        let mut labels = IndexSet::new();
        for cell in cells {
            labels.insert(label_without(
                &cell.label,
                &cell.base_label,
                &cell.swept,
                conditions,
            ));
        }
        let in_full = cells.iter().map(|cell| &cell.label);
        if labels
            .iter()
            .chain(in_full)
            .any(|label| is_same_label(label, wanted))
        {
            return Ok(());
        }
        let problem = format!("the study `{}` has no label `{wanted}`", self.id());
        let help = suggest(wanted, &Vec::from_iter(labels));
        Err(InputError::at(&node.span, problem, help))
    }

    fn check_extras(&self, cells: &[PlannedCell]) -> Result<(), InputError> {
        let Some(node) = self.node.peek("extras") else {
            return Ok(());
        };
        let mut setups = Vec::new();
        for cell in cells {
            setups.push(NamedSetup {
                setup: cell.setup(),
                label: &cell.label,
                seed: cell.seed,
            });
        }
        let PlannedStudy { game, stored, .. } = &*self.study;
        presentation(game.about())
            .check_extras(&stored.extras, &setups)
            .map_err(|error| error.placed_at(&node.span))
    }

    /// With the seed 0.
    fn cell(
        &self,
        strategy: &StrategyTable,
        combination: &Combination,
        n: u64,
        lists: &Lists,
    ) -> Result<PlannedCell, InputError> {
        let request = Request {
            n,
            game_settings: &combination.game,
            player: strategy.player.choice(combination),
            lists,
        };
        let matchup = self.study.game.matchup(&request).map_err(|error| {
            let blamed = strategy
                .node
                .peek(error.key())
                .or(self.node.peek(error.key()));
            error.placed_at(&blamed.unwrap_or(strategy.node).span)
        })?;
        let round_length = matchup.properties().round_length;
        let budget = strategy.sampling.budget().in_rounds(round_length);
        Ok(PlannedCell {
            borrowed_streams: None,
            study: Arc::clone(&self.study),
            label: combination.swept.appended_to(&strategy.label),
            base_label: strategy.label.clone(),
            swept: combination.swept.clone(),
            matchup,
            programs: CellPrograms::new(
                strategy.player.program(),
                combination.program_of_the_opponent(),
            ),
            seed: 0,
            budget: budget.ok_or_else(|| {
                too_long_a_round(
                    round_length,
                    strategy
                        .node
                        .peek("n")
                        .or(self.node.peek("n"))
                        .unwrap_or(self.node),
                )
            })?,
        })
    }
}

fn too_long_a_round(secrets: u64, blamed: &Node) -> InputError {
    InputError::at(
        &blamed.span,
        format!(
            "playing each of {} secrets takes more than the limit of {} trials",
            if secrets == u64::MAX {
                "so many".into()
            } else {
                grouped(secrets)
            },
            grouped(MAX_TRIALS)
        ),
        "choose a smaller n, or another `secret`",
    )
}

fn repeated(cell: &PlannedCell, strategy: &Node) -> InputError {
    InputError::at(
        &strategy.span,
        format!(
            "two cells of the study `{}` have the label `{}` and n = {}",
            cell.study_id(),
            cell.label,
            cell.n()
        ),
        if cell.study.stored.tournament {
            "each of the `files` is labelled with its name: rename that file, or give the other a `label`"
        } else {
            "give one of them a `label` of its own, or remove the repeated value"
        },
    )
}
