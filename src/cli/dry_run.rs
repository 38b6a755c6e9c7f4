//! `guesslab run --dry-run`.

use std::collections::HashSet;
use std::path::Path;

use super::context::{Context, Error};
use super::progress;
use super::source::Source;
use super::terminal::{print_lines, print_table};
use crate::content::{Column, Datum, Table};
use crate::experiment::{Budget, Plan, PlannedCell, Tuning};
use crate::programs::{Program, Role};
use crate::run::Shard;
use crate::run::forecast::forecast;
use crate::support::files;
use crate::support::text::{counted, duration, grouped, listed, rounded, shell_line, significant};

pub fn print(
    plan: &Plan,
    source: &Source,
    shard: Option<Shard>,
    context: &Context,
) -> Result<(), Error> {
    let columns = ["Study", "Strategy", "n", "Seed", "Trials"].map(Column::named);
    print_table(&Table::new(
        columns.into(),
        plan.cells.iter().map(row).collect(),
    ))?;
    let mut seen = HashSet::new();
    for program in plan
        .programs()
        .chain(plan.searches.iter().flat_map(Tuning::programs))
    {
        if seen.is_empty() {
            print_lines([""])?;
        }
        if seen.insert(&program.fingerprint) {
            print_lines([watched_files(program, files::folder_of(&source.file))])?;
        }
    }

    progress::doing("estimating the time");
    let threads = source.threads.count();
    let forecast = forecast(
        plan,
        &context.registry,
        threads,
        shard.map_or(1, |shard| shard.count),
    );
    let mut cells = counted(plan.cells.len(), "cell");
    if !plan.companions.is_empty() {
        cells += &format!(
            ", and {} more for their splits",
            grouped(plan.companions.len())
        );
    }
    if !plan.searches.is_empty() {
        let games = plan
            .searches
            .iter()
            .map(|search| search.budget)
            .fold(0, u64::saturating_add);
        print_lines([format!(
            "\nThe article's searches take up to {} more, which the estimate leaves out.",
            counted(games, "game")
        )])?;
    }
    let roughly = if forecast.is_lower_bound {
        "more than"
    } else {
        "about"
    };
    let time = duration(rounded(forecast.seconds, 2));
    let threads = counted(threads, "thread");
    print_lines([
        String::new(),
        format!(
            "Estimated memory: {roughly} {} MB, for the results and the report.",
            significant(rounded(forecast.bytes / 1e6, 2), 2)
        ),
        format!("{cells}. Estimated time: {roughly} {time} on {threads}, without saved work."),
    ])
}

fn row(cell: &PlannedCell) -> Vec<Datum> {
    let trials = match cell.budget {
        Budget::Trials(trials) => Datum::Count(trials),
        Budget::Precision { .. } => Datum::text(cell.budget.in_words()),
    };
    vec![
        Datum::text(cell.study_id()),
        Datum::text(&cell.label),
        Datum::text(cell.n().to_string()),
        Datum::text(cell.seed.to_string()),
        trials,
    ]
}

/// So that its author can see what to add to `depends`.
fn watched_files(program: &Program, folder: &Path) -> String {
    let mut names = Vec::new();
    for file in program
        .files
        .iter()
        .filter(|file| file.role != Role::Interpreter)
    {
        names.push(
            file.path
                .strip_prefix(folder)
                .unwrap_or(&file.path)
                .display()
                .to_string(),
        );
    }
    if program
        .files
        .iter()
        .any(|file| file.role == Role::Interpreter)
    {
        names.push("what it runs from the PATH".into());
    }
    let names = if names.is_empty() {
        "none".into()
    } else {
        listed(names, "and")
    };
    format!(
        "Files watched for `{}`: {names}",
        shell_line(&program.command)
    )
}
