//! The tables that every study gets.

use super::commands::Commands;
use super::selection::best_at_each_size;
use crate::analysis::{Group, StudyData};
use crate::content::{Column, Datum, Exhibit, Language, Table, say};
use crate::support::words::Words;

const COLUMNS: [&str; 14] = [
    "Study",
    "Strategy",
    "n",
    "Measure",
    "Trials",
    "Unfinished",
    "Mean",
    "Exact",
    "SE",
    "Min",
    "P5",
    "Median",
    "P95",
    "Max",
];

pub fn of_study(data: &StudyData, language: &Language) -> Vec<Exhibit> {
    let mut tables = vec![exhibit(
        "results",
        say!(language, "results-title"),
        data.groups().collect(),
        false,
        language,
    )];
    if !data.measures.is_empty() {
        let groups = data.measure_groups().collect();
        tables.push(exhibit(
            "measures",
            say!(language, "measures-title"),
            groups,
            false,
            language,
        ));
    }
    tables
}

pub fn of_further_studies(studies: &[StudyData], language: &Language) -> Exhibit {
    let groups = studies
        .iter()
        .flat_map(|data| data.groups().chain(data.measure_groups()));
    exhibit(
        "further-results",
        say!(language, "results-title"),
        groups.collect(),
        true,
        language,
    )
}

fn exhibit(
    id: &str,
    title: String,
    groups: Vec<&Group>,
    with_study: bool,
    language: &Language,
) -> Exhibit {
    let mut caption = vec![say!(language, "results-caption")];
    if groups.iter().any(|group| {
        group.unfinished > 0 || group.exact_mean().is_some_and(|mean| mean.is_lower_bound())
    }) {
        caption.push(say!(language, "results-lower-bounds"));
    }
    if groups.iter().any(|group| !group.better().is_lower()) {
        caption.push(say!(language, "results-lower-tail"));
    }
    let table = Table {
        excerpt: Some(best_at_each_size(&groups, Table::MOST_ROWS_ON_A_PAGE)),
        ..results_table(&groups, with_study, language)
    };
    Exhibit::table(id, title, caption.join(" "), table)
}

pub fn results_table(groups: &[&Group], with_study: bool, language: &Language) -> Table {
    let skipped = usize::from(!with_study);
    let rows = groups.iter().map(|group| row(group).split_off(skipped));
    Table::new(language.columns(&COLUMNS[skipped..]), rows.collect())
}

fn row(group: &Group) -> Vec<Datum> {
    let histogram = &group.histogram;
    // The lower tail is shown where it is the bad one.
    let if_higher_is_better = |value| {
        if group.better().is_lower() {
            Datum::Empty
        } else {
            in_units(group, value)
        }
    };
    vec![
        Datum::text(&group.cell.study),
        Datum::text(group.label()),
        Datum::Count(group.n()),
        Datum::text(group.measure_name().unwrap_or_default()),
        Datum::Count(group.trials),
        if group.cut_off > 0 {
            Datum::Count(group.cut_off)
        } else {
            Datum::Empty
        },
        Datum::Estimate(group.mean()),
        Datum::or_empty(group.exact_mean(), Datum::Exact),
        Datum::or_empty(group.capped_mean.se, Datum::Rough),
        if_higher_is_better(histogram.min()),
        if_higher_is_better(histogram.percentile(5)),
        in_units(group, histogram.percentile(50)),
        in_units(group, histogram.percentile(95)),
        in_units(group, histogram.max()),
    ]
}

fn in_units(group: &Group, steps: i64) -> Datum {
    if group.histogram.resolution.is_whole() {
        Datum::Whole(steps)
    } else {
        Datum::Number(group.histogram.value(steps))
    }
}

pub fn worst_games(data: &StudyData, commands: &Commands, language: &Language) -> Option<Exhibit> {
    if !commands.can_replay() {
        return None;
    }
    let mut rows = Vec::new();
    let groups: Vec<&Group> = data.groups().collect();
    for place in best_at_each_size(&groups, Table::MOST_ROWS_ON_A_PAGE) {
        let group = groups[place];
        let Some(trial) = group.cell.tally.worst_trial else {
            continue;
        };
        rows.push(vec![
            Datum::text(group.label()),
            Datum::Count(group.n()),
            in_units(group, group.cell.tally.worst_outcome()),
            Datum::Code(commands.replay(group.cell, trial)),
        ]);
    }
    if rows.is_empty() {
        return None;
    }
    let mut caption = vec![say!(
        language,
        "worst-games-caption",
        better = data.measure().better.word()
    )];
    if groups.len() > Table::MOST_ROWS_ON_A_PAGE {
        caption.push(say!(language, "worst-games-cut"));
    }
    let unit = &data.measure().unit;
    let mut columns = language.columns(&["Strategy", "n"]);
    columns.push(Column {
        key: say!(Language::english(), "column-of-unit", unit = &unit.many),
        heading: say!(language, "column-of-unit", unit = language.plural(unit)),
    });
    columns.push(language.column("Command"));
    Some(Exhibit::table(
        "worst-games",
        say!(language, "worst-games-title"),
        caption.join(" "),
        Table::new(columns, rows),
    ))
}
