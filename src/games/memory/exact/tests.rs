use std::collections::HashSet;

use super::{blind, means, states};

/// Plays perfectly from left to right. Faces below `known` have had their other card seen.
fn mismatches(deal: &[usize], known: usize) -> usize {
    let mut seen: HashSet<usize> = (0..known).collect();
    let (mut cards, mut count) = (deal.iter(), 0);
    while let Some(first) = cards.next() {
        if seen.insert(*first) {
            let second = cards.next().unwrap();
            seen.insert(*second);
            count += usize::from(first != second);
        }
    }
    count
}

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
        let mut counts = vec![0u64; pairs + 1];
        let mut copies = [vec![1; known], vec![2; pairs]].concat();
        each_deal(&mut copies, &mut Vec::new(), &mut |deal| {
            counts[mismatches(deal, known)] += 1
        });
        let deals: u64 = counts.iter().sum();
        let moment = |power| {
            (0u64..)
                .zip(&counts)
                .map(|(k, count)| k.pow(power) * count)
                .sum::<u64>()
        };
        let mean = moment(1) as f64 / deals as f64;

        assert_eq!(
            states::fraction(pairs, known),
            num_rational::Ratio::new(moment(1).into(), deals.into())
        );
        assert!((means::mean(pairs, known) - mean).abs() < 1e-14);
        assert!((means::table(pairs + 1, known + 2)[pairs][known] - mean).abs() < 1e-14);
        assert!(
            (states::sd(pairs, known).powi(2) - (moment(2) as f64 / deals as f64 - mean * mean))
                .abs()
                < 1e-12
        );
        let chances = &states::distributions(pairs, known)[pairs];
        assert_eq!(
            chances.len(),
            counts.iter().rposition(|&count| count > 0).unwrap() + 1
        );
        assert!(
            chances
                .iter()
                .zip(&counts)
                .all(|(chance, &count)| (chance - count as f64 / deals as f64).abs() < 1e-14)
        );
    }
}

fn recurse(n: usize, m: usize, reached: &mut HashSet<(usize, usize)>) -> u64 {
    reached.insert((n, m));
    let called = match (n, m) {
        (0, _) | (1, 0) => vec![],
        (1, _) => vec![(1, m - 1)],
        (_, 0) => vec![(n - 1, 0), (n - 2, 2)],
        _ => vec![(n - 1, m), (n - 1, m), (n - 2, m + 2), (n, m - 1)],
    };
    1 + called
        .into_iter()
        .map(|(n, m)| recurse(n, m, reached))
        .sum::<u64>()
}

#[test]
fn call_counts_match_the_real_recursion() {
    for (pairs, known) in (0..8).flat_map(|pairs| (0..4).map(move |known| (pairs, known))) {
        let mut reached = HashSet::new();
        assert_eq!(
            states::naive_calls(pairs, known)[pairs],
            recurse(pairs, known, &mut reached).into()
        );
        assert_eq!(
            states::cached_calls(pairs, known),
            reached.len() as u64,
            "({pairs}, {known})"
        );
    }
}

#[test]
fn a_mean_does_not_depend_on_how_far_the_sweep_went() {
    let far = means::perfect(3000);
    assert!((1..60).all(|pairs| means::perfect(pairs) == means::mean(pairs, 0)));
    // Velleman and Warrington (2013); the remainder shrinks like 1/n.
    let ln_2 = std::f64::consts::LN_2;
    assert!((far - ((2.0 - 2.0 * ln_2) * 3000.0 + 0.875 - 2.0 * ln_2)).abs() < 1e-4);
}

#[test]
fn the_blind_law_has_the_moments_of_its_geometric_waits() {
    for pairs in [1, 2, 8, 60] {
        let law = blind::law(pairs).unwrap();
        let variance: usize = (1..=pairs)
            .map(|left| (2 * left - 1) * (2 * left - 2))
            .sum();
        assert!(
            (law.mean() - blind::mean(pairs)).abs() < 1e-9
                && (law.variance() - variance as f64).abs() < 1e-6
        );
    }
}
