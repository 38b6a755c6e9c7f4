//! `guesslab replay`.

use super::load::Source;
use super::terminal::{print_lines, say};
use super::{Context, Error, count_within, progress, signals};
use crate::experiment::{Budget, Lookup, MAX_TRIALS};
use crate::game::{Fault, Worker};
use crate::support::input::InputError;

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
}

pub fn run(args: &Args, context: &Context) -> Result<(), Error> {
    signals::watch("the game was not played to its end");
    let plan = args.source.read(context)?;
    let found = find(Lookup::new(&plan.results.cells), args)?;
    let (index, cell) = found.0[0];
    let order = &plan.orders[index];
    args.source.permit(
        order
            .program
            .as_ref()
            .map(|program| &program.command[..])
            .as_slice(),
    )?;
    if found.0.len() > 1 {
        say(
            "note",
            &format!(
                "this cell has several seeds; showing the first, {}. Choose another with --seed",
                cell.seed
            ),
        );
    }
    if matches!(order.budget, Budget::Trials(trials) if args.trial >= trials) {
        say(
            "note",
            &format!(
                "the file asks for {} trials, numbered from 0, so a run of it does not reach this one",
                cell.trials
            ),
        );
    }

    print_lines([format!("{}, trial {}", cell.name(), args.trial)])?;
    progress::doing("playing");
    let game = context.registry.game(&cell.setup.game);
    let (simulation, mut printed) = (game.prepare(&cell.setup, order.program.as_ref()), Ok(()));
    let stream = cell.setup.streams(cell.seed).trial(args.trial);
    let mut worker = Worker::default();
    let mut ending = simulation.replay(stream.clone(), &mut worker, &mut |line| {
        if printed.is_ok() {
            printed = print_lines([line]);
        }
    });
    if order.program.is_some() {
        // A stray line or an early exit shows only when the program is asked for another game.
        ending = ending.and_then(|ending| {
            simulation
                .replay(stream, &mut worker, &mut drop)
                .map(|_| ending)
        });
    }
    let ending = ending.map_err(|failure| {
        args.source.fault(
            cell,
            &Fault {
                trial: args.trial,
                failure,
            },
            context,
        )
    })?;
    printed?;
    print_lines([format!(
        "{}: {}{}",
        game.about().outcome,
        ending.outcome,
        if ending.finished { "" } else { " (unfinished)" }
    )])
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
    cells
        .single("--study", |cell| cell.study.clone())?
        .single("--label", |cell| cell.label.clone())?
        .single("--n", |cell| cell.setup.n.to_string())
}
