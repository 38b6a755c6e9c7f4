//! Mastermind on the command line.

mod solve;

use super::{SolveCommand, as_arguments};
use crate::built_in::mastermind::keys::REPEATS;
use crate::built_in::mastermind::solver::RULE;
use crate::game::{Progress, Question};
use crate::support::arguments::parsed;
use crate::support::input::InputError;

pub struct Mastermind;

impl SolveCommand for Mastermind {
    fn describe(&self, command: clap::Command) -> clap::Command {
        <solve::Args as clap::Args>::augment_args(command)
            .about("The next guess in Mastermind, and how many more it will take")
    }

    fn answer(
        &self,
        arguments: &clap::ArgMatches,
        _: &dyn Fn(&str),
        progress: Progress,
    ) -> Result<String, InputError> {
        solve::answer(&parsed(arguments), progress)
    }

    fn arguments_for(&self, question: &Question) -> Option<Vec<String>> {
        let mut plain = question.clone();
        plain.details.remove(REPEATS);
        if let Some(rule) = plain.details.remove(RULE) {
            plain.details.insert("strategy".into(), rule);
        }
        let mut arguments = as_arguments(&plain);
        if question.flag(REPEATS) == Some(false) {
            arguments.push("--no-repeats".into());
        }
        Some(arguments)
    }
}
