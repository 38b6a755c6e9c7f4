//! One `[[study]]`: read, counted, and then expanded into cells.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexSet;

use super::dimension::{Combination, Dimension, Target};
use super::plan::{PlannedCell, PlannedStudy};
use super::sampling::Sampling;
use super::strategy::{StrategyTable, Surroundings};
use super::tables::{distinct_counts, items, optional_text};
use crate::game::params::Lists;
use crate::game::{About, AnyGame, NamedSetup, Registry, Request};
use crate::results::{Study, Topic};
use crate::support::input::{Fields, InputError, MAX_CELLS, Node};
use crate::support::text::grouped;
use crate::support::words::Words;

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
}

struct SizedStrategy<'a> {
    table: StrategyTable<'a>,
    sizes: Arc<[u64]>,
    cell_count: usize,
}

impl<'a> StudyTable<'a> {
    /// Takes its number of cells from `room`.
    pub fn read(
        node: &'a Node,
        sampling: &Sampling,
        folder: &Path,
        registry: &Registry,
        room: &mut usize,
    ) -> Result<Self, InputError> {
        let (game, fields) = game_and_fields(node, "a study", &KEYS, registry)?;
        let about = game.about();
        let sampling = sampling.refined(&fields)?;
        let common_sizes = fields.read("n", |node| sizes(node, about))?;
        let dimensions = Dimension::read_all(&about.params, &fields, Target::Game)?;

        let around = Surroundings {
            game: game.as_ref(),
            sampling: &sampling,
            folder,
            registry,
        };
        let mut strategies = Vec::new();
        for item in strategy_nodes(&fields, game.as_ref())? {
            let table = StrategyTable::read(item, &around)?;
            let sizes = match (item.peek("n"), &common_sizes) {
                (Some(own), _) => sizes(own, about)?,
                (None, Some(common)) => Arc::clone(common),
                (None, None) => sizes(fields.require("n", "100")?, about)?,
            };
            let mut cell_count = sizes.len().saturating_mul(table.sampling.seeds().len());
            for dimension in dimensions.iter().chain(&table.dimensions) {
                cell_count = cell_count.saturating_mul(dimension.size());
            }
            *room = room
                .checked_sub(cell_count)
                .ok_or_else(|| too_many_cells(item))?;
            strategies.push(SizedStrategy {
                table,
                sizes,
                cell_count,
            });
        }
        let study = PlannedStudy::new(stored_keys(&fields, about)?, game);
        Ok(Self {
            node,
            study,
            dimensions,
            strategies,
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
        self.check_extras(&cells[first..])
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
        game.check_extras(&stored.extras, &setups)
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
        Ok(PlannedCell {
            study: Arc::clone(&self.study),
            label: combination.swept.appended_to(&strategy.label),
            base_label: strategy.label.clone(),
            swept: combination.swept.clone(),
            matchup,
            seed: 0,
            budget: strategy.sampling.budget(),
        })
    }
}

/// The game says which keys there are. Without one, a misspelt `game` is the likeliest fault, so
/// the keys are checked first, against those of all games.
pub fn game_and_fields<'n, 'r>(
    node: &'n Node,
    owner: &str,
    common_keys: &[&str],
    registry: &'r Registry,
) -> Result<(&'r Arc<dyn AnyGame>, Fields<'n>), InputError> {
    let games: Vec<_> = registry
        .games()
        .iter()
        .map(|game| (game.about().name, game))
        .collect();
    let possible = match node.peek("game") {
        Some(name) => std::slice::from_ref(name.pick(&games)?),
        None => registry.games(),
    };
    let mut keys = common_keys.to_vec();
    for game in possible {
        keys.extend(game.about().params.iter().map(|param| param.name));
    }
    let fields = node.fields(owner, &keys)?;
    let game = fields.require("game", "\"guess\"")?.pick(&games)?;
    Ok((game, fields))
}

fn sizes(node: &Node, about: &About) -> Result<Arc<[u64]>, InputError> {
    Ok(distinct_counts(node, 1..=about.max_n)?.into())
}

fn strategy_nodes<'n>(fields: &Fields<'n>, game: &dyn AnyGame) -> Result<&'n [Node], InputError> {
    let list = fields.require(
        "strategies",
        &format!("[\"{}\"]", game.strategies()[0].name),
    )?;
    if list.items().is_empty() {
        return Err(list.must_be("at least one strategy", "`guesslab list` shows them"));
    }
    Ok(list.items())
}

fn stored_keys(fields: &Fields, about: &About) -> Result<Study, InputError> {
    let measures: Vec<&str> = about
        .terms
        .measures
        .iter()
        .map(|measure| measure.name.as_str())
        .collect();
    if let Some(node) = items(fields, "measures").first()
        && measures.is_empty()
    {
        let problem = format!("the game `{}` has no measures", about.name);
        return Err(InputError::at(
            &node.span,
            problem,
            "remove `measures` from this study",
        ));
    }
    Ok(Study {
        id: fields
            .read("id", Node::name)?
            .unwrap_or_else(|| about.name.into()),
        title: optional_text(fields, "title")?,
        description: optional_text(fields, "description")?,
        extras: chosen_names(items(fields, "extras"), &about.extras)?,
        measures: chosen_names(items(fields, "measures"), &measures)?,
        paired: fields.read("paired", Node::flag)?.unwrap_or(false),
        show: fields.read("show", topics)?,
        ..Study::default()
    })
}

/// Each once, in the order of the file.
fn chosen_names(nodes: &[Node], known: &[&str]) -> Result<Vec<String>, InputError> {
    let mut names = IndexSet::new();
    for node in nodes {
        names.insert(node.choice(known)?.to_owned());
    }
    Ok(names.into_iter().collect())
}

fn topics(node: &Node) -> Result<Vec<Topic>, InputError> {
    let names = chosen_names(node.items(), &Topic::all_words())?;
    Ok(names
        .iter()
        .filter_map(|name| Topic::from_word(name))
        .collect())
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

fn repeated(cell: &PlannedCell, strategy: &Node) -> InputError {
    InputError::at(
        &strategy.span,
        format!(
            "two cells of the study `{}` have the label `{}` and n = {}",
            cell.study_id(),
            cell.label,
            cell.n()
        ),
        "give one of them a `label` of its own, or remove the repeated value",
    )
}
