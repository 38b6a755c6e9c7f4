//! The game of a `[[study]]` or a `[[tune]]` table: one that this build knows, or a program.

use std::sync::Arc;

use super::dimension::{Dimension, Target};
use super::game_keys::pointing_to_its_game;
use super::handed::plays_a_simulation;
use super::simulation;
use super::strategy::{Context, external};
use super::surroundings::Surroundings;
use crate::game::params::Param;
use crate::game::{AnyGame, Origin, program};
use crate::programs::simulation::ProgramGame;
use crate::support::input::{Fields, Node, Result};

/// The game says which keys there are. Without one, a misspelt `game` is the likeliest fault, so
/// the keys are checked first, against those of all games. A simulation's `batch` is cut to `largest_batch`.
pub fn game_and_fields<'n, 'a>(
    node: &'n Node,
    owner: &str,
    common_keys: &[&str],
    around: &'a Surroundings<'a>,
    largest_batch: u64,
) -> Result<(Context<'a>, Fields<'n>)> {
    let known = around.registry.games().iter();
    let mut games = Vec::from_iter(known.map(|game| (game.about().name, Some(game))));
    games.push((program::EXTERNAL, None));
    let possible = match node.peek("game") {
        Some(name) => vec![name.pick(&games)?],
        None => games.iter().map(|&(_, game)| game).collect(),
    };
    let mut keys = common_keys.to_vec();
    for game in possible {
        let own = match game.map(|game| &game.about().params) {
            Some(params) => params.iter().flat_map(Param::spellings).collect(),
            None => [&external::KEYS[..], &simulation::KEYS].concat(),
        };
        keys.extend(own.into_iter().filter(|key| !common_keys.contains(key)));
    }
    let fields = node.fields(owner, &keys).map_err(|error| {
        if !plays_a_simulation(node) {
            return pointing_to_its_game(error, node, around.registry);
        }
        let advice = "a parameter of the simulation goes into params = { … }";
        error.map_help(|help| format!("{help}; {advice}"))
    })?;
    let (game, simulation) = match fields.require("game", "\"guess\"")?.pick(&games)? {
        Some(game) => (Arc::clone(game), None),
        None => {
            let program = match &around.handed.game {
                Some(function) => external::function(function, &fields, around.folder)?,
                None => external::program(&fields, None, "simulation.py", around.folder)?,
            };
            let terms = simulation::terms(&fields)?;
            let batch = simulation::batch(&fields)?.map(|size| size.min(largest_batch));
            let game: Arc<dyn AnyGame> = Arc::new(ProgramGame::new(terms, batch));
            (game, Some(Arc::new(program)))
        }
    };
    let context = Context {
        game,
        simulation,
        sampling: around.sampling.clone(),
        around,
    };
    Ok((context, fields))
}

/// The values of the game's own keys.
pub fn dimensions(game: &dyn AnyGame, fields: &Fields) -> Result<Vec<Dimension>> {
    match game.about().origin {
        Origin::Program => external::dimensions(fields.get("params")),
        _ => Dimension::read_all(&game.about().params, fields, Target::Game),
    }
}
