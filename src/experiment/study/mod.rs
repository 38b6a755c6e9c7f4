//! One `[[study]]`: read and counted before any of its cells is made.

mod cells;
mod keys;

use std::sync::Arc;

use self::keys::stored_keys;
pub use self::keys::{LIMIT, VERSUS};
use super::cell::PlannedStudy;
use super::dimension::Dimension;
use super::games::{self, ChosenGame, game_and_fields};
use super::opponents::{self, RoundRobin};
use super::sampling::Sampling;
use super::simulation::ONLY_SIZE;
use super::strategy::{self, StrategyTable};
use super::surroundings::Surroundings;
use super::tables::distinct_counts;
use crate::game::params::Lists;
use crate::game::{About, AnyGame, rival};
use crate::results::Study;
use crate::support::input::{Fields, InputError, MAX_CELLS, Node};
use crate::support::text::grouped;

pub const KEYS: [&str; 15] = [
    "id",
    "game",
    "title",
    "description",
    "n",
    "strategies",
    "seed",
    "seeds",
    "trials",
    "precision",
    "max_trials",
    "extras",
    "measures",
    "paired",
    "show",
];

pub struct StudyTable<'a> {
    node: &'a Node,
    study: Arc<PlannedStudy>,
    /// The game's own keys.
    dimensions: Vec<Dimension>,
    strategies: Vec<SizedStrategy<'a>>,
    round_robin: Option<RoundRobin>,
}

struct SizedStrategy<'a> {
    table: StrategyTable<'a>,
    sizes: Arc<[u64]>,
    cell_count: usize,
}

impl<'a> SizedStrategy<'a> {
    fn new(table: StrategyTable<'a>, sizes: Arc<[u64]>, of_the_game: &[Dimension]) -> Self {
        let mut cell_count = sizes.len().saturating_mul(table.sampling.seeds().len());
        for dimension in of_the_game.iter().chain(&table.dimensions) {
            cell_count = cell_count.saturating_mul(dimension.size());
        }
        Self {
            table,
            sizes,
            cell_count,
        }
    }
}

impl<'a> StudyTable<'a> {
    /// Takes its number of cells from `room`.
    pub fn read(
        node: &'a Node,
        sampling: &Sampling,
        around: Surroundings,
        room: &mut usize,
    ) -> Result<Self, InputError> {
        let keys = [&KEYS[..], &[VERSUS, LIMIT]].concat();
        let (ChosenGame { game, simulation }, fields) =
            game_and_fields(node, "a study", &keys, around, u64::MAX)?;
        let about = game.about();
        let sampling = sampling.refined(&fields)?;
        let common_sizes = fields.read("n", |node| sizes(node, about))?;
        let mut dimensions = games::dimensions(game.as_ref(), &fields)?;
        let setting = strategy::Setting {
            game: game.as_ref(),
            simulation: simulation.as_ref(),
            sampling: &sampling,
            around,
        };

        let mut strategies = Vec::new();
        let mut add = |table: StrategyTable<'a>| {
            let item = table.node;
            let sizes = match (item.peek("n"), &common_sizes) {
                (Some(own), _) => sizes(own, about)?,
                (None, Some(common)) => Arc::clone(common),
                (None, None) if simulation.is_some() => [ONLY_SIZE].into(),
                (None, None) => sizes(fields.require("n", "100")?, about)?,
            };
            let strategy = SizedStrategy::new(table, sizes, &dimensions);
            *room = room
                .checked_sub(strategy.cell_count)
                .ok_or_else(|| too_many_cells(item))?;
            strategies.push(strategy);
            Ok::<_, InputError>(())
        };
        match StrategyTable::only(node, &setting).filter(|_| fields.get("strategies").is_none()) {
            Some(only) => add(only)?,
            None => {
                for item in strategy_nodes(&fields, game.as_ref())? {
                    StrategyTable::read(item, &setting)?
                        .into_iter()
                        .try_for_each(&mut add)?;
                }
            }
        }
        let mut round_robin = None;
        if let Some(key) = opponents::key_in(&fields, game.as_ref()) {
            let chosen = if key.is_word(rival::EACH) {
                // Before their labels are made.
                make_room_for(variant_count(&strategies), &mut strategies, room, key)?;
                let entrants = strategies.iter().map(|each| (&each.table, &each.sizes));
                let (pairings, all) = RoundRobin::among(entrants, game.as_ref())?;
                pairings.ensure_opponents(key)?;
                round_robin = Some(pairings);
                all
            } else {
                let named = opponents::named(key, &setting)?;
                make_room_for(named.size(), &mut strategies, room, key)?;
                named
            };
            Dimension::replace_the_opponent(&mut dimensions, chosen);
        }
        let stored = Study {
            round_robin: round_robin.is_some(),
            opponent: dimensions.iter().find_map(Dimension::label_of_the_opponent),
            tournament: strategies.iter().any(|each| each.table.is_from_files),
            ..stored_keys(&fields, game.as_ref())?
        };
        Ok(Self {
            node,
            study: PlannedStudy::new(stored, &game),
            dimensions,
            strategies,
            round_robin,
        })
    }

    pub fn id(&self) -> &str {
        &self.study.stored.id
    }

    pub fn share_long_lists(&mut self, lists: &mut Lists) {
        let mut all_cells = 0;
        for strategy in &mut self.strategies {
            all_cells += strategy.cell_count;
            for dimension in &mut strategy.table.dimensions {
                dimension.share_long_lists(strategy.cell_count, lists);
            }
        }
        for dimension in &mut self.dimensions {
            dimension.share_long_lists(all_cells, lists);
        }
    }
}

fn variant_count(strategies: &[SizedStrategy]) -> usize {
    strategies
        .iter()
        .map(|each| each.table.variant_count())
        .sum()
}

/// The `strategies` have been counted with one opponent.
fn make_room_for(
    opponents: usize,
    strategies: &mut [SizedStrategy],
    room: &mut usize,
    blamed: &Node,
) -> Result<(), InputError> {
    for strategy in strategies {
        let further = strategy.cell_count.saturating_mul(opponents - 1);
        *room = room
            .checked_sub(further)
            .ok_or_else(|| too_many_cells(blamed))?;
        strategy.cell_count += further;
    }
    Ok(())
}

fn sizes(node: &Node, about: &About) -> Result<Arc<[u64]>, InputError> {
    Ok(distinct_counts(node, 1..=about.max_n)?.into())
}

fn strategy_nodes<'n>(fields: &Fields<'n>, game: &dyn AnyGame) -> Result<&'n [Node], InputError> {
    let example = game.strategies().first().map_or("mine", |each| each.name);
    let list = fields.require("strategies", &format!("[\"{example}\"]"))?;
    if list.items().is_empty() {
        return Err(list.must_be("at least one strategy", "`guesslab list` shows them"));
    }
    Ok(list.items())
}

fn too_many_cells(node: &Node) -> InputError {
    InputError::at(
        &node.span,
        format!(
            "this takes the experiment past the limit of {} cells",
            grouped(MAX_CELLS)
        ),
        "every combination of sweeps, n and seeds is a cell: shorten a sweep, or split the file",
    )
}
