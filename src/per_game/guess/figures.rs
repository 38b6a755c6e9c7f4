//! What higher or lower adds to a report.

use std::collections::BTreeSet;

use super::chain;
use crate::built_in::guess::Guess;
use crate::built_in::guess::Setter;
use crate::built_in::guess::exact::{equilibria, optimal};
use crate::content::{
    Axis, Curves, Datum, Exhibit, Language, Mark, Plot, Point, Scale, Series, Table, say,
};
use crate::per_game::Played;
use crate::support::input::InputError;
use crate::support::words::words;

/// The equilibrium setter is drawn at this many sizes, the largest ones.
const MOST_EQUILIBRIA: usize = 2;

words! {
    pub enum Extra {
        OptimalPlay = "optimal-play",
        Chain = "chain",
        /// The runner and the report know this one themselves.
        ByMove = "by-move",
    }
}

pub(in crate::per_game) fn check(
    extras: &[Extra],
    cells: &[Played<Guess>],
) -> Result<(), InputError> {
    if extras.contains(&Extra::Chain) {
        chain::check_study(cells)?;
    }
    Ok(())
}

pub(in crate::per_game) fn all(
    extras: &[Extra],
    cells: &[Played<Guess>],
    language: &Language,
) -> Vec<Exhibit> {
    let mut exhibits = Vec::new();
    if extras.contains(&Extra::OptimalPlay) {
        exhibits.push(optimal_play(cells, language));
    }
    if extras.contains(&Extra::Chain) {
        exhibits.extend(chain::exhibits_of_study(cells, language));
    }
    let sizes = sizes(
        cells
            .iter()
            .filter(|cell| cell.rules.setter == Setter::Equilibrium),
    );
    for &n in sizes
        .iter()
        .skip(sizes.len().saturating_sub(MOST_EQUILIBRIA))
    {
        exhibits.push(equilibrium_setter(n, language));
    }
    exhibits
}

fn sizes<'a>(cells: impl IntoIterator<Item = &'a Played<'a, Guess>>) -> BTreeSet<u64> {
    cells.into_iter().map(|cell| cell.rules.n).collect()
}

/// Only for setters whose bound is the same for every series in the figure.
pub(in crate::per_game) fn lower_bound(
    cells: &[Played<Guess>],
    language: &Language,
) -> Option<Series> {
    let setter = &cells.first()?.rules.setter;
    if cells.iter().any(|cell| cell.rules.setter != *setter) {
        return None;
    }
    let sizes = sizes(cells).into_iter();
    match setter {
        Setter::Uniform => {
            let points = sizes.map(|n| Point::exact(n as f64, optimal::mean(n)));
            Some(Series::new(
                say!(language, "guess-best-mean"),
                Mark::Reference,
                points,
            ))
        }
        Setter::Adversary => {
            let points = sizes.map(|n| Point::exact(n as f64, optimal::worst(n) as f64));
            Some(Series::new(
                say!(language, "guess-best-worst-case"),
                Mark::Reference,
                points,
            ))
        }
        _ => None,
    }
}

fn optimal_play(cells: &[Played<Guess>], language: &Language) -> Exhibit {
    let mut rows = Vec::new();
    for n in sizes(cells) {
        let (lowest, highest) = optimal::first_guesses(1, n);
        rows.push(vec![
            Datum::Count(n),
            Datum::Count(optimal::middle(1, n)),
            Datum::Count(lowest),
            Datum::Count(highest),
            Datum::Count(optimal::worst(n)),
            Datum::Number(optimal::mean(n)),
        ]);
    }
    let columns = [
        "n",
        "Middle",
        "Lowest first guess",
        "Highest first guess",
        "Worst case",
        "Mean",
    ];
    Exhibit::table(
        "optimal-play",
        say!(language, "optimal-play-title"),
        say!(language, "optimal-play-caption"),
        Table::new(language.columns(&columns), rows),
    )
}

fn equilibrium_setter(n: u64, language: &Language) -> Exhibit {
    let equilibrium = equilibria::solved(n);
    let chances = (1..=n)
        .zip(&equilibrium.setter)
        .map(|(secret, chance)| Point::exact(secret as f64, 100.0 * chance));
    let uniform = [1, n].map(|secret| Point::exact(secret as f64, 100.0 / n as f64));
    let plot = Curves {
        x: Axis::new(say!(language, "axis-secret"), Scale::Whole),
        y: Axis {
            is_percent: true,
            ..Axis::new(say!(language, "axis-chance-of-secret"), Scale::Linear)
        },
        series: vec![
            Series::new(
                say!(language, "equilibrium-setter"),
                Mark::Columns(1),
                chances,
            ),
            Series::new(say!(language, "uniform-setter"), Mark::Reference, uniform),
        ],
    };
    let finding = say!(
        language,
        "equilibrium-finding",
        n = n,
        value = language.significant(equilibrium.lower, 6),
        uniform = language.significant(optimal::mean(n), 6),
    );
    let caption = say!(
        language,
        "equilibrium-caption",
        factor = language.significant(equilibrium.setter[0] * n as f64, 3)
    );
    let title = say!(language, "equilibrium-title", n = n);
    Exhibit {
        finding,
        ..Exhibit::figure(
            &format!("equilibrium-{n}"),
            title,
            caption,
            Plot::Curves(plot),
        )
    }
}
