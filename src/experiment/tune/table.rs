//! Reads one `[[tune]]` table.

use indexmap::IndexMap;
use serde_json::Value;

use super::knob::Knob;
use super::tuning::{Limit, Tuning};
use crate::experiment::dimension::{Combination, Dimension, Target};
use crate::experiment::games::{self, game_and_fields};
use crate::experiment::opponents;
use crate::experiment::plan::{MAX_TRIALS, PlannedStudy};
use crate::experiment::sampling::Sampling;
use crate::experiment::strategy::{self, Kind, StrategyTable, to_json};
use crate::experiment::surroundings;
use crate::experiment::tables::{distinct_counts, optional_text};
use crate::game::params::Given;
use crate::game::rival;
use crate::game::{About, AnyGame};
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
const DEFAULT_MOST_ERRORS: f64 = 0.05;
const LEAST_BUDGET: u64 = 200;
const MOST_KNOBS: usize = 12;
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
    let (game, fields) = game_and_fields(node, "a [[tune]] table", &KEYS, around.file)?;
    let about = game.about();
    let setting = strategy::Setting {
        game: game.as_ref(),
        sampling: &Sampling::new(Overrides::default()),
        around: around.file,
    };
    let strategy = read_strategy(&fields, &setting)?;
    let mut game_keys = match game.program() {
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
        ..Study::default()
    };
    let search = fields.require("search", "{ beta = { from = 1, to = 30 } }")?;
    let mut limits = fields
        .read("limit", |node| limits(node, about))?
        .unwrap_or_default();
    warnings.extend(limit_the_errors(&mut limits, about, &fields));
    let first = Tuning {
        study: PlannedStudy::new(study, &game),
        label: strategy.label.clone(),
        n: 0,
        seed: own_seed
            .filter(|_| !around.is_seed_fixed)
            .unwrap_or(around.seed),
        budget: fields
            .read("budget", |node| node.count(LEAST_BUDGET..=MAX_TRIALS))?
            .unwrap_or(DEFAULT_BUDGET),
        limits,
        knobs: knobs(search, &strategy, game.as_ref(), around.source)
            .map_err(|error| with_a_guess_at_the_cause(error, search))?,
        fixed: fixed_values(&game_keys, &strategy, node)?,
        written: as_written(strategy.node)?,
        player: strategy.player.clone(),
    };
    warnings.extend(two_whole_numbers(&first, search));

    let mut tunings = Vec::new();
    for n in sizes(fields.require("n", "100")?, about)? {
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

/// Where the strategy's table has a value for its parameter `name`.
fn fixed_node<'a>(strategy: &StrategyTable<'a>, name: &str) -> Option<&'a Node> {
    match strategy.player {
        Kind::Native(_) => strategy.node.peek(name),
        Kind::Program(_) => exactly(strategy.node.peek("params")?, name),
        Kind::Named(_) => {
            let in_params = strategy
                .node
                .peek("params")
                .and_then(|params| exactly(params, name));
            let is_ours = strategy::KEYS.contains(&canonical_name(name).as_str());
            in_params.or(exactly(strategy.node, name).filter(|_| !is_ours))
        }
    }
}

/// A program's parameters are passed on as they are spelled.
fn exactly<'a>(table: &'a Node, key: &str) -> Option<&'a Node> {
    let mut nodes = table.entries().ok()?.iter().map(|(_, node)| node);
    nodes.find(|node| node.key == key)
}

fn fixed_values(
    game_keys: &[Dimension],
    strategy: &StrategyTable,
    table: &Node,
) -> Result<Combination, InputError> {
    let dimensions: Vec<&Dimension> = game_keys.iter().chain(&strategy.dimensions).collect();
    for dimension in dimensions.iter().filter(|each| each.size() > 1) {
        let one_each = "write a [[tune]] table for each value";
        let searched = "move it to [tune.search]";
        let (node, help) = match &dimension.target {
            Target::Game(name) => (table.peek(name), one_each),
            Target::Opponent(_) => (table.peek(rival::KEY), one_each),
            Target::Strategy(name) => (fixed_node(strategy, name), searched),
            Target::Program(name) => {
                let of_the_game = table
                    .peek("params")
                    .and_then(|params| exactly(params, name));
                (fixed_node(strategy, name).or(of_the_game), searched)
            }
        };
        if let Some(node) = node {
            return Err(node.must_be("one value here", help));
        }
    }
    let mut fixed = Combination::numbered(0, &dimensions);
    fixed.swept.0.clear();
    Ok(fixed)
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

fn measure_names(about: &About) -> Vec<&str> {
    let measures = about.terms.measures.iter();
    measures.map(|measure| measure.name.as_str()).collect()
}

fn limits(node: &Node, about: &About) -> Result<Vec<Limit>, InputError> {
    let names = measure_names(about);
    if names.is_empty() {
        let problem = format!("the game `{}` has no measures to limit", about.name);
        return Err(InputError::at(&node.span, problem, "remove `limit`"));
    }
    if node.entries().is_err() {
        let help = format!("write limit = {{ {} = 300 }}", names[0]);
        return Err(node.must_be("a table", help));
    }
    let fields = node.fields("`limit`", &names)?;
    let mut limits = Vec::new();
    for measure in &about.terms.measures {
        let least = measure
            .least
            .map_or(f64::NEG_INFINITY, |least| least as f64);
        if let Some(most) = fields.read(&measure.name, |node| node.number(least..=f64::INFINITY))? {
            let measure = measure.name.clone();
            limits.push(Limit { measure, most });
        }
    }
    Ok(limits)
}

/// Without a limit on its errors, the winner would be whoever answers at once.
fn limit_the_errors(limits: &mut Vec<Limit>, about: &About, fields: &Fields) -> Option<InputError> {
    let measure = about.terms.error_measure()?.name.clone();
    if limits.iter().any(|limit| limit.measure == measure) {
        return None;
    }
    let warning = InputError::at(
        &fields.get("game")?.span,
        format!("this search has no limit on `{measure}`, so it takes {DEFAULT_MOST_ERRORS}"),
        format!("to choose the share of wrong answers, write limit = {{ {measure} = 0.01 }}"),
    );
    let most = DEFAULT_MOST_ERRORS;
    limits.push(Limit { measure, most });
    Some(warning)
}

fn knobs(
    search: &Node,
    strategy: &StrategyTable,
    game: &dyn AnyGame,
    source: &str,
) -> Result<Vec<Knob>, InputError> {
    let listings = game.strategies();
    let listing = match strategy.player {
        Kind::Native(name) => listings.iter().find(|listing| listing.name == name),
        Kind::Program(_) | Kind::Named(_) => None,
    };
    let params = listing.map_or(&[][..], |listing| &listing.params);
    if let Some(listing) = listing {
        if params.is_empty() {
            let problem = format!("`{}` has no parameters to tune", listing.name);
            let help = "`guesslab list` shows the strategies that have some";
            return Err(InputError::at(&strategy.node.span, problem, help));
        }
        let names: Vec<&str> = params.iter().map(|param| param.name).collect();
        search.fields(&format!("`{}`", listing.name), &names)?;
    }
    let entries = search.entries()?;
    if !(1..=MOST_KNOBS).contains(&entries.len()) {
        return Err(InputError::at(
            &search.span,
            format!(
                "a search needs from 1 to {MOST_KNOBS} parameters, not {}",
                entries.len()
            ),
            "give each as a list, or as in beta = { from = 0.5, to = 30, log = true }",
        ));
    }
    let mut knobs = Vec::new();
    for (_, node) in entries {
        let key = canonical_name(&node.key);
        let param = params
            .iter()
            .find(|param| canonical_name(param.name) == key);
        let is_the_games = listing.is_none()
            && game.program().is_some()
            && game.about().terms.conditions.contains(&node.key);
        if let Some(fixed) = fixed_node(strategy, &node.key).or(is_the_games.then_some(node)) {
            let problem = format!("`{}` is both fixed and searched", node.key);
            return Err(InputError::at(
                &fixed.span,
                problem,
                "remove one of the two",
            ));
        }
        knobs.push(Knob::read(node, param, source)?);
    }
    Ok(knobs)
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

/// A script's `{ from = 0, to = 1 }` is most likely meant to have fractions.
fn two_whole_numbers(tuning: &Tuning, search: &Node) -> Vec<InputError> {
    let mut warnings = Vec::new();
    for knob in &tuning.knobs {
        if knob.param.is_none()
            && knob.is_a_range()
            && knob.count() == Some(2)
            && let Some(node) = search.peek(&knob.name)
        {
            warnings.push(InputError::at(
                &node.span,
                format!(
                    "`{}` takes only two values, since both ends are whole",
                    knob.name
                ),
                "to search the fractions between them, write the ends with a point, as in 0.0",
            ));
        }
    }
    warnings
}

/// So that a value that the game refuses is found before any work.
fn try_the_ends(tuning: &Tuning) -> Result<(), InputError> {
    for end in [0.0, 1.0] {
        tuning.cell(&vec![end; tuning.knobs.len()])?;
    }
    Ok(())
}
