//! One `[[study]]`: read and counted before any of its cells is made.

mod cells;
mod keys;

use std::sync::Arc;

use self::keys::stored_keys;
pub use self::keys::{LIMIT, VERSUS};
use super::cell::PlannedStudy;
use super::dimension::Dimension;
use super::games::{self, game_and_fields};
use super::opponents::{self, RoundRobin};
use super::simulation::ONLY_SIZE;
use super::strategy::{Context, StrategyTable};
use super::surroundings::Surroundings;
use super::tables::distinct_counts;
use crate::game::params::Lists;
use crate::game::rival;
use crate::results::Study;
use crate::support::input::{Fields, MAX_CELLS, Node, Result};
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

impl<'a> StudyTable<'a> {
    /// Takes its number of cells from `room`.
    pub fn read(node: &'a Node, around: &Surroundings, room: &mut usize) -> Result<Self> {
        let keys = [&KEYS[..], &[VERSUS, LIMIT]].concat();
        let (mut context, fields) = game_and_fields(node, "a study", &keys, around, u64::MAX)?;
        context.sampling = around.sampling.refined(&fields)?;
        let game = &context.game;
        let sizes = |node| distinct_counts(node, 1..=game.about().max_n).map(Arc::<[u64]>::from);
        let common_sizes = fields.read("n", sizes)?;
        let mut dimensions = games::dimensions(game.as_ref(), &fields)?;

        let mut strategies = Vec::new();
        for_each_strategy(node, &fields, &context, |table| {
            let sizes = match (table.node.peek("n"), &common_sizes) {
                (Some(own), _) => sizes(own)?,
                (None, Some(common)) => Arc::clone(common),
                (None, None) if context.simulation.is_some() => [ONLY_SIZE].into(),
                (None, None) => sizes(fields.require("n", "100")?)?,
            };
            let mut cell_count = sizes.len().saturating_mul(table.sampling.seeds().len());
            for dimension in dimensions.iter().chain(&table.dimensions) {
                cell_count = cell_count.saturating_mul(dimension.size());
            }
            take(cell_count, room, table.node)?;
            strategies.push(SizedStrategy {
                table,
                sizes,
                cell_count,
            });
            Ok(())
        })?;
        let mut round_robin = None;
        if let Some(key) = opponents::key_in(&fields, game.as_ref()) {
            let chosen = if key.is_word(rival::EACH) {
                // Before their labels are made.
                let variants = strategies.iter().map(|each| each.table.variant_count());
                make_room_for(variants.sum(), &mut strategies, room, key)?;
                let entrants = strategies.iter().map(|each| (&each.table, &each.sizes));
                let (pairings, all) = RoundRobin::among(entrants, game.as_ref())?;
                pairings.ensure_opponents(key)?;
                round_robin = Some(pairings);
                all
            } else {
                let named = opponents::named(key, &context)?;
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
            study: PlannedStudy::new(stored, game),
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

/// The `strategies` have been counted with one opponent.
fn make_room_for(
    opponents: usize,
    strategies: &mut [SizedStrategy],
    room: &mut usize,
    blamed: &Node,
) -> Result<()> {
    for strategy in strategies {
        let further = strategy.cell_count.saturating_mul(opponents - 1);
        take(further, room, blamed)?;
        strategy.cell_count += further;
    }
    Ok(())
}

/// Each is visited before the next is read, so that a study that is too large is refused early.
fn for_each_strategy<'a>(
    study: &'a Node,
    fields: &Fields<'a>,
    context: &Context,
    mut visit: impl FnMut(StrategyTable<'a>) -> Result<()>,
) -> Result<()> {
    if fields.get("strategies").is_none()
        && let Some(only) = StrategyTable::only(study, context)
    {
        return visit(only);
    }
    let listings = context.game.strategies();
    let example = listings.first().map_or("mine", |each| each.name);
    let list = fields.require("strategies", &format!("[\"{example}\"]"))?;
    for item in StrategyTable::list(list)? {
        for table in StrategyTable::read(item, context)? {
            visit(table)?;
        }
    }
    Ok(())
}

fn take(cells: usize, room: &mut usize, blamed: &Node) -> Result<()> {
    if cells > *room {
        let limit = grouped(MAX_CELLS);
        let problem = format!("this takes the experiment past the limit of {limit} cells");
        let help = "every combination of sweeps, n and seeds is a cell: shorten a sweep, or split the file";
        return Err(blamed.error(problem, help));
    }
    *room -= cells;
    Ok(())
}
