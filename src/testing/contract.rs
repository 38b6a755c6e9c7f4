//! What every registered strategy must do. A new one is held to this without any edit here.

use serde_json::Value;

use super::{play, play_plan, registry, try_plan};
use crate::experiment::Plan;
use crate::game::Worker;
use crate::game::params::Param;
use crate::game::program as external;
use crate::game::registry::Registry;
use crate::stats::significance::{holm, misses_law, misses_mean};

const GAME_KEYS: [&str; 10] = [
    "",
    "secret = 1",
    "secret = 4",
    "secret = 4\nmax_attempts = 3",
    "secret = 'adversary'",
    "secret = { zipf = 1.5 }",
    "secret = { weights = [3, 0, 1, 1, 0, 5, 2] }",
    "secret = 'equilibrium'",
    "max_attempts = 2",
    "secret = { zipf = -1 }\nmax_attempts = 3",
];

/// Its default, each of its words, and a few small numbers. Those that it refuses are dropped later.
fn settings(param: &Param) -> Vec<String> {
    let words = param.schema()["enum"]
        .as_array()
        .cloned()
        .unwrap_or_default();
    let values = words
        .iter()
        .map(Value::to_string)
        .chain(["0", "0.5", "1", "3"].map(String::from));
    values
        .map(|value| format!(", {} = {value}", param.name))
        .collect()
}

fn plans(registry: &Registry) -> Vec<Plan> {
    let mut plans = Vec::new();
    for game in registry.games() {
        for listing in game
            .strategies()
            .into_iter()
            .filter(|listing| listing.name != external::STRATEGY)
        {
            let before = plans.len();
            for setting in listing
                .params
                .iter()
                .flat_map(settings)
                .chain([String::new()])
            {
                for (keys, n) in GAME_KEYS
                    .into_iter()
                    .flat_map(|keys| [1, 2, 7, 20].map(|n| (keys, n)))
                {
                    let (game, name) = (game.about().name, listing.name);
                    let source = format!(
                        "[[study]]\ngame = '{game}'\nn = {n}\ntrials = 50\n{keys}\nstrategies = [{{ name = '{name}'{setting} }}]"
                    );
                    plans.extend(try_plan(&source, registry));
                }
            }
            assert!(
                plans.len() >= before + 4,
                "`{}` refuses the plainest study",
                listing.name
            );
        }
    }
    plans
}

#[test]
fn moves_are_legal_and_trials_depend_on_nothing_but_their_number() {
    let registry = registry();
    for plan in plans(&registry) {
        let cell = play_plan(&plan, &registry, 3).cells.remove(0);
        let simulation = registry.game(&cell.setup.game).prepare(&cell.setup, None);
        let streams = cell.setup.streams(cell.seed);
        let alone = |trial| {
            simulation
                .replay(streams.trial(trial), &mut Worker::default(), &mut drop)
                .unwrap()
        };
        let endings: Vec<_> = (0..cell.trials).map(alone).collect();
        assert_eq!(
            cell.tally.histogram,
            endings.iter().map(|ending| (ending.outcome, 1)).collect(),
            "{:?}",
            cell.setup
        );
        assert_eq!(
            cell.tally.unfinished,
            endings.iter().filter(|ending| !ending.finished).count() as u64
        );
        assert_eq!(
            cell.tally.worst_trial,
            (0..cell.trials).find(|&i| endings[i as usize].outcome == cell.tally.histogram.max())
        );
        assert!(
            !cell.deterministic || cell.tally.histogram.pairs().len() == 1,
            "{:?}",
            cell.setup
        );
        assert_eq!(registry.revive(&cell.setup), Some(cell.setup));
    }
}

#[test]
fn simulation_agrees_with_every_exact_value() {
    let registry = registry();
    let (mut setups, mut p_values) = (Vec::new(), Vec::new());
    for mut plan in plans(&registry) {
        let setup = plan.results.cells.remove(0).setup;
        let game = registry.game(&setup.game);
        let Some(mean) = game.exact_mean(&setup) else {
            continue;
        };
        let sample = game
            .prepare(&setup, None)
            .play(setup.streams(1), 0..10_000, &mut Worker::default())
            .unwrap()
            .histogram;
        let law = game
            .exact_law(&setup)
            .inspect(|law| assert!((law.mean() - mean).abs() < 1e-9, "{setup:?}"));
        p_values.push(law.map_or_else(
            || misses_mean(&sample, mean),
            |law| misses_law(&sample, &law),
        ));
        setups.push(setup);
    }
    assert!(setups.len() > 300, "{}", setups.len());
    setups
        .iter()
        .zip(holm(&p_values))
        .for_each(|(setup, p)| assert!(p > 0.001, "{setup:?}: p = {p}"));
}

#[test]
fn the_largest_n_works() {
    let strategies = "'bisect', 'random', { name = 'minimax', tie = ['lowest', 'random'] }, 'learner', \
                      { name = 'mcmc', sigma = 'width/4', edge = 'reject', start = 'previous' }";
    let source = format!(
        "[[study]]\ngame = 'guess'\nn = '2^63-1'\ntrials = 20\nsecret = ['uniform', 1, '2^63-1', '2^62+1']\nstrategies = [{strategies}]"
    );
    for cell in play(&source, &registry()).cells {
        assert!(
            cell.tally.unfinished == 0 && cell.tally.histogram.max() < 200,
            "{}",
            cell.label
        );
    }
}

#[test]
fn vector_lanes_match_the_referee_where_draws_are_redrawn() {
    let registry = registry();
    let cell = play(
        "[[study]]\ngame = 'guess'\nn = 16_000_001\ntrials = 20_003\nstrategies = 'random'",
        &registry,
    )
    .cells
    .remove(0);
    let (simulation, streams) = (
        registry.game("guess").prepare(&cell.setup, None),
        cell.setup.streams(0),
    );
    let alone = |trial| {
        (
            simulation
                .replay(streams.trial(trial), &mut Worker::default(), &mut drop)
                .unwrap()
                .outcome,
            1,
        )
    };
    assert_eq!(cell.tally.histogram, (0..cell.trials).map(alone).collect());
}

#[test]
fn random_minimax_keeps_the_guarantee() {
    let source = "[[study]]\ngame = 'guess'\nn = [64, 100, 1000]\nstrategies = [{ name = 'minimax', tie = 'random' }]";
    let worst: Vec<u64> = play(source, &registry())
        .cells
        .iter()
        .map(|cell| cell.tally.histogram.max())
        .collect();
    assert_eq!(worst, [7, 7, 10]);
}

#[test]
fn a_memory_player_who_circles_for_ever_is_unfinished() {
    let source = "[[study]]\ngame = 'memory'\nn = 2\ntrials = 3000\nstrategies = [{ name = 'forgetful', capacity = 2, tactic = 'both-at-once' }]";
    let tally = play(source, &registry()).cells.remove(0).tally;
    // Only a lucky first turn, one in three, avoids the circle.
    assert!((tally.unfinished as f64 - 2000.0).abs() < 4.0 * (3000.0f64 * 2.0 / 9.0).sqrt());
    assert_eq!(
        tally.histogram.pairs(),
        [(0, 3000 - tally.unfinished), (1040, tally.unfinished)]
    );
}

/// A change here changes every stored result's numbers, though not their law.
#[test]
fn streams_are_pinned() {
    let mut stream = crate::support::rng::StreamKey::named("guesslab").trial(7);
    assert_eq!(
        (stream.bits(), stream.below(1000)),
        (5182359091437377329, 273)
    );
}
