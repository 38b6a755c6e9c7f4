//! Expands a study into its cells, and checks what can only be checked against them.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::keys::VERSUS;
use super::{SizedStrategy, StudyTable};
use crate::experiment::cell::{MAX_TRIALS, PlannedCell, PlannedStudy};
use crate::experiment::dimension::{Combination, Dimension};
use crate::experiment::strategy::StrategyTable;
use crate::game::params::Lists;
use crate::per_game::{NamedSetup, presentation};
use crate::support::input::{InputError, Node, Result, is_same_label};
use crate::support::text::{grouped, suggest};

impl StudyTable<'_> {
    pub fn expand(&self, lists: &Lists, cells: &mut Vec<PlannedCell>) -> Result<()> {
        let first = cells.len();
        let mut taken = HashSet::new();
        for SizedStrategy { table, sizes, .. } in &self.strategies {
            let dimensions: Vec<&Dimension> =
                self.dimensions.iter().chain(&table.dimensions).collect();
            for number in 0..dimensions.iter().map(|each| each.size()).product() {
                let combination = Combination::numbered(number, &dimensions);
                for &n in sizes.iter() {
                    if !self.is_played(table, &combination, n) {
                        continue;
                    }
                    let mut cell = self.cell(table, &combination, n, lists)?;
                    if !taken.insert((cell.label.clone(), n)) {
                        return Err(repeated(&cell, table.node));
                    }
                    for &seed in table.sampling.seeds() {
                        cell.seed = seed;
                        cells.push(cell.clone());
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

    fn check_versus(&self, cells: &[PlannedCell]) -> Result<()> {
        let (Some(wanted), Some(node)) = (&self.study.stored.versus, self.node.peek(VERSUS)) else {
            return Ok(());
        };
        let labels = IndexSet::<_>::from_iter(cells.iter().map(PlannedCell::label_of_the_player));
        let mut all = labels.iter().chain(cells.iter().map(|cell| &cell.label));
        if all.any(|label| is_same_label(label, wanted)) {
            return Ok(());
        }
        let problem = format!("the study `{}` has no label `{wanted}`", self.id());
        let help = suggest(wanted, &Vec::from_iter(labels));
        Err(node.error(problem, help))
    }

    fn check_extras(&self, cells: &[PlannedCell]) -> Result<()> {
        let Some(node) = self.node.peek("extras") else {
            return Ok(());
        };
        let setups = Vec::from_iter(cells.iter().map(|cell| NamedSetup {
            setup: cell.setup(),
            label: &cell.label,
            seed: cell.seed,
        }));
        let PlannedStudy { game, stored, .. } = &*self.study;
        node.blame(presentation(game.about()).check_extras(&stored.extras, &setups))
    }

    /// With the seed 0.
    fn cell(
        &self,
        strategy: &StrategyTable,
        combination: &Combination,
        n: u64,
        lists: &Lists,
    ) -> Result<PlannedCell> {
        let StrategyTable { player, label, .. } = strategy;
        let blamed = |key| strategy.node.peek(key).or(self.node.peek(key));
        let budget = strategy.sampling.budget();
        let mut cell = player
            .cell(&self.study, label, combination, n, budget, lists)
            .map_err(|error| {
                let node = blamed(error.key()).unwrap_or(strategy.node);
                error.placed_at(&node.span)
            })?;
        let round_length = cell.matchup.properties().round_length;
        let too_long = || too_long_a_round(round_length, blamed("n").unwrap_or(self.node));
        cell.budget = budget.in_rounds(round_length).ok_or_else(too_long)?;
        Ok(cell)
    }
}

fn too_long_a_round(secrets: u64, blamed: &Node) -> InputError {
    let secrets = match secrets {
        u64::MAX => "so many".into(),
        _ => grouped(secrets),
    };
    let limit = grouped(MAX_TRIALS);
    let problem =
        format!("playing each of {secrets} secrets takes more than the limit of {limit} trials");
    blamed.error(problem, "choose a smaller n, or another `secret`")
}

fn repeated(cell: &PlannedCell, strategy: &Node) -> InputError {
    let (study, label, n) = cell.key();
    let problem = format!("two cells of the study `{study}` have the label `{label}` and n = {n}");
    let help = if cell.study.stored.tournament {
        "each of the `files` is labelled with its name: rename that file, or give the other a `label`"
    } else {
        "give one of them a `label` of its own, or remove the repeated value"
    };
    strategy.error(problem, help)
}
