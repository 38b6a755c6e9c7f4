//! One entry of a study's `strategies`.

mod external;

use std::path::Path;
use std::sync::Arc;

pub use self::external::{KEYS as EXTERNAL_KEYS, to_json, values as program_values};
use super::dimension::{Combination, Dimension, Target};
use super::sampling::Sampling;
use crate::game::program::{self, Program};
use crate::game::{AnyGame, Listing, PlayerChoice, Registry};
use crate::support::input::{Content, Fields, InputError, Node};
use crate::support::text::suggest;

pub const KEYS: [&str; 6] = ["name", "label", "n", "trials", "precision", "max_trials"];
/// Keys of a study that people try on a strategy.
const KEYS_OF_THE_STUDY: [&str; 4] = ["seed", "seeds", "measures", "paired"];

pub struct StrategyTable<'a> {
    pub node: &'a Node,
    pub label: String,
    pub sampling: Sampling,
    pub dimensions: Vec<Dimension>,
    pub player: Kind,
}

#[derive(Clone)]
pub enum Kind {
    Native(&'static str),
    Program(Arc<Program>),
}

/// Where a strategy stands.
pub struct Surroundings<'a> {
    pub game: &'a dyn AnyGame,
    pub sampling: &'a Sampling,
    pub folder: &'a Path,
    pub registry: &'a Registry,
}

impl<'a> StrategyTable<'a> {
    pub fn read(node: &'a Node, around: &Surroundings) -> Result<Self, InputError> {
        let name = name_of(node)?;
        // A bare name is a table without further keys.
        let bare = node.with(Content::Table(Vec::new()));
        let table = if node.entries().is_ok() { node } else { &bare };
        if around.game.about().plays_programs && name.is_word(program::STRATEGY) {
            Self::read_external(node, table, around)
        } else {
            Self::read_native(node, table, find(name, around)?, around)
        }
    }

    fn read_native(
        node: &'a Node,
        table: &Node,
        listing: &Listing,
        around: &Surroundings,
    ) -> Result<Self, InputError> {
        let own_keys: Vec<&str> = listing.params.iter().map(|param| param.name).collect();
        let fields = fields(table, listing.name, &own_keys, around.game)?;
        Ok(Self {
            node,
            label: fields
                .read("label", Node::name)?
                .unwrap_or_else(|| listing.name.into()),
            sampling: around.sampling.refined(&fields)?,
            dimensions: Dimension::read_all(&listing.params, &fields, Target::Strategy)?,
            player: Kind::Native(listing.name),
        })
    }

    fn read_external(
        node: &'a Node,
        table: &Node,
        around: &Surroundings,
    ) -> Result<Self, InputError> {
        let fields = fields(table, program::STRATEGY, &EXTERNAL_KEYS, around.game)?;
        Ok(Self {
            node,
            label: fields
                .read("label", Node::name)?
                .unwrap_or_else(|| program::STRATEGY.into()),
            sampling: around.sampling.refined(&fields)?,
            player: Kind::Program(Arc::new(external::program(&fields, around.folder)?)),
            dimensions: external::dimensions(&fields)?,
        })
    }
}

impl Kind {
    pub fn choice(&self, combination: &Combination) -> PlayerChoice {
        match self {
            Kind::Native(name) => PlayerChoice::Native {
                name,
                settings: combination.strategy.clone(),
            },
            Kind::Program(program) => PlayerChoice::Program {
                program: Arc::clone(program),
                params: combination.program.clone(),
            },
        }
    }
}

fn name_of(node: &Node) -> Result<&Node, InputError> {
    match (&node.content, node.peek("name")) {
        (_, Some(name)) => Ok(name),
        (Content::Text(_), None) => Ok(node),
        (Content::Table(_), None) => Err(InputError::at(
            &node.span,
            "this strategy has no `name`",
            "add name = \"...\"",
        )),
        _ => Err(node.must_be(
            "a name or a table",
            "write \"blind\" or { name = \"blind\", trials = 100 }",
        )),
    }
}

fn listing_named<'g>(name: &Node, game: &'g dyn AnyGame) -> Option<&'g Listing> {
    game.strategies()
        .into_iter()
        .find(|listing| name.is_word(listing.name))
}

fn find<'g>(name: &Node, around: &Surroundings<'g>) -> Result<&'g Listing, InputError> {
    if let Some(listing) = listing_named(name, around.game) {
        return Ok(listing);
    }
    let wrong = name.text()?;
    let here = around.game.about();
    let elsewhere = around
        .registry
        .games()
        .iter()
        .find(|other| listing_named(name, other.as_ref()).is_some());
    let problem = match elsewhere {
        Some(other) => format!(
            "`{wrong}` is a strategy of the game `{}`, but this study plays `{}`",
            other.about().name,
            here.name
        ),
        None => format!("the game `{}` has no strategy `{wrong}`", here.name),
    };
    let mut names: Vec<&str> = around
        .game
        .strategies()
        .iter()
        .map(|listing| listing.name)
        .collect();
    if here.plays_programs {
        names.push(program::STRATEGY);
    }
    Err(InputError::at(&name.span, problem, suggest(&wrong, &names)))
}

/// Checks the keys, and says of an unknown one where it belongs.
fn fields<'t>(
    table: &'t Node,
    name: &str,
    own_keys: &[&str],
    game: &dyn AnyGame,
) -> Result<Fields<'t>, InputError> {
    let keys = [own_keys, &KEYS].concat();
    let error = match table.fields(&format!("`{name}`"), &keys) {
        Ok(fields) => return Ok(fields),
        Err(error) => error,
    };
    let entries = table.entries().unwrap_or_default();
    let Some((_, faulty)) = entries.iter().find(|(span, _)| *span == error.span()) else {
        return Err(error);
    };
    let is_faulty = |key: &str| faulty.key.eq_ignore_ascii_case(key);
    if keys.iter().copied().any(is_faulty) {
        return Err(error);
    }
    let game_keys = game.about().params.iter().map(|param| param.name);
    if game_keys.chain(KEYS_OF_THE_STUDY).any(is_faulty) {
        return Err(error.with_help("this key stands in the study, above its strategies"));
    }
    for other in game.strategies() {
        if other.params.iter().any(|param| is_faulty(param.name)) {
            let help = format!("it is a parameter of `{}`; here {}", other.name, error.help);
            return Err(error.with_help(help));
        }
    }
    Err(error)
}
