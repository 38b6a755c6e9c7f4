//! What the results are due to.

use super::name;
use crate::analysis::split::{SplitRow, Splits};
use crate::analysis::sweeps::{Sweep, sweeps};
use crate::analysis::{StudyData, at_commonest_size};
use crate::content::exhibit::{Datum, shown};
use crate::support::text::{amount, excerpt, listed};

pub fn influences(data: &StudyData) -> Vec<String> {
    let sentence = |sweep: &Sweep| {
        let grid = sweep.grids.last().filter(|_| sweep.factors.len() > 1)?;
        let (shares, top) = (grid.shares()?, grid.ranking()[0]);
        let place = format!(
            "In the sweep of “{}” with {}",
            excerpt(sweep.label, 120),
            data.game.about().sized(grid.n)
        );
        // Noise alone gives a parameter a share of about levels / trials.
        let noise = sweep.factors[top].levels.len() as f64
            / grid
                .cells
                .iter()
                .map(|(_, group)| group.moments.count)
                .sum::<f64>();
        if shares.factors[top].low <= 2.0 * noise {
            return Some(format!(
                "{place}, no parameter has a detectable effect of its own."
            ));
        }
        let runner_up = grid.ranking()[1];
        if shares.factors[top].low <= shares.factors[runner_up].high {
            let [first, second] = [top, runner_up].map(|factor| {
                format!(
                    "{} accounts for {}",
                    sweep.factors[factor].name,
                    Datum::Share(shares.factors[factor]).shown()
                )
            });
            return Some(format!(
                "{place}, the data do not show which parameter matters most: {first} of the variance in results, and {second}."
            ));
        }
        Some(format!(
            "{place}, {} matters most: it accounts for {} of the variance in results, and chance for {}.",
            sweep.factors[top].name,
            Datum::Share(shares.factors[top]).shown(),
            Datum::Share(shares.chance).shown(),
        ))
    };
    sweeps(data).iter().filter_map(sentence).take(3).collect()
}

/// Up to three sentences, and the caveat. They rest only on means that have a finite interval.
pub fn split_answer(data: &StudyData, splits: &Splits) -> Vec<String> {
    let mut rows = at_commonest_size(splits.rows.iter().map(|row| (row.group.n(), row)));
    let (about, unavoidable) = (data.game.about(), splits.names[0]);
    let cost = amount(&shown(&rows[0].parts[0]), about.outcome);
    let mut sentences = vec![format!(
        "With {}, {unavoidable} costs {cost} a game, which no skill can avoid.",
        about.sized(rows[0].group.n())
    )];

    rows.retain(|row| row.parts.iter().all(|part| part.se.is_some()));
    let most = |size: &dyn Fn(&SplitRow) -> f64| {
        rows.iter()
            .copied()
            .max_by(|a, b| size(a).total_cmp(&size(b)))
    };
    let extreme = |sign: f64| {
        let row = most(&|row| sign * row.group.best_known_mean().value)?;
        Some((
            Datum::Share(row.unavoidable_share()?).shown(),
            name(row.group),
        ))
    };
    let mut extremes: Vec<_> = [-1.0, 1.0].into_iter().filter_map(extreme).collect();
    extremes.dedup_by(|a, b| a.0 == b.0);
    let extremes = listed(
        extremes
            .iter()
            .map(|(share, name)| format!("{share} for {name}")),
        "but",
    );
    sentences.extend(
        (!extremes.is_empty())
            .then(|| format!("Its share of all {} is {extremes}.", about.outcome)),
    );

    let dearest = splits
        .names
        .iter()
        .enumerate()
        .skip(1)
        .filter_map(|(part, part_name)| {
            let row =
                most(&|row| row.parts[part].value).filter(|row| row.parts[part].value > 0.0)?;
            let up_to = if rows.len() > 1 { "up to " } else { "" };
            Some(format!(
                "{part_name}, with {up_to}{} for {}",
                amount(&shown(&row.parts[part]), about.outcome),
                name(row.group)
            ))
        });
    let dearest: Vec<String> = dearest.collect();
    sentences.extend(
        (!dearest.is_empty()).then(|| format!("The rest is due to {}.", dearest.join(", and to "))),
    );
    vec![sentences.join(" "), splits.caveat.into()]
}
