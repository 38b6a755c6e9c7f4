//! The shortcuts against plain twins, and the exact values against brute force.

use proptest::prelude::*;

use super::Answer;
use super::stretches::Stretches;
use crate::support::rng::{Stream, StreamKey};
use crate::testing::seeded;

fn violations(x: u64, history: &[(u64, Answer)]) -> i64 {
    let contradicts = |&&(guess, answer): &&(u64, Answer)| match answer {
        Answer::Higher => x <= guess,
        Answer::Lower => x >= guess,
    };
    history.iter().filter(contradicts).count() as i64
}

/// For the numbers from 1 to n, as the rules define them.
fn plain_weights(n: u64, ratio: f64, history: &[(u64, Answer)]) -> Vec<f64> {
    let is_open = |x: &u64| history.iter().all(|(guess, _)| guess != x);
    let counts = (1..=n).filter(is_open).map(|x| violations(x, history));
    let fewest = counts.min().unwrap();
    let weight = |x| match is_open(&x) {
        true => ratio.powi((violations(x, history) - fewest) as i32),
        false => 0.0,
    };
    (1..=n).map(weight).collect()
}

fn plain_quantile(weights: &[f64], share: f64) -> u64 {
    let wanted = share * weights.iter().sum::<f64>();
    let mut running = 0.0;
    let place = weights.iter().position(|&weight| {
        running += weight;
        weight > 0.0 && running >= wanted - 1e-9 * weight
    });
    place.unwrap() as u64 + 1
}

fn any_answer(rng: &mut Stream) -> Answer {
    Answer::higher_if(rng.below(2) == 0)
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Long enough for several blocks, and for blocks that run empty.
    #[test]
    fn stretches_have_the_plain_quantiles(
        n in 2..260u64,
        ratio in prop::sample::select(vec![0.0, 0.25, 0.9, 1.0]),
        seed in 0..1000u64,
    ) {
        let mut rng = StreamKey::named("quantiles").trial(seed);
        let mut stretches = Stretches::new(ratio);
        stretches.reset(n);
        let mut open = Vec::from_iter(1..=n);
        let mut history = Vec::new();
        while open.len() > 1 {
            let guess = open.swap_remove(rng.below(open.len() as u64) as usize);
            let answer = any_answer(&mut rng);
            history.push((guess, answer));
            stretches.learn_and_remove(guess, answer);
            let weights = plain_weights(n, ratio, &history);
            // Exact halves are left to the ratios at which floats are exact.
            let half = if ratio == 0.0 || ratio == 1.0 { 0.5 } else { rng.unit() };
            for share in [half, rng.unit()] {
                prop_assert_eq!(stretches.quantile(share).0, plain_quantile(&weights, share));
            }
        }
    }

    #[test]
    fn stretches_have_the_plain_violations(n in 1..300u64, seed in 0..1000u64) {
        let mut rng = StreamKey::named("violations").trial(seed);
        let mut stretches = Stretches::new(0.0);
        stretches.reset(n);
        let mut plain = vec![0; n as usize];
        for _ in 0..300 {
            let (guess, answer) = (rng.between(1, n), any_answer(&mut rng));
            stretches.learn(guess, answer);
            for (x, count) in (1..).zip(&mut plain) {
                *count += violations(x, &[(guess, answer)]);
            }
            let levels = (1..=n).map(|x| stretches.level(x) - stretches.level(1) + plain[0]);
            prop_assert_eq!(&Vec::from_iter(levels), &plain);
            let fewest = plain.iter().min().unwrap();
            let first = plain.iter().position(|count| count == fewest).unwrap();
            let last = plain.iter().rposition(|count| count == fewest).unwrap();
            prop_assert_eq!(stretches.span_of_the_fewest(), (last - first + 1) as u64);
        }
    }
}

#[test]
fn weights_survive_where_plain_ones_would_underflow() {
    // 0.1^3000 is far below the smallest float, on both sides of the middle.
    let n = 1 << 40;
    let mut stretches = Stretches::new(0.1);
    stretches.reset(n);
    for step in 1..=3000 {
        stretches.learn_and_remove(n - step, Answer::Higher);
    }
    assert_eq!(stretches.quantile(0.5).0, n);
    for step in 1..=3001 {
        stretches.learn_and_remove(step + 1, Answer::Lower);
    }
    // The number 1 has 3,000 violations now, and n has 3,001: it weighs a tenth as much.
    let around = [0.909, 0.9091].map(|share| stretches.quantile(share).0);
    assert_eq!(around, [1, n]);
}
