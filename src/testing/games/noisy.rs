//! Guessing with wrong answers, in whole experiments.

use std::collections::BTreeMap;

use crate::built_in::noisy::Answer;
use crate::game::Variable;
use crate::results::StoredCell;
use crate::stats::Histogram;
use crate::support::rng::{Stream, StreamKey};
use crate::testing::common::{
    assert_batches_are_single_games, assert_mean, planned, played, study,
};
use crate::testing::single_games;

fn violations(x: u64, history: &[(u64, Answer)]) -> i64 {
    let contradicts = |&&(guess, answer): &&(u64, Answer)| match answer {
        Answer::Higher => x <= guess,
        Answer::Lower => x >= guess,
    };
    history.iter().filter(contradicts).count() as i64
}

fn source(keys: &str) -> String {
    format!("[[study]]\ngame = 'noisy'\n{keys}")
}

fn cells(keys: &str) -> Vec<StoredCell> {
    played(&source(keys)).cells
}

#[test]
fn without_noise_bayes_and_restart_are_bisection_and_sample_is_random() {
    let keys = "noise = 0\nn = 1000\nsecret = 'each'\ntrials = 40_000";
    let cells = played(&study("noisy", keys, "'bayes', 'restart', 'sample'")).cells;
    for cell in &cells[..2] {
        assert_eq!(cell.tally.histogram.sum().over(40), 8987.0);
        assert!(cell.exhaustive);
    }
    assert_mean(&cells[2].tally.histogram, 11.98591266282179, 0.0);
}

#[test]
fn with_noise_no_round_and_no_fixed_secret_passes_for_exact() {
    for cell in cells("n = 8\nsecret = ['each', 3]\ntrials = 80\nstrategies = 'bayes'") {
        assert!(!cell.exhaustive && !cell.deterministic);
    }
}

#[test]
fn huge_games_take_as_many_attempts_a_bit_as_the_channel_allows() {
    // A fifth of the answers are wrong, so each carries at most 1 − h(0.2) = 0.278 bits.
    let keys = "noise = 0.2\nn = ['2^30', '2^40', '2^63-1']\ntrials = 2000\n";
    let cells = cells(&format!("{keys}strategies = ['bayes', 'sample']"));
    assert!(cells.iter().all(|cell| cell.tally.unfinished == 0));
    let [small, large] = [0, 2].map(|at| cells[at].tally.histogram.moments().mean_estimate());
    let slope = (large.value - small.value) / 33.0;
    let se = libm::hypot(small.se.unwrap(), large.se.unwrap()) / 33.0;
    assert!((slope - 1.0 / 0.278072).abs() < 4.0 * se, "{slope} ± {se}");
}

/// By following every interval that `restart` can be in, attempt by attempt.
fn restart_by_brute_force(n: u64, noise: f64, weights: &[f64], cap: usize) -> Vec<f64> {
    let mut by_attempts = vec![0.0; cap + 1];
    let total: f64 = weights.iter().sum();
    for (secret, weight) in (1..).zip(weights) {
        let mut states = BTreeMap::from([((1, n), weight / total)]);
        for ended in &mut by_attempts[1..] {
            let mut next = BTreeMap::new();
            for ((low, high), chance) in states {
                let guess = (low + high) / 2;
                if guess == secret {
                    *ended += chance;
                    continue;
                }
                let higher = if secret > guess { 1.0 - noise } else { noise };
                for (left, share) in [
                    ((guess + 1, high), higher),
                    ((low, guess - 1), 1.0 - higher),
                ] {
                    let left = if left.0 > left.1 { (1, n) } else { left };
                    *next.entry(left).or_default() += chance * share;
                }
            }
            states = next;
        }
        by_attempts[cap] += states.values().sum::<f64>();
    }
    by_attempts
}

#[test]
fn the_exact_values_of_restart_are_those_of_brute_force() {
    for n in (1..=13).chain([24]) {
        for (secret, weights) in super::setters(n) {
            for (noise, cap) in [(0.0, 3), (0.1, 900), (0.3, 7), (0.3, 1500), (0.5, 40)] {
                let keys = format!(
                    "n = {n}\nnoise = {noise}\nsecret = {secret}\nmax_attempts = {cap}\n\
                     strategies = 'restart'"
                );
                let matchup = &planned(&source(&keys)).cells[0].matchup;
                let chances = restart_by_brute_force(n, noise, &weights, cap);
                let mean: f64 = (0..).zip(&chances).map(|(k, p)| f64::from(k) * p).sum();
                let exact = matchup.exact_mean(Variable::Outcome).unwrap();
                assert!((exact - mean).abs() < 1e-10, "{keys}: {exact}, {mean}");
                let distribution = matchup.exact_distribution(Variable::Outcome).unwrap();
                for (attempts, chance) in (0..).zip(chances) {
                    let exact = distribution.within(attempts, attempts);
                    assert!((exact - chance).abs() < 1e-12, "{keys}: {attempts}");
                }
            }
        }
    }
}

#[test]
fn restart_has_an_exact_mean_at_any_n_unless_the_cap_is_in_reach() {
    let keys = "n = '2^40'\nnoise = [0.02, 0.4]\ntrials = 3000\nmax_attempts = 5000";
    let [mild, wild] = &cells(&format!("{keys}\nstrategies = 'restart'"))[..] else {
        panic!()
    };
    assert_mean(&mild.tally.histogram, mild.exact_mean.unwrap(), 0.0);
    assert_eq!(wild.exact_mean, None);
}

#[test]
fn chains_in_lanes_are_the_referees() {
    // Some games outlast the lanes, and some meet the cap before or after that.
    let keys = "n = 3000\nnoise = 0.4\nmax_attempts = [20, 600]\ntrials = 300\nmeasures = 'work'
        strategies = [{ name = 'mcmc', beta = 0.7, n_iter = 9, edge = ['clamp', 'reject'], \
        start = ['uniform', 'previous'] }]";
    for StoredCell { tally, .. } in assert_batches_are_single_games(&planned(&source(keys)), 2) {
        let attempts = tally.histogram.sum().over(1);
        assert_eq!(tally.measures["work"].sum().over(9), attempts);
        assert!(tally.unfinished > 0);
    }
}

/// The chain as the rules define it, with the C library's kind of arithmetic and no shortcut.
fn plain_chain_game(n: u64, noise: f64, divisor: f64, rng: &mut Stream) -> i64 {
    let secret = rng.between(1, n);
    let mut history = Vec::new();
    let mut x = rng.between(1, n);
    loop {
        let all = Vec::from_iter((1..=n).map(|x| violations(x, &history)));
        let fewest = all.iter().min().unwrap();
        let first = all.iter().position(|count| count == fewest).unwrap();
        let last = all.iter().rposition(|count| count == fewest).unwrap();
        let sigma = ((last - first + 1) as f64 / divisor).max(1.0);
        for _ in 0..12 {
            let radius = (-2.0 * (1.0 - rng.unit()).ln()).sqrt();
            let normal = radius * (std::f64::consts::TAU * rng.unit()).cos();
            let y = x as i64 + (sigma * normal) as i64;
            if (1..=n as i64).contains(&y) {
                let rise = all[y as usize - 1] - all[x as usize - 1];
                if rng.unit() < (-1.5 * rise as f64).exp() {
                    x = y as u64;
                }
            }
        }
        if x == secret {
            return history.len() as i64 + 1;
        }
        let says_higher = (secret > x) != (rng.unit() < noise);
        history.push((x, Answer::higher_if(says_higher)));
    }
}

#[test]
fn a_chain_that_follows_the_width_plays_like_the_plain_one() {
    let keys = "n = 40\nnoise = 0.15\ntrials = 20_000
        strategies = [{ name = 'mcmc', beta = 1.5, n_iter = 12, sigma = 'width/2', \
        edge = 'reject', start = 'previous' }]";
    let mut rng = StreamKey::named("plain chain").trial(0);
    let games = (0..20_000).map(|_| (plain_chain_game(40, 0.15, 2.0, &mut rng), 1));
    let plain = Histogram::from_iter(games).moments().mean_estimate();
    let ours = &cells(keys)[0].tally.histogram;
    assert_mean(ours, plain.value, plain.se.unwrap());
}

#[test]
fn the_means_are_those_of_an_independent_program() {
    for (n, noise, strategy, mean, se) in [
        (100, 0.1, "'bayes'", 7.7106, 0.0052),
        (100, 0.1, "'sample'", 10.7639, 0.0074),
        (100, 0.1, "'restart'", 10.2118, 0.012),
        (100, 0.1, "'mcmc'", 10.5648, 0.0303),
        (100, 0.1, "{ name = 'mcmc', beta = 2.2 }", 12.1538, 0.0313),
        (1024, 0.2, "'bayes'", 21.7902, 0.0411),
        (1024, 0.2, "'sample'", 31.6555, 0.0529),
        (1024, 0.2, "'restart'", 61.7002, 0.2514),
    ] {
        let keys = format!("n = {n}\nnoise = {noise}\ntrials = 60_000\nstrategies = [{strategy}]");
        assert_mean(&cells(&keys)[0].tally.histogram, mean, se);
    }
}

#[test]
fn paired_strategies_meet_the_same_lies() {
    let keys = "n = 1000\nnoise = 0.3\npaired = true\nstrategies = ['bayes', 'sample']";
    let plan = planned(&source(keys));
    let [bayes, sample] = [0, 1].map(|at| single_games(&plan.cells[at], 20));
    let mut lies = 0;
    for (one, other) in bayes.iter().zip(&sample) {
        let both = one.moves.iter().zip(&other.moves);
        for (a, b) in both.take(one.moves.len().min(other.moves.len()) - 1) {
            assert_eq!(a.contains("untrue"), b.contains("untrue"));
            lies += u32::from(a.contains("untrue"));
        }
    }
    assert!(lies > 50, "{lies}");
}
