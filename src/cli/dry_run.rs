//! `guesslab run --dry-run`.

use std::collections::HashSet;
use std::path::Path;

use super::context::{Context, Result};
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

pub fn print(plan: &Plan, source: &Source, shard: Option<Shard>, context: &Context) -> Result<()> {
    let columns = ["Study", "Strategy", "n", "Seed", "Trials"].map(Column::named);
    let rows = plan.cells.iter().map(row).collect();
    print_table(&Table::new(columns.into(), rows))?;
    let mut seen = HashSet::new();
    let of_searches = plan.searches.iter().flat_map(Tuning::programs);
    for program in plan.programs().chain(of_searches) {
        if seen.is_empty() {
            print_lines([""])?;
        }
        if seen.insert(&program.fingerprint) {
            print_lines([watched_files(program, files::folder_of(&source.file))])?;
        }
    }

    progress::doing("estimating the time");
    let threads = source.threads.count();
    let shards = shard.map_or(1, |shard| shard.count);
    let forecast = forecast(plan, &context.registry, threads, shards);
    let mut cells = counted(plan.cells.len(), "cell");
    if !plan.companions.is_empty() {
        let companions = grouped(plan.companions.len());
        cells += &format!(", and {companions} more for their splits");
    }
    if !plan.searches.is_empty() {
        let budgets = plan.searches.iter().map(|search| search.budget);
        let games = counted(budgets.fold(0, u64::saturating_add), "game");
        print_lines([format!(
            "\nThe article's searches take up to {games} more, which the estimate leaves out."
        )])?;
    }
    let roughly = if forecast.is_lower_bound {
        "more than"
    } else {
        "about"
    };
    let megabytes = significant(rounded(forecast.bytes / 1e6, 2), 2);
    let time = duration(rounded(forecast.seconds, 2));
    let threads = counted(threads, "thread");
    print_lines([
        String::new(),
        format!("Estimated memory: {roughly} {megabytes} MB, for the results and the report."),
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
    let own_files = program.files.iter();
    for file in own_files.filter(|file| file.role != Role::Interpreter) {
        let path = file.path.strip_prefix(folder).unwrap_or(&file.path);
        names.push(path.display().to_string());
    }
    if names.len() < program.files.len() {
        names.push("what it runs from the PATH".into());
    } else if names.is_empty() {
        names.push("none".into());
    }
    let command = shell_line(&program.command);
    format!("Files watched for `{command}`: {}", listed(names, "and"))
}
