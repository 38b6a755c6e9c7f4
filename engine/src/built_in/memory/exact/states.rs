//! The recurrence behind F(n,m), for what is not a mean: fractions, standard deviations, whole
//! distributions and call counts.
//!
//! `sweep` walks through the states. Each quantity gives it a function that computes the value of a
//! state from those of the states that one turn leads to.

use std::sync::Mutex;

use num_bigint::BigUint;
use num_rational::Ratio;

use super::{cached, factorials, worst};
use crate::stats::Distribution;

/// Limits on pairs plus known cards. Each keeps its computation to a few seconds.
pub const MAX_FRACTION: u64 = 1000;
pub const MAX_DISTRIBUTION: u64 = 2000;
pub const MAX_SD: u64 = 20_000;

/// One way that a turn can go from a state with u unseen cards.
struct Branch<'a, T> {
    /// Out of u · (u − 1).
    ways: u64,
    turn: Turn,
    /// The value of the state that it leads to.
    next: &'a T,
}

#[derive(Clone, Copy, PartialEq)]
enum Turn {
    /// The only one that turns up one unseen card rather than two.
    KnownPair,
    LuckyPair,
    Mismatch,
}

/// The value of (n, `known`) for each n up to `pairs`. Every state with no pairs has the value
/// `cleared`, and `combine(n, m, branches)` gives the others.
fn sweep<T: Clone>(
    pairs: usize,
    known: usize,
    cleared: T,
    combine: impl Fn(usize, usize, &[Branch<T>]) -> T,
) -> Vec<T> {
    // The rows for n − 1 and n − 2, indexed by m.
    let mut one_less = vec![cleared; pairs + known + 1];
    let mut two_less = Vec::new();
    let mut values = vec![one_less[known].clone()];
    for n in 1..=pairs {
        let most_known = pairs + known - n;
        let mut row: Vec<T> = Vec::with_capacity(most_known + 1);
        for (m, one_pair_less) in one_less[..=most_known].iter().enumerate() {
            // A branch to a state that does not exist has no ways, so any value can stand in.
            let one_card_less = row.last().unwrap_or(one_pair_less);
            let two_pairs_less = two_less.get(m + 2).unwrap_or(one_pair_less);
            let (paired, singles) = (2 * n as u64, m as u64);
            let with_known_partner = singles * (paired + singles - 1);
            let branch = |ways, turn, next| Branch { ways, turn, next };
            let branches = [
                // The first card's partner is known.
                branch(with_known_partner, Turn::KnownPair, one_card_less),
                // The second card is the first's partner.
                branch(paired, Turn::LuckyPair, one_pair_less),
                // The second card's partner is known, and that pair is taken next.
                branch(paired * singles, Turn::Mismatch, one_pair_less),
                // Both cards are new.
                branch(paired * (paired - 2), Turn::Mismatch, two_pairs_less),
            ];
            row.push(combine(n, m, &branches));
        }
        values.push(row[known].clone());
        two_less = one_less;
        one_less = row;
    }
    values
}

/// The probability of each of the u · (u − 1) ways.
fn per_way(n: usize, m: usize) -> f64 {
    let unseen = 2 * n + m;
    1.0 / (unseen as f64 * (unseen - 1) as f64)
}

/// F(pairs, known) exactly. It is carried as u! · F, a whole number, so only the end needs a gcd.
pub fn fraction(pairs: usize, known: usize) -> Ratio<BigUint> {
    let unseen = 2 * pairs + known;
    let factorials = factorials(unseen);
    let scaled = sweep(pairs, known, BigUint::ZERO, |n, m, branches| {
        let one_mismatch = &factorials[2 * n + m - 2];
        let terms = branches.iter().map(|branch| match branch.turn {
            // Its next value is scaled by (u − 1)!, so it holds the factor u − 1 of the ways.
            Turn::KnownPair => branch.next * m,
            Turn::LuckyPair => branch.next * branch.ways,
            Turn::Mismatch => (branch.next + one_mismatch) * branch.ways,
        });
        terms.sum()
    });
    Ratio::new(scaled[pairs].clone(), factorials[unseen].clone())
}

/// The standard deviation of the mismatches.
pub fn sd(pairs: usize, known: usize) -> f64 {
    let moments = sweep(pairs, known, Moments::default(), moments);
    moments[pairs].variance.sqrt()
}

#[derive(Clone, Copy, Default)]
struct Moments {
    mean: f64,
    variance: f64,
}

/// By the law of total variance, which subtracts no large squares.
#[inline]
fn moments(n: usize, m: usize, branches: &[Branch<Moments>]) -> Moments {
    let mean_of =
        |branch: &Branch<Moments>| branch.next.mean + f64::from(branch.turn == Turn::Mismatch);
    let weighted_means = branches.iter().map(|each| each.ways as f64 * mean_of(each));
    let mean = weighted_means.sum::<f64>() * per_way(n, m);
    let weighted_squares = branches.iter().map(|branch| {
        let offset = mean_of(branch) - mean;
        branch.ways as f64 * (branch.next.variance + offset.powi(2))
    });
    let variance = weighted_squares.sum::<f64>() * per_way(n, m);
    Moments { mean, variance }
}

/// For each n up to `pairs`, the probabilities of 0, 1, … mismatches, up to the worst case.
pub fn distributions(pairs: usize, known: usize) -> Vec<Vec<f64>> {
    sweep(pairs, known, vec![1.0], distribution)
}

fn distribution(n: usize, m: usize, branches: &[Branch<Vec<f64>>]) -> Vec<f64> {
    let mut probabilities = vec![0.0; worst(n as u64, m as u64) as usize + 1];
    for branch in branches.iter().filter(|branch| branch.ways > 0) {
        let weight = branch.ways as f64 * per_way(n, m);
        // A mismatch moves the whole distribution up by one.
        let shifted = &mut probabilities[usize::from(branch.turn == Turn::Mismatch)..];
        for (sum, next) in shifted.iter_mut().zip(branch.next) {
            *sum += weight * next;
        }
    }
    probabilities
}

/// The distribution of perfect play.
pub fn perfect_distribution(pairs: usize) -> Option<Distribution> {
    static CACHE: Mutex<Vec<Vec<f64>>> = Mutex::new(Vec::new());
    if pairs as u64 > MAX_DISTRIBUTION {
        return None;
    }
    let chances = cached(&CACHE, pairs, |most| distributions(most, 0));
    Some(Distribution::from_dense(&chances).with_highest(Some(worst(pairs as u64, 0) as i64)))
}

/// For each n up to `pairs`, the calls that the recursion makes without a cache.
pub fn naive_calls(pairs: usize, known: usize) -> Vec<BigUint> {
    sweep(pairs, known, BigUint::from(1u8), calls)
}

fn calls(n: usize, _m: usize, branches: &[Branch<BigUint>]) -> BigUint {
    let mut calls = BigUint::from(1u8);
    for branch in branches {
        // With one pair left, the recursion does not call the states that have none.
        if branch.ways > 0 && (n > 1 || branch.turn == Turn::KnownPair) {
            calls += branch.next;
        }
    }
    calls
}

/// The calls that do any work with a cache: one for each state that the recursion reaches.
pub fn cached_calls(pairs: usize, known: usize) -> u64 {
    let with_pairs: u64 = (0..pairs).map(|gone| states_in_row(known, gone)).sum();
    let cleared = match pairs {
        0 => 1,
        1 => 0,
        // Only (2, m) calls a state with no pairs, and it calls just one.
        _ => states_in_row(known, pairs - 2),
    };
    with_pairs + cleared
}

/// How many values m can have once n has fallen by `gone`. It can fall to 0, and it rises only by
/// two at a time, when n falls by two.
fn states_in_row(known: usize, gone: usize) -> u64 {
    let most_known = known + gone / 2 * 2;
    most_known as u64 + 1
}
