//! Reads one `[[tune]]` table.

use indexmap::IndexMap;
use serde_json::Value;

use super::limits::{self, limit_the_errors, measure_names};
use super::search::{fixed_values, hyperparameters, two_whole_numbers};
use super::tuning::Tuning;
use crate::experiment::cell::{MAX_TRIALS, PlannedStudy};
use crate::experiment::dimension::{Dimension, Target};
use crate::experiment::games::{self, ChosenGame, game_and_fields};
use crate::experiment::opponents;
use crate::experiment::sampling::Sampling;
use crate::experiment::simulation::ONLY_SIZE;
use crate::experiment::strategy::{self, StrategyTable, to_json};
use crate::experiment::surroundings;
use crate::experiment::tables::{distinct_counts, optional_text};
use crate::game::About;
use crate::game::params::Given;
use crate::results::{Overrides, Study};
use crate::support::input::{Fields, InputError, Node, canonical_name};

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

/// What the tables of one file have in common.
pub struct Surroundings<'a> {
    pub source: &'a str,
    pub file: surroundings::Surroundings<'a>,
    pub seed: u64,
    /// Whether the command line gave it, so that it counts before a table's own.
    pub is_seed_fixed: bool,
}

/// One for each n.
pub fn read(
    node: &Node,
    around: &Surroundings,
    warnings: &mut Vec<InputError>,
) -> Result<Vec<Tuning>, InputError> {
    let budget = node.peek("budget").map_or(Ok(DEFAULT_BUDGET), |node| {
        node.count(LEAST_BUDGET..=MAX_TRIALS)
    })?;
    let largest_batch = (budget / BATCHES_PER_BUDGET)
        .next_power_of_two()
        .max(SMALLEST_BATCH);
    let (ChosenGame { game, simulation }, fields) =
        game_and_fields(node, "a [[tune]] table", &KEYS, around.file, largest_batch)?;
    let about = game.about();
    let setting = strategy::Setting {
        game: game.as_ref(),
        simulation: simulation.as_ref(),
        sampling: &Sampling::new(Overrides::default()),
        around: around.file,
    };
    refuse_missing_values(about, &fields)?;
    let strategy = match StrategyTable::only(node, &setting) {
        Some(only) if fields.get("strategy").is_none() => only,
        _ => read_strategy(&fields, &setting)?,
    };
    let mut game_keys = match &simulation {
        Some(_) => games::dimensions(game.as_ref(), &fields)?,
        None => game_keys(about, &fields, warnings)?,
    };
    if let Some(key) = opponents::key_in(&fields, game.as_ref()) {
        Dimension::replace_the_opponent(&mut game_keys, opponents::named(key, &setting)?);
    }
    let own_seed = fields.read("seed", |node| node.count(0..=u64::MAX))?;
    let study = Study {
        id: fields
            .read("id", Node::name)?
            .unwrap_or(strategy.label.clone()),
        title: optional_text(&fields, "title")?,
        description: optional_text(&fields, "description")?,
        measures: measure_names(about).into_iter().map(String::from).collect(),
        paired: fields.read("paired", Node::flag)?.unwrap_or(false),
        opponent: game_keys.iter().find_map(Dimension::label_of_the_opponent),
        ..Study::default()
    };
    let search = fields.require("search", "{ beta = { from = 1, to = 30 } }")?;
    let mut limits = fields
        .read("limit", |node| limits::read(node, about))?
        .unwrap_or_default();
    warnings.extend(limit_the_errors(&mut limits, about, &fields));
    let first = Tuning {
        study: PlannedStudy::new(study, &game),
        label: strategy.label.clone(),
        n: 0,
        seed: own_seed
            .filter(|_| !around.is_seed_fixed)
            .unwrap_or(around.seed),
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
        None if simulation.is_some() => vec![ONLY_SIZE],
        _ => sizes(fields.require("n", "100")?, about)?,
    };
    for n in sizes {
        let tuning = Tuning { n, ..first.clone() };
        try_the_ends(&tuning).map_err(|error| {
            let blamed = [search, strategy.node, node].map(|table| table.peek(error.key()));
            let blamed = blamed.into_iter().flatten().next().unwrap_or(strategy.node);
            error.placed_at(&blamed.span)
        })?;
        tunings.push(tuning);
    }
    Ok(tunings)
}

/// A setting could win by failing in its hard games.
fn refuse_missing_values(about: &About, fields: &Fields) -> Result<(), InputError> {
    if !about.terms.allows_missing {
        return Ok(());
    }
    Err(fields.locate(InputError::in_key(
        "allow_missing",
        "a search cannot compare settings whose values may be missing",
        "remove `allow_missing`, and give a game that fails a poor outcome; or count such games in a measure, and `limit` that",
    )))
}

/// A game of the user's own may have a parameter that is called like one of our keys.
fn game_keys(
    about: &About,
    fields: &Fields,
    warnings: &mut Vec<InputError>,
) -> Result<Vec<Dimension>, InputError> {
    let mut dimensions = Vec::new();
    for param in &about.params {
        let is_ours = KEYS.contains(&canonical_name(param.name).as_str());
        let mut given = Given::one(param.default_setting());
        match param.find_in(fields)? {
            Some(node) if is_ours => warnings.push(InputError::at(
                &node.span,
                format!(
                    "this `{}` is that of the search, not the game's",
                    param.name
                ),
                "the game's parameter keeps its default; to set it, give it another name",
            )),
            Some(node) if !param.is_strategy() => given = param.read(node)?,
            _ => {}
        }
        let target = Target::Game(param.name);
        dimensions.push(Dimension { target, given });
    }
    Ok(dimensions)
}

fn sizes(node: &Node, about: &About) -> Result<Vec<u64>, InputError> {
    let sizes = distinct_counts(node, 1..=about.max_n)?;
    if sizes.len() > MOST_SIZES {
        return Err(InputError::at(
            &node.span,
            format!("`n` has more values than the limit of {MOST_SIZES} for tuning"),
            "each n is a search of its own: take larger strides, as with `factor = 2`",
        ));
    }
    Ok(sizes)
}

fn read_strategy<'a>(
    fields: &Fields<'a>,
    setting: &strategy::Setting,
) -> Result<StrategyTable<'a>, InputError> {
    let node = fields.require("strategy", "\"mcmc\"")?;
    for key in strategy::KEYS_OF_A_CELL {
        if let Some(stray) = node.peek(key) {
            let problem = format!("`{key}` has no place in a strategy that is tuned");
            let help = "remove it; `n` and `budget` stand in the [[tune]] table";
            return Err(InputError::at(&stray.span, problem, help));
        }
    }
    let strategy = StrategyTable::read(node, setting)?.swap_remove(0);
    match node.peek(strategy::files::KEY) {
        Some(files) if strategy.is_from_files => Err(InputError::at(
            &files.span,
            "`files` has no place in a strategy that is tuned",
            "name one script in `command`",
        )),
        _ => Ok(strategy),
    }
}

fn as_written(strategy: &Node) -> Result<IndexMap<String, Value>, InputError> {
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
        if key == "params" && node.entries().is_ok() {
            return error.with_help("in [tune.search], write each parameter without `params`");
        }
        if is_faulty && KEYS.contains(&key.as_str()) {
            return error.with_help(format!(
                "`{key}` is a key of [[tune]]: move it above [tune.search]"
            ));
        }
    }
    error
}

/// So that a value that the game refuses is found before any work.
fn try_the_ends(tuning: &Tuning) -> Result<(), InputError> {
    for end in [0.0, 1.0] {
        tuning.cell(&vec![end; tuning.hyperparameters.len()])?;
    }
    Ok(())
}
