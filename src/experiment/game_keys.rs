//! Which game a key belongs to.

use crate::game::params::Param;
use crate::game::{AnyGame, Registry};
use crate::support::input::{InputError, Node, canonical_name};

/// Whether a user's game has a parameter that is called like one of our newer keys, and so keeps it.
pub fn takes_key(game: &dyn AnyGame, key: &str) -> bool {
    let mut names = game.about().params.iter().flat_map(Param::spellings);
    names.any(|name| canonical_name(name) == key)
}

/// If the key that `table` must not have is one of another game, the help says so.
pub fn pointing_to_its_game(error: InputError, table: &Node, registry: &Registry) -> InputError {
    let entries = table.entries().unwrap_or_default();
    let Some((_, faulty)) = entries.iter().find(|(span, _)| *span == error.span()) else {
        return error;
    };
    let key = canonical_name(&faulty.key);
    let is_twice = |(_, node): &&(_, Node)| canonical_name(&node.key) == key;
    let mut games = registry.games().iter();
    match games.find(|game| takes_key(game.as_ref(), &key)) {
        Some(game) if entries.iter().filter(is_twice).count() == 1 => {
            let name = game.about().name;
            let help = format!(
                "it is a key of the game `{name}`: set it in a study with game = \"{name}\"; here {}",
                error.help
            );
            error.with_help(help)
        }
        _ => error,
    }
}
