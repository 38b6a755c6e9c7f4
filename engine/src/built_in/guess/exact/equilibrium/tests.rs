use std::rc::Rc;

use super::folded::Reply;
use super::*;

/// The least expected attempts by the plain cubic recurrence, which shares no code with `Tree`.
fn least_mean(setter: &[f64]) -> f64 {
    let n = setter.len();
    let mut cost = vec![vec![0.0; n + 1]; n + 1];
    for start in (0..n).rev() {
        for end in start + 1..=n {
            let costs = (start..end).map(|root| cost[start][root] + cost[root + 1][end]);
            let least = costs.fold(f64::INFINITY, f64::min);
            cost[start][end] = least + setter[start..end].iter().sum::<f64>();
        }
    }
    cost[0][n]
}

/// The expected attempts of a mix of trees against its worst secret.
fn worst_mean(mix: &[(f64, Tree)], n: u64) -> f64 {
    let means = (1..=n).map(|secret| {
        let part = |(share, tree): &(f64, Tree)| share * f64::from(tree.play(secret));
        mix.iter().map(part).sum()
    });
    means.fold(0.0, f64::max)
}

/// The bounds are free of rounding, so recomputing them must give the very same numbers.
fn assert_certified(found: &Equilibrium) {
    let n = found.setter.len() as u64;
    assert!(found.setter.iter().all(|&probability| probability >= 0.0));
    assert!(found.mix.iter().all(|&(share, _)| share > 0.0));
    assert_eq!(found.setter.iter().sum::<f64>(), 1.0);
    assert_eq!(found.mix.iter().map(|(share, _)| share).sum::<f64>(), 1.0);

    assert_eq!(found.upper, worst_mean(&found.mix, n), "n = {n}");
    assert_eq!(found.lower, least_mean(&found.setter), "n = {n}");
    assert!(found.lower <= found.upper, "n = {n}");
}

fn assert_solved(n: usize) -> Equilibrium {
    let found = solve(n, DEFAULT_BUDGET);
    let Equilibrium { lower, upper, .. } = found;
    assert!(found.is_solved(), "n = {n}: {lower} to {upper}");
    assert_certified(&found);
    found
}

#[test]
fn matches_the_reference_values() {
    for (n, value) in [
        (1, 1.0),
        (2, 1.5),
        (3, 9.0 / 5.0),
        (5, 20.0 / 9.0),
        (11, 187.0 / 62.0),
        (12, 1461.0 / 470.0),
        (31, 1253.0 / 296.0),
        (100, 296.0 / 51.0),
        (127, 6.0890841851),
        (200, 6.767326732673),
    ] {
        let found = assert_solved(n);
        assert!((found.lower - value).abs() <= TOLERANCE, "n = {n}");
        assert!((found.upper - value).abs() <= TOLERANCE, "n = {n}");
    }
}

#[test]
fn solves_small_games_and_some_past_the_published_ones() {
    for n in (1..=70).chain([256, 257, 400]) {
        assert_solved(n);
    }
}

#[test]
fn a_larger_budget_never_gives_a_worse_bracket() {
    let mut previous = solve(63, 0);
    assert!(!previous.is_solved());
    for budget in (0..200).chain([u64::MAX]) {
        let found = solve(63, budget);
        assert_certified(&found);
        assert!(found.iterations <= budget);
        assert!(found.lower >= previous.lower);
        assert!(found.upper <= previous.upper);
        previous = found;
    }
    assert!(previous.is_solved());
}

#[test]
fn a_small_budget_brackets_a_large_game() {
    let found = solve(1_000, 50);
    assert_eq!(found.iterations, 50);
    assert!(!found.is_solved());
    assert_certified(&found);
    assert!(solve(MAX_N as usize, 0).lower > found.upper);
}

#[test]
fn is_deterministic() {
    let first = solve(127, DEFAULT_BUDGET);
    let second = solve(127, DEFAULT_BUDGET);
    assert_eq!(format!("{first:?}"), format!("{second:?}"));
}

#[test]
fn the_linear_program_solves_the_restricted_game() {
    let (mut certificate, _) = Certificate::new(3, &[1.0, 1.0]);
    let trees = [[0.0, 1.0, 0.0], [2.0, 0.0, 1.0]].map(|weights| Tree::optimal(&weights));
    let replies = trees.map(|tree| Rc::new(Reply::new(tree)));
    let (setter, mix) = linear_program::solve(&replies).unwrap();
    certificate.offer_setter(&setter);
    certificate.offer_mix(&mix, &replies);
    assert!(certificate.gap() < 1e-12);
}

#[test]
fn nonsense_from_a_solver_leaves_the_certificate_sound() {
    let (mut certificate, reply) = Certificate::new(3, &[1.0, 1.0]);
    let replies = [reply.clone(), reply];
    let (nan, infinity) = (f64::NAN, f64::INFINITY);
    for weights in [[0.0, 0.0], [nan, 1.0], [infinity, 1.0], [-1.0, 3.0]] {
        certificate.offer_setter(&weights);
        certificate.offer_mix(&weights, &replies);
    }
    assert_certified(&certificate.into_equilibrium(0));
}

#[test]
#[ignore = "a sweep that takes several seconds"]
fn solves_every_n_up_to_300() {
    for n in 1..=300 {
        assert_solved(n);
    }
}
