//! Reads one `[[tune]]` table.

use indexmap::IndexMap;
use serde_json::Value;

use super::limits::{self, limit_the_errors};
use super::search::{fixed_values, hyperparameters, two_whole_numbers};
use super::tuning::Tuning;
use crate::experiment::cell::{MAX_TRIALS, PlannedStudy};
use crate::experiment::dimension::{Dimension, Target};
use crate::experiment::games::{self, game_and_fields};
use crate::experiment::opponents;
use crate::experiment::simulation::ONLY_SIZE;
use crate::experiment::strategy::external::to_json;
use crate::experiment::strategy::{self, Context, StrategyTable};
use crate::experiment::surroundings::Surroundings;
use crate::experiment::tables::distinct_counts;
use crate::game::About;
use crate::results::Study;
use crate::support::input::{Fields, InputError, Node, Result, canonical_name};

pub const KEYS: [&str; 11] = [
    "id",
    "title",
    "description",
    "game",
    "n",
    "seed",
    "budget",
    "paired",
    "limit",
    "strategy",
    "search",
];

const DEFAULT_BUDGET: u64 = 100_000;
const LEAST_BUDGET: u64 = 200;
/// A search gives a setting few games at a time, and the rest of a large batch would be played for nothing.
const BATCHES_PER_BUDGET: u64 = 2000;
const SMALLEST_BATCH: u64 = 4;
const MOST_SIZES: usize = 100;

/// One for each n.
pub fn read(
    node: &Node,
    around: &Surroundings,
    warnings: &mut Vec<InputError>,
) -> Result<Vec<Tuning>> {
    let budget = match node.peek("budget") {
        Some(node) => node.count(LEAST_BUDGET..=MAX_TRIALS)?,
        None => DEFAULT_BUDGET,
    };
    let largest_batch = (budget / BATCHES_PER_BUDGET)
        .next_power_of_two()
        .max(SMALLEST_BATCH);
    let (context, fields) =
        game_and_fields(node, "a [[tune]] table", &KEYS, around, largest_batch)?;
    let (game, about) = (&context.game, context.game.about());
    // A setting could win by failing in its hard games.
    if about.terms.allows_missing {
        let problem = "a search cannot compare settings whose values may be missing";
        let help = "remove `allow_missing`, and give a game that fails a poor outcome; or count such games in a measure, and `limit` that";
        return Err(fields.error("allow_missing", problem, help));
    }
    let strategy = match StrategyTable::only(node, &context) {
        Some(only) if fields.get("strategy").is_none() => only,
        _ => read_strategy(&fields, &context)?,
    };
    let mut game_keys = match &context.simulation {
        Some(_) => games::dimensions(game.as_ref(), &fields)?,
        None => game_keys(about, &fields, warnings)?,
    };
    if let Some(key) = opponents::key_in(&fields, game.as_ref()) {
        Dimension::replace_the_opponent(&mut game_keys, opponents::named(key, &context)?);
    }
    let own_seed = fields.read("seed", |node| node.count(0..=u64::MAX))?;
    let study = Study {
        id: fields.read_or("id", strategy.label.clone(), Node::name)?,
        title: fields.text("title")?,
        description: fields.text("description")?,
        measures: Vec::from_iter(about.terms.measures.iter().map(|each| each.name.clone())),
        paired: fields.flag("paired")?,
        opponent: game_keys.iter().find_map(Dimension::label_of_the_opponent),
        ..Study::default()
    };
    let search = fields.require("search", "{ beta = { from = 1, to = 30 } }")?;
    let mut limits = fields.read_or("limit", Vec::new(), |node| limits::read(node, about))?;
    warnings.extend(limit_the_errors(&mut limits, about, &fields));
    let first = Tuning {
        study: PlannedStudy::new(study, game),
        label: strategy.label.clone(),
        n: 0,
        seed: around.sampling.one_seed(own_seed),
        budget,
        limits,
        hyperparameters: hyperparameters(search, &strategy, game.as_ref(), around.source)
            .map_err(|error| with_a_guess_at_the_cause(error, search))?,
        fixed: fixed_values(&game_keys, &strategy, node)?,
        written: match fields.get("strategy") {
            Some(node) => as_written(node)?,
            None => [("name".into(), strategy.label.as_str().into())].into(),
        },
        player: strategy.player.clone(),
    };
    warnings.extend(two_whole_numbers(&first, search));

    let mut tunings = Vec::new();
    let sizes = match fields.get("n") {
        None if context.simulation.is_some() => vec![ONLY_SIZE],
        _ => sizes(fields.require("n", "100")?, about)?,
    };
    for n in sizes {
        let tuning = Tuning { n, ..first.clone() };
        // So that a value that the game refuses is found before any work.
        for end in [0.0, 1.0] {
            let place = vec![end; tuning.hyperparameters.len()];
            tuning.cell(&place).map_err(|error| {
                let blamed = [search, strategy.node, node].map(|table| table.peek(error.key()));
                let blamed = blamed.into_iter().flatten().next().unwrap_or(strategy.node);
                error.placed_at(&blamed.span)
            })?;
        }
        tunings.push(tuning);
    }
    Ok(tunings)
}

/// A game of the user's own may have a parameter that is called like one of our keys.
fn game_keys(
    about: &About,
    fields: &Fields,
    warnings: &mut Vec<InputError>,
) -> Result<Vec<Dimension>> {
    let mut dimensions = Vec::new();
    for param in &about.params {
        let is_ours = KEYS.contains(&canonical_name(param.name).as_str());
        let mut node = param.find_in(fields)?;
        if let Some(ours) = node.take_if(|_| is_ours) {
            let name = param.name;
            let problem = format!("this `{name}` is that of the search, not the game's");
            let help = "the game's parameter keeps its default; to set it, give it another name";
            warnings.push(ours.error(problem, help));
        }
        dimensions.push(Dimension::read(param, node, Target::Game)?);
    }
    Ok(dimensions)
}

fn sizes(node: &Node, about: &About) -> Result<Vec<u64>> {
    let sizes = distinct_counts(node, 1..=about.max_n)?;
    if sizes.len() > MOST_SIZES {
        let problem = format!("`n` has more values than the limit of {MOST_SIZES} for tuning");
        let help = "each n is a search of its own: take larger strides, as with `factor = 2`";
        return Err(node.error(problem, help));
    }
    Ok(sizes)
}

fn read_strategy<'a>(fields: &Fields<'a>, context: &Context) -> Result<StrategyTable<'a>> {
    let node = fields.require("strategy", "\"mcmc\"")?;
    for key in strategy::KEYS_OF_A_CELL {
        if let Some(stray) = node.peek(key) {
            let problem = format!("`{key}` has no place in a strategy that is tuned");
            let help = "remove it; `n` and `budget` stand in the [[tune]] table";
            return Err(stray.error(problem, help));
        }
    }
    let strategy = StrategyTable::read(node, context)?.swap_remove(0);
    match node.peek(strategy::files::KEY) {
        Some(files) if strategy.is_from_files => Err(files.error(
            "`files` has no place in a strategy that is tuned",
            "name one script in `command`",
        )),
        _ => Ok(strategy),
    }
}

fn as_written(strategy: &Node) -> Result<IndexMap<String, Value>> {
    let Ok(entries) = strategy.entries() else {
        return Ok([("name".into(), to_json(strategy)?)].into());
    };
    let mut table = IndexMap::new();
    for (_, node) in entries {
        // JSON has no `inf`, which a count may be.
        let value = to_json(node).unwrap_or_else(|_| "inf".into());
        table.insert(canonical_name(&node.key), value);
    }
    Ok(table)
}

fn with_a_guess_at_the_cause(error: InputError, search: &Node) -> InputError {
    for (key_span, node) in search.entries().unwrap_or_default() {
        let start = error.span().start;
        let is_faulty = (key_span.start..node.span.end.max(key_span.end)).contains(&start);
        let key = canonical_name(&node.key);
        if key == "params" && node.is_table() {
            return error.with_help("in [tune.search], write each parameter without `params`");
        }
        if is_faulty && KEYS.contains(&key.as_str()) {
            let help = format!("`{key}` is a key of [[tune]]: move it above [tune.search]");
            return error.with_help(help);
        }
    }
    error
}
