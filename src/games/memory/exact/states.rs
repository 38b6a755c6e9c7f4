//! The recurrence behind F(n,m), for what is not a mean: fractions, spreads, whole laws and call counts.

use std::sync::Mutex;

use num_bigint::BigUint;
use num_rational::Ratio;

use crate::stats::Distribution;
use crate::support::sync::lock;

/// Limits on pairs plus known cards. Each keeps its computation to a few seconds.
pub const MAX_FRACTION: u64 = 1000;
pub const MAX_DISTRIBUTION: u64 = 2000;
pub const MAX_SD: u64 = 20_000;

/// One way that a turn can go from a state with u unseen cards.
struct Branch<'a, T> {
    /// Out of u · (u − 1).
    ways: u64,
    is_mismatch: bool,
    /// Whether it turns up one unseen card rather than two.
    is_single: bool,
    next: &'a T,
}

/// The value of (n, `known`) for each n up to `pairs`. `cleared(m)` is that of (0, m), and
/// `combine(n, m, branches)` gives the others.
fn sweep<T: Clone>(
    pairs: usize,
    known: usize,
    cleared: impl Fn(usize) -> T,
    combine: impl Fn(usize, usize, &[Branch<T>]) -> T,
) -> Vec<T> {
    let mut one_less: Vec<T> = (0..=pairs + known).map(cleared).collect();
    let mut two_less = Vec::new();
    let mut values = vec![one_less[known].clone()];
    for n in 1..=pairs {
        let mut row: Vec<T> = Vec::with_capacity(pairs + known - n + 1);
        for (m, same) in one_less[..=pairs + known - n].iter().enumerate() {
            let (paired, singles) = (2 * n as u64, m as u64);
            let branch = |ways, is_mismatch, is_single, next| Branch {
                ways,
                is_mismatch,
                is_single,
                next,
            };
            // A branch that cannot happen has no ways, and any state stands in for its own.
            let branches = [
                // The first card's partner is known.
                branch(
                    singles * (paired + singles - 1),
                    false,
                    true,
                    row.last().unwrap_or(same),
                ),
                // The second card is the first's partner.
                branch(paired, false, false, same),
                // The second card's partner is known, and that pair is taken next.
                branch(paired * singles, true, false, same),
                // Both cards are new.
                branch(
                    paired * (paired - 2),
                    true,
                    false,
                    two_less.get(m + 2).unwrap_or(same),
                ),
            ];
            row.push(combine(n, m, &branches));
        }
        values.push(row[known].clone());
        two_less = std::mem::replace(&mut one_less, row);
    }
    values
}

fn per_way(n: usize, m: usize) -> f64 {
    1.0 / ((2 * n + m) as f64 * (2 * n + m - 1) as f64)
}

/// F(pairs, known) exactly. It is carried as u! · F, a whole number, so only the end needs a gcd.
pub fn fraction(pairs: usize, known: usize) -> Ratio<BigUint> {
    let mut factorials = vec![BigUint::from(1u8)];
    for factor in 1..=2 * pairs + known {
        factorials.push(&factorials[factor - 1] * factor);
    }
    let scaled = sweep(
        pairs,
        known,
        |_| BigUint::ZERO,
        |n, m, branches| {
            let unseen = 2 * n + m;
            let term = |branch: &Branch<BigUint>| match branch {
                Branch {
                    is_single: true, ..
                } => branch.next * m,
                Branch {
                    is_mismatch: true, ..
                } => (branch.next + &factorials[unseen - 2]) * branch.ways,
                _ => branch.next * branch.ways,
            };
            branches.iter().map(term).sum()
        },
    );
    Ratio::new(scaled[pairs].clone(), factorials[2 * pairs + known].clone())
}

/// By the law of total variance, which subtracts no large squares.
pub fn sd(pairs: usize, known: usize) -> f64 {
    let moments = sweep(
        pairs,
        known,
        |_| (0.0, 0.0),
        |n, m, branches| {
            let outcome =
                |branch: &Branch<(f64, f64)>| branch.next.0 + f64::from(branch.is_mismatch);
            let mean = branches
                .iter()
                .map(|branch| branch.ways as f64 * outcome(branch))
                .sum::<f64>()
                * per_way(n, m);
            let spreads = branches.iter().map(|branch| {
                branch.ways as f64 * (branch.next.1 + (outcome(branch) - mean).powi(2))
            });
            (mean, spreads.sum::<f64>() * per_way(n, m))
        },
    );
    moments[pairs].1.sqrt()
}

/// For each n up to `pairs`, the probabilities of 0, 1, … mismatches, up to the worst case.
pub fn distributions(pairs: usize, known: usize) -> Vec<Vec<f64>> {
    sweep(
        pairs,
        known,
        |_| vec![1.0],
        |n, m, branches| {
            let mut chances = vec![0.0; super::worst(n as u64, m as u64) as usize + 1];
            for branch in branches.iter().filter(|branch| branch.ways > 0) {
                let weight = branch.ways as f64 * per_way(n, m);
                chances[usize::from(branch.is_mismatch)..]
                    .iter_mut()
                    .zip(branch.next)
                    .for_each(|(sum, next)| *sum += weight * next);
            }
            chances
        },
    )
}

/// The law of perfect play. One sweep gives all smaller sizes too, so it is kept.
pub fn perfect_law(pairs: usize) -> Option<Distribution> {
    static KNOWN: Mutex<Vec<Vec<f64>>> = Mutex::new(Vec::new());
    (pairs as u64 <= MAX_DISTRIBUTION).then(|| {
        let mut known = lock(&KNOWN);
        if known.len() <= pairs {
            *known = distributions(pairs.max(known.len() * 5 / 4), 0);
        }
        Distribution::from_dense(&known[pairs]).with_worst(Some(super::worst(pairs as u64, 0)))
    })
}

/// For each n up to `pairs`, the calls that the recursion makes without a cache.
/// With one pair left, it does not call the states that have none.
pub fn naive_calls(pairs: usize, known: usize) -> Vec<BigUint> {
    sweep(
        pairs,
        known,
        |_| BigUint::from(1u8),
        |n, _, branches| {
            let called = branches
                .iter()
                .filter(|branch| branch.ways > 0 && (n > 1 || branch.is_single));
            called.map(|branch| branch.next).sum::<BigUint>() + 1u8
        },
    )
}

/// The calls that do any work with a cache: one for each state that the recursion reaches.
pub fn cached_calls(pairs: usize, known: usize) -> u64 {
    let with_pairs: u64 = (0..pairs)
        .map(|taken| (known + taken / 2 * 2 + 1) as u64)
        .sum();
    let cleared = match pairs {
        0 => 1,
        1 => 0,
        _ => known + (pairs - 2) / 2 * 2 + 1,
    };
    with_pairs + cleared as u64
}
