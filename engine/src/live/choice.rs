//! What a reader has chosen to play, read as an experiment file's values are.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use serde::Deserialize;
use serde_json::Value;

use crate::built_in;
use crate::game::params::{Lists, Param, Params, Setting, Settings};
use crate::game::{AnyGame, Listing, Matchup, PlayerChoice, Request, Streams, rival};
use crate::support::input::{InputError, Node};

/// A browser would not get further.
const MOST_TRIALS: u64 = 1_000_000_000;

static GAMES: LazyLock<Vec<Arc<dyn AnyGame>>> = LazyLock::new(built_in::all);

#[derive(Deserialize)]
pub struct Choice {
    game: String,
    strategy: String,
    n: Value,
    /// Of the game's parameters and the strategy's. The others have their defaults.
    values: Params,
    paired: bool,
    /// Seeds, each with its trials.
    runs: Vec<[Value; 2]>,
}

pub struct Chosen {
    pub game: &'static dyn AnyGame,
    pub matchup: Arc<dyn Matchup>,
    /// Those that are not at their defaults.
    pub values: Params,
    /// For each seed, the trials that are still to play.
    pub runs: VecDeque<(Streams, Range<u64>)>,
}

impl Choice {
    pub fn read(&self) -> Result<Chosen, InputError> {
        let games = Vec::from_iter(GAMES.iter().map(|game| (game.about().name, game.as_ref())));
        let game = node("game", self.game.as_str()).pick(&games)?;
        let (about, listings) = (game.about(), game.strategies());
        let game_settings = settings(&about.params, &self.values, &listings)?;
        let (listing, player) = player(&self.strategy.as_str().into(), &self.values, &listings)?;
        let n = Node::from_json("n", &self.n).count(1..=about.max_n)?;
        let request = Request {
            n,
            game_settings: &game_settings,
            player,
            lists: &Lists::default(),
        };
        let matchup = game.matchup(&request)?;
        let mut values = request.stored(about.name).params;
        values.remove_defaults(&about.params);
        values.remove_defaults(&listing.params);
        let mut runs = VecDeque::new();
        for [seed, trials] in &self.runs {
            let seed = Node::from_json("seed", seed).count(0..=u64::MAX)?;
            let trials = Node::from_json("trials", trials).count(1..=MOST_TRIALS)?;
            let trials = trials.next_multiple_of(matchup.properties().round_length);
            runs.push_back((matchup.setup().streams(seed, self.paired), 0..trials));
        }
        Ok(Chosen {
            game,
            matchup,
            values,
            runs,
        })
    }
}

fn node(key: &str, text: &str) -> Node {
    Node::from_json(key, &text.into())
}

fn player<'l>(
    name: &Value,
    values: &Params,
    listings: &[&'l Listing],
) -> Result<(&'l Listing, PlayerChoice), InputError> {
    let named = Vec::from_iter(listings.iter().map(|&listing| (listing.name, listing)));
    let listing = node("strategy", rival::name_of(name).unwrap_or_default()).pick(&named)?;
    let (name, settings) = (listing.name, settings(&listing.params, values, listings)?);
    Ok((listing, PlayerChoice::Native { name, settings }))
}

fn settings(
    params: &[Param],
    values: &Params,
    listings: &[&Listing],
) -> Result<Settings, InputError> {
    let mut settings = Settings::default();
    for param in params {
        let value = values.0.get(param.name);
        let setting = match value.filter(|value| **value != param.default) {
            None => param.default_setting(),
            Some(opponent) if param.is_strategy() => {
                Setting::plain(stored_opponent(opponent, listings)?)
            }
            Some(value) => {
                let node = Node::from_json(param.name, value);
                let mut given = param.read(&node)?;
                let one = given.values.pop().filter(|_| !given.is_swept);
                one.ok_or_else(|| node.must_be("one value", "a sweep needs an experiment file"))?
            }
        };
        settings.set(param.name, setting);
    }
    Ok(settings)
}

fn stored_opponent(opponent: &Value, listings: &[&Listing]) -> Result<Value, InputError> {
    let values = rival::params_of(opponent);
    let (listing, choice) = player(opponent, &values, listings)?;
    let keys = Vec::from_iter(listing.params.iter().map(|param| param.name));
    for key in values.0.keys() {
        node(rival::KEY, key).choice(&keys)?;
    }
    Ok(rival::stored(&choice, listings))
}
