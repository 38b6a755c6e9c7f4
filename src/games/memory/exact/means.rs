//! F(n,m) in floating point, one diagonal of constant u = 2n + m at a time.
//!
//! No entry depends on another of its diagonal, and only the last two diagonals are kept.

use std::sync::{LazyLock, Mutex};
use std::time::Instant;

use crate::support::sync::lock;

/// The size that [`expected_seconds`] times.
pub const TIMED_PAIRS: u64 = 10_000;

/// How long the mean will take on this machine.
pub fn expected_seconds(pairs: u64) -> f64 {
    static TIMED: LazyLock<f64> = LazyLock::new(|| {
        let began = Instant::now();
        std::hint::black_box(mean(TIMED_PAIRS as usize, 0));
        began.elapsed().as_secs_f64()
    });
    *TIMED * (pairs as f64 / TIMED_PAIRS as f64).powi(2)
}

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
    static KNOWN: Mutex<Vec<f64>> = Mutex::new(Vec::new());
    let mut known = lock(&KNOWN);
    if known.len() <= pairs {
        let mut means = vec![0.0];
        diagonals(pairs.max(known.len() * 5 / 4), 0, |unseen, by_pairs| {
            if unseen % 2 == 0 {
                means.push(by_pairs[unseen / 2]);
            }
        });
        *known = means;
    }
    known[pairs]
}

/// `table[n][m]` for all n up to `pairs` and m up to `known`.
pub fn table(pairs: usize, known: usize) -> Vec<Vec<f64>> {
    let mut table = vec![vec![0.0; known + 1]; pairs + 1];
    diagonals(pairs, known, |unseen, by_pairs| {
        for n in unseen.saturating_sub(known).div_ceil(2)..=pairs.min(unseen / 2) {
            table[n][unseen - 2 * n] = by_pairs[n];
        }
    });
    table
}

/// Visits each u from 2 up, with F(n, u − 2n) at index n for every state that F(pairs, known) needs.
fn diagonals(pairs: usize, known: usize, mut visit: impl FnMut(usize, &[f64])) {
    // Entry n + 1 holds F(n, ·), so that n − 2 is in range for n = 1, where its weight is zero.
    let [mut current, mut previous, mut before] = [(); 3].map(|()| vec![0.0; pairs + 2]);
    let paired_cards: Vec<f64> = (0..=pairs).map(|n| 2.0 * n as f64).collect();
    for unseen in 2..=2 * pairs + known {
        let (low, high) = (
            unseen.saturating_sub(pairs + known).max(1),
            pairs.min(unseen / 2),
        );
        if low <= high {
            let sources = [
                &paired_cards[low..],
                &previous[low + 1..],
                &before[low..],
                &before[low - 1..],
            ];
            fill(&mut current[low + 1..high + 2], unseen as f64, sources);
        }
        visit(unseen, &current[1..]);
        (before, previous, current) = (previous, current, before);
    }
}

fn fill(diagonal: &mut [f64], unseen: f64, sources: [&[f64]; 4]) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has just been found to support AVX2.
        return unsafe { fill_with_avx2(diagonal, unseen, sources) };
    }
    fill_portably(diagonal, unseen, sources);
}

/// The same operations, four at a time. Rust fuses no multiply and add, so the bits are the same too.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn fill_with_avx2(diagonal: &mut [f64], unseen: f64, sources: [&[f64]; 4]) {
    fill_portably(diagonal, unseen, sources);
}

#[inline(always)]
fn fill_portably(diagonal: &mut [f64], unseen: f64, sources: [&[f64]; 4]) {
    let [paired_cards, one_card_less, one_pair_less, two_pairs_less] =
        sources.map(|source| &source[..diagonal.len()]);
    let (per_card, per_two_cards) = (1.0 / unseen, 1.0 / (unseen * (unseen - 1.0)));
    for i in 0..diagonal.len() {
        let (paired, known) = (paired_cards[i], unseen - paired_cards[i]);
        let second_card =
            (known + 1.0) * one_pair_less[i] + (paired - 2.0) * two_pairs_less[i] + (unseen - 2.0);
        diagonal[i] = known * per_card * one_card_less[i] + paired * per_two_cards * second_card;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_vector_path_gives_the_same_bits() {
        let mut rng = crate::support::rng::StreamKey::named("diagonal").trial(0);
        let sources = [(); 4].map(|()| (0..1003).map(|_| 100.0 * rng.unit()).collect::<Vec<_>>());
        let [mut chosen, mut portable] = [[0.0; 1003]; 2];
        super::fill(&mut chosen, 777.0, sources.each_ref().map(Vec::as_slice));
        super::fill_portably(&mut portable, 777.0, sources.each_ref().map(Vec::as_slice));
        assert_eq!(chosen, portable);
    }
}
