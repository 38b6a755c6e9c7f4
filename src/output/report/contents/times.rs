//! What a game costs. All of it comes from `run.json`, and so differs from run to run.

use super::{MOST_LINES, means};
use crate::analysis::{Group, StudyData, Variant};
use crate::content::exhibit::{Axis, Curves, Datum, Exhibit, Mark, Plot, Scale, Series, Table};
use crate::stats::Estimate;
use crate::support::text::{excerpt, significant};

pub const LABEL: &str = "time per game (µs)";

pub fn microseconds(group: &Group) -> Option<f64> {
    Some(group.seconds_per_game? * 1e6)
}

pub fn exhibits(data: &StudyData) -> Vec<Exhibit> {
    let timed: Vec<&Variant> = data
        .series
        .iter()
        .filter(|variant| {
            variant
                .groups
                .iter()
                .all(|group| group.seconds_per_game.is_some())
        })
        .collect();
    let least_sizes = if data.series.len() > MOST_LINES { 3 } else { 2 };
    if timed
        .iter()
        .all(|variant| variant.groups.len() < least_sizes)
    {
        return Vec::new();
    }
    let fits: Vec<_> = timed
        .iter()
        .map(|variant| variant.time_exponent())
        .collect();
    let steepest = timed
        .iter()
        .zip(&fits)
        .filter_map(|(variant, fit)| Some((variant, fit.as_ref()?.0.value)))
        .max_by(|a, b| a.1.total_cmp(&b.1));
    let steepest = steepest.map(|(variant, k)| {
        format!(
            " The steepest at large n is “{}”, with k = {}.",
            excerpt(variant.label(), 120),
            significant(k, 2)
        )
    });
    let caption = format!(
        "Measured once, on one thread of the machine that ran it. A cost of n^k is a line of slope k on log axes.{}",
        steepest.unwrap_or_default()
    );
    let plot = if data.series.len() > MOST_LINES {
        Plot::Heat(
            means::heat(data, LABEL, |group| {
                microseconds(group).map(Estimate::exact)
            })
            .0,
        )
    } else {
        let line = |variant: &&Variant| {
            Series::of_values(
                variant.label(),
                Mark::JoinedPoints,
                variant
                    .groups
                    .iter()
                    .filter_map(|group| Some((group.n() as f64, microseconds(group)?))),
            )
        };
        let x = Axis::scaled(&format!("n ({})", data.game.about().size), Scale::Log);
        Plot::Curves(Curves {
            x,
            y: Axis::scaled(LABEL, Scale::Log),
            series: timed.iter().map(line).collect(),
        })
    };
    let row = |(variant, fit): (&&Variant, Option<(Estimate, u64)>)| {
        let ((exponent, from), largest) = (fit?, variant.groups.last()?);
        let time = Datum::Number(crate::support::text::rounded(microseconds(largest)?, 3));
        Some(vec![
            Datum::text(variant.label()),
            Datum::Estimate(exponent),
            Datum::Count(from),
            Datum::Count(largest.n()),
            time,
        ])
    };
    let table = Table::new(
        [
            "Strategy",
            "Exponent k",
            "Fitted from n",
            "Up to n",
            "µs per game there",
        ],
        timed.iter().zip(fits).filter_map(row).collect(),
    );
    let about_fits =
        "The k in time ∝ n^k, by least squares over the largest sizes, with its 95% interval.";
    let table = (!table.rows.is_empty())
        .then(|| Exhibit::table("time-growth", "How the time grows", about_fits, table));
    [Exhibit::figure("time", "Time per game", caption, plot)]
        .into_iter()
        .chain(table)
        .collect()
}
