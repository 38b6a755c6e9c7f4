//! What higher or lower adds to a report.

use std::collections::BTreeSet;

use crate::built_in::guess::exact::{equilibria, optimal};
use crate::built_in::guess::{Guess, Setter};
use crate::content::{
    Axis, Curves, Datum, Exhibit, Language, Mark, Plot, Point, Scale, Series, Table, say,
};
use crate::per_game::{Played, reference};

/// The equilibrium setter is drawn at this many sizes, the largest ones.
const MOST_EQUILIBRIA: usize = 2;

fn sizes<'a>(cells: impl IntoIterator<Item = &'a Played<'a, Guess>>) -> BTreeSet<u64> {
    cells.into_iter().map(|cell| cell.rules.n).collect()
}

/// Only for setters whose bound is the same for every series in the figure.
pub fn lower_bound(cells: &[Played<Guess>], language: &Language) -> Option<Series> {
    let setter = &cells.first()?.rules.setter;
    let (id, bound): (_, fn(u64) -> f64) = match setter {
        _ if cells.iter().any(|cell| cell.rules.setter != *setter) => return None,
        Setter::Uniform => ("guess-best-mean", optimal::mean),
        Setter::Adversary => ("guess-best-worst-case", |n| optimal::worst(n) as f64),
        _ => return None,
    };
    Some(reference(say!(language, id), sizes(cells), bound))
}

pub fn optimal_play(cells: &[Played<Guess>], language: &Language) -> Exhibit {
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

pub fn equilibrium_setters(cells: &[Played<Guess>], language: &Language) -> Vec<Exhibit> {
    let is_against_it = |cell: &&Played<Guess>| cell.rules.setter == Setter::Equilibrium;
    let sizes = sizes(cells.iter().filter(is_against_it));
    let left_out = sizes.len().saturating_sub(MOST_EQUILIBRIA);
    let largest = sizes.into_iter().skip(left_out);
    largest.map(|n| equilibrium_setter(n, language)).collect()
}

fn equilibrium_setter(n: u64, language: &Language) -> Exhibit {
    let equilibrium = equilibria::solved(n);
    let chances = (1..=n).zip(&equilibrium.setter);
    let chances = chances.map(|(secret, chance)| Point::exact(secret as f64, 100.0 * chance));
    let uniform = [1, n].map(|secret| Point::exact(secret as f64, 100.0 / n as f64));
    let name = say!(language, "equilibrium-setter");
    let plot = Curves {
        x: Axis::new(say!(language, "axis-secret"), Scale::Whole),
        y: Axis {
            is_percent: true,
            ..Axis::new(say!(language, "axis-chance-of-secret"), Scale::Linear)
        },
        series: vec![
            Series::new(name, Mark::Columns(1), chances),
            Series::new(say!(language, "uniform-setter"), Mark::Reference, uniform),
        ],
    };
    let finding = say!(
        language,
        "equilibrium-finding",
        n,
        value = language.significant(equilibrium.lower, 6),
        uniform = language.significant(optimal::mean(n), 6),
    );
    let factor = language.significant(equilibrium.setter[0] * n as f64, 3);
    let caption = say!(language, "equilibrium-caption", factor);
    let title = say!(language, "equilibrium-title", n);
    let id = format!("equilibrium-{n}");
    let figure = Exhibit::figure(&id, title, caption, Plot::Curves(plot));
    Exhibit { finding, ..figure }
}
