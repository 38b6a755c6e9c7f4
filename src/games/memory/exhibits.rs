//! What Memory adds to a report.

use std::collections::BTreeSet;

use num_traits::ToPrimitive;
use serde_json::{Value, json};

use super::exact::{blind, means, states};
use super::skill::relative_skill;
use crate::content::exhibit::{
    Axis, Curves, Datum, Exhibit, Heat, HeatColumn, Mark, Plot, Scale, Series, Table,
};
use crate::game::Setup;
use crate::stats::Estimate;
use crate::support::text::{rounded, significant};

pub const EXTRAS: [&str; 4] = [
    "perfect-play",
    "known-cards",
    "call-counts",
    "relative-skill",
];
/// How far the figures and the page's tables go.
const MAX_SHOWN: usize = 100;

pub fn asymptote(setups: &[&Setup]) -> Option<Series> {
    let sizes: BTreeSet<u64> = setups
        .iter()
        .filter(|setup| setup.strategy == "perfect")
        .map(|setup| setup.n)
        .collect();
    let ln_2 = std::f64::consts::LN_2;
    let values = sizes
        .iter()
        .map(|&n| (n as f64, (2.0 - 2.0 * ln_2) * n as f64 + 0.875 - 2.0 * ln_2));
    (sizes.len() > 1).then(|| {
        Series::of_values(
            "asymptote of F(n,0): (2 − 2 ln 2)·n + 7/8 − 2 ln 2",
            Mark::Reference,
            values,
        )
    })
}

pub fn named(extras: &[String], setups: &[&Setup]) -> Vec<Exhibit> {
    let sizes: BTreeSet<usize> = setups.iter().map(|setup| setup.n as usize).collect();
    let largest = sizes.last().map_or(1, |&n| n.min(MAX_SHOWN));
    let exhibit = |name: &String| match name.as_str() {
        "perfect-play" => perfect_play(&sizes),
        "known-cards" => known_cards(largest),
        "call-counts" => call_counts(largest.max(2)),
        _ => skill_table(&sizes),
    };
    extras.iter().map(exhibit).collect()
}

fn perfect_play(sizes: &BTreeSet<usize>) -> Exhibit {
    let row = |&n: &usize| {
        let mean = means::perfect(n);
        vec![
            Datum::Count(n as u64),
            Datum::Number(mean),
            Datum::Number(mean + n as f64),
            Datum::Count(n as u64 - 1),
        ]
    };
    let table = Table::new(
        ["Pairs", "Mismatches F(n,0)", "Turns", "Most mismatches"],
        sizes.iter().map(row).collect(),
    );
    Exhibit::table(
        "perfect-play",
        "Perfect play",
        "Exact means from the recurrence, and the worst that can happen.",
        table,
    )
}

fn skill_table(sizes: &BTreeSet<usize>) -> Exhibit {
    let row = |&n: &usize| {
        let skill = Datum::or_empty(relative_skill(n, means::perfect(n)), Datum::Number);
        vec![
            Datum::Count(n as u64),
            Datum::Number(blind::mean(n)),
            Datum::Number(means::perfect(n)),
            skill,
        ]
    };
    Exhibit::table(
        "relative-skill",
        "Relative skill",
        "Exact. Borm and van der Genugten's measure is (beginner − optimal) / (beginner − clairvoyant): 0 for a game of pure chance, \
         1 for one of pure skill. The beginner here is blind, and the clairvoyant makes no mismatch.",
        Table::new(
            ["Pairs", "Blind beginner", "Perfect play", "Relative skill"],
            sizes.iter().map(row).collect(),
        ),
    )
}

fn known_cards(size: usize) -> Exhibit {
    let table = means::table(size, size);
    let row = |n: usize| {
        (
            n.to_string(),
            table[n]
                .iter()
                .map(|&mean| Some(Estimate::exact(mean)))
                .collect(),
        )
    };
    let caption = format!(
        "Exact. The unseen pairs decide nearly everything: F({size},0) is {}, and {size} more cards with a known partner raise it to {}.",
        significant(table[size][0], 4),
        significant(table[size][size], 4),
    );
    let heat = Heat {
        x_label: "m (unseen cards whose partner is known)".into(),
        y_label: "n (wholly unseen pairs)".into(),
        value_label: "expected mismatches".into(),
        columns: (0..=size).map(HeatColumn::plain).collect(),
        rows: (0..=size).rev().map(row).collect(),
    };
    Exhibit::figure(
        "known-cards",
        "F(n,m): mismatches still to come",
        caption,
        Plot::Heat(heat),
    )
}

fn call_counts(pairs: usize) -> Exhibit {
    let naive: Vec<f64> = states::naive_calls(pairs, 0)
        .iter()
        .filter_map(ToPrimitive::to_f64)
        .collect();
    let caption = format!(
        "Exact. Without a cache the last pair multiplies the calls by {}. With one, each state is computed once: {} of them for {pairs} pairs.",
        significant(naive[pairs] / naive[pairs - 1], 3),
        significant(states::cached_calls(pairs, 0) as f64, 6),
    );
    let series = vec![
        Series::of_values(
            "naive recursion",
            Mark::Exact,
            (1..=pairs).map(|n| (n as f64, naive[n])),
        ),
        Series::of_values(
            "with a cache",
            Mark::Exact,
            (1..=pairs).map(|n| (n as f64, states::cached_calls(n, 0) as f64)),
        ),
    ];
    let (x, y) = (
        Axis::new("n (pairs)", Scale::Whole),
        Axis::new("calls", Scale::Log),
    );
    Exhibit::figure(
        "call-counts",
        "What computing F(n,0) costs",
        caption,
        Plot::Curves(Curves { x, y, series }),
    )
}

/// For 1, 2, … pairs: the mean, and the probabilities from 0 mismatches up.
pub fn perfect_play_for_the_page() -> Value {
    let laws = states::distributions(MAX_SHOWN, 0);
    let entry = |n: usize| {
        let distribution: Vec<f64> = laws[n].iter().map(|&chance| rounded(chance, 6)).collect();
        json!({ "pairs": n, "mean": means::perfect(n), "distribution": distribution })
    };
    json!({ "perfect": (1..=MAX_SHOWN).map(entry).collect::<Vec<_>>() })
}
