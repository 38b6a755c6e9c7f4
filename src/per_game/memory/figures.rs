//! What Memory adds to a report.

use std::collections::BTreeSet;
use std::f64::consts::LN_2;

use num_traits::ToPrimitive;
use serde_json::{Value, json};

use crate::built_in::memory::Memory;
use crate::built_in::memory::exact::{blind, means, states};
use crate::built_in::memory::strategies::perfect;
use crate::content::{
    Axis, Colouring, Curves, Datum, Exhibit, Heat, HeatColumn, HeatRow, Language, Mark, Panel,
    Plot, Point, Scale, Series, Table, say,
};
use crate::per_game::{Played, reference};
use crate::stats::Estimate;
use crate::support::text::rounded;
use crate::support::words::words;

/// How far the figures and the page's tables go.
const MAX_SHOWN: usize = 100;

words! {
    pub enum Extra {
        PerfectPlay = "perfect-play",
        KnownCards = "known-cards",
        CallCounts = "call-counts",
        RelativeSkill = "relative-skill",
    }
}

fn sizes<'a>(cells: impl IntoIterator<Item = &'a Played<'a, Memory>>) -> BTreeSet<usize> {
    cells.into_iter().map(|cell| cell.rules.pairs).collect()
}

fn asymptote(n: f64) -> f64 {
    (2.0 - 2.0 * LN_2) * n + 0.875 - 2.0 * LN_2
}

/// Beside other players as a line. Perfect play alone gets a panel with its distance from that.
pub fn add_asymptote(figure: &mut Exhibit, cells: &[Played<Memory>], language: &Language) {
    let is_perfect = |cell: &&Played<Memory>| cell.setup.strategy == perfect::NAME;
    let sizes = sizes(cells.iter().filter(is_perfect));
    let Some(curves) = figure.first_curves().filter(|_| sizes.len() > 1) else {
        return;
    };
    let exact = curves.series.iter().find(|each| each.mark == Mark::Exact);
    let Some(exact) = exact.filter(|_| cells.iter().all(|cell| is_perfect(&cell))) else {
        let name = say!(language, "memory-asymptote");
        let sizes = sizes.into_iter().map(|n| n as u64).collect();
        let line = reference(name, sizes, |n| asymptote(n as f64));
        return curves.series.push(line);
    };

    let distance = |point: &Point| Point::exact(point.x, point.y.value - asymptote(point.x));
    let name = say!(language, "memory-difference");
    let difference = Series::new(&name, Mark::Exact, exact.points.iter().map(distance));
    let last = difference.points[difference.points.len() - 1];
    let plot = Curves {
        x: curves.x.clone(),
        y: Axis::new(say!(language, "axis-difference"), Scale::Linear),
        series: vec![difference],
    };
    figure.add_panel(Panel::untitled(Plot::Curves(plot)));
    figure.title = say!(language, "memory-curve-title");
    let (gap, n) = (language.significant(last.y.value, 2), last.x as u64);
    let about = say!(language, "memory-curve-caption", difference = gap, n);
    figure.caption = format!("{} {about}", figure.caption);
}

pub fn all(extras: &[Extra], cells: &[Played<Memory>], language: &Language) -> Vec<Exhibit> {
    let sizes = sizes(cells);
    let largest = sizes.last().map_or(1, |&n| n.min(MAX_SHOWN));
    let exhibit = |extra: &Extra| match extra {
        Extra::PerfectPlay => perfect_play(&sizes, language),
        Extra::KnownCards => known_cards(largest, language),
        Extra::CallCounts => call_counts(largest.max(2), language),
        Extra::RelativeSkill => relative_skill(&sizes, language),
    };
    extras.iter().map(exhibit).collect()
}

fn perfect_play(sizes: &BTreeSet<usize>, language: &Language) -> Exhibit {
    let mut rows = Vec::new();
    for &pairs in sizes {
        let mean = means::perfect(pairs);
        rows.push(vec![
            Datum::Count(pairs as u64),
            Datum::Number(mean),
            Datum::Number(mean + pairs as f64),
            Datum::Count(pairs as u64 - 1),
        ]);
    }
    let columns = language.columns(&["Pairs", "Mismatches F(n,0)", "Turns", "Most mismatches"]);
    let title = say!(language, "perfect-play-title");
    let caption = say!(language, "perfect-play-caption");
    Exhibit::table("perfect-play", title, caption, Table::new(columns, rows))
}

fn relative_skill(sizes: &BTreeSet<usize>, language: &Language) -> Exhibit {
    let mut rows = Vec::new();
    for &pairs in sizes {
        let perfect = means::perfect(pairs);
        rows.push(vec![
            Datum::Count(pairs as u64),
            Datum::Number(blind::mean(pairs)),
            Datum::Number(perfect),
            Datum::or_empty(blind::relative_skill(pairs, perfect), Datum::Number),
        ]);
    }
    let columns = language.columns(&["Pairs", "Blind beginner", "Perfect play", "Relative skill"]);
    let title = say!(language, "relative-skill-title");
    let caption = say!(language, "relative-skill-caption");
    Exhibit::table("relative-skill", title, caption, Table::new(columns, rows))
}

fn known_cards(size: usize, language: &Language) -> Exhibit {
    let table = means::table(size, size);
    let mut rows = Vec::new();
    for pairs in (0..=size).rev() {
        let cells = table[pairs].iter().map(|&mean| Some(Estimate::exact(mean)));
        rows.push(HeatRow {
            name: pairs.to_string(),
            cells: cells.collect(),
        });
    }
    let heat = Heat {
        x_label: say!(language, "axis-known-cards"),
        y_label: say!(language, "axis-unseen-pairs"),
        value_label: say!(language, "axis-expected-mismatches"),
        columns: (0..=size).map(HeatColumn::plain).collect(),
        rows,
        marked: None,
        colouring: Colouring::Values,
    };
    let caption = say!(
        language,
        "known-cards-caption",
        size,
        without = language.significant(table[size][0], 4),
        with = language.significant(table[size][size], 4),
    );
    let title = say!(language, "known-cards-title");
    Exhibit::figure("known-cards", title, caption, Plot::Heat(heat))
}

fn call_counts(pairs: usize, language: &Language) -> Exhibit {
    let naive = states::naive_calls(pairs, 0);
    let naive = Vec::from_iter(naive.iter().filter_map(ToPrimitive::to_f64));
    let line = |id, calls: &dyn Fn(usize) -> f64| {
        let points = (1..=pairs).map(|n| Point::exact(n as f64, calls(n)));
        Series::new(say!(language, id), Mark::Exact, points)
    };
    let plot = Curves {
        x: Axis::new(say!(language, "axis-pairs"), Scale::Whole),
        y: Axis::new(say!(language, "axis-calls"), Scale::Log),
        series: vec![
            line("naive-recursion", &|n| naive[n]),
            line("cached-recursion", &|n| states::cached_calls(n, 0) as f64),
        ],
    };
    let caption = say!(
        language,
        "call-counts-caption",
        factor = language.significant(naive[pairs] / naive[pairs - 1], 3),
        states = states::cached_calls(pairs, 0),
        pairs,
    );
    let title = say!(language, "call-counts-title");
    Exhibit::figure("call-counts", title, caption, Plot::Curves(plot))
}

/// For 1, 2, … pairs: the mean, and the probabilities from 0 mismatches up.
pub fn perfect_play_for_the_page() -> Value {
    let mut entries = Vec::new();
    let distributions = states::distributions(MAX_SHOWN, 0);
    for (pairs, chances) in distributions.iter().enumerate().skip(1) {
        let chances = Vec::from_iter(chances.iter().map(|&chance| rounded(chance, 6)));
        let mean = means::perfect(pairs);
        entries.push(json!({ "pairs": pairs, "mean": mean, "distribution": chances }));
    }
    json!({ "perfect": entries })
}
