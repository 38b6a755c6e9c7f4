//! What every strategy of every game must do. A new one is held to this without any edit here.

use super::{plan, play, play_plan, registry, single_games, try_plan};
use crate::experiment::Plan;
use crate::game::{AnyGame, Listing, SampleStudy, Variable};
use crate::results::StoredCell;
use crate::stats::Histogram;
use crate::stats::distributions::binomial_at_least;
use crate::stats::significance::{holm, misses_distribution, misses_mean};
use crate::support::rng::StreamKey;

/// A parameter's sample value may be too large for a smaller game.
const LARGEST_SAMPLE_VALUE: u64 = 3;

/// With its defaults, and then with each sample value of each parameter.
fn tables_of(listing: &Listing, study: &SampleStudy) -> Vec<String> {
    let name = listing.name;
    let mut sizes = study.sizes.to_vec();
    let mut tables = vec![format!("{{ name = '{name}', n = {sizes:?} }}")];
    sizes.retain(|&n| n >= LARGEST_SAMPLE_VALUE);
    for param in &listing.params {
        for value in param.samples() {
            let key = param.name;
            tables.push(format!(
                "{{ name = '{name}', n = {sizes:?}, {key} = {value} }}"
            ));
        }
    }
    tables
}

fn source(game: &dyn AnyGame, study: &SampleStudy, table: &str, keys: &str) -> String {
    let name = game.about().name;
    format!(
        "[[study]]\ngame = '{name}'\n{}\n{keys}\nstrategies = [{table}]",
        study.keys
    )
}

fn all_measures(game: &dyn AnyGame) -> String {
    let measures = &game.about().terms.measures;
    let names: Vec<&String> = measures.iter().map(|measure| &measure.name).collect();
    if names.is_empty() {
        String::new()
    } else {
        format!("measures = {names:?}")
    }
}

/// Every strategy in every sample study of its game. A refusal must be one that the game announces.
fn plans(trials: u64, with_measures: bool) -> Vec<Plan> {
    let registry = registry();
    let mut plans = Vec::new();
    for game in registry.games() {
        let game = game.as_ref();
        assert!(!game.about().sample_studies.is_empty());
        let measures = if with_measures {
            all_measures(game)
        } else {
            String::new()
        };
        let keys = format!("trials = {trials}\n{measures}");
        for study in game.about().sample_studies {
            for listing in game.strategies() {
                for table in tables_of(listing, study) {
                    let source = source(game, study, &table, &keys);
                    if study.refused_by.contains(&listing.name) {
                        assert!(try_plan(&source, &registry).is_err(), "{source}");
                    } else {
                        plans.push(plan(&source, &registry));
                    }
                }
            }
        }
    }
    plans
}

fn histogram_of(values: impl Iterator<Item = f64>) -> Histogram {
    values.map(|value| (value, 1)).collect()
}

#[test]
fn a_batch_is_its_single_games_with_or_without_measures() {
    for plan in plans(50, false).iter().chain(&plans(50, true)) {
        for (planned, cell) in plan.cells.iter().zip(play_plan(plan, 3).cells) {
            let StoredCell { tally, setup, .. } = &cell;
            let games = single_games(planned, cell.trials);
            let outcomes = games.iter().map(|game| game.ending.outcome);
            assert_eq!(tally.histogram, histogram_of(outcomes.clone()), "{setup:?}");
            assert!(
                !cell.deterministic || tally.histogram.is_constant(),
                "{setup:?}"
            );

            let unfinished = games.iter().filter(|game| !game.ending.finished);
            assert_eq!(tally.unfinished, unfinished.count() as u64, "{setup:?}");
            let worst = outcomes
                .into_iter()
                .position(|outcome| outcome == tally.worst_outcome());
            assert_eq!(
                tally.worst_trial,
                worst.map(|trial| trial as u64),
                "{setup:?}"
            );
            for measure in &planned.study.recording.measures {
                let values = games.iter().map(|game| game.measures[measure.index]);
                assert_eq!(
                    tally.measures[&measure.name],
                    histogram_of(values),
                    "{setup:?}"
                );
            }
        }
    }
}

#[test]
fn a_stored_setup_gives_the_same_matchup_again() {
    for plan in plans(1, false) {
        for cell in plan.all_cells() {
            let again = cell.study.game.matchup_of(cell.setup()).unwrap();
            assert_eq!(again.setup(), cell.setup());
        }
    }
}

/// The two-sided p-value of `count` games out of all, if each has this `chance`.
fn misses_share(count: u64, games: u64, chance: f64) -> f64 {
    let chance = chance.clamp(0.0, 1.0);
    let tails = [
        binomial_at_least(count, games, chance),
        binomial_at_least(games - count, games, 1.0 - chance),
    ];
    (2.0 * tails[0].min(tails[1])).min(1.0)
}

#[test]
fn simulation_agrees_with_every_exact_value() {
    let mut names = Vec::new();
    let mut p_values = Vec::new();
    for mut plan in plans(10_000, true) {
        plan.companions.clear();
        plan.cells
            .retain(|cell| cell.matchup.exact_mean(Variable::Outcome).is_some());
        for (planned, cell) in plan.cells.iter().zip(play_plan(&plan, 2).cells) {
            let mut samples = vec![(Variable::Outcome, &cell.tally.histogram)];
            for measure in &planned.study.recording.measures {
                samples.push((
                    Variable::Measure(measure.index),
                    &cell.tally.measures[&measure.name],
                ));
            }
            for (variable, sample) in samples {
                let Some(mean) = planned.matchup.exact_mean(variable) else {
                    continue;
                };
                let name = format!("{variable:?} of {:?}", cell.setup);
                let p = match planned.matchup.exact_distribution(variable) {
                    Some(distribution) => {
                        assert!((distribution.mean() - mean).abs() < 1e-9, "{name}");
                        if variable == Variable::Outcome {
                            p_values.push(misses_share(
                                cell.tally.unfinished,
                                cell.trials,
                                distribution.cut_off(),
                            ));
                            names.push(format!("unfinished games of {:?}", cell.setup));
                        }
                        misses_distribution(sample, &distribution)
                    }
                    None => misses_mean(sample, mean, None),
                };
                p_values.push(p);
                names.push(name);
            }
        }
    }
    assert!(names.len() > 900, "{}", names.len());
    for (name, p) in names.iter().zip(holm(&p_values)) {
        assert!(p > 0.001, "{name}: p = {p}");
    }
}

#[test]
fn the_largest_n_works() {
    let source = "[[study]]
        game = 'guess'
        n = '2^63-1'
        trials = 20
        secret = ['uniform', 1, '2^63-1', '2^62+1']
        strategies = [
            'bisect', 'random', 'learner', { name = 'minimax', tie = ['lowest', 'random'] },
            { name = 'mcmc', sigma = 'width/4', edge = 'reject', start = 'previous' },
        ]";
    for StoredCell { tally, label, .. } in play(source, &registry()).cells {
        assert!(
            tally.unfinished == 0 && tally.histogram.max() < 200.0,
            "{label}"
        );
    }
}

#[test]
fn vector_lanes_match_the_referee_where_draws_are_redrawn() {
    let source =
        "study = { game = 'guess', n = 16_000_001, trials = 20_003, strategies = 'random' }";
    let plan = plan(source, &registry());
    let games = single_games(&plan.cells[0], 20_003);
    let outcomes = games.iter().map(|game| game.ending.outcome);
    assert_eq!(
        play_plan(&plan, 2).cells[0].tally.histogram,
        histogram_of(outcomes)
    );
}

#[test]
fn random_minimax_keeps_the_guarantee() {
    let source = "[[study]]
        game = 'guess'
        n = [64, 100, 1000]
        strategies = [{ name = 'minimax', tie = 'random' }]";
    let cells = play(source, &registry()).cells;
    let worst: Vec<f64> = cells
        .iter()
        .map(|cell| cell.tally.worst_outcome())
        .collect();
    assert_eq!(worst, [7.0, 7.0, 10.0]);
}

#[test]
fn a_memory_player_who_circles_for_ever_is_unfinished() {
    let source = "[[study]]
        game = 'memory'
        n = 2
        trials = 3000
        strategies = [{ name = 'forgetful', capacity = 2, tactic = 'both-at-once' }]";
    let tally = play(source, &registry()).cells.remove(0).tally;
    // Only a lucky first turn, one in three, avoids the circle.
    assert!((tally.unfinished as f64 - 2000.0).abs() < 4.0 * (3000.0f64 * 2.0 / 9.0).sqrt());
    assert_eq!(
        Vec::from_iter(tally.histogram.pairs()),
        [(0.0, 3000 - tally.unfinished), (1040.0, tally.unfinished)]
    );
}

/// A change here changes every stored result's numbers, though not their distribution.
#[test]
fn streams_are_pinned() {
    let mut stream = StreamKey::named("guesslab").trial(7);
    assert_eq!(
        (stream.bits(), stream.below(1000)),
        (5182359091437377329, 273)
    );
}
