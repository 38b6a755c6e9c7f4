//! One entry of a study's `strategies`.

pub mod external;
pub mod files;

use std::collections::HashSet;
use std::sync::Arc;

pub use self::external::{to_json, values as program_values};
use super::dimension::{Combination, Dimension, Target};
use super::game_keys::pointing_to_its_game;
use super::handed::Function;
use super::sampling::Sampling;
use super::simulation::ONLY_STRATEGY;
use super::surroundings::Surroundings;
use crate::game::program::{self};
use crate::game::{AnyGame, Listing, PlayerChoice};
use crate::programs::Program;
use crate::support::input::{Content, Fields, InputError, Node, canonical_name};
use crate::support::text::suggest;

pub const KEYS: [&str; 6] = ["name", "label", "n", "trials", "precision", "max_trials"];
pub const KEYS_IN_A_SIMULATION: [&str; 2] = ["params", "deterministic"];
/// Those that say how much is played, and not how.
pub const KEYS_OF_A_CELL: [&str; 4] = ["n", "trials", "precision", "max_trials"];
/// Keys of a study that people try on a strategy.
const KEYS_OF_THE_STUDY: [&str; 5] = ["seed", "seeds", "measures", "paired", "versus"];

pub struct StrategyTable<'a> {
    pub node: &'a Node,
    pub label: String,
    pub sampling: Sampling,
    pub dimensions: Vec<Dimension>,
    pub player: Kind,
    pub is_from_files: bool,
}

#[derive(Clone)]
pub enum Kind {
    Native(&'static str),
    Program(Arc<Program>),
    /// Of a game that is a program. It may declare that program deterministic for itself.
    Named(String, Arc<Program>),
}

/// Where a strategy stands.
pub struct Setting<'a> {
    pub game: &'a dyn AnyGame,
    /// The game's program, if the game is one.
    pub simulation: Option<&'a Arc<Program>>,
    pub sampling: &'a Sampling,
    pub around: Surroundings<'a>,
}

impl<'a> StrategyTable<'a> {
    /// One, or one for each of its `files`.
    pub fn read(node: &'a Node, setting: &Setting) -> Result<Vec<Self>, InputError> {
        let name = name_of(node)?;
        // A bare name is a table without further keys.
        let bare = node.with(Content::Table(Vec::new()));
        let table = if node.entries().is_ok() { node } else { &bare };
        let plays_programs = setting.game.about().is_built_in();
        let function = setting.around.handed.strategy(node);
        let strategy = if let Some(program) = setting.simulation {
            Self::read_named(node, table, name.name()?, program, setting)
        } else if let Some(function) = function.filter(|_| plays_programs) {
            Self::read_function(node, table, function, setting)
        } else if plays_programs && name.is_word(program::EXTERNAL) {
            return Self::read_external(node, table, setting);
        } else {
            Self::read_native(node, table, find(name, setting)?, setting)
        };
        Ok(vec![strategy?])
    }

    /// The strategy of a simulation whose table, `node`, names none. `None` in any other game.
    pub fn only(node: &'a Node, setting: &Setting) -> Option<Self> {
        Some(Self {
            node,
            label: ONLY_STRATEGY.into(),
            sampling: setting.sampling.clone(),
            dimensions: Vec::new(),
            player: Kind::Named(ONLY_STRATEGY.into(), Arc::clone(setting.simulation?)),
            is_from_files: false,
        })
    }

    /// The combinations of its swept parameters.
    pub fn variant_count(&self) -> usize {
        let sizes = self.dimensions.iter().map(Dimension::size);
        sizes.fold(1, usize::saturating_mul)
    }

    /// Whether it is written so that it may stand for several.
    pub fn is_swept(&self) -> bool {
        self.is_from_files || self.dimensions.iter().any(|each| each.given.is_swept)
    }

    fn new(
        node: &'a Node,
        fields: &Fields,
        default_label: &str,
        player: Kind,
        setting: &Setting,
    ) -> Result<Self, InputError> {
        let label = fields.read("label", Node::name)?;
        Ok(Self {
            node,
            label: label.unwrap_or_else(|| default_label.into()),
            sampling: setting.sampling.refined(fields)?,
            dimensions: Vec::new(),
            player,
            is_from_files: false,
        })
    }

    fn read_native(
        node: &'a Node,
        table: &Node,
        listing: &Listing,
        setting: &Setting,
    ) -> Result<Self, InputError> {
        let own_keys: Vec<&str> = listing.params.iter().map(|param| param.name).collect();
        let fields = fields(table, listing.name, &own_keys, setting)?;
        let mut strategy = Self::new(
            node,
            &fields,
            listing.name,
            Kind::Native(listing.name),
            setting,
        )?;
        strategy.dimensions = Dimension::read_all(&listing.params, &fields, Target::Strategy)?;
        Ok(strategy)
    }

    fn read_external(
        node: &'a Node,
        table: &Node,
        setting: &Setting,
    ) -> Result<Vec<Self>, InputError> {
        let own_keys = [&external::KEYS[..], &[files::KEY]].concat();
        let fields = fields(table, program::EXTERNAL, &own_keys, setting)?;
        if let Some(params) = fields.get("params") {
            refuse_keys_of_a_game_for_two(params, setting.game)?;
        }
        let folder = setting.around.folder;
        let read = |label: &str, file: Option<&str>| {
            let program = external::program(&fields, file, "my_guesser.py", folder)?;
            Ok(Self {
                dimensions: external::dimensions(fields.get("params"))?,
                is_from_files: file.is_some(),
                ..Self::new(
                    node,
                    &fields,
                    label,
                    Kind::Program(Arc::new(program)),
                    setting,
                )?
            })
        };
        let Some(patterns) = fields.get(files::KEY) else {
            return Ok(vec![read(program::EXTERNAL, None)?]);
        };
        let mut strategies = Vec::new();
        for entrant in files::entrants(patterns, &fields, folder)? {
            strategies.push(read(&entrant.label, Some(&entrant.path))?);
        }
        Ok(strategies)
    }

    fn read_function(
        node: &'a Node,
        table: &Node,
        function: &Function,
        setting: &Setting,
    ) -> Result<Self, InputError> {
        let (ours, dimensions) = with_any_parameters(table, &external::KEYS, setting.game)?;
        let fields = fields(&ours, &function.name, &external::KEYS, setting)?;
        let program = external::function(function, &fields, setting.around.folder)?;
        let player = Kind::Program(Arc::new(program));
        Ok(Self {
            dimensions,
            ..Self::new(node, &fields, &function.name, player, setting)?
        })
    }

    fn read_named(
        node: &'a Node,
        table: &Node,
        name: String,
        program: &Arc<Program>,
        setting: &Setting,
    ) -> Result<Self, InputError> {
        let (ours, dimensions) = with_any_parameters(table, &KEYS_IN_A_SIMULATION, setting.game)?;
        let fields = fields(&ours, &name, &KEYS_IN_A_SIMULATION, setting)?;
        let program = match fields.read("deterministic", Node::flag)? {
            Some(is_deterministic) => Arc::new(program.declared(is_deterministic)),
            None => Arc::clone(program),
        };
        Ok(Self {
            dimensions,
            ..Self::new(
                node,
                &fields,
                &name,
                Kind::Named(name.clone(), program),
                setting,
            )?
        })
    }
}

/// A label would not tell them from the game's own, by which the pairings are found.
fn refuse_keys_of_a_game_for_two(params: &Node, game: &dyn AnyGame) -> Result<(), InputError> {
    let about = game.about();
    for (span, node) in params.entries().unwrap_or_default() {
        if about.terms.is_for_two() && about.terms.conditions.contains(&node.key) {
            let problem = format!("`{}` is a key of the game `{}`", node.key, about.name);
            return Err(InputError::at(
                span,
                problem,
                "give the program's parameter another name",
            ));
        }
    }
    Ok(())
}

/// Splits a table into our own keys, and the program's parameters: those in `params`, and all
/// other keys.
fn with_any_parameters(
    table: &Node,
    own_keys: &[&str],
    game: &dyn AnyGame,
) -> Result<(Node, Vec<Dimension>), InputError> {
    let mut ours = Vec::new();
    let mut theirs = match table.peek("params") {
        Some(params) => params.entries()?.to_vec(),
        None => Vec::new(),
    };
    for (span, node) in table.entries()? {
        let key = canonical_name(&node.key);
        if KEYS.iter().chain(own_keys).any(|own| *own == key) {
            ours.push((span.clone(), node.clone()));
        } else if KEYS_OF_THE_STUDY
            .iter()
            .chain(&external::KEYS)
            .any(|own| *own == key)
        {
            let help =
                "move it above the strategies; or, if it is a parameter, into params = { … }";
            return Err(InputError::at(
                span,
                format!("`{}` is a key of the study", node.key),
                help,
            ));
        } else {
            theirs.push((span.clone(), node.clone()));
        }
    }
    let mut taken: HashSet<&String> = game.about().terms.conditions.iter().collect();
    for (span, node) in &theirs {
        if !taken.insert(&node.key) {
            let problem = format!("`{}` is set twice, or belongs to the study", node.key);
            return Err(InputError::at(span, problem, "set it in one place"));
        }
    }
    let dimensions = external::dimensions(Some(&table.with(Content::Table(theirs))))?;
    Ok((table.with(Content::Table(ours)), dimensions))
}

impl Kind {
    pub fn choice(&self, combination: &Combination) -> PlayerChoice {
        match self {
            Kind::Native(name) => PlayerChoice::Native {
                name,
                settings: combination.strategy.clone(),
            },
            Kind::Program(program) => PlayerChoice::Program {
                command: program.identity.clone(),
                params: combination.program.clone(),
                is_deterministic: program.is_deterministic,
            },
            Kind::Named(name, program) => PlayerChoice::Named {
                name: name.clone(),
                params: combination.program.clone(),
                is_deterministic: program.is_deterministic,
            },
        }
    }

    pub fn program(&self) -> Option<&Arc<Program>> {
        match self {
            Kind::Native(_) => None,
            Kind::Program(program) | Kind::Named(_, program) => Some(program),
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

fn find<'g>(name: &Node, setting: &Setting<'g>) -> Result<&'g Listing, InputError> {
    if let Some(listing) = listing_named(name, setting.game) {
        return Ok(listing);
    }
    let wrong = name.text()?;
    let here = setting.game.about();
    let elsewhere = setting
        .around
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
    let mut names: Vec<&str> = setting
        .game
        .strategies()
        .iter()
        .map(|listing| listing.name)
        .collect();
    if here.is_built_in() {
        names.push(program::EXTERNAL);
        let functions = &setting.around.handed.strategies;
        names.extend(functions.iter().map(|function| function.name.as_str()));
    }
    Err(InputError::at(&name.span, problem, suggest(&wrong, &names)))
}

/// Checks the keys, and says of an unknown one where it belongs.
fn fields<'t>(
    table: &'t Node,
    name: &str,
    own_keys: &[&str],
    setting: &Setting,
) -> Result<Fields<'t>, InputError> {
    let game = setting.game;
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
    let game_keys = game
        .about()
        .params
        .iter()
        .flat_map(|param| param.spellings());
    if game_keys.chain(KEYS_OF_THE_STUDY).any(is_faulty) {
        return Err(error.with_help("this key stands in the study, above its strategies"));
    }
    for other in game.strategies() {
        if other.params.iter().any(|param| is_faulty(param.name)) {
            let help = format!("it is a parameter of `{}`; here {}", other.name, error.help);
            return Err(error.with_help(help));
        }
    }
    Err(pointing_to_its_game(error, table, setting.around.registry))
}
