//! Wins, draws and losses in a game for two, and what they are due to.

use super::selection::best_at_each_size;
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
        rows.push(Bar {
            name: group.label().into(),
            parts: Statistic::RESULTS
                .map(|result| in_percent(group.summary(result).sample()))
                .into(),
        });
    }
    let mut caption = vec![say!(language, "wins-caption")];
    if groups.len() > MOST_BARS {
        caption.push(say!(
            language,
            "wins-some",
            shown = MOST_BARS,
            all = groups.len()
        ));
    }
    let title = say!(
        language,
        "title-with-size",
        what = say!(language, "wins-title"),
        sized = true,
        size = language.count_of(groups[0].n(), &data.terms().size),
    );
    let plot = Bars {
        value_label: say!(language, "axis-share-of-games"),
        parts: ["series-wins", "series-draws", "series-losses"]
            .map(|id| say!(language, id))
            .into(),
        are_good: vec![Some(true), None, Some(false)],
        rows,
    };
    Exhibit::figure("wins", title, caption.join(" "), Plot::Bars(plot))
}

fn table(data: &StudyData, language: &Language) -> Exhibit {
    let groups = Vec::from_iter(data.groups());
    let rows = groups.iter().map(|group| row(group)).collect();
    let table = Table {
        excerpt: Some(best_at_each_size(
            &groups,
            &[data],
            Table::MOST_ROWS_ON_A_PAGE,
        )),
        ..Table::new(language.columns(&COLUMNS), rows)
    };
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
        row.push(Datum::checked(
            in_percent(group.summary(statistic).sample()),
            group.summary(statistic).exact().map(in_percent),
        ));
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
    vec![
        attribute_bars(&splits, language),
        attribute_table(&splits, language),
    ]
}

fn attribute_bars(splits: &[AttributeShares], language: &Language) -> Exhibit {
    let mut rows = Vec::new();
    for split in evenly(splits, MOST_BARS) {
        let shares = causes(split, language).into_iter();
        rows.push(Bar {
            name: language.count_of(split.n, &split.study.terms().size),
            parts: shares.map(|(_, share)| in_percent(share)).collect(),
        });
    }
    let names = causes(&splits[0], language).into_iter();
    let plot = Bars {
        value_label: say!(language, "axis-variance"),
        parts: names.map(|(name, _)| name).collect(),
        are_good: Vec::new(),
        rows,
    };
    let title = say!(language, "attributes-title");
    Exhibit::figure(
        "field",
        title,
        attribute_caption(language),
        Plot::Bars(plot),
    )
}

fn attribute_table(splits: &[AttributeShares], language: &Language) -> Exhibit {
    let mut rows = Vec::new();
    for split in splits {
        let mut row = vec![Datum::Count(split.n)];
        row.extend(
            causes(split, language)
                .into_iter()
                .map(|(_, share)| Datum::Share(share)),
        );
        rows.push(row);
    }
    let mut columns = vec![language.column("n")];
    for name in ["luck"].iter().chain(&splits[0].attributes) {
        columns.push(super::split::cause_column(
            "column-of-cause",
            name,
            language,
        ));
    }
    columns.push(language.column("Interactions"));
    let title = say!(language, "attributes-table-title");
    Exhibit::table(
        "field-table",
        title,
        attribute_caption(language),
        Table::new(columns, rows),
    )
}

fn attribute_caption(language: &Language) -> String {
    let sentences = ["attributes-caption", "memory-split-caveat"];
    sentences.map(|id| say!(language, id)).join(" ")
}
