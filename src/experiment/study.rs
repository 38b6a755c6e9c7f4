//! One `[[study]]`: read, counted, and then expanded into cells.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexSet;

use super::dimension::{Combination, Dimension};
use super::game_keys::takes_key;
use super::games::{self, game_and_fields};
use super::opponents::{self, RoundRobin};
use super::plan::{MAX_TRIALS, PlannedCell, PlannedStudy};
use super::sampling::Sampling;
use super::strategy::{self, StrategyTable};
use super::surroundings::Surroundings;
use super::tables::{distinct_counts, items, optional_text};
use crate::game::params::Lists;
use crate::game::{About, AnyGame, NamedSetup, Request, rival};
use crate::results::{Study, Topic, label_without};
use crate::support::input::{Fields, InputError, MAX_CELLS, Node, is_same_label};
use crate::support::text::{grouped, suggest};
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
/// A user's game may have a parameter of one of these names, which then counts instead.
pub const VERSUS: &str = "versus";
pub const LIMIT: &str = "limit";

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
        let (game, fields) = game_and_fields(node, "a study", &keys, around)?;
        let about = game.about();
        let sampling = sampling.refined(&fields)?;
        let common_sizes = fields.read("n", |node| sizes(node, about))?;
        let mut dimensions = games::dimensions(game.as_ref(), &fields)?;
        let setting = strategy::Setting {
            game: game.as_ref(),
            sampling: &sampling,
            around,
        };

        let mut strategies = Vec::new();
        for item in strategy_nodes(&fields, game.as_ref())? {
            for table in StrategyTable::read(item, &setting)? {
                let sizes = match (item.peek("n"), &common_sizes) {
                    (Some(own), _) => sizes(own, about)?,
                    (None, Some(common)) => Arc::clone(common),
                    (None, None) => sizes(fields.require("n", "100")?, about)?,
                };
                let strategy = SizedStrategy::new(table, sizes, &dimensions);
                *room = room
                    .checked_sub(strategy.cell_count)
                    .ok_or_else(|| too_many_cells(item))?;
                strategies.push(strategy);
            }
        }
        let mut round_robin = None;
        if let Some(key) = opponents::key_in(&fields, game.as_ref()) {
            let chosen = if key.is_word(rival::EACH) {
                // Before their labels are made.
                make_room_for(variant_count(&strategies), &mut strategies, room, key)?;
                let entrants = strategies.iter().map(|each| (&each.table, &each.sizes));
                let (pairings, all) = RoundRobin::among(entrants, game.as_ref());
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
            own.0.remove(key);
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
        if labels.iter().any(|label| is_same_label(label, wanted)) {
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
        let round_length = matchup.round_length();
        let budget = strategy.sampling.budget().in_rounds(round_length);
        Ok(PlannedCell {
            study: Arc::clone(&self.study),
            label: combination.swept.appended_to(&strategy.label),
            base_label: strategy.label.clone(),
            swept: combination.swept.clone(),
            matchup,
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

fn stored_keys(fields: &Fields, game: &dyn AnyGame) -> Result<Study, InputError> {
    let about = game.about();
    let unless_taken = |key| fields.get(key).filter(|_| !takes_key(game, key));
    let [versus, limit] = [VERSUS, LIMIT].map(unless_taken);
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
    let chosen = chosen_names(items(fields, "measures"), &measures)?;
    Ok(Study {
        id: fields
            .read("id", Node::name)?
            .unwrap_or_else(|| about.name.into()),
        title: optional_text(fields, "title")?,
        description: optional_text(fields, "description")?,
        extras: chosen_names(items(fields, "extras"), &about.extras)?,
        measures: about.terms.with_error_measure(chosen),
        paired: fields.read("paired", Node::flag)?.unwrap_or(false),
        versus: versus.map(Node::name).transpose()?,
        show: fields.read("show", topics)?,
        most_errors: limit.map(|node| most_errors(node, about)).transpose()?,
        ..Study::default()
    })
}

/// `limit = { wrong = 0.01 }`.
fn most_errors(limit: &Node, about: &About) -> Result<f64, InputError> {
    let Some(errors) = about.terms.error_measure() else {
        return Err(InputError::at(
            &limit.span,
            format!(
                "a study's `limit` is on wrong answers, and the game `{}` has none",
                about.name
            ),
            "remove it; to limit another measure, use a [[tune]] table",
        ));
    };
    if limit.entries().is_err() {
        let help = format!("write limit = {{ {} = 0.05 }}", errors.name);
        return Err(limit.must_be("a table", help));
    }
    let fields = limit.fields("`limit`", &[&errors.name])?;
    fields.require(&errors.name, "0.05")?.number(0.0..=1.0)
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
