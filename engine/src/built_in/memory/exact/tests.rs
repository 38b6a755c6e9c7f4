use std::collections::HashSet;

use num_rational::Ratio;

use super::{blind, means, states};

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

/// Visits every way to finish `deal` with `left[face]` more cards of each face.
fn each_deal(left: &mut [usize], deal: &mut Vec<usize>, visit: &mut impl FnMut(&[usize])) {
    if left.iter().all(|&copies| copies == 0) {
        return visit(deal);
    }
    for face in 0..left.len() {
        if left[face] > 0 {
            left[face] -= 1;
            deal.push(face);
            each_deal(left, deal, visit);
            deal.pop();
            left[face] += 1;
        }
    }
}

/// At index k, the number of deals that take k mismatches.
fn count_deals(pairs: usize, known: usize) -> Vec<u64> {
    let mut counts = vec![0; pairs + 1];
    let mut copies = [vec![1; known], vec![2; pairs]].concat();
    each_deal(&mut copies, &mut Vec::new(), &mut |deal| {
        counts[mismatches(deal, known)] += 1
    });
    counts
}

/// The sum over all deals of the mismatches to this power.
fn power_sum(counts: &[u64], power: u32) -> u64 {
    let mut sum = 0;
    for (k, count) in (0u64..).zip(counts) {
        sum += k.pow(power) * count;
    }
    sum
}

#[track_caller]
fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() < tolerance,
        "{found}, not {expected}"
    );
}

#[test]
fn everything_matches_brute_force_over_all_deals() {
    for (pairs, known) in [
        (0, 2),
        (1, 0),
        (1, 3),
        (2, 0),
        (2, 3),
        (3, 1),
        (3, 2),
        (4, 0),
        (5, 0),
    ] {
        let counts = count_deals(pairs, known);
        let deals: u64 = counts.iter().sum();
        let total = power_sum(&counts, 1);
        let mean = total as f64 / deals as f64;
        let variance = power_sum(&counts, 2) as f64 / deals as f64 - mean * mean;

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
    let mut calls = 1;
    for (n, m) in called {
        calls += recurse(n, m, reached);
    }
    calls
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
        let variance: usize = (1..=pairs)
            .map(|left| (2 * left - 1) * (2 * left - 2))
            .sum();
        assert_close(distribution.mean(), blind::mean(pairs), 1e-9);
        assert_close(distribution.variance(), variance as f64, 1e-6);
    }
}
