//! The program, open for more strategies.

use std::ffi::OsString;
use std::process::ExitCode;

use crate::cli;
use crate::experiment;
use crate::game::params::{Param, Params};
use crate::game::program as external;
use crate::game::registry::Registry;
use crate::game::{Game, Listing};
use crate::games::guess::{self, Guess};
use crate::games::memory::{self, Memory};
use crate::support::input::canonical_name;

/// The `guesslab` command line, with the built-in strategies and any that you add.
///
/// A strategy's `build` function is called for each cell, with its n and its parameters. Every game
/// starts from a clone of what it returns. A strategy replaces a built-in one of the same name.
pub struct Lab {
    guess: Guess,
    memory: Memory,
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
            guess: Guess::new(),
            memory: Memory::new(),
        }
    }

    /// Adds a strategy for higher or lower.
    ///
    /// # Panics
    /// If `name` is `external`, or a parameter's name is taken by the experiment file or the game.
    #[must_use]
    pub fn guess<S: guess::Strategy>(
        mut self,
        name: &'static str,
        summary: &'static str,
        params: impl IntoIterator<Item = Param>,
        build: impl Fn(u64, &Params) -> S + Send + Sync + 'static,
    ) -> Self {
        self.guess
            .register(listing(&self.guess, name, summary, params), build);
        self
    }

    /// Adds a strategy for Memory.
    ///
    /// # Panics
    /// If `name` is `external`, or a parameter's name is taken by the experiment file.
    #[must_use]
    pub fn memory<S: memory::Strategy>(
        mut self,
        name: &'static str,
        summary: &'static str,
        params: impl IntoIterator<Item = Param>,
        build: impl Fn(usize, &Params) -> S + Send + Sync + 'static,
    ) -> Self {
        self.memory
            .register(listing(&self.memory, name, summary, params), build);
        self
    }

    /// Runs the command that this process was started with. Return the result from `main`.
    pub fn main(self) -> ExitCode {
        self.main_with(std::env::args_os())
    }

    /// Runs a command line of your choosing; its first word is the program's name.
    ///
    /// Like [`Lab::main`], it prints, and a command that simulates takes over Ctrl-C and SIGTERM,
    /// which then end the process.
    pub fn main_with(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        cli::main(
            self.into_registry(),
            arguments.into_iter().map(Into::into).collect(),
        )
    }

    pub(crate) fn into_registry(self) -> Registry {
        Registry(vec![Box::new(self.guess), Box::new(self.memory)])
    }
}

fn listing(
    game: &dyn Game,
    name: &'static str,
    summary: &'static str,
    params: impl IntoIterator<Item = Param>,
) -> Listing {
    assert!(
        canonical_name(name) != external::STRATEGY,
        "the strategy name `{name}` is reserved"
    );
    let params: Vec<Param> = params.into_iter().collect();
    let mut taken: Vec<String> = experiment::STRATEGY_KEYS
        .into_iter()
        .chain(game.params().iter().map(|param| param.name))
        .map(canonical_name)
        .collect();
    for param in &params {
        assert!(
            !taken.contains(&canonical_name(param.name)),
            "`{name}` cannot have a parameter called `{}`: the name is taken",
            param.name
        );
        taken.push(canonical_name(param.name));
    }
    Listing {
        name,
        summary,
        params,
    }
}
