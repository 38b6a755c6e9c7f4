//! `guesslab replay`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::context::{Context, Result};
use super::progress::{self, note};
use super::signals;
use super::source::Source;
use super::terminal::{print, print_lines};
use crate::experiment::{Budget, Lookup, MAX_TRIALS, PlannedCell};
use crate::game::{Ending, Record, StrategyError};
use crate::output::trials::write_json;
use crate::programs::{CellPrograms, Worker};
use crate::run::trials::SingleGame;
use crate::run::{Failed, RunError, streams_of};
use crate::support::arguments::count_within;
use crate::support::input::InputError;
use crate::support::text::shortest;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The study's id; needed if several have the label
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    study: Option<String>,
    /// The cell's label, as the report shows it; needed if there are several
    #[arg(long, value_name = "L", allow_hyphen_values = true)]
    label: Option<String>,
    /// The cell's n; needed if there are several
    #[arg(long, value_parser = count_within(1, u64::MAX))]
    n: Option<u64>,
    /// The trial's number, from 0
    #[arg(long, value_name = "I", value_parser = count_within(0, MAX_TRIALS))]
    trial: u64,
    /// Print one JSON object, as `trials --json` does
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    signals::watch("the game was not played to its end");
    let plan = args.source.read(context)?;
    let seeds = find(Lookup::of_plan(&plan.cells), args)?;
    let cell = &plan.cells[seeds.first().place];
    args.source.permit(cell.programs())?;
    if seeds.0.len() > 1 {
        note(format!(
            "this cell has several seeds; showing the first, {}. Choose another with --seed",
            cell.seed
        ));
    }
    if let Budget::Trials(trials) = cell.budget
        && args.trial >= trials
    {
        note(format!(
            "the file asks for {trials} trials, numbered from 0, so a run of it does not reach this one"
        ));
    }

    let play = |record: &mut Record| {
        let ending = play(cell, args.trial, record);
        ending.map_err(|error| args.source.explain(error, context))
    };
    if args.json {
        let mut record = Record::keeping_the_secret(true);
        let game = SingleGame {
            cell,
            trial: args.trial,
            ending: play(&mut record)?,
            record: &record,
        };
        let mut line = Vec::new();
        write_json(&game, &mut line);
        return print(&String::from_utf8_lossy(&line));
    }
    print_lines([format!("{}, trial {}", cell.name(), args.trial)])?;
    let mut printed = Ok(());
    let mut print_move = |line: String| {
        if printed.is_ok() {
            printed = print_lines([line]);
        }
    };
    let mut record = Record::telling(&mut print_move);
    let totals = totals(cell, play(&mut record)?, &record);
    printed?;
    print_lines(totals)
}

fn find<'a>(mut cells: Lookup<'a>, args: &Args) -> Result<Lookup<'a>, InputError> {
    if let Some(id) = &args.study {
        cells = cells.study(id)?;
    }
    if let Some(label) = &args.label {
        cells = cells.label(label)?;
    }
    if let Some(n) = args.n {
        cells = cells.size(n)?;
    }
    cells.require_one_study("--study")?;
    cells.require_one_label("--label")?;
    cells.require_one_size("--n")?;
    Ok(cells)
}

fn play(cell: &PlannedCell, trial: u64, record: &mut Record) -> Result<Ending<f64>, RunError> {
    progress::doing("playing");
    let played = catch_unwind(AssertUnwindSafe(|| play_and_check(cell, trial, record)))
        .unwrap_or_else(|payload| Err(StrategyError::panicked(&*payload)));
    played.map_err(|error| {
        let (cell, error) = (cell.name(), error.in_trial(trial));
        RunError::Strategies(vec![Failed { cell, error }])
    })
}

fn play_and_check(
    cell: &PlannedCell,
    trial: u64,
    record: &mut Record,
) -> Result<Ending<f64>, StrategyError> {
    let streams = streams_of(cell);
    let mut worker = Worker::default();
    let simulation = cell.prepare();
    let ending = simulation.play_one(streams, trial, &mut worker, record)?;
    if !cell.has_programs() {
        return Ok(ending);
    }
    for program in cell.programs.iter().flat_map(CellPrograms::iter) {
        let stderr = worker.processes.retire(program);
        if !stderr.trim().is_empty() {
            note(format!("the program printed:\n{stderr}"));
        }
    }
    // A stray line or an early exit shows only when the program is asked for another game.
    for _ in 0..2 {
        simulation.play_one(streams, trial, &mut worker, &mut Record::default())?;
    }
    Ok(ending)
}

/// The measures that the study records, and then the outcome.
fn totals(cell: &PlannedCell, ending: Ending<f64>, record: &Record) -> Vec<String> {
    let in_units = |value: f64| {
        if value.is_nan() {
            "missing".into()
        } else {
            shortest(value)
        }
    };
    let mut lines = Vec::new();
    for measure in &cell.study.recording.measures {
        let value = in_units(record.measure(measure.index));
        lines.push(format!("{}: {value}", measure.name));
    }
    let unit = &cell.study.game.about().terms.outcome.unit.many;
    let remark = if ending.finished { "" } else { " (unfinished)" };
    lines.push(format!("{unit}: {}{remark}", in_units(ending.outcome)));
    lines
}
