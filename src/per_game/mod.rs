//! What the report and the command line add for each built-in game: figures of its own, a playable
//! widget, and a subcommand of `solve`. A game needs none of them.

mod culprit;
mod duel;
pub mod guess;
mod mastermind;
mod memory;
mod noisy;
mod solve;

use std::collections::BTreeSet;

use serde_json::Value;

use self::solve::SolveCommand;
use crate::content::{Exhibit, Language, Mark, Point, Series};
use crate::game::{About, Rules, Setup, rules_of};
use crate::support::input::InputError;

pub fn presentation(game: &About) -> &'static dyn Presentation {
    match game.name {
        _ if !game.is_built_in() => &Plain,
        "guess" => &guess::Guess,
        "memory" => &memory::Memory,
        "noisy" => &noisy::Noisy,
        "culprit" => &culprit::Culprit,
        _ => &Plain,
    }
}

pub fn solve_command(game: &str) -> Option<SolveCommand> {
    Some(match game {
        "guess" => SolveCommand::of::<guess::solve::Args>(),
        "memory" => SolveCommand::of::<memory::solve::Args>(),
        "culprit" => SolveCommand::of::<culprit::solve::Args>(),
        "mastermind" => SolveCommand::of::<mastermind::Args>(),
        "duel" => SolveCommand::of::<duel::Args>(),
        _ => return None,
    })
}

/// The methods are also given stored setups whose strategies this build does not have.
pub trait Presentation {
    /// What a study can ask for with `extras`.
    fn extras(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// Refuses extras that these cells cannot give. It must be quick.
    fn check_extras(&self, _extras: &[String], _cells: &[NamedSetup]) -> Result<(), InputError> {
        Ok(())
    }

    /// The figures and tables named in `extras`, and any that the cells call for.
    fn exhibits(&self, _extras: &[String], _cells: &[NamedSetup], _: &Language) -> Vec<Exhibit> {
        Vec::new()
    }

    /// Adds to the figure of these cells' mean outcomes what the game knows, such as a bound.
    fn refine_means(&self, _figure: &mut Exhibit, _cells: &[NamedSetup], _: &Language) {}

    /// For each of these shares of errors, a mean that no strategy beats without erring more often.
    fn best_means_at(&self, _setup: &Setup, _errors: &[f64]) -> Option<Vec<f64>> {
        None
    }

    fn widget(&self, _: &Language) -> Option<Widget> {
        None
    }
}

struct Plain;

impl Presentation for Plain {}

/// A cell of a study.
#[derive(Clone, Copy)]
pub struct NamedSetup<'a> {
    pub setup: &'a Setup,
    pub label: &'a str,
    pub seed: u64,
}

/// A cell of a study, with its rules read.
pub struct Played<'a, R> {
    rules: R,
    setup: &'a Setup,
    label: &'a str,
    seed: u64,
}

/// Those of `cells` whose rules this build understands.
fn played<'a, R: Rules>(cells: &[NamedSetup<'a>]) -> Vec<Played<'a, R>> {
    let about = R::about();
    let read = |&NamedSetup { setup, label, seed }: &NamedSetup<'a>| {
        Some(Played {
            rules: rules_of(&about, setup)?,
            setup,
            label,
            seed,
        })
    };
    cells.iter().filter_map(read).collect()
}

/// A bound or an asymptote, with its `value` at each of the `sizes`.
fn reference(name: String, sizes: BTreeSet<u64>, value: impl Fn(u64) -> f64) -> Series {
    let points = sizes.into_iter().map(|n| Point::exact(n as f64, value(n)));
    Series::new(name, Mark::Reference, points)
}

/// A playable piece for the report: trusted markup and script, with the numbers that they need.
pub struct Widget {
    pub title: String,
    /// What stands in its place without JavaScript.
    pub substitute: String,
    /// How the names of its messages begin.
    pub messages: &'static str,
    pub markup: &'static str,
    /// Each after those that it imports.
    pub scripts: &'static [&'static str],
    pub style: &'static str,
    pub data: Value,
}
