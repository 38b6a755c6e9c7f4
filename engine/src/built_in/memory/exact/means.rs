//! F(n,m) in floating point, one diagonal of constant u = 2n + m at a time.
//!
//! No entry depends on another of its diagonal, and only the last two diagonals are kept.

use std::hint::black_box;
use std::sync::Mutex;

use crate::game::SlowWork;
use crate::support::vectors::with_vectors;

/// Up to this size, a mean is quick enough for a dry run to compute it.
const SAMPLE_PAIRS: usize = 10_000;

pub fn slow_work(pairs: usize) -> Option<SlowWork> {
    (pairs > SAMPLE_PAIRS).then(|| SlowWork {
        name: "perfect play's means".into(),
        sample: || _ = black_box(mean(SAMPLE_PAIRS, 0)),
        times_as_long: (pairs as f64 / SAMPLE_PAIRS as f64).powi(2),
        is_one_at_a_time: false,
    })
}

/// F(pairs, known).
pub fn mean(pairs: usize, known: usize) -> f64 {
    let mut found = 0.0;
    diagonals(pairs, known, |unseen, by_pairs| {
        if unseen == 2 * pairs + known {
            found = by_pairs[pairs];
        }
    });
    found
}

/// F(pairs, 0).
pub fn perfect(pairs: usize) -> f64 {
    static CACHE: Mutex<Vec<f64>> = Mutex::new(Vec::new());
    super::cached(&CACHE, pairs, perfect_up_to)
}

/// F(n, 0) for each n up to `pairs`.
fn perfect_up_to(pairs: usize) -> Vec<f64> {
    let mut means = vec![0.0];
    diagonals(pairs, 0, |unseen, by_pairs| {
        if unseen % 2 == 0 {
            means.push(by_pairs[unseen / 2]);
        }
    });
    means
}

/// `table[n][m]` for all n up to `pairs` and m up to `known`.
pub fn table(pairs: usize, known: usize) -> Vec<Vec<f64>> {
    let mut table = vec![vec![0.0; known + 1]; pairs + 1];
    diagonals(pairs, known, |unseen, by_pairs| {
        let fewest_pairs = unseen.saturating_sub(known).div_ceil(2);
        let most_pairs = pairs.min(unseen / 2);
        for n in fewest_pairs..=most_pairs {
            table[n][unseen - 2 * n] = by_pairs[n];
        }
    });
    table
}

/// Visits each u from 2 up, with F(n, u − 2n) at index n for every state that F(pairs, known)
/// needs.
fn diagonals(pairs: usize, known: usize, mut visit: impl FnMut(usize, &[f64])) {
    // Entry n + 1 holds F(n, ·), so that n − 2 is in range for n = 1, where its weight is zero.
    let mut current = vec![0.0; pairs + 2];
    let mut one_back = vec![0.0; pairs + 2];
    let mut two_back = vec![0.0; pairs + 2];
    let paired_cards: Vec<f64> = (0..=pairs).map(|n| 2.0 * n as f64).collect();
    for unseen in 2..=2 * pairs + known {
        // No turn raises n + m, so states with more than pairs + known are never needed.
        let fewest_pairs = unseen.saturating_sub(pairs + known).max(1);
        let most_pairs = pairs.min(unseen / 2);
        if fewest_pairs <= most_pairs {
            let sources = Sources {
                paired_cards: &paired_cards[fewest_pairs..],
                one_card_less: &one_back[fewest_pairs + 1..],
                one_pair_less: &two_back[fewest_pairs..],
                two_pairs_less: &two_back[fewest_pairs - 1..],
            };
            let diagonal = &mut current[fewest_pairs + 1..most_pairs + 2];
            with_vectors(
                #[inline(always)]
                || fill(diagonal, unseen as f64, sources),
            );
        }
        visit(unseen, &current[1..]);
        // Each diagonal moves one back, and the oldest is written over next.
        std::mem::swap(&mut two_back, &mut one_back);
        std::mem::swap(&mut one_back, &mut current);
    }
}

/// What a diagonal is computed from. Each slice has an entry for each of its states (n, m).
#[derive(Clone, Copy)]
struct Sources<'a> {
    /// 2n
    paired_cards: &'a [f64],
    /// F(n, m − 1)
    one_card_less: &'a [f64],
    /// F(n − 1, m)
    one_pair_less: &'a [f64],
    /// F(n − 2, m + 2)
    two_pairs_less: &'a [f64],
}

/// The recurrence of `docs/methods/exact.md`, with the mismatches of its last two terms added up to u − 2.
#[inline(always)]
fn fill(diagonal: &mut [f64], unseen: f64, sources: Sources) {
    // Slices of one length need no bounds checks, so the loop is vectorised.
    let length = diagonal.len();
    let paired_cards = &sources.paired_cards[..length];
    let one_card_less = &sources.one_card_less[..length];
    let one_pair_less = &sources.one_pair_less[..length];
    let two_pairs_less = &sources.two_pairs_less[..length];
    let per_card = 1.0 / unseen;
    let per_two_cards = 1.0 / (unseen * (unseen - 1.0));
    for i in 0..length {
        let paired = paired_cards[i];
        let known = unseen - paired;
        let second_card =
            (known + 1.0) * one_pair_less[i] + (paired - 2.0) * two_pairs_less[i] + (unseen - 2.0);
        diagonal[i] = known * per_card * one_card_less[i] + paired * per_two_cards * second_card;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Enough for diagonals of every length from 1 to 200.
    const MOST_UNSEEN: usize = 400;

    /// `table[n][m]`, term by term as `docs/methods/exact.md` states it.
    fn plain_recurrence() -> Vec<Vec<f64>> {
        let mut table = vec![vec![0.0; MOST_UNSEEN + 1]; MOST_UNSEEN / 2 + 1];
        for n in 1..=MOST_UNSEEN / 2 {
            for m in 0..=MOST_UNSEEN - 2 * n {
                let unseen = (2 * n + m) as f64;
                let mut second_card = table[n - 1][m] + m as f64 * (table[n - 1][m] + 1.0);
                if n >= 2 {
                    second_card += (2 * n - 2) as f64 * (table[n - 2][m + 2] + 1.0);
                }
                table[n][m] = (2 * n) as f64 / (unseen * (unseen - 1.0)) * second_card;
                if m >= 1 {
                    table[n][m] += m as f64 / unseen * table[n][m - 1];
                }
            }
        }
        table
    }

    #[test]
    fn each_path_follows_the_plain_recurrence_and_gives_the_same_bits() {
        let table = plain_recurrence();
        for unseen in 2..=MOST_UNSEEN {
            let diagonal = |entry: &dyn Fn(usize, usize) -> f64| {
                Vec::from_iter((1..=unseen / 2).map(|n| entry(n, unseen - 2 * n)))
            };
            let sources = Sources {
                paired_cards: &diagonal(&|n, _| (2 * n) as f64),
                one_card_less: &diagonal(&|n, m| if m >= 1 { table[n][m - 1] } else { 0.0 }),
                one_pair_less: &diagonal(&|n, m| table[n - 1][m]),
                two_pairs_less: &diagonal(&|n, m| if n >= 2 { table[n - 2][m + 2] } else { 0.0 }),
            };
            let mut portable = vec![f64::NAN; unseen / 2];
            let mut widest = portable.clone();
            fill(&mut portable, unseen as f64, sources);
            with_vectors(
                #[inline(always)]
                || fill(&mut widest, unseen as f64, sources),
            );
            assert_eq!(portable, widest, "u = {unseen}");
            for (found, expected) in widest.iter().zip(diagonal(&|n, m| table[n][m])) {
                let error = (found - expected).abs();
                assert!(error <= 1e-14 * expected, "{found}, not {expected}");
            }
        }
    }
}
