//! Which game a key belongs to.

use crate::game::params::Param;
use crate::game::{AnyGame, Registry};
use crate::support::input::{InputError, Node, canonical_name};

/// Whether a user's game has a parameter that is called like one of our newer keys, and so keeps it.
pub fn takes_key(game: &dyn AnyGame, key: &str) -> bool {
    let mut names = game.about().params.iter().flat_map(Param::spellings);
    names.any(|name| canonical_name(name) == key)
}

/// The value of the key at which `error` is placed.
pub fn faulty_entry<'n>(error: &InputError, table: &'n Node) -> Option<&'n Node> {
    let mut entries = table.entries().ok()?.iter();
    let (_, faulty) = entries.find(|(span, _)| *span == error.span())?;
    Some(faulty)
}

/// If the key that `table` must not have is one of another game, the help says so.
pub fn pointing_to_its_game(error: InputError, table: &Node, registry: &Registry) -> InputError {
    let Some(faulty) = faulty_entry(&error, table) else {
        return error;
    };
    let key = canonical_name(&faulty.key);
    let is_namesake = |node: &&Node| canonical_name(&node.key) == key;
    let mut games = registry.games().iter();
    match games.find(|game| takes_key(game.as_ref(), &key)) {
        Some(game) if table.values().filter(is_namesake).count() == 1 => {
            let name = game.about().name;
            let owner = format!("it is a key of the game `{name}`");
            let advice = format!("set it in a study with game = \"{name}\"");
            error.map_help(|help| format!("{owner}: {advice}; here {help}"))
        }
        _ => error,
    }
}
