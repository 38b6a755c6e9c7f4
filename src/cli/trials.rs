//! `guesslab trials`.

use std::ops::Range;

use super::context::{Context, Result};
use super::progress::{self, warn};
use super::source::Source;
use super::{signals, terminal};
use crate::experiment::{Budget, Lookup, MAX_TRIALS, PlannedCell};
use crate::output::trials::{CsvLayout, write_json};
use crate::run::trials::{self, Listing, SingleGame};
use crate::run::{Event, RunOptions};
use crate::support::arguments::count_within;
use crate::support::input::{InputError, parse_count};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Only the study with this id
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    study: Option<String>,
    /// Only this label, or all of the sweep that begins with it
    #[arg(long, value_name = "L", allow_hyphen_values = true)]
    label: Option<String>,
    /// Only this n
    #[arg(long, value_parser = count_within(1, u64::MAX))]
    n: Option<u64>,
    /// Only these trials, numbered from 0: such as 7, 0-999, or 1000- for all from there on
    #[arg(long, value_name = "I-J", value_parser = parse_range)]
    trial: Option<Range<u64>>,
    /// After a strategy has failed, go on with the others; still exit with 2
    #[arg(long)]
    keep_going: bool,
    /// Print a line of JSON for each game, with its moves
    #[arg(long)]
    json: bool,
}

fn parse_range(text: &str) -> Result<Range<u64>, &'static str> {
    let number = |text: &str| u64::try_from(parse_count(text.trim())?).ok();
    let (first, last) = match text.split_once('-') {
        Some((first, "")) => (number(first), Some(MAX_TRIALS)),
        Some((first, last)) => (number(first), number(last)),
        None => (number(text), number(text)),
    };
    match first.zip(last) {
        Some((first, last)) if first <= last && last <= MAX_TRIALS => Ok(first..last + 1),
        _ => Err("write one trial, or the first and the last, as in 0-999"),
    }
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let stop = signals::watch("not all games were listed");
    args.source.attend_to_the_caller();
    let plan = args.source.read(context)?;
    let chosen = choose(Lookup::of_plan(&plan.cells), args)?;
    let cells = Vec::from_iter(chosen.0.iter().map(|entry| &plan.cells[entry.place]));
    let programs = cells.iter().flat_map(|cell| cell.programs());
    args.source.permit(programs)?;
    let range = args.trial.clone().unwrap_or(0..MAX_TRIALS);
    if cells.iter().all(|cell| ends_before(cell, range.start)) {
        let problem = format!("the run does not reach trial {}", range.start);
        let help = "trials are numbered from 0; to play more, add --trials";
        return Err(InputError::in_key("trial", problem, help).into());
    }

    progress::end();
    let layout = CsvLayout::new(&cells);
    if !args.json {
        terminal::print(&layout.header())?;
    }
    let write_csv = |game: &SingleGame, out: &mut Vec<u8>| layout.write(game, out);
    let listing = Listing {
        trials: range,
        with_moves: args.json,
        write: if args.json { &write_json } else { &write_csv },
    };
    let options = RunOptions {
        keeps_going: args.keep_going,
        on_event: &pass_on_warnings,
        ..args.source.options(stop)
    };
    let mut printed = Ok(true);
    let mut deliver = |lines: &[u8]| {
        printed = terminal::print_while_read(lines);
        matches!(printed, Ok(true))
    };
    trials::list(&cells, &listing, &options, &mut deliver)
        .map_err(|error| args.source.explain(error, context))?;
    printed.map(drop)
}

/// The lines themselves show the progress.
fn pass_on_warnings(event: Event) {
    if let Event::Warning(warning) = event {
        warn(warning);
    }
}

fn choose<'a>(mut cells: Lookup<'a>, args: &Args) -> Result<Lookup<'a>, InputError> {
    if let Some(id) = &args.study {
        cells = cells.study(id)?;
    }
    if let Some(label) = &args.label {
        cells = cells.series(label)?;
    }
    if let Some(n) = args.n {
        cells = cells.size(n)?;
    }
    Ok(cells)
}

fn ends_before(cell: &PlannedCell, trial: u64) -> bool {
    matches!(cell.budget, Budget::Trials(trials) if trials <= trial)
}
