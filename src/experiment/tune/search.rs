//! Which parameters a `[[tune]]` table searches, and which it fixes.

use super::hyperparameter::Hyperparameter;
use super::tuning::Tuning;
use crate::experiment::dimension::{Combination, Dimension, Target};
use crate::experiment::strategy::{self, Kind, StrategyTable};
use crate::game::{AnyGame, Origin, rival};
use crate::search::Axis;
use crate::support::input::{InputError, Node, Result, canonical_name};

const MOST_HYPERPARAMETERS: usize = 12;

pub fn hyperparameters(
    search: &Node,
    strategy: &StrategyTable,
    game: &dyn AnyGame,
    source: &str,
) -> Result<Vec<Hyperparameter>> {
    let listing = match strategy.player {
        Kind::Native(name) => game.listing(name),
        Kind::Program(_) | Kind::Named(..) => None,
    };
    let params = listing.map_or(&[][..], |listing| &listing.params);
    if let Some(listing) = listing {
        if params.is_empty() {
            let problem = format!("`{}` has no parameters to tune", listing.name);
            let help = "`guesslab list` shows the strategies that have some";
            return Err(strategy.node.error(problem, help));
        }
        let names: Vec<&str> = params.iter().map(|param| param.name).collect();
        search.fields(&format!("`{}`", listing.name), &names)?;
    }
    let count = search.entries()?.len();
    if !(1..=MOST_HYPERPARAMETERS).contains(&count) {
        let problem =
            format!("a search needs from 1 to {MOST_HYPERPARAMETERS} parameters, not {count}");
        let help = "give each as a list, or as in beta = { from = 0.5, to = 30, log = true }";
        return Err(search.error(problem, help));
    }
    let about = game.about();
    let mut hyperparameters = Vec::new();
    for node in search.values() {
        let key = canonical_name(&node.key);
        let param = params.iter().find(|each| canonical_name(each.name) == key);
        let is_the_games =
            about.origin == Origin::Program && about.terms.conditions.contains(&node.key);
        if let Some(fixed) = fixed_node(strategy, &node.key).or(is_the_games.then_some(node)) {
            let problem = format!("`{}` is both fixed and searched", node.key);
            return Err(fixed.error(problem, "remove one of the two"));
        }
        hyperparameters.push(Hyperparameter::read(node, param, source)?);
    }
    Ok(hyperparameters)
}

/// A script's `{ from = 0, to = 1 }` is most likely meant to have fractions.
pub fn two_whole_numbers(tuning: &Tuning, search: &Node) -> Vec<InputError> {
    let mut warnings = Vec::new();
    for hyperparameter in &tuning.hyperparameters {
        if hyperparameter.param.is_none()
            && hyperparameter.is_a_range()
            && hyperparameter.count() == Some(2)
            && let Some(node) = search.peek(&hyperparameter.name)
        {
            let name = &hyperparameter.name;
            let problem = format!("`{name}` takes only two values, since both ends are whole");
            let help =
                "to search the fractions between them, write the ends with a point, as in 0.0";
            warnings.push(node.error(problem, help));
        }
    }
    warnings
}

/// Where the strategy's table has a value for its parameter `name`.
fn fixed_node<'a>(strategy: &StrategyTable<'a>, name: &str) -> Option<&'a Node> {
    match strategy.player {
        Kind::Native(_) => strategy.node.peek(name),
        Kind::Program(_) => in_params(strategy.node, name),
        Kind::Named(..) => {
            let is_ours = strategy::KEYS.contains(&canonical_name(name).as_str());
            in_params(strategy.node, name).or(exactly(strategy.node, name).filter(|_| !is_ours))
        }
    }
}

/// A program's parameters are passed on as they are spelled.
fn exactly<'a>(table: &'a Node, key: &str) -> Option<&'a Node> {
    table.values().find(|node| node.key == key)
}

fn in_params<'a>(table: &'a Node, key: &str) -> Option<&'a Node> {
    exactly(table.peek("params")?, key)
}

pub fn fixed_values(
    game_keys: &[Dimension],
    strategy: &StrategyTable,
    table: &Node,
) -> Result<Combination> {
    let dimensions: Vec<&Dimension> = game_keys.iter().chain(&strategy.dimensions).collect();
    for dimension in dimensions.iter().filter(|each| each.size() > 1) {
        let one_each = "write a [[tune]] table for each value";
        let searched = "move it to [tune.search]";
        let (node, help) = match &dimension.target {
            Target::Game(name) => (table.peek(name), one_each),
            Target::Opponent(_) => (table.peek(rival::KEY), one_each),
            Target::Strategy(name) => (fixed_node(strategy, name), searched),
            Target::Program(name) => {
                let of_the_game = in_params(table, name);
                (fixed_node(strategy, name).or(of_the_game), searched)
            }
        };
        if let Some(node) = node {
            return Err(node.must_be("one value here", help));
        }
    }
    let mut fixed = Combination::numbered(0, &dimensions);
    fixed.swept.edit().clear();
    Ok(fixed)
}
