//! The key `opponent` of a game for two: some strategies, or all those of the study.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::dimension::{Combination, Dimension, Target};
use super::strategy::{Context, KEYS_OF_A_CELL, Kind, StrategyTable};
use crate::game::params::{Given, Setting};
use crate::game::{AnyGame, program, rival};
use crate::support::input::{Content, Fields, InputError, MAX_CELLS, Node, Result};
use crate::support::text::grouped;

/// `None` if the game has no second seat, or the table leaves it to its default.
pub fn key_in<'n>(fields: &Fields<'n>, game: &dyn AnyGame) -> Option<&'n Node> {
    let is_for_two = game.about().terms.is_for_two();
    fields.get(rival::KEY).filter(|_| is_for_two)
}

/// Those that the key names.
pub fn named(node: &Node, context: &Context) -> Result<Dimension> {
    let mut tables = Vec::new();
    let mut count: usize = 0;
    for item in StrategyTable::list(node)? {
        refuse_what_has_no_place(item)?;
        let read = StrategyTable::read(item, context);
        for table in read.map_err(|error| offering_each(error, item))? {
            count = count.saturating_add(table.variant_count());
            if count > MAX_CELLS {
                let limit = grouped(MAX_CELLS);
                let problem = format!("`opponent` has more values than the limit of {limit} cells");
                return Err(item.error(problem, "shorten a sweep"));
            }
            tables.push(table);
        }
    }
    let is_swept = node.is_list() || tables[0].is_swept();
    let mut opponents = Opponents::default();
    for table in &tables {
        let is_told_in_full =
            matches!(table.player, Kind::Native(_)) && table.node.peek("label").is_none();
        opponents.add(table, &*context.game, is_told_in_full);
    }
    opponents.ensure_distinct(node)?;
    Ok(opponents.into_dimension(is_swept))
}

fn refuse_what_has_no_place(item: &Node) -> Result<()> {
    if item.is_word(rival::EACH) {
        let problem = "\"each\" stands for a study's own strategies, and cannot stand here";
        let help = "name a strategy; or, in a [[study]], write opponent = \"each\" without a list";
        return Err(item.error(problem, help));
    }
    if let Some(node) = KEYS_OF_A_CELL.iter().find_map(|key| item.peek(key)) {
        let problem = format!("an opponent has no `{}` of its own", node.key);
        let help = "set it in the study, or for one of its `strategies`";
        return Err(node.error(problem, help));
    }
    Ok(())
}

/// All that can be wrong with a bare word is that no strategy has that name.
fn offering_each(error: InputError, item: &Node) -> InputError {
    if !matches!(item.content, Content::Text(_)) || item.is_word(program::EXTERNAL) {
        return error;
    }
    let advice = "a script is { name = \"external\", command = [...] }";
    error.map_help(|help| format!("{help}; {advice}, and \"each\" makes a round robin"))
}

/// Who meets whom where every strategy of a study plays every other.
pub struct RoundRobin {
    /// For each opponent, its label and the sizes that it plays.
    entrants: Vec<(String, Arc<[u64]>)>,
}

impl RoundRobin {
    pub fn among<'t, 'n: 't>(
        strategies: impl Iterator<Item = (&'t StrategyTable<'n>, &'t Arc<[u64]>)>,
        game: &dyn AnyGame,
    ) -> Result<(Self, Dimension)> {
        let mut opponents = Opponents::default();
        let mut entrants = Vec::new();
        let mut taken = HashSet::new();
        for (table, sizes) in strategies {
            opponents.add(table, game, false);
            for label in &opponents.labels[entrants.len()..] {
                if let Some(n) = sizes.iter().find(|&&n| !taken.insert((label.clone(), n))) {
                    let problem = format!(
                        "two strategies of the round robin have the label `{label}` and n = {n}"
                    );
                    let help = "give one of them a `label` or a file name of its own, or remove it";
                    return Err(table.node.error(problem, help));
                }
                entrants.push((label.clone(), Arc::clone(sizes)));
            }
        }
        Ok((Self { entrants }, opponents.into_dimension(true)))
    }

    /// Whether the strategy with this label plays the opponent at this place of the dimension.
    pub fn pairs(&self, label: &str, opponent: usize, n: u64) -> bool {
        let (other, sizes) = &self.entrants[opponent];
        other != label && sizes.contains(&n)
    }

    pub fn ensure_opponents(&self, node: &Node) -> Result<()> {
        for (label, sizes) in &self.entrants {
            for &n in sizes.iter() {
                if !(0..self.entrants.len()).any(|other| self.pairs(label, other, n)) {
                    let problem = format!("`{label}` has nobody to play against at n = {n}");
                    let help = "\"each\" pairs the strategies that share an n: add another, or name an \
                                opponent";
                    return Err(node.error(problem, help));
                }
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Opponents {
    labels: Vec<String>,
    values: Vec<Setting>,
}

impl Opponents {
    /// One for each combination of its swept parameters. A label that `is_told_in_full` also has
    /// the others that are not at their defaults.
    fn add(&mut self, table: &StrategyTable, game: &dyn AnyGame, is_told_in_full: bool) {
        let dimensions = Vec::from_iter(&table.dimensions);
        let listings = game.strategies();
        for number in 0..table.variant_count() {
            let combination = Combination::numbered(number, &dimensions);
            let stored = rival::stored(&table.player.choice(&combination), &listings);
            let setting = match table.player.program() {
                Some(program) => Setting::with_parsed(stored, Arc::clone(program)),
                None => Setting::plain(stored),
            };
            let mut told = combination.swept;
            if is_told_in_full {
                told.edit().append(rival::params_of(&setting.stored).edit());
            }
            self.labels.push(told.appended_to(&table.label));
            self.values.push(setting);
        }
    }

    fn ensure_distinct(&self, node: &Node) -> Result<()> {
        let mut labels = HashSet::new();
        let mut label_of_setting = HashMap::new();
        for (label, setting) in self.labels.iter().zip(&self.values) {
            if !labels.insert(label) {
                let problem = format!("two opponents have the label `{label}`");
                let help = "give one of them a `label` of its own, or remove the repeated value";
                return Err(node.error(problem, help));
            }
            if let Some(earlier) = label_of_setting.insert(&setting.stored, label) {
                let problem = format!("`{earlier}` and `{label}` are the same opponent");
                return Err(node.error(problem, "remove one of the two"));
            }
        }
        Ok(())
    }

    fn into_dimension(self, is_swept: bool) -> Dimension {
        let Self { labels, values } = self;
        Dimension {
            target: Target::Opponent(labels),
            given: Given { values, is_swept },
        }
    }
}
