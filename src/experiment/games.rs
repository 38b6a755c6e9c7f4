//! The game of a `[[study]]` or a `[[tune]]` table: one that this build knows, or a program.

use std::ops::RangeInclusive;
use std::sync::Arc;

use indexmap::IndexMap;

use super::dimension::{Dimension, Target};
use super::game_keys::pointing_to_its_game;
use super::strategy::external;
use super::surroundings::Surroundings;
use super::tables::items;
use crate::game::Noun;
use crate::game::params::Param;
use crate::game::program::{self};
use crate::game::{AnyGame, Better, Measure, Origin, Terms};
use crate::programs::Program;
use crate::programs::simulation::ProgramGame;
use crate::stats::Resolution;
use crate::support::input::{Content, Fields, InputError, Node, canonical_name};
use crate::support::words::Words;

/// Those of `game = "external"`, beside the keys of any program.
pub const EXTERNAL_KEYS: [&str; 5] = ["outcome", "better", "resolution", "within", "measures"];
const ANY_OUTCOME: RangeInclusive<f64> = f64::NEG_INFINITY..=f64::INFINITY;

pub struct ChosenGame {
    pub game: Arc<dyn AnyGame>,
    /// The game's program, if the game is one.
    pub simulation: Option<Arc<Program>>,
}

/// The game says which keys there are. Without one, a misspelt `game` is the likeliest fault, so
/// the keys are checked first, against those of all games.
pub fn game_and_fields<'n>(
    node: &'n Node,
    owner: &str,
    common_keys: &[&str],
    around: Surroundings,
) -> Result<(ChosenGame, Fields<'n>), InputError> {
    let mut games = Vec::new();
    for game in around.registry.games() {
        games.push((game.about().name, Some(game)));
    }
    games.push((program::EXTERNAL, None));
    let possible = match node.peek("game") {
        Some(name) => vec![name.pick(&games)?],
        None => games.iter().map(|&(_, game)| game).collect(),
    };
    let mut keys = common_keys.to_vec();
    for game in possible {
        let own = match game {
            Some(game) => game
                .about()
                .params
                .iter()
                .flat_map(Param::spellings)
                .collect(),
            None => [external::KEYS, EXTERNAL_KEYS].concat(),
        };
        keys.extend(own.into_iter().filter(|key| !common_keys.contains(key)));
    }
    let is_external = node
        .peek("game")
        .is_some_and(|game| game.is_word(program::EXTERNAL));
    let fields = node.fields(owner, &keys).map_err(|error| {
        if !is_external {
            return pointing_to_its_game(error, node, around.registry);
        }
        let help = format!(
            "{}; a parameter of the simulation goes into params = {{ … }}",
            error.help
        );
        error.with_help(help)
    })?;
    let game = match fields.require("game", "\"guess\"")?.pick(&games)? {
        Some(game) => ChosenGame {
            game: Arc::clone(game),
            simulation: None,
        },
        None => simulation(&fields, around)?,
    };
    Ok((game, fields))
}

/// The values of the game's own keys.
pub fn dimensions(game: &dyn AnyGame, fields: &Fields) -> Result<Vec<Dimension>, InputError> {
    match game.about().origin {
        Origin::Program => external::dimensions(fields.get("params")),
        _ => Dimension::read_all(&game.about().params, fields, Target::Game),
    }
}

fn simulation(fields: &Fields, around: Surroundings) -> Result<ChosenGame, InputError> {
    let program: Program = match &around.handed.game {
        Some(function) => external::function(function, fields, around.folder)?,
        None => external::program(fields, None, "simulation.py", around.folder)?,
    };
    let possible = fields.read("within", limits)?.unwrap_or(ANY_OUTCOME);
    let unit = fields.read("outcome", Node::name)?;
    let resolution = fields.read("resolution", resolution)?.unwrap_or_default();
    // Rounding may carry an outcome past its limit.
    let rounded = |end: f64| resolution.value(resolution.steps(end));
    let (least, most) = possible.clone().into_inner();
    let limit = |end: f64| end.is_finite().then_some(end as i64);
    let outcome = Measure {
        name: "outcome".into(),
        better: fields
            .read("better", |node| node.pick(Better::WORDS))?
            .unwrap_or_default(),
        least: limit(least.min(rounded(least)).floor()),
        most: limit(most.max(rounded(most)).ceil()),
        ..measure(unit.as_deref().unwrap_or("units"))
    };
    let params = fields.read("params", Node::entries)?.unwrap_or_default();
    let terms = Terms {
        measures: measures(fields)?,
        conditions: params.iter().map(|(_, node)| node.key.clone()).collect(),
        resolution,
        ..Terms::new(outcome, Noun::new("item", "items"))
    };
    Ok(ChosenGame {
        game: Arc::new(ProgramGame::new(terms, possible)),
        simulation: Some(Arc::new(program)),
    })
}

fn measure(name: &str) -> Measure {
    Measure {
        least: None,
        ..Measure::cost(name, Noun::new(name, name), 0, "")
    }
}

/// Those that are listed, and those that a search limits.
fn measures(fields: &Fields) -> Result<Vec<Measure>, InputError> {
    let mut names = Vec::new();
    for node in items(fields, "measures") {
        names.push((node, node.name()?));
    }
    if let Some(Ok(limits)) = fields.get("limit").map(Node::entries) {
        names.extend(limits.iter().map(|(_, node)| (node, node.key.clone())));
    }
    let mut measures = IndexMap::new();
    for (node, name) in names {
        if canonical_name(&name) == "outcome" {
            let problem = "`outcome` is always recorded, and is no measure";
            return Err(InputError::at(&node.span, problem, "remove it here"));
        }
        measures
            .entry(canonical_name(&name))
            .or_insert(measure(&name));
    }
    Ok(measures.into_values().collect())
}

fn resolution(node: &Node) -> Result<Resolution, InputError> {
    let step = node.as_number().filter(|_| !node.is_percentage());
    step.and_then(|step| step.try_into().ok()).ok_or_else(|| {
        let help = "write the step that outcomes are rounded to, such as 0.001";
        node.must_be("a number from 1e-9 to 1e12", help)
    })
}

fn limits(node: &Node) -> Result<RangeInclusive<f64>, InputError> {
    let help = "write the lowest and the highest possible outcome, as in [0, 1] or [0, inf]";
    let [least, most] = node.items() else {
        return Err(node.must_be("a list of two numbers", help));
    };
    let [least, most] = [least, most].map(limit);
    match least.zip(most) {
        Some((least, most)) if least < most => Ok(least..=most),
        _ => Err(InputError::at(
            &node.span,
            "`within` needs two numbers, the lower first",
            help,
        )),
    }
}

fn limit(node: &Node) -> Option<f64> {
    match node.content {
        Content::Float(end) if end.is_infinite() => Some(end),
        _ => node.as_number(),
    }
}
