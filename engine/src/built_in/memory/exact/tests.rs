use std::collections::HashSet;

use num_rational::Ratio;

use super::{blind, means, states};
use crate::built_in::memory::deck::all_deals;

/// Plays perfectly from left to right. Faces below `known` have had their other card seen.
fn mismatches(deal: &[usize], known: usize) -> usize {
    let mut seen: HashSet<usize> = (0..known).collect();
    let mut cards = deal.iter();
    let mut count = 0;
    while let Some(first) = cards.next() {
        if seen.insert(*first) {
            let second = cards.next().unwrap();
            seen.insert(*second);
            count += usize::from(first != second);
        }
    }
    count
}

#[track_caller]
fn assert_close(found: f64, expected: f64, tolerance: f64) {
    let error = (found - expected).abs();
    assert!(error < tolerance, "{found}, not {expected}");
}

#[test]
fn everything_matches_brute_force_over_all_deals() {
    let at_the_start = [(1, 0), (2, 0), (4, 0), (5, 0)];
    let under_way = [(0, 2), (1, 3), (2, 3), (3, 1), (3, 2)];
    for (pairs, known) in at_the_start.into_iter().chain(under_way) {
        // At index k, the number of deals that take k mismatches.
        let mut counts = vec![0u64; pairs + 1];
        for deal in all_deals(&[vec![1; known], vec![2; pairs]].concat()) {
            counts[mismatches(&deal, known)] += 1;
        }
        let [deals, total, squares] = [0, 1, 2].map(|power| {
            let terms = (0u64..).zip(&counts).map(|(k, count)| k.pow(power) * count);
            terms.sum::<u64>()
        });
        let mean = total as f64 / deals as f64;
        let variance = squares as f64 / deals as f64 - mean * mean;

        let fraction = Ratio::new(total.into(), deals.into());
        assert_eq!(states::fraction(pairs, known), fraction);
        assert_close(means::mean(pairs, known), mean, 1e-14);
        let table = means::table(pairs + 1, known + 2);
        assert_close(table[pairs][known], mean, 1e-14);
        assert_close(states::sd(pairs, known).powi(2), variance, 1e-12);

        let distribution = &states::distributions(pairs, known)[pairs];
        let worst = counts.iter().rposition(|&count| count > 0).unwrap();
        assert_eq!(distribution.len(), worst + 1);
        for (&probability, &count) in distribution.iter().zip(&counts) {
            assert_close(probability, count as f64 / deals as f64, 1e-14);
        }
    }
}

/// Makes the calls of the naive recursion and counts them.
fn recurse(n: usize, m: usize, reached: &mut HashSet<(usize, usize)>) -> u64 {
    reached.insert((n, m));
    let called = match (n, m) {
        (0, _) | (1, 0) => vec![],
        (1, _) => vec![(1, m - 1)],
        (_, 0) => vec![(n - 1, 0), (n - 2, 2)],
        _ => vec![(n - 1, m), (n - 1, m), (n - 2, m + 2), (n, m - 1)],
    };
    let further = called.into_iter().map(|(n, m)| recurse(n, m, reached));
    1 + further.sum::<u64>()
}

#[test]
fn call_counts_match_the_real_recursion() {
    for pairs in 0..8 {
        for known in 0..4 {
            let mut reached = HashSet::new();
            let calls = recurse(pairs, known, &mut reached);
            assert_eq!(states::naive_calls(pairs, known)[pairs], calls.into());
            let cached = states::cached_calls(pairs, known);
            assert_eq!(cached, reached.len() as u64, "({pairs}, {known})");
        }
    }
}

#[test]
fn a_mean_does_not_depend_on_how_far_the_sweep_went() {
    means::perfect(3000);
    for pairs in 1..60 {
        assert_eq!(means::perfect(pairs), means::mean(pairs, 0));
    }
}

#[test]
fn the_mean_approaches_its_asymptote() {
    // Velleman and Warrington (2013); the remainder shrinks like 1/n.
    let ln_2 = std::f64::consts::LN_2;
    let asymptote = (2.0 - 2.0 * ln_2) * 3000.0 + 0.875 - 2.0 * ln_2;
    assert_close(means::perfect(3000), asymptote, 1e-4);
}

#[test]
fn blind_play_has_the_moments_of_its_geometric_waits() {
    for pairs in [1, 2, 8, 60] {
        let distribution = blind::distribution(pairs).unwrap();
        let variances = (1..=pairs).map(|left| (2 * left - 1) * (2 * left - 2));
        let variance: usize = variances.sum();
        assert_close(distribution.mean(), blind::mean(pairs), 1e-9);
        assert_close(distribution.variance(), variance as f64, 1e-6);
    }
}
