//! The tables that every study gets.

use super::captions::which_way;
use super::commands::Commands;
use super::selection::best_at_each_size;
use crate::analysis::{Group, StudyData};
use crate::content::{Column, Datum, Exhibit, Language, Table, say};
use crate::game::Direction;
use crate::stats::Sample;

const COLUMNS: [&str; 15] = [
    "Study",
    "Strategy",
    "n",
    "Measure",
    "Trials",
    "Unfinished",
    "Missing",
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
    let table = |id, title, studies: &[&StudyData]| exhibit(id, title, studies, false, language);
    let mut tables = vec![table("results", "results-title", &[data])];
    let measures = Vec::from_iter(&data.measures);
    if !measures.is_empty() {
        tables.push(table("measures", "measures-title", &measures));
    }
    tables
}

pub fn of_further_studies(studies: &[StudyData], language: &Language) -> Exhibit {
    let mut all = Vec::new();
    for data in studies {
        all.push(data);
        all.extend(&data.measures);
    }
    exhibit("further-results", "results-title", &all, true, language)
}

fn exhibit(
    id: &str,
    title: &str,
    studies: &[&StudyData],
    with_study: bool,
    language: &Language,
) -> Exhibit {
    let groups = Vec::from_iter(studies.iter().flat_map(|data| data.groups()));
    let has_lower_bounds = groups.iter().any(|group| {
        let exact = group.mean().exact();
        group.unfinished > 0 || exact.is_some_and(|mean| mean.is_lower_bound())
    });
    let is_higher_better = groups.iter().any(|it| it.better() == Direction::Higher);
    let is_binned = groups.iter().any(|group| !group.histogram.is_exact());
    let mut caption = vec![say!(language, "results-caption")];
    caption.extend(language.say_if(has_lower_bounds, "results-lower-bounds"));
    caption.extend(language.say_if(is_higher_better, "results-lower-tail"));
    caption.extend(language.say_if(is_binned, "results-binned"));
    let mut table = results_table(&groups, with_study, language);
    table.excerpt = Some(best_at_each_size(&groups, studies));
    Exhibit::table(id, say!(language, title), caption.join(" "), table)
}

pub fn results_table(groups: &[&Group], with_study: bool, language: &Language) -> Table {
    let skipped = usize::from(!with_study);
    let rows = groups.iter().map(|it| row(it, language).split_off(skipped));
    let is_new = |&place: &usize| {
        groups[place].label() != groups[place - 1].label()
            || groups[place].measure_name() != groups[place - 1].measure_name()
    };
    let mut breaks = Vec::from_iter((1..groups.len()).filter(is_new));
    // Where most strategies have one row, nothing runs together.
    if 2 * breaks.len() >= groups.len() {
        breaks.clear();
    }
    let table = Table::new(language.columns(&COLUMNS[skipped..]), rows.collect());
    Table { breaks, ..table }
}

fn row(group: &Group, language: &Language) -> Vec<Datum> {
    let histogram = &group.histogram;
    // The lower tail is shown unless it is the good one.
    let lower_tail = |datum| match group.better().is_lower() {
        true => Datum::Empty,
        false => datum,
    };
    let measure_name = |_| language.short_name_of(group.measure(), group.is_built_in());
    vec![
        Datum::text(&group.cell.study),
        Datum::text(group.label()),
        Datum::Count(group.n()),
        Datum::or_empty(group.measure_name().map(measure_name), Datum::Text),
        Datum::Count(group.trials),
        Datum::or_empty((group.cut_off > 0).then_some(group.cut_off), Datum::Count),
        Datum::or_empty(group.missing_share(), Datum::Share),
        Datum::Estimate(group.mean().sample()),
        Datum::or_empty(group.mean().exact(), Datum::Exact),
        Datum::or_empty(group.capped_mean().se, Datum::Rough),
        lower_tail(of_one_game(histogram.min(), group)),
        lower_tail(percentile(group, 5)),
        percentile(group, 50),
        percentile(group, 95),
        of_one_game(histogram.max(), group),
    ]
}

fn of_one_game(value: f64, group: &Group) -> Datum {
    let sd = group.moments.sd;
    match value as i64 {
        whole if whole as f64 == value && whole.abs() < 1 << 53 => Datum::Whole(whole),
        // The usual digits would be the same for all games.
        _ if sd > 0.0 && value.abs() > 1000.0 * sd => Datum::Fine {
            value,
            place: sd / 100.0,
        },
        _ => Datum::Number(value),
    }
}

/// Where its bin holds several values, it is as fine as that bin.
fn percentile(group: &Group, percent: u64) -> Datum {
    let histogram = &group.histogram;
    let rank = Sample::rank_of(percent as f64 / 100.0, histogram.total());
    let value = histogram.at_rank(rank);
    match histogram.range_at_rank(rank).into_inner() {
        (low, high) if low < high => Datum::Near {
            value,
            within: (high - low).max(group.moments.sd / 1e4),
        },
        _ => of_one_game(value, group),
    }
}

pub fn worst_games(data: &StudyData, commands: &Commands, language: &Language) -> Option<Exhibit> {
    if !commands.can_replay() {
        return None;
    }
    let mut rows = Vec::new();
    let groups: Vec<&Group> = data.groups().collect();
    for place in best_at_each_size(&groups, &[data]) {
        let group = groups[place];
        let Some(trial) = group.cell.tally.worst_trial else {
            continue;
        };
        rows.push(vec![
            Datum::text(group.label()),
            Datum::Count(group.n()),
            of_one_game(group.cell.tally.worst_outcome(), group),
            Datum::Code(commands.replay(group.cell, trial)),
        ]);
    }
    if rows.is_empty() {
        return None;
    }
    let mut caption = vec![which_way("worst-games-caption", data, language)];
    caption.extend(language.say_if(groups.len() > Table::MOST_ROWS_ON_A_PAGE, "worst-games-cut"));
    let unit = &data.measure().unit;
    let mut columns = language.columns(&["Strategy", "n"]);
    columns.push(Column {
        key: say!(Language::english(), "column-of-unit", unit = &unit.many),
        heading: say!(language, "column-of-unit", unit = language.plural(unit)),
    });
    columns.push(language.column("Command"));
    let title = say!(language, "worst-games-title");
    let (caption, table) = (caption.join(" "), Table::new(columns, rows));
    Some(Exhibit::table("worst-games", title, caption, table))
}
