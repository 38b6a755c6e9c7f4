//! One entry of a study's `strategies`.

pub mod external;
pub mod files;

use std::collections::HashSet;
use std::sync::Arc;

use super::cell::{Budget, PlannedCell, PlannedStudy};
use super::dimension::{Combination, Dimension, Target};
use super::game_keys::{faulty_entry, pointing_to_its_game};
use super::sampling::Sampling;
use super::simulation::ONLY_STRATEGY;
use super::surroundings::Surroundings;
use crate::game::params::{Lists, Param};
use crate::game::{AnyGame, Listing, PlayerChoice, Request, program};
use crate::programs::{CellPrograms, Program};
use crate::support::input::{Content, Fields, InputError, Node, Result, canonical_name};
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

/// Where a strategy stands: in a study or a search, with its game.
pub struct Context<'a> {
    pub game: Arc<dyn AnyGame>,
    /// The game's program, if the game is one.
    pub simulation: Option<Arc<Program>>,
    pub sampling: Sampling,
    pub around: &'a Surroundings<'a>,
}

impl<'a> StrategyTable<'a> {
    /// The items of a list of strategies, which must not be empty.
    pub fn list(node: &Node) -> Result<&[Node]> {
        match node.items() {
            [] => Err(node.must_be("at least one strategy", "`guesslab list` shows them")),
            items => Ok(items),
        }
    }

    /// One, or one for each of its `files`.
    pub fn read(node: &'a Node, context: &Context) -> Result<Vec<Self>> {
        let name = name_of(node)?;
        // A bare name is a table without further keys.
        let bare = node.with(Content::Table(Vec::new()));
        let table = if node.is_table() { node } else { &bare };
        let plays_programs = context.game.about().is_built_in();
        let function = context.around.handed.strategy(node);
        let strategy = if let Some(program) = &context.simulation {
            let name = name.name()?;
            let (ours, dimensions) = with_any_parameters(table, &KEYS_IN_A_SIMULATION, context)?;
            let fields = fields(&ours, &name, &KEYS_IN_A_SIMULATION, context)?;
            let program = match fields.read("deterministic", Node::flag)? {
                Some(is_deterministic) => Arc::new(program.declared(is_deterministic)),
                None => Arc::clone(program),
            };
            let player = Kind::Named(name.clone(), program);
            Self::new(node, &name, player, dimensions, context).refined(&fields)?
        } else if let Some(function) = function.filter(|_| plays_programs) {
            let (ours, dimensions) = with_any_parameters(table, &external::KEYS, context)?;
            let fields = fields(&ours, &function.name, &external::KEYS, context)?;
            let program = external::function(function, &fields, context.around.folder)?;
            let player = Kind::Program(Arc::new(program));
            Self::new(node, &function.name, player, dimensions, context).refined(&fields)?
        } else if plays_programs && name.is_word(program::EXTERNAL) {
            return Self::read_external(node, table, context);
        } else {
            Self::read_native(node, table, find(name, context)?, context)?
        };
        Ok(vec![strategy])
    }

    /// The strategy of a simulation whose table, `node`, names none. `None` in any other game.
    pub fn only(node: &'a Node, context: &Context) -> Option<Self> {
        let player = Kind::Named(ONLY_STRATEGY.into(), context.simulation.clone()?);
        Some(Self::new(node, ONLY_STRATEGY, player, Vec::new(), context))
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
        label: &str,
        player: Kind,
        dimensions: Vec<Dimension>,
        context: &Context,
    ) -> Self {
        Self {
            node,
            label: label.into(),
            sampling: context.sampling.clone(),
            dimensions,
            player,
            is_from_files: false,
        }
    }

    /// With the label and the sampling that `fields` set.
    fn refined(mut self, fields: &Fields) -> Result<Self> {
        self.label = fields.read_or("label", self.label, Node::name)?;
        self.sampling = self.sampling.refined(fields)?;
        Ok(self)
    }

    fn read_native(
        node: &'a Node,
        table: &Node,
        listing: &Listing,
        context: &Context,
    ) -> Result<Self> {
        let Listing { name, params, .. } = listing;
        let own_keys = Vec::from_iter(params.iter().map(|param| param.name));
        let fields = fields(table, name, &own_keys, context)?;
        let plain = Self::new(node, name, Kind::Native(name), Vec::new(), context);
        let mut strategy = plain.refined(&fields)?;
        strategy.dimensions = Dimension::read_all(params, &fields, Target::Strategy)?;
        Ok(strategy)
    }

    fn read_external(node: &'a Node, table: &Node, context: &Context) -> Result<Vec<Self>> {
        let own_keys = [&external::KEYS[..], &[files::KEY]].concat();
        let fields = fields(table, program::EXTERNAL, &own_keys, context)?;
        if let Some(params) = fields.get("params") {
            refuse_keys_of_a_game_for_two(params, &*context.game)?;
        }
        let folder = context.around.folder;
        let read = |label: &str, file: Option<&str>| {
            let program = external::program(&fields, file, "my_guesser.py", folder)?;
            let player = Kind::Program(Arc::new(program));
            let dimensions = external::dimensions(fields.get("params"))?;
            let mut strategy = Self::new(node, label, player, dimensions, context);
            strategy.is_from_files = file.is_some();
            strategy.refined(&fields)
        };
        let Some(patterns) = fields.get(files::KEY) else {
            return Ok(vec![read(program::EXTERNAL, None)?]);
        };
        let entrants = files::entrants(patterns, &fields, folder)?.into_iter();
        let strategies = entrants.map(|entrant| read(&entrant.label, Some(&entrant.path)));
        strategies.collect()
    }
}

/// A label would not tell them from the game's own, by which the pairings are found.
fn refuse_keys_of_a_game_for_two(params: &Node, game: &dyn AnyGame) -> Result<()> {
    let about = game.about();
    for (span, node) in params.entries().unwrap_or_default() {
        if about.terms.is_for_two() && about.terms.conditions.contains(&node.key) {
            let problem = format!("`{}` is a key of the game `{}`", node.key, about.name);
            let help = "give the program's parameter another name";
            return Err(InputError::at(span, problem, help));
        }
    }
    Ok(())
}

/// Splits a table into our own keys, and the program's parameters: those in `params`, and all
/// other keys.
fn with_any_parameters(
    table: &Node,
    own_keys: &[&str],
    context: &Context,
) -> Result<(Node, Vec<Dimension>)> {
    let mut ours = Vec::new();
    let mut theirs = match table.peek("params") {
        Some(params) => params.entries()?.to_vec(),
        None => Vec::new(),
    };
    for (span, node) in table.entries()? {
        let key = &*canonical_name(&node.key);
        if KEYS.contains(&key) || own_keys.contains(&key) {
            ours.push((span.clone(), node.clone()));
        } else if KEYS_OF_THE_STUDY.contains(&key) || external::KEYS.contains(&key) {
            let help =
                "move it above the strategies; or, if it is a parameter, into params = { … }";
            let problem = format!("`{}` is a key of the study", node.key);
            return Err(InputError::at(span, problem, help));
        } else {
            theirs.push((span.clone(), node.clone()));
        }
    }
    let mut taken: HashSet<&String> = context.game.about().terms.conditions.iter().collect();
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

    /// With the seed 0. `label` is that of the strategy, without any swept values.
    pub fn cell(
        &self,
        study: &Arc<PlannedStudy>,
        label: &str,
        combination: &Combination,
        n: u64,
        budget: Budget,
        lists: &Lists,
    ) -> Result<PlannedCell> {
        let matchup = study.game.matchup(&Request {
            n,
            game_settings: &combination.game,
            player: self.choice(combination),
            lists,
        })?;
        Ok(PlannedCell {
            label: combination.swept.appended_to(label),
            swept: combination.swept.clone(),
            programs: CellPrograms::new(self.program(), combination.program_of_the_opponent()),
            ..PlannedCell::new(study, label, matchup, 0, budget)
        })
    }

    pub fn program(&self) -> Option<&Arc<Program>> {
        match self {
            Kind::Native(_) => None,
            Kind::Program(program) | Kind::Named(_, program) => Some(program),
        }
    }
}

fn name_of(node: &Node) -> Result<&Node> {
    let example = "write \"blind\" or { name = \"blind\", trials = 100 }";
    match (&node.content, node.peek("name")) {
        (_, Some(name)) => Ok(name),
        (Content::Text(_), None) => Ok(node),
        (Content::Table(_), None) => {
            Err(node.error("this strategy has no `name`", "add name = \"...\""))
        }
        _ => Err(node.must_be("a name or a table", example)),
    }
}

fn listing_named<'g>(name: &Node, game: &'g dyn AnyGame) -> Option<&'g Listing> {
    let mut listings = game.strategies().into_iter();
    listings.find(|listing| name.is_word(listing.name))
}

fn find<'g>(name: &Node, context: &'g Context) -> Result<&'g Listing> {
    let Context { game, around, .. } = context;
    if let Some(listing) = listing_named(name, &**game) {
        return Ok(listing);
    }
    let (wrong, here) = (name.text()?, game.about().name);
    let mut games = around.registry.games().iter();
    let elsewhere = games.find(|other| listing_named(name, other.as_ref()).is_some());
    let problem = match elsewhere.map(|other| other.about().name) {
        Some(other) => {
            format!("`{wrong}` is a strategy of the game `{other}`, but this study plays `{here}`")
        }
        None => format!("the game `{here}` has no strategy `{wrong}`"),
    };
    let mut names = Vec::from_iter(game.strategies().iter().map(|listing| listing.name));
    if game.about().is_built_in() {
        names.push(program::EXTERNAL);
        let functions = &around.handed.strategies;
        names.extend(functions.iter().map(|function| function.name.as_str()));
    }
    Err(name.error(problem, suggest(&wrong, &names)))
}

/// Checks the keys, and says of an unknown one where it belongs.
fn fields<'t>(
    table: &'t Node,
    name: &str,
    own_keys: &[&str],
    context: &Context,
) -> Result<Fields<'t>> {
    let keys = [own_keys, &KEYS].concat();
    table.fields(&format!("`{name}`"), &keys).map_err(|error| {
        let faulty = faulty_entry(&error, table);
        let is_faulty = |key: &str| faulty.is_some_and(|node| node.key.eq_ignore_ascii_case(key));
        if keys.iter().copied().any(is_faulty) {
            return error;
        }
        let about = context.game.about();
        let game_keys = about.params.iter().flat_map(Param::spellings);
        if game_keys.chain(KEYS_OF_THE_STUDY).any(is_faulty) {
            return error.with_help("this key stands in the study, above its strategies");
        }
        for Listing { name, params, .. } in context.game.strategies() {
            if params.iter().any(|param| is_faulty(param.name)) {
                return error
                    .map_help(|help| format!("it is a parameter of `{name}`; here {help}"));
            }
        }
        pointing_to_its_game(error, table, context.around.registry)
    })
}
