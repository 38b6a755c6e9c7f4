//! Memory for two on the command line.

mod solve;

use super::SolveCommand;
use crate::game::Progress;
use crate::support::arguments::parsed;
use crate::support::input::InputError;

pub struct Duel;

impl SolveCommand for Duel {
    fn describe(&self, command: clap::Command) -> clap::Command {
        <solve::Args as clap::Args>::augment_args(command).about("The best move in Memory for two")
    }

    fn answer(
        &self,
        arguments: &clap::ArgMatches,
        note: &dyn Fn(&str),
        _: Progress,
    ) -> Result<String, InputError> {
        solve::answer(&parsed(arguments), note)
    }
}
