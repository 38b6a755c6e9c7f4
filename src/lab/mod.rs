//! The public way in: the program, open for more strategies and games, and as a library call.

mod error;
mod experiment;
mod names;
mod own_game;
mod results;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::Arc;

pub use self::error::{Error, ErrorKind};
pub use self::experiment::Experiment;
use self::own_game::OwnGame;
pub use self::own_game::{Cell, Description, Game, Measure, Outcome, Trial};
pub use self::results::{JudgedClaim, Results, Summary};
use crate::built_in::culprit::{self, Culprit};
use crate::built_in::duel::{self, Duel};
use crate::built_in::guess::{self, Guess};
use crate::built_in::mastermind::{self, Mastermind};
use crate::built_in::memory::{self, Memory};
use crate::built_in::noisy::{self, Noisy};
use crate::game::params::{Param, Params};
use crate::game::{
    AnyGame, Catalogue, Entry, ForOne, Listing, Native, Player, Referee, Registry, Simulation,
};
use crate::{built_in, cli};

/// The built-in games and strategies, and any that you add.
///
/// A strategy's `build` function is called for each cell, with its n and its parameters. Every game
/// starts from a clone of what it returns. What you add replaces anything built in of that name.
pub struct Lab {
    registry: Registry,
}

impl Default for Lab {
    fn default() -> Self {
        Self::new()
    }
}

impl Lab {
    /// The built-in games and strategies.
    pub fn new() -> Self {
        Self {
            registry: Registry::new(built_in::all()),
        }
    }

    /// Adds a strategy for higher or lower.
    ///
    /// # Panics
    /// If `name` is `external`, or a parameter's name is taken by the experiment file or the game.
    #[must_use]
    pub fn guess<S: guess::Strategy>(
        self,
        name: &'static str,
        summary: &'static str,
        params: impl IntoIterator<Item = Param>,
        build: impl Fn(u64, &Params) -> S + Send + Sync + 'static,
    ) -> Self {
        let listing = Listing::new(name, summary, params);
        self.with_strategy(listing, |rules: &Guess| rules.n, build)
    }

    /// Adds a strategy for Memory.
    ///
    /// # Panics
    /// If `name` is `external`, or a parameter's name is taken by the experiment file.
    #[must_use]
    pub fn memory<S: memory::Strategy>(
        self,
        name: &'static str,
        summary: &'static str,
        params: impl IntoIterator<Item = Param>,
        build: impl Fn(usize, &Params) -> S + Send + Sync + 'static,
    ) -> Self {
        let listing = Listing::new(name, summary, params);
        self.with_strategy(listing, |rules: &Memory| rules.pairs, build)
    }

    /// Adds a strategy for higher or lower with answers that may be wrong.
    ///
    /// # Panics
    /// As [`Lab::guess`].
    #[must_use]
    pub fn noisy<S: noisy::Strategy>(
        self,
        name: &'static str,
        summary: &'static str,
        params: impl IntoIterator<Item = Param>,
        build: impl Fn(u64, &Params) -> S + Send + Sync + 'static,
    ) -> Self {
        let listing = Listing::new(name, summary, params);
        self.with_strategy(listing, |rules: &Noisy| rules.n, build)
    }

    /// Adds a strategy for bisecting with a flaky test.
    ///
    /// # Panics
    /// As [`Lab::guess`].
    #[must_use]
    pub fn culprit<S: culprit::Strategy>(
        self,
        name: &'static str,
        summary: &'static str,
        params: impl IntoIterator<Item = Param>,
        build: impl Fn(u64, &Params) -> S + Send + Sync + 'static,
    ) -> Self {
        let listing = Listing::new(name, summary, params);
        self.with_strategy(listing, |rules: &Culprit| rules.n, build)
    }

    /// Adds a strategy for Mastermind. `build` is given the number of pegs.
    ///
    /// # Panics
    /// As [`Lab::guess`].
    #[must_use]
    pub fn mastermind<S: mastermind::Strategy>(
        self,
        name: &'static str,
        summary: &'static str,
        params: impl IntoIterator<Item = Param>,
        build: impl Fn(usize, &Params) -> S + Send + Sync + 'static,
    ) -> Self {
        let listing = Listing::new(name, summary, params);
        self.with_strategy(listing, |rules: &Mastermind| rules.board.pegs, build)
    }

    /// Adds a strategy for Memory for two. It can take either seat.
    ///
    /// # Panics
    /// As [`Lab::guess`], and if `name` is `each`.
    #[must_use]
    pub fn duel<S: duel::Strategy>(
        mut self,
        name: &'static str,
        summary: &'static str,
        params: impl IntoIterator<Item = Param>,
        build: impl Fn(usize, &Params) -> S + Send + Sync + 'static,
    ) -> Self {
        let listing = Listing::new(name, summary, params);
        self.registry
            .amend(|duel: &mut Catalogue<Duel, duel::Contestant>| {
                names::check_strategy(&listing, duel.about());
                duel.add(duel::entry_of_a_user(listing, build));
            });
        self
    }

    /// Adds a game of your own.
    ///
    /// # Panics
    /// If its [`Description`] has no strategy; if a name in it is `external`, is there twice, or is
    /// a key of the experiment file; or if a parameter does not allow its own default.
    #[must_use]
    pub fn game<T: Outcome>(mut self, game: impl Game<T>) -> Self {
        let game = OwnGame::new(game);
        names::check_game(&game);
        self.registry.add(Arc::new(game));
        self
    }

    /// Plays an experiment. It prints nothing, never ends the process, and leaves signals alone.
    /// Only if your own code panics does Rust's panic hook print, as it always does.
    ///
    /// # Errors
    /// If the experiment is faulty, a strategy fails or panics, or the run is cancelled.
    pub fn run(&self, experiment: &Experiment) -> Result<Results, Error> {
        experiment.run(self.registry())
    }

    /// Runs the command that this process was started with. Return the result from `main`.
    pub fn main(self) -> ExitCode {
        self.main_with(std::env::args_os())
    }

    /// Runs a command line of your choosing; its first word is the program's name.
    ///
    /// Like [`Lab::main`], it prints, and a command that simulates takes over Ctrl-C and SIGTERM,
    /// which then end the process. [`Lab::run`] does neither.
    pub fn main_with(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        let arguments = arguments.into_iter().map(Into::into).collect();
        cli::main(self.registry, arguments)
    }

    pub(crate) fn registry(&self) -> Registry {
        self.registry.clone()
    }

    /// Adds a user's strategy to a game for one. `size` gives the n that `build` is told.
    fn with_strategy<
        R: ForOne<Referee: Referee<S>>,
        S: Clone + Send + Sync + 'static,
        N: 'static,
    >(
        mut self,
        listing: Listing,
        size: fn(&R) -> N,
        build: impl Fn(N, &Params) -> S + Send + Sync + 'static,
    ) -> Self {
        let simulation: Arc<NewSimulation<R>> = Arc::new(move |rules, params| {
            Native::copied_for_each_game(rules.referee(), build(size(rules), params))
        });
        self.registry.amend(|catalogue: &mut Catalogue<R>| {
            names::check_strategy(&listing, catalogue.about());
            catalogue.add(Entry::new(listing, move |_, settings| {
                let (simulation, params) = (Arc::clone(&simulation), settings.stored());
                Ok(AddedPlayer { simulation, params })
            }));
        });
        self
    }
}

type NewSimulation<R> = dyn Fn(&R, &Params) -> Box<dyn Simulation> + Send + Sync;

/// A user's strategy in Rust. Nothing is known of it but how to play it.
struct AddedPlayer<R> {
    simulation: Arc<NewSimulation<R>>,
    params: Params,
}

impl<R> Player<R> for AddedPlayer<R> {
    fn simulation(&self, rules: &R) -> Box<dyn Simulation> {
        (self.simulation)(rules, &self.params)
    }
}
