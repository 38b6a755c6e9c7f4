//! What every strategy of every game must do. A new one is held to this without any edit here.

use super::common::{
    assert_batches_are_single_games, assert_refused, first_cell, guess, planned, played, study,
};
use super::{play_plan, registry};
use crate::experiment::Plan;
use crate::game::{Listing, SampleStudy, Variable};
use crate::results::StoredCell;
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
            let setting = format!("{} = {value}", param.name);
            tables.push(format!("{{ name = '{name}', n = {sizes:?}, {setting} }}"));
        }
    }
    tables
}

/// Every strategy in every sample study of its game. A refusal must be one that the game announces.
fn plans(trials: u64, with_measures: bool) -> Vec<Plan> {
    let mut plans = Vec::new();
    for game in registry().games() {
        let about = game.about();
        assert!(!about.sample_studies.is_empty());
        let mut keys = format!("trials = {trials}\n");
        let measures = Vec::from_iter(about.terms.measures.iter().map(|measure| &measure.name));
        if with_measures && !measures.is_empty() {
            keys += &format!("measures = {measures:?}\n");
        }
        for sample in about.sample_studies {
            for listing in game.strategies() {
                for table in tables_of(listing, sample) {
                    let source = study(about.name, &(keys.clone() + sample.keys), &table);
                    if sample.refused_by.contains(&listing.name) {
                        assert_refused(&source, &[]);
                    } else {
                        plans.push(planned(&source));
                    }
                }
            }
        }
    }
    plans
}

#[test]
fn a_batch_is_its_single_games_with_or_without_measures() {
    for plan in plans(50, false).iter().chain(&plans(50, true)) {
        assert_batches_are_single_games(plan, 3);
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
    let above = binomial_at_least(count, games, chance);
    let below = binomial_at_least(games - count, games, 1.0 - chance);
    (2.0 * above.min(below)).min(1.0)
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
                let sample = &cell.tally.measures[&measure.name];
                samples.push((Variable::Measure(measure.index), sample));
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
                            let (count, chance) = (cell.tally.unfinished, distribution.cut_off());
                            p_values.push(misses_share(count, cell.trials, chance));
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
    for StoredCell { tally, label, .. } in played(source).cells {
        let is_quick = tally.unfinished == 0 && tally.histogram.max() < 200.0;
        assert!(is_quick, "{label}");
    }
}

#[test]
fn vector_lanes_match_the_referee_where_draws_are_redrawn() {
    let source = guess("n = 16_000_001\ntrials = 20_003", "'random'");
    assert_batches_are_single_games(&planned(&source), 2);
}

#[test]
fn random_minimax_keeps_the_guarantee() {
    let strategies = "{ name = 'minimax', tie = 'random' }";
    let source = guess("n = [64, 100, 1000]", strategies);
    let cells = played(&source).cells;
    let worst = Vec::from_iter(cells.iter().map(|cell| cell.tally.worst_outcome()));
    assert_eq!(worst, [7.0, 7.0, 10.0]);
}

#[test]
fn a_memory_player_who_circles_for_ever_is_unfinished() {
    let player = "{ name = 'forgetful', capacity = 2, tactic = 'both-at-once' }";
    let tally = first_cell("memory", "n = 2\ntrials = 3000", player).tally;
    // Only a lucky first turn, one in three, avoids the circle.
    assert!((tally.unfinished as f64 - 2000.0).abs() < 4.0 * (3000.0f64 * 2.0 / 9.0).sqrt());
    let mismatches = [(0.0, 3000 - tally.unfinished), (1040.0, tally.unfinished)];
    assert_eq!(Vec::from_iter(tally.histogram.pairs()), mismatches);
}

/// A change here changes every stored result's numbers, though not their distribution.
#[test]
fn streams_are_pinned() {
    let mut stream = StreamKey::named("guesslab").trial(7);
    assert_eq!(stream.bits(), 5182359091437377329);
    assert_eq!(stream.below(1000), 273);
}
