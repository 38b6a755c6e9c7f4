//! How much of a result is luck, memory and tactics.

use super::Memory;
use super::exact::{blind, means};
use super::strategies::forgetful;
use crate::game::params::{Lists, Params};
use crate::game::{Game, Part, Setup, Split, Worker};

/// The most pairs for which [`plausible_capacities`] simulates.
pub const MAX_CAPACITY_PAIRS: u64 = 100;
pub const CAPACITY_TRIALS: u64 = 10_000;

fn player(n: u64, params: Params) -> Setup {
    Setup {
        game: super::ABOUT.name.into(),
        strategy: forgetful::NAME.into(),
        n,
        params,
        lists: Lists::default(),
    }
}

/// Luck is what perfect play needs. The excess is shared out by Shapley's rule: the average of
/// mending the memory first and mending the tactic first.
pub(super) fn split(game: &Memory, setup: &Setup) -> Option<Split> {
    let actual = match setup.strategy.as_str() {
        forgetful::NAME => setup.params.clone(),
        "perfect" => forgetful::with_capacity(None),
        "blind" => forgetful::with_capacity(Some(0)),
        _ => return None,
    };
    let (best_tactic, full_memory) = (
        forgetful::with_best_tactic(&actual),
        forgetful::with_full_memory(&actual),
    );
    let luck = means::perfect(setup.n as usize);
    let part = |name, own_mended: &Params, other_mended: &Params| {
        let mut part = Part {
            name,
            exact: -0.5 * luck,
            terms: Vec::new(),
        };
        for (weight, params) in [(0.5, &actual), (-0.5, own_mended), (0.5, other_mended)] {
            let player = player(setup.n, params.clone());
            match (
                game.exact_mean(&player),
                part.terms.iter_mut().find(|(_, other)| *other == player),
            ) {
                (Some(mean), _) => part.exact += weight * mean,
                (None, Some((merged, _))) => *merged += weight,
                (None, None) => part.terms.push((weight, player)),
            }
        }
        part.terms.retain(|(weight, _)| *weight != 0.0);
        // Exact values that cancel should leave no crumb.
        if part.exact.abs() < 1e-12 * luck {
            part.exact = 0.0;
        }
        part
    };
    Some(Split {
        parts: vec![
            Part {
                name: "luck",
                exact: luck,
                terms: Vec::new(),
            },
            part("memory", &full_memory, &best_tactic),
            part("tactics", &best_tactic, &full_memory),
        ],
        is_notable: setup.strategy == forgetful::NAME,
        caveat: "The shares depend on the players assumed, which are models and not measured people.",
    })
}

/// Borm and van der Genugten's (beginner − optimal) / (beginner − clairvoyant), for a blind beginner.
pub fn relative_skill(pairs: usize, optimal: f64) -> Option<f64> {
    (pairs > 1).then(|| 1.0 - optimal / blind::mean(pairs))
}

/// The lowest and highest capacity for which `mismatches` lies in the central 95% of games played
/// with the best tactic. `2 * pairs` stands for unlimited. `None` if no capacity plays like that.
pub fn plausible_capacities(pairs: u64, mismatches: u64) -> Option<(u64, u64)> {
    let game = Memory::new();
    let share_within = |capacity: u64, low: u64, high: u64| {
        let setup = player(pairs, forgetful::with_capacity(Some(capacity)));
        game.exact_law(&setup).map_or_else(
            || {
                let tally = game.prepare(&setup, None).play(
                    setup.streams(0),
                    0..CAPACITY_TRIALS,
                    &mut Worker::default(),
                );
                tally.map_or(0.0, |tally| {
                    tally.histogram.count_within(low, high) as f64 / CAPACITY_TRIALS as f64
                })
            },
            |law| law.within(low, high),
        )
    };
    // More memory only helps, so each end is found by bisection.
    let capacities: Vec<u64> = (0..=2 * pairs).collect();
    let too_small =
        capacities.partition_point(|&capacity| share_within(capacity, 0, mismatches) < 0.025);
    let not_too_large = capacities
        .partition_point(|&capacity| share_within(capacity, mismatches, u64::MAX) >= 0.025);
    (too_small < not_too_large).then(|| (too_small as u64, not_too_large as u64 - 1))
}
