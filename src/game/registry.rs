//! The games that a build knows, found by name.

use std::sync::Arc;

use super::any_game::AnyGame;
use super::solver::Solver;
use crate::support::input::canonical_name;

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

    pub fn solver(&self, game: &str) -> Option<&dyn Solver> {
        self.built_in(game)?.solver()
    }

    /// Each under its game's name.
    pub fn solvers(&self) -> Vec<(&'static str, &dyn Solver)> {
        let mut solvers = Vec::new();
        for game in &self.built_in {
            if let Some(solver) = game.solver() {
                solvers.push((game.about().name, solver));
            }
        }
        solvers
    }
}
