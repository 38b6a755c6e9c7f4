//! A game as the rest of the program sees it, and the games that a build knows.

use std::any::Any;
use std::sync::Arc;

use super::about::{About, Listing};
use super::matchup::Matchup;
use super::params::Settings;
use super::properties::Properties;
use super::setup::{PlayerChoice, Request, Setup};
use super::solver::Solver;
use crate::support::input::{InputError, canonical_name};

pub trait AnyGame: Any + Send + Sync {
    fn about(&self) -> &About;

    /// Without external programs.
    fn strategies(&self) -> Vec<&Listing>;

    /// Refuses what cannot be played. Planning asks this for every cell, so it must be quick.
    fn matchup(&self, request: &Request) -> Result<Arc<dyn Matchup>, InputError>;

    /// Of a stored setup, whose strategy this build need not have.
    fn properties_of(&self, _stored: &Setup) -> Option<Properties> {
        None
    }
}

impl dyn AnyGame {
    /// The matchup that this build would plan for a stored setup, if it has that strategy and
    /// understands all its values.
    pub fn matchup_of(&self, stored: &Setup) -> Option<Arc<dyn Matchup>> {
        let about = self.about();
        let strategies = self.strategies();
        let listing = strategies
            .iter()
            .find(|listing| listing.name == stored.strategy)?;
        let is_known = |key: &String| {
            about
                .params
                .iter()
                .chain(&listing.params)
                .any(|param| param.name == key)
        };
        if !stored.params.0.keys().all(is_known) || !(1..=about.max_n).contains(&stored.n) {
            return None;
        }
        let own_settings = Settings::from_stored(&listing.params, &stored.params, &stored.lists)?;
        let request = Request {
            n: stored.n,
            game_settings: &Settings::from_stored(&about.params, &stored.params, &stored.lists)?,
            player: PlayerChoice::Native {
                name: listing.name,
                settings: own_settings,
            },
            lists: &stored.lists,
        };
        self.matchup(&request).ok()
    }
}

#[derive(Clone)]
pub struct Registry {
    built_in: Vec<Arc<dyn AnyGame>>,
    /// Those that an experiment can name.
    playable: Vec<Arc<dyn AnyGame>>,
}

impl Registry {
    pub fn new(built_in: Vec<Arc<dyn AnyGame>>) -> Self {
        Self {
            playable: built_in.clone(),
            built_in,
        }
    }

    /// In experiments it takes the place of any other of that name.
    pub fn add(&mut self, game: Arc<dyn AnyGame>) {
        let name = canonical_name(game.about().name);
        self.playable
            .retain(|known| canonical_name(known.about().name) != name);
        self.playable.push(game);
    }

    pub fn games(&self) -> &[Arc<dyn AnyGame>] {
        &self.playable
    }

    /// For stored results, even if a user's game has taken that name since.
    pub fn built_in(&self, name: &str) -> Option<&dyn AnyGame> {
        self.built_in
            .iter()
            .map(Arc::as_ref)
            .find(|game| game.about().name == name)
    }

    /// Changes the built-in game of the type `G`, as by adding a strategy.
    pub fn amend<G: AnyGame + Clone>(&mut self, change: impl FnOnce(&mut G)) {
        let typed =
            |game: &Arc<dyn AnyGame>| (game.as_ref() as &dyn Any).downcast_ref::<G>().cloned();
        let found = self.built_in.iter().find_map(typed);
        let mut amended = found.expect("the game is built in");
        change(&mut amended);
        let amended: Arc<dyn AnyGame> = Arc::new(amended);
        for game in self.built_in.iter_mut().chain(&mut self.playable) {
            if typed(game).is_some() {
                *game = Arc::clone(&amended);
            }
        }
    }

    pub fn solver(&self, game: &str) -> Option<&dyn Solver> {
        self.built_in(game)?.about().solver
    }

    /// Each under its game's name.
    pub fn solvers(&self) -> Vec<(&'static str, &dyn Solver)> {
        let abouts = self.built_in.iter().map(|game| game.about());
        Vec::from_iter(abouts.filter_map(|about| Some((about.name, about.solver?))))
    }
}
