//! The performance measures of a simulation study, for an outcome with a target (Morris, White and Crowther,
//! "Using simulation studies to evaluate statistical methods", 2019).

use super::axes::{MOST_LINES, size_axis};
use super::selection::best_at_each_size;
use crate::analysis::target::less;
use crate::analysis::{Group, StudyData};
use crate::content::{
    Axis, Column, Curves, Datum, Exhibit, Language, Mark, Plot, Point, Scale, Series, Table, say,
};
use crate::game::Direction;

pub fn exhibits(data: &StudyData, language: &Language) -> Vec<Exhibit> {
    let Direction::Target(target) = data.measure().better else {
        return Vec::new();
    };
    let figure = rmse_against_n(data, target, language);
    figure
        .into_iter()
        .chain([table(data, target, language)])
        .collect()
}

/// `None` with one size, or with too many lines.
fn rmse_against_n(data: &StudyData, target: f64, language: &Language) -> Option<Exhibit> {
    if data.variants.len() > MOST_LINES
        || data
            .variants
            .iter()
            .all(|variant| variant.groups.len() == 1)
    {
        return None;
    }
    let point = |group: &Group| Point {
        x: group.n() as f64,
        y: group.moments.rmse_estimate(target),
    };
    let lines = data.variants.iter();
    let plot = Curves {
        x: size_axis(data, data.groups().map(Group::n), language),
        y: Axis::new(language.column("RMSE").heading, Scale::Linear),
        series: Vec::from_iter(lines.map(|each| {
            Series::new(
                each.label(),
                Mark::JoinedPoints,
                each.groups.iter().map(point),
            )
        })),
    };
    let title = say!(language, "title-against", y = &plot.y.name, x = "n");
    let caption = say!(
        language,
        "rmse-caption",
        target = language.significant(target, 15)
    );
    Some(Exhibit::figure("rmse", title, caption, Plot::Curves(plot)))
}

fn table(data: &StudyData, target: f64, language: &Language) -> Exhibit {
    let mut rows = Vec::new();
    for group in data.groups() {
        let mut row = vec![
            Datum::text(group.label()),
            Datum::Count(group.n()),
            Datum::Estimate(less(group.mean().sample(), target)),
            Datum::Estimate(group.moments.sd_estimate()),
            Datum::Estimate(group.moments.rmse_estimate(target)),
        ];
        for measure in &data.measures {
            let own = measure
                .variant(group.label())
                .and_then(|variant| variant.at(group.n()));
            row.push(Datum::or_empty(
                own.map(|own| own.mean().sample()),
                Datum::Estimate,
            ));
        }
        row.push(Datum::or_empty(group.missing_share(), Datum::Share));
        rows.push(row);
    }
    let mut columns = language.columns(&["Strategy", "n", "Bias", "Empirical SE", "RMSE"]);
    columns.extend(
        data.measures
            .iter()
            .map(|each| Column::named(&each.measure().name)),
    );
    columns.push(language.column("Missing"));
    let groups = Vec::from_iter(data.groups());
    let table = Table {
        excerpt: Some(best_at_each_size(
            &groups,
            &[data],
            Table::MOST_ROWS_ON_A_PAGE,
        )),
        ..Table::new(columns, rows)
    };
    let caption = say!(
        language,
        "accuracy-caption",
        target = language.significant(target, 15)
    );
    Exhibit::table("accuracy", say!(language, "accuracy-title"), caption, table)
}
