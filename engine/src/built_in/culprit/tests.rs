//! The exact values against brute force, `bayes` against its definition, and its promise.

use proptest::prelude::*;

use super::budget::Budget;
use super::information::Channel;
use super::rules::Rates;
use super::strategies::bayes::KnownRates;
use super::strategies::retry::exact::without_cap;
use super::{Move, Strategy, Test, View};
use crate::support::rng::StreamKey;
use crate::testing::seeded;

fn rates(repro: f64, false_fail: f64) -> Rates {
    Rates { repro, false_fail }
}

fn bits(chance: f64) -> f64 {
    let term = |p: f64| if p > 0.0 { -p * p.log2() } else { 0.0 };
    term(chance) + term(1.0 - chance)
}

/// Of a test of each commit below n.
fn plain_informations(posterior: &[f64], rates: Rates) -> Vec<f64> {
    let information = |commit| {
        let bad: f64 = posterior[..commit].iter().sum();
        let failing = bad * rates.repro + (1.0 - bad) * rates.false_fail;
        bits(failing) - (bad * bits(rates.repro) + (1.0 - bad) * bits(rates.false_fail))
    };
    (1..posterior.len()).map(information).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn bayes_makes_the_moves_of_its_definition(
        n in 1..70u64,
        repro in prop::sample::select(vec![0.3, 0.5, 0.8, 1.0]),
        false_fail in prop::sample::select(vec![0.0, 0.05, 0.2]),
        confidence in prop::sample::select(vec![0.4, 0.95, 0.9999]),
        seed in 0..1000u64,
    ) {
        let rates = rates(repro, false_fail);
        let mut rng = StreamKey::named("definition").trial(seed);
        let secret = rng.between(1, n);
        let mut posterior = vec![1.0 / n as f64; n as usize];
        let mut history = Vec::new();
        let mut bayes = KnownRates::new(rates, confidence);
        bayes.start(n, &mut rng);
        loop {
            let view = View { n, repro, false_fail, max_tests: u64::MAX, history: &history };
            let chosen = bayes.next_move(&view, &mut rng);
            let lowest_best = |values: &[f64]| {
                let best = values.iter().copied().fold(0.0, f64::max);
                1 + values.iter().position(|&value| value >= best - 1e-13).unwrap() as u64
            };
            if posterior.iter().any(|&chance| chance >= confidence - 1e-13) {
                prop_assert_eq!(chosen, Move::Name(lowest_best(&posterior)));
                break;
            }
            let informations = plain_informations(&posterior, rates);
            let Move::Test(commit) = chosen else { panic!("it has named a commit too early") };
            // Commits that are all but ruled out tie with their neighbours within rounding.
            let best = lowest_best(&informations);
            let between = posterior[best as usize..commit as usize].iter().sum::<f64>();
            prop_assert!(commit == best || (between > 0.0 && between < 1e-9), "{commit}, {best}");

            let failed = rng.unit() < rates.of_failing(commit >= secret);
            history.push(Test { commit, failed });
            for (first_bad, chance) in (1..).zip(&mut posterior) {
                *chance *= rates.of(failed, commit >= first_bad);
            }
            let total: f64 = posterior.iter().sum();
            posterior.iter_mut().for_each(|chance| *chance /= total);
        }
    }
}

#[test]
fn capacities_are_the_textbooks() {
    let in_bits = |rates| Channel::new(rates).capacity() / std::f64::consts::LN_2;
    // The noiseless channel, the binary symmetric one, and the Z channel.
    assert!((in_bits(rates(1.0, 0.0)) - 1.0).abs() < 1e-12);
    assert!((in_bits(rates(0.8, 0.2)) - (1.0 - bits(0.2))).abs() < 1e-12);
    assert!((in_bits(rates(0.5, 0.0)) - 1.25f64.log2()).abs() < 1e-12);
}

#[test]
fn the_retries_of_a_budget_are_those_of_a_plain_scan() {
    for (repro, false_fail) in [
        (0.3, 0.0),
        (1.0, 0.0),
        (0.05, 0.0001),
        (0.8, 0.2),
        (0.5, 0.001),
    ] {
        for n in [1, 2, 100, 1000] {
            for confidence in [0.0, 0.5, 0.95, 0.999] {
                let budget = Budget::new(n, rates(repro, false_fail), confidence);
                let wrong_at = |times| without_cap(&budget.rules, times).wrong;
                let enough = (1..500).find(|&times| wrong_at(times) <= 1.0 - confidence);
                let safest = (1..500).min_by(|&a, &b| wrong_at(a).total_cmp(&wrong_at(b)));
                let retries = budget.retries();
                let case = (n, repro, false_fail, confidence);
                assert_eq!(Some(retries.times), enough.or(safest), "{case:?}");
                assert_eq!(retries.is_enough, enough.is_some(), "{case:?}");
            }
        }
    }
}
