//! The performance measures of a simulation study, for an outcome with a target (Morris, White and Crowther,
//! "Using simulation studies to evaluate statistical methods", 2019).

use super::axes::{MOST_LINES, against_n, size_axis};
use super::captions::with_target;
use super::selection::table_of_groups;
use crate::analysis::target::less;
use crate::analysis::{Group, StudyData};
use crate::content::{Axis, Column, Curves, Datum, Exhibit, Language, Plot, Scale, say};
use crate::game::Direction;

pub fn exhibits(data: &StudyData, language: &Language) -> Vec<Exhibit> {
    let Direction::Target(target) = data.measure().better else {
        return Vec::new();
    };
    let mut exhibits = Vec::from_iter(rmse_against_n(data, target, language));
    exhibits.extend(table(data, target, language));
    exhibits
}

/// `None` with one size, or with too many lines.
fn rmse_against_n(data: &StudyData, target: f64, language: &Language) -> Option<Exhibit> {
    let variants = &data.variants;
    if variants.len() > MOST_LINES || variants.iter().all(|each| each.groups.len() == 1) {
        return None;
    }
    let rmse = |group: &Group| Some(group.moments.rmse_estimate(target));
    let plot = Curves {
        x: size_axis(data, data.groups().map(Group::n), language),
        y: Axis::new(language.column("RMSE").heading, Scale::Linear),
        series: variants.iter().map(|each| against_n(each, rmse)).collect(),
    };
    let title = say!(language, "title-against", y = &plot.y.name, x = "n");
    let caption = with_target("rmse-caption", data, language)?;
    Some(Exhibit::figure("rmse", title, caption, Plot::Curves(plot)))
}

fn table(data: &StudyData, target: f64, language: &Language) -> Option<Exhibit> {
    let mut columns = language.columns(&["Strategy", "n", "Bias", "Empirical SE", "RMSE"]);
    let names = data.measures.iter().map(|each| &each.measure().name);
    columns.extend(names.map(|name| Column::named(name)));
    columns.push(language.column("Missing"));
    let table = table_of_groups(data, columns, |group| {
        let mut row = vec![
            Datum::text(group.label()),
            Datum::Count(group.n()),
            Datum::Estimate(less(group.mean().sample(), target)),
            Datum::Estimate(group.moments.sd_estimate()),
            Datum::Estimate(group.moments.rmse_estimate(target)),
        ];
        for measure in &data.measures {
            let variant = measure.variant(group.label());
            let mean = variant.and_then(|own| Some(own.at(group.n())?.mean().sample()));
            row.push(Datum::or_empty(mean, Datum::Estimate));
        }
        row.push(Datum::or_empty(group.missing_share(), Datum::Share));
        row
    });
    let title = say!(language, "accuracy-title");
    let caption = with_target("accuracy-caption", data, language)?;
    Some(Exhibit::table("accuracy", title, caption, table))
}
