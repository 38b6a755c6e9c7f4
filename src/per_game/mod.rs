//! What the report and the command line add for each built-in game: figures of its own, a playable
//! widget, and a subcommand of `solve`. A game needs none of them.

mod culprit;
mod duel;
pub mod guess;
mod mastermind;
mod memory;
mod noisy;

use serde_json::Value;

use crate::content::{Exhibit, Language};
use crate::game::{About, Progress, Question, Rules, Setup, rules_of};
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

pub fn solve_command(game: &str) -> Option<&'static dyn SolveCommand> {
    Some(match game {
        "guess" => &guess::Guess,
        "memory" => &memory::Memory,
        "culprit" => &culprit::Culprit,
        "mastermind" => &mastermind::Mastermind,
        "duel" => &duel::Duel,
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

/// A game's subcommand of `solve`.
pub trait SolveCommand {
    /// Adds the help and the arguments.
    fn describe(&self, command: clap::Command) -> clap::Command;

    /// What the subcommand prints.
    fn answer(
        &self,
        arguments: &clap::ArgMatches,
        note: &dyn Fn(&str),
        progress: Progress,
    ) -> Result<String, InputError>;

    /// The arguments that print the answer to a claim's question. `None` if there are none that do.
    fn arguments_for(&self, question: &Question) -> Option<Vec<String>> {
        Some(as_arguments(question))
    }
}

/// `--n`, and a flag for each detail.
fn as_arguments(question: &Question) -> Vec<String> {
    let mut arguments = vec!["--n".into(), question.n.to_string()];
    for (key, value) in &question.details {
        let value = match value {
            Value::Null => continue,
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        arguments.extend([format!("--{}", key.replace('_', "-")), value]);
    }
    arguments
}

/// A cell of a study.
#[derive(Clone, Copy)]
pub struct NamedSetup<'a> {
    pub setup: &'a Setup,
    pub label: &'a str,
    pub seed: u64,
}

/// A cell of a study, with its rules read.
struct Played<'a, R> {
    rules: R,
    strategy: &'a str,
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
            strategy: &setup.strategy,
            setup,
            label,
            seed,
        })
    };
    cells.iter().filter_map(read).collect()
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
