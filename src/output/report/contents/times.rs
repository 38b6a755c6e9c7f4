//! What a game costs. All of it comes from `run.json`, and so differs from run to run.

use super::axes::{MOST_LINES, against_n, size_name};
use super::means;
use crate::analysis::{Group, StudyData, Variant};
use crate::content::{Axis, Curves, Datum, Exhibit, Language, Plot, Scale, Table, say};
use crate::stats::Estimate;
use crate::support::text::rounded;

pub fn microseconds(group: &Group) -> Option<Estimate> {
    Some(Estimate::exact(group.seconds_per_game? * 1e6))
}

pub fn axis(language: &Language) -> Axis {
    Axis::new(say!(language, "axis-time"), Scale::Log)
}

pub fn exhibits(data: &StudyData, language: &Language) -> Vec<Exhibit> {
    let is_timed = |variant: &&Variant| variant.groups.iter().all(|it| microseconds(it).is_some());
    let timed: Vec<&Variant> = data.variants.iter().filter(is_timed).collect();
    let is_a_heat_map = data.variants.len() > MOST_LINES;
    // A heat map needs more columns than a line needs points.
    let least_sizes = if is_a_heat_map { 3 } else { 2 };
    if timed.iter().all(|each| each.groups.len() < least_sizes) {
        return Vec::new();
    }
    let y = axis(language);
    let plot = if is_a_heat_map {
        Plot::Heat(means::heat(data, y.name, microseconds, language))
    } else {
        let x = Axis::new(size_name(data, language), Scale::Log);
        let series = Vec::from_iter(timed.iter().map(|each| against_n(each, microseconds)));
        Plot::Curves(Curves { x, y, series })
    };
    let title = say!(language, "time-title");
    let caption = ["time-measured-once", "time-slopes"].map(|id| say!(language, id));
    let mut exhibits = vec![Exhibit::figure("time", title, caption.join(" "), plot)];
    exhibits.extend(growth_table(&timed, language));
    exhibits.iter_mut().for_each(|each| each.is_timed = true);
    exhibits
}

fn growth_table(timed: &[&Variant], language: &Language) -> Option<Exhibit> {
    let mut rows = Vec::new();
    for variant in timed {
        let Some(fit) = variant.time_exponent() else {
            continue;
        };
        rows.push(vec![
            Datum::text(variant.label()),
            Datum::Estimate(fit.k),
            Datum::Count(fit.fitted_from),
            Datum::Count(variant.largest().n()),
            Datum::Number(rounded(microseconds(variant.largest())?.value, 3)),
        ]);
    }
    let columns = [
        "Strategy",
        "Exponent k",
        "Fitted from n",
        "Up to n",
        "µs per game there",
    ];
    let table = Table::new(language.columns(&columns), rows);
    let [title, caption] =
        ["time-growth-title", "time-growth-caption"].map(|id| say!(language, id));
    (!table.rows.is_empty()).then(|| Exhibit::table("time-growth", title, caption, table))
}
