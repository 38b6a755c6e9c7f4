//! A game as the rest of the program sees it, and the games that a build knows.

use std::any::Any;
use std::sync::Arc;

use super::about::{About, Listing};
use super::matchup::Matchup;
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
    pub fn listing(&self, name: &str) -> Option<&Listing> {
        self.strategies().into_iter().find(|each| each.name == name)
    }

    /// The matchup that this build would plan for a stored setup, if it has that strategy and
    /// understands all its values.
    pub fn matchup_of(&self, stored: &Setup) -> Option<Arc<dyn Matchup>> {
        let (about, listing) = (self.about(), self.listing(&stored.strategy)?);
        let is_the_games = |key: &str| about.params.iter().any(|param| param.name == key);
        let mut keys = stored.params.0.keys();
        if !keys.all(|key| is_the_games(key) || listing.has_param(key)) {
            return None;
        }
        let request = Request {
            n: stored.n,
            game_settings: &stored.game_settings(about)?,
            player: PlayerChoice::from_stored(listing, &stored.params, &stored.lists)?,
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
        let mut games = self.built_in.iter().map(Arc::as_ref);
        games.find(|game| game.about().name == name)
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
