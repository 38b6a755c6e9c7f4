//! What the games' subcommands of `solve` have in common.

use clap::{ArgMatches, Command};
use serde_json::Value;

use crate::game::{Progress, Question};
use crate::support::arguments::parsed;
use crate::support::input::InputError;

/// Tells the user something beside the answer.
pub type Note<'a> = &'a dyn Fn(&str);

/// The arguments of a game's subcommand.
pub trait Solve: clap::Args {
    /// Its line in the help.
    const ABOUT: &str;

    /// What the subcommand prints, without the last line break.
    fn answer(&self, note: Note, progress: Progress) -> Result<String, InputError>;

    /// The arguments that print the answer to a claim's question. `None` if there are none that do.
    fn arguments_for(question: &Question) -> Option<Vec<String>> {
        Some(as_arguments(question))
    }
}

/// A [`Solve`] for those who know the game only by its name.
pub struct SolveCommand {
    describe: fn(Command) -> Command,
    answer: fn(&ArgMatches, Note, Progress) -> Result<String, InputError>,
    arguments_for: fn(&Question) -> Option<Vec<String>>,
}

impl SolveCommand {
    pub fn of<Args: Solve>() -> Self {
        Self {
            describe: |command| Args::augment_args(command).about(Args::ABOUT),
            answer: |matches, note, progress| parsed::<Args>(matches).answer(note, progress),
            arguments_for: Args::arguments_for,
        }
    }

    /// Adds the help and the arguments.
    pub fn describe(&self, command: Command) -> Command {
        (self.describe)(command)
    }

    pub fn answer(
        &self,
        matches: &ArgMatches,
        note: Note,
        progress: Progress,
    ) -> Result<String, InputError> {
        Ok((self.answer)(matches, note, progress)? + "\n")
    }

    pub fn arguments_for(&self, question: &Question) -> Option<Vec<String>> {
        (self.arguments_for)(question)
    }
}

/// `--n`, and a flag for each detail.
pub fn as_arguments(question: &Question) -> Vec<String> {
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
