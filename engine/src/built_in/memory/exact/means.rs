//! F(n,m) in floating point, one diagonal of constant u = 2n + m at a time.
//!
//! No entry depends on another of its diagonal, and only the last two diagonals are kept.

use std::hint::black_box;
use std::sync::Mutex;

use crate::game::SlowWork;
use crate::support::sync::lock;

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

/// F(pairs, 0). One sweep gives all smaller sizes too, so it is kept.
pub fn perfect(pairs: usize) -> f64 {
    static CACHE: Mutex<Vec<f64>> = Mutex::new(Vec::new());
    let mut cache = lock(&CACHE);
    if cache.len() <= pairs {
        // Growing by a quarter at least spares a rising series of sizes a sweep for each.
        *cache = perfect_up_to(pairs.max(cache.len() * 5 / 4));
    }
    cache[pairs]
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
            fill(diagonal, unseen as f64, sources);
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

fn fill(diagonal: &mut [f64], unseen: f64, sources: Sources) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has just been found to support AVX2.
        return unsafe { fill_with_avx2(diagonal, unseen, sources) };
    }
    fill_portably(diagonal, unseen, sources);
}

/// The same operations, four at a time. Rust fuses no multiply and add, so no bit changes.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn fill_with_avx2(diagonal: &mut [f64], unseen: f64, sources: Sources) {
    fill_portably(diagonal, unseen, sources);
}

/// The recurrence of `docs/methods/exact.md`, with the mismatches of its last two terms added up to u − 2.
#[inline(always)]
fn fill_portably(diagonal: &mut [f64], unseen: f64, sources: Sources) {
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

    /// The diagonal from n = 1 up, as each path that this processor has computes it from the
    /// earlier entries of `table`.
    fn diagonal_by_each_path(table: &[Vec<f64>], unseen: usize) -> Vec<Vec<f64>> {
        let mut paired_cards = Vec::new();
        let mut one_card_less = Vec::new();
        let mut one_pair_less = Vec::new();
        let mut two_pairs_less = Vec::new();
        for n in 1..=unseen / 2 {
            let m = unseen - 2 * n;
            paired_cards.push((2 * n) as f64);
            one_card_less.push(if m >= 1 { table[n][m - 1] } else { 0.0 });
            one_pair_less.push(table[n - 1][m]);
            two_pairs_less.push(if n >= 2 { table[n - 2][m + 2] } else { 0.0 });
        }
        let sources = Sources {
            paired_cards: &paired_cards,
            one_card_less: &one_card_less,
            one_pair_less: &one_pair_less,
            two_pairs_less: &two_pairs_less,
        };

        let mut results = Vec::new();
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            let mut diagonal = vec![f64::NAN; unseen / 2];
            // SAFETY: the processor has just been found to support AVX2.
            unsafe { fill_with_avx2(&mut diagonal, unseen as f64, sources) };
            results.push(diagonal);
        }
        let mut diagonal = vec![f64::NAN; unseen / 2];
        fill_portably(&mut diagonal, unseen as f64, sources);
        results.push(diagonal);
        results
    }

    #[test]
    fn each_path_follows_the_plain_recurrence_and_gives_the_same_bits() {
        let table = plain_recurrence();
        for unseen in 2..=MOST_UNSEEN {
            let results = diagonal_by_each_path(&table, unseen);
            for diagonal in &results {
                for (n, found) in (1..).zip(diagonal) {
                    let m = unseen - 2 * n;
                    let expected = table[n][m];
                    let error = (found - expected).abs();
                    assert!(
                        error <= 1e-14 * expected,
                        "F({n},{m}): {found}, not {expected}"
                    );
                }
            }
            for other in &results[1..] {
                assert_eq!(*other, results[0], "u = {unseen}");
            }
        }
    }
}
