//! Wins, draws and losses in a game for two, and what they are due to.

use super::selection::{best_at_each_size, best_first};
use crate::analysis::field::{self, FieldShares};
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
    groups.sort_by(|a, b| best_first(a, b));
    let mut rows = Vec::new();
    for group in evenly(&groups, MOST_BARS) {
        rows.push(Bar {
            name: group.label().into(),
            parts: Statistic::RESULTS
                .map(|result| in_percent(group.simulated(result)))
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
        size = language.count_of(groups[0].n(), &data.terms().size),
    );
    let plot = Bars {
        value_label: say!(language, "axis-share-of-games"),
        parts: ["series-wins", "series-draws", "series-losses"]
            .map(|id| say!(language, id))
            .into(),
        is_good_to_bad: true,
        rows,
    };
    Exhibit::figure("wins", title, caption.join(" "), Plot::Bars(plot))
}

fn table(data: &StudyData, language: &Language) -> Exhibit {
    let groups = Vec::from_iter(data.groups());
    let rows = groups.iter().map(|group| row(group)).collect();
    let table = Table {
        excerpt: Some(best_at_each_size(&groups, Table::MOST_ROWS_ON_A_PAGE)),
        ..Table::new(language.columns(&COLUMNS), rows)
    };
    let [title, caption] = ["wins-table-title", "wins-table-caption"].map(|id| say!(language, id));
    Exhibit::table("wins-table", title, caption, table)
}

fn row(group: &Group) -> Vec<Datum> {
    let mut row = vec![
        Datum::text(group.label()),
        Datum::Count(group.n()),
        Datum::Checked {
            simulated: group.simulated_mean(),
            exact: group.exact_mean(),
        },
    ];
    for statistic in Statistic::RESULTS.into_iter().chain([Statistic::Score]) {
        row.push(Datum::Checked {
            simulated: in_percent(group.simulated(statistic)),
            exact: group.exact(statistic).map(in_percent),
        });
    }
    row.push(match group.exact(Statistic::GamesToTell) {
        Some(games) => Datum::Exact(games),
        None if group.stored_exact_mean() == Some(0.0) => Datum::Empty,
        None => Datum::Estimate(group.simulated(Statistic::GamesToTell)),
    });
    row
}

pub fn field(data: &StudyData, language: &Language) -> Vec<Exhibit> {
    let fields = field::of_study(data);
    if fields.is_empty() {
        return Vec::new();
    }
    vec![
        field_bars(&fields, language),
        field_table(&fields, language),
    ]
}

fn field_bars(fields: &[FieldShares], language: &Language) -> Exhibit {
    let mut rows = Vec::new();
    for field in evenly(fields, MOST_BARS) {
        let shares = causes(field, language).into_iter();
        rows.push(Bar {
            name: language.count_of(field.n, &field.study.terms().size),
            parts: shares.map(|(_, share)| in_percent(share)).collect(),
        });
    }
    let names = causes(&fields[0], language).into_iter();
    let plot = Bars {
        value_label: say!(language, "axis-variance"),
        parts: names.map(|(name, _)| name).collect(),
        is_good_to_bad: false,
        rows,
    };
    let title = say!(language, "field-title");
    Exhibit::figure("field", title, field_caption(language), Plot::Bars(plot))
}

fn field_table(fields: &[FieldShares], language: &Language) -> Exhibit {
    let mut rows = Vec::new();
    for field in fields {
        let mut row = vec![Datum::Count(field.n)];
        row.extend(
            causes(field, language)
                .into_iter()
                .map(|(_, share)| Datum::Share(share)),
        );
        rows.push(row);
    }
    let mut columns = vec![language.column("n")];
    for name in ["luck"].iter().chain(&fields[0].attributes) {
        columns.push(super::split::cause_column(
            "column-of-cause",
            name,
            language,
        ));
    }
    columns.push(language.column("Interactions"));
    let title = say!(language, "field-table-title");
    Exhibit::table(
        "field-table",
        title,
        field_caption(language),
        Table::new(columns, rows),
    )
}

fn field_caption(language: &Language) -> String {
    let sentences = ["field-caption", "memory-split-caveat"];
    sentences.map(|id| say!(language, id)).join(" ")
}
