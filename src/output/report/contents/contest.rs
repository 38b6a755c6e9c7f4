//! Wins, draws and losses in a game for two, and what they are due to.

use super::captions::with_size;
use super::selection::table_of_groups;
use super::split::cause_column;
use crate::analysis::attribute_shares::{self, AttributeShares};
use crate::analysis::ranking::Places;
use crate::analysis::{Group, StudyData, at_commonest_size};
use crate::content::{Bar, Bars, Datum, Exhibit, Language, Plot, Table, say};
use crate::output::sentences::contest::causes;
use crate::results::Statistic;
use crate::stats::Estimate;
use crate::support::lists::evenly;

const MOST_BARS: usize = 12;
const COLUMNS: [&str; 8] = [
    "Strategy",
    "n",
    "Lead",
    "Wins in %",
    "Draws in %",
    "Losses in %",
    "Score in %",
    "Games to tell",
];

pub fn wins(data: &StudyData, language: &Language) -> Vec<Exhibit> {
    if !data.is_lead() {
        return Vec::new();
    }
    vec![bars(data, language), table(data, language)]
}

fn in_percent(share: Estimate) -> Estimate {
    share.times(100.0)
}

fn bars(data: &StudyData, language: &Language) -> Exhibit {
    let mut groups = at_commonest_size(data.groups(), |group| group.n());
    let places = Places::among(data, groups.clone());
    groups.sort_by_key(|group| places.of(group));
    let mut rows = Vec::new();
    for group in evenly(&groups, MOST_BARS) {
        let shares = Statistic::RESULTS.map(|result| in_percent(group.summary(result).sample()));
        rows.push(Bar::new(group.label(), shares));
    }
    let mut caption = vec![say!(language, "wins-caption")];
    let all = groups.len();
    if all > MOST_BARS {
        caption.push(say!(language, "wins-some", shown = MOST_BARS, all));
    }
    let size = language.count_of(groups[0].n(), &data.terms().size);
    let title = with_size(say!(language, "wins-title"), size, language);
    let parts = ["series-wins", "series-draws", "series-losses"].map(|id| say!(language, id));
    let mut plot = Bars::stacked(say!(language, "axis-share-of-games"), parts.into(), rows);
    plot.are_good = vec![Some(true), None, Some(false)];
    Exhibit::figure("wins", title, caption.join(" "), Plot::Bars(plot))
}

fn table(data: &StudyData, language: &Language) -> Exhibit {
    let table = table_of_groups(data, language.columns(&COLUMNS), row);
    let [title, caption] = ["wins-table-title", "wins-table-caption"].map(|id| say!(language, id));
    Exhibit::table("wins-table", title, caption, table)
}

fn row(group: &Group) -> Vec<Datum> {
    let mut row = vec![
        Datum::text(group.label()),
        Datum::Count(group.n()),
        Datum::checked(group.mean().sample(), group.mean().exact()),
    ];
    for statistic in Statistic::RESULTS.into_iter().chain([Statistic::Score]) {
        let simulated = in_percent(group.summary(statistic).sample());
        let exact = group.summary(statistic).exact().map(in_percent);
        row.push(Datum::checked(simulated, exact));
    }
    row.push(match group.summary(Statistic::GamesToTell).exact() {
        Some(games) => Datum::Exact(games),
        None if group.stored_exact_mean() == Some(0.0) => Datum::Empty,
        None => Datum::Estimate(group.summary(Statistic::GamesToTell).sample()),
    });
    row
}

pub fn attribute_shares(data: &StudyData, language: &Language) -> Vec<Exhibit> {
    let splits = attribute_shares::of_study(data);
    if splits.is_empty() {
        return Vec::new();
    }
    let sentences = ["attributes-caption", "memory-split-caveat"];
    let caption = sentences.map(|id| say!(language, id)).join(" ");
    let [of_figure, of_table] =
        ["attributes-title", "attributes-table-title"].map(|id| say!(language, id));
    let plot = attribute_bars(&splits, language);
    let table = attribute_table(&splits, language);
    vec![
        Exhibit::figure("field", of_figure, caption.clone(), plot),
        Exhibit::table("field-table", of_table, caption, table),
    ]
}

fn attribute_bars(splits: &[AttributeShares], language: &Language) -> Plot {
    let mut rows = Vec::new();
    for split in evenly(splits, MOST_BARS) {
        let size = language.count_of(split.n, &split.study.terms().size);
        let shares = causes(split, language).into_iter();
        rows.push(Bar::new(size, shares.map(|(_, share)| in_percent(share))));
    }
    let names = causes(&splits[0], language).into_iter();
    let names = names.map(|(name, _)| name).collect();
    Plot::Bars(Bars::stacked(say!(language, "axis-variance"), names, rows))
}

fn attribute_table(splits: &[AttributeShares], language: &Language) -> Table {
    let mut rows = Vec::new();
    for split in splits {
        let mut row = vec![Datum::Count(split.n)];
        let shares = causes(split, language).into_iter();
        row.extend(shares.map(|(_, share)| Datum::Share(share)));
        rows.push(row);
    }
    let mut columns = vec![language.column("n")];
    for name in ["luck"].iter().chain(&splits[0].attributes) {
        columns.push(cause_column("column-of-cause", name, language));
    }
    columns.push(language.column("Interactions"));
    Table::new(columns, rows)
}
