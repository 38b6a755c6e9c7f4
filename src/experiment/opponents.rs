//! The key `opponent` of a game for two: some strategies, or all those of the study.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::dimension::{Combination, Dimension, Target};
use super::strategy::{self, KEYS_OF_A_CELL, Kind, StrategyTable};
use crate::game::params::{Given, Setting};
use crate::game::{AnyGame, program, rival};
use crate::support::input::{Content, Fields, InputError, MAX_CELLS, Node};
use crate::support::text::grouped;

/// `None` if the game has no second seat, or the table leaves it to its default.
pub fn key_in<'n>(fields: &Fields<'n>, game: &dyn AnyGame) -> Option<&'n Node> {
    fields
        .get(rival::KEY)
        .filter(|_| game.about().terms.is_for_two())
}

/// Those that the key names.
pub fn named(node: &Node, setting: &strategy::Setting) -> Result<Dimension, InputError> {
    if node.items().is_empty() {
        return Err(node.must_be("at least one strategy", "`guesslab list` shows them"));
    }
    let mut tables = Vec::new();
    let mut count: usize = 0;
    for item in node.items() {
        refuse_what_has_no_place(item)?;
        for table in
            StrategyTable::read(item, setting).map_err(|error| offering_each(error, item))?
        {
            count = count.saturating_add(table.variant_count());
            if count > MAX_CELLS {
                let limit = grouped(MAX_CELLS);
                let problem = format!("`opponent` has more values than the limit of {limit} cells");
                return Err(InputError::at(&item.span, problem, "shorten a sweep"));
            }
            tables.push(table);
        }
    }
    let is_swept = matches!(node.content, Content::List(_)) || tables[0].is_swept();
    let mut opponents = Opponents::new(is_swept);
    for table in &tables {
        let is_told_in_full =
            matches!(table.player, Kind::Native(_)) && table.node.peek("label").is_none();
        opponents.add(table, setting.game, is_told_in_full);
    }
    opponents.ensure_distinct(node)?;
    Ok(opponents.into_dimension())
}

fn refuse_what_has_no_place(item: &Node) -> Result<(), InputError> {
    if item.is_word(rival::EACH) {
        return Err(InputError::at(
            &item.span,
            "\"each\" stands for a study's own strategies, and cannot stand here",
            "name a strategy; or, in a [[study]], write opponent = \"each\" without a list",
        ));
    }
    match KEYS_OF_A_CELL.iter().find_map(|key| item.peek(key)) {
        Some(node) => Err(InputError::at(
            &node.span,
            format!("an opponent has no `{}` of its own", node.key),
            "set it in the study, or for one of its `strategies`",
        )),
        None => Ok(()),
    }
}

/// All that can be wrong with a bare word is that no strategy has that name.
fn offering_each(error: InputError, item: &Node) -> InputError {
    if !matches!(item.content, Content::Text(_)) || item.is_word(program::EXTERNAL) {
        return error;
    }
    let help = format!(
        "{}; a script is {{ name = \"external\", command = [...] }}, and \"each\" makes a round robin",
        error.help
    );
    error.with_help(help)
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
    ) -> Result<(Self, Dimension), InputError> {
        let mut opponents = Opponents::new(true);
        let mut entrants = Vec::new();
        let mut taken = HashSet::new();
        for (table, sizes) in strategies {
            opponents.add(table, game, false);
            for label in &opponents.labels[entrants.len()..] {
                if let Some(n) = sizes.iter().find(|&&n| !taken.insert((label.clone(), n))) {
                    return Err(InputError::at(
                        &table.node.span,
                        format!(
                            "two strategies of the round robin have the label `{label}` and n = {n}"
                        ),
                        "give one of them a `label` or a file name of its own, or remove it",
                    ));
                }
                entrants.push((label.clone(), Arc::clone(sizes)));
            }
        }
        Ok((Self { entrants }, opponents.into_dimension()))
    }

    /// Whether the strategy with this label plays the opponent at this place of the dimension.
    pub fn pairs(&self, label: &str, opponent: usize, n: u64) -> bool {
        let (other, sizes) = &self.entrants[opponent];
        other != label && sizes.contains(&n)
    }

    pub fn ensure_opponents(&self, node: &Node) -> Result<(), InputError> {
        for (label, sizes) in &self.entrants {
            for &n in sizes.iter() {
                if !(0..self.entrants.len()).any(|other| self.pairs(label, other, n)) {
                    return Err(InputError::at(
                        &node.span,
                        format!("`{label}` has nobody to play against at n = {n}"),
                        "\"each\" pairs the strategies that share an n: add another, or name an \
                         opponent",
                    ));
                }
            }
        }
        Ok(())
    }
}

struct Opponents {
    labels: Vec<String>,
    given: Given<Setting>,
}

impl Opponents {
    fn new(is_swept: bool) -> Self {
        let values = Vec::new();
        Self {
            labels: Vec::new(),
            given: Given { values, is_swept },
        }
    }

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
            self.given.values.push(setting);
        }
    }

    fn ensure_distinct(&self, node: &Node) -> Result<(), InputError> {
        let mut labels = HashSet::new();
        let mut label_of_setting = HashMap::new();
        for (label, setting) in self.labels.iter().zip(&self.given.values) {
            if !labels.insert(label) {
                return Err(InputError::at(
                    &node.span,
                    format!("two opponents have the label `{label}`"),
                    "give one of them a `label` of its own, or remove the repeated value",
                ));
            }
            if let Some(earlier) = label_of_setting.insert(&setting.stored, label) {
                let problem = format!("`{earlier}` and `{label}` are the same opponent");
                return Err(InputError::at(&node.span, problem, "remove one of the two"));
            }
        }
        Ok(())
    }

    fn into_dimension(self) -> Dimension {
        Dimension {
            target: Target::Opponent(self.labels),
            given: self.given,
        }
    }
}
