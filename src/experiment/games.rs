//! The game of a `[[study]]` or a `[[tune]]` table: one that this build knows, or a program.

use std::sync::Arc;

use super::dimension::{Dimension, Target};
use super::game_keys::pointing_to_its_game;
use super::simulation;
use super::strategy::external;
use super::surroundings::Surroundings;
use crate::game::params::Param;
use crate::game::{AnyGame, Origin, program};
use crate::programs::Program;
use crate::programs::simulation::ProgramGame;
use crate::support::input::{Fields, InputError, Node};

pub struct ChosenGame {
    pub game: Arc<dyn AnyGame>,
    /// The game's program, if the game is one.
    pub simulation: Option<Arc<Program>>,
}

/// The game says which keys there are. Without one, a misspelt `game` is the likeliest fault, so
/// the keys are checked first, against those of all games. A simulation's `batch` is cut to `largest_batch`.
pub fn game_and_fields<'n>(
    node: &'n Node,
    owner: &str,
    common_keys: &[&str],
    around: Surroundings,
    largest_batch: u64,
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
            None => [&external::KEYS[..], &simulation::KEYS].concat(),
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
        None => ChosenGame {
            simulation: Some(Arc::new(match &around.handed.game {
                Some(function) => external::function(function, &fields, around.folder)?,
                None => external::program(&fields, None, "simulation.py", around.folder)?,
            })),
            game: Arc::new(ProgramGame::new(
                simulation::terms(&fields)?,
                simulation::batch(&fields)?.map(|size| size.min(largest_batch)),
            )),
        },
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
