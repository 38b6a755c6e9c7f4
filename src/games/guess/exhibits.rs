//! What higher or lower adds to a report.

use std::collections::BTreeSet;

use super::exact::{optimal, solved};
use super::setter::KEY;
use crate::content::exhibit::{Axis, Curves, Datum, Exhibit, Mark, Plot, Scale, Series, Table};
use crate::game::Setup;
use crate::support::text::{grouped, significant};

fn sizes<'a>(setups: impl IntoIterator<Item = &'a &'a Setup>) -> BTreeSet<u64> {
    setups.into_iter().map(|setup| setup.n).collect()
}

/// Only for setters whose bound is the same for every series in the figure.
pub fn lower_bound(setups: &[&Setup]) -> Option<Series> {
    let all_against = |setter: &str| setups.iter().all(|setup| setup.params.value(KEY) == setter);
    let (name, bound): (_, fn(u64) -> f64) = match () {
        () if all_against("uniform") => ("lower bound (best possible mean)", optimal::mean),
        () if all_against("adversary") => ("lower bound ⌈log₂(n+1)⌉", |n| {
            optimal::worst(n) as f64
        }),
        () => return None,
    };
    Some(Series::of_values(
        name,
        Mark::Reference,
        sizes(setups).into_iter().map(|n| (n as f64, bound(n))),
    ))
}

pub fn optimal_play(setups: &[&Setup]) -> Exhibit {
    let row = |n: u64| {
        let (lowest, highest) = optimal::first_guesses(1, n);
        let counts = [n, optimal::middle(1, n), lowest, highest, optimal::worst(n)];
        counts
            .map(Datum::Count)
            .into_iter()
            .chain([Datum::Number(optimal::mean(n))])
            .collect()
    };
    Exhibit::table(
        "optimal-play",
        "Optimal play",
        "Exact values. Any first guess from the lowest to the highest keeps the worst case optimal; the mean is for a uniform secret.",
        Table::new(
            [
                "n",
                "Middle",
                "Lowest first guess",
                "Highest first guess",
                "Worst case",
                "Mean",
            ],
            sizes(setups).into_iter().map(row).collect(),
        ),
    )
}

/// For the two largest sizes at which the equilibrium setter plays.
pub fn equilibrium_setters(setups: &[&Setup]) -> Vec<Exhibit> {
    let sizes = sizes(
        setups
            .iter()
            .filter(|setup| setup.params.value(KEY) == "equilibrium"),
    );
    let figure = |&n: &u64| {
        let equilibrium = solved(n);
        let chances = (1..=n)
            .zip(&equilibrium.setter)
            .map(|(x, chance)| (x as f64, 100.0 * chance));
        let uniform = [1.0, n as f64].map(|x| (x, 100.0 / n as f64));
        let series = vec![
            Series::of_values("equilibrium setter", Mark::Columns(1), chances),
            Series::of_values("uniform setter", Mark::Reference, uniform),
        ];
        let caption = format!(
            "One optimal distribution, from the solver. Against this setter no guesser averages fewer than {} attempts; against the uniform one the best needs {}. \
             The first number is chosen {} times as often as a uniform setter would choose it.",
            significant(equilibrium.lower, 6),
            significant(optimal::mean(n), 6),
            significant(equilibrium.setter[0] * n as f64, 3),
        );
        let (x, y) = (
            Axis::new("secret", Scale::Whole),
            Axis::new("chance of being chosen (%)", Scale::Linear),
        );
        let title = format!("Where the equilibrium setter hides, n = {}", grouped(n));
        Exhibit::figure(
            &format!("equilibrium-{n}"),
            title,
            caption,
            Plot::Curves(Curves { x, y, series }),
        )
    };
    sizes
        .iter()
        .skip(sizes.len().saturating_sub(2))
        .map(figure)
        .collect()
}
