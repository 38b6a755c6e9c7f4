//! `guesslab solve`. Each game brings its own subcommand.

use clap::{ArgMatches, Command};

use super::context::Result;
use super::progress::{self, note};
use super::terminal::print;
use crate::game::Registry;
use crate::per_game::solve_command;

const SOLVING: &str = "solving";

/// Left unread, since only the game knows them.
pub struct Args(ArgMatches);

impl clap::FromArgMatches for Args {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0 = matches.clone();
        Ok(())
    }
}

impl clap::Args for Args {
    fn augment_args(command: Command) -> Command {
        let command = command.subcommand_required(true);
        command.arg_required_else_help(true)
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

pub fn with_games(mut solve: Command, registry: &Registry) -> Command {
    for (game, _) in registry.solvers() {
        let command = solve_command(game).map(|own| own.describe(Command::new(game)));
        solve = solve.subcommands(command);
    }
    solve
}

pub fn run(args: &Args) -> Result<()> {
    let (game, arguments) = args.0.subcommand().expect("a game is required");
    let command = solve_command(game).expect("only games with a command are offered");
    progress::doing(SOLVING);

    let how_far = |detail| progress::doing_in_detail(SOLVING, detail);
    print(&command.answer(arguments, &|text| note(text), &how_far)?)
}
