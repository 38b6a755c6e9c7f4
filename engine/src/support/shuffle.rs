//! One place of a random order, found without building the order.

use super::rng::{Stream, scramble};

/// Each round moves a place with a chance of one half, so these are needed even for two things.
const LEAST_ROUNDS: u32 = 32;
const ROUNDS_PER_BIT: u32 = 4;

/// Which of `0..count` stands at `place` in the order that `rng` chooses.
///
/// This is Hoang, Morris and Rogaway's swap-or-not shuffle: each round pairs off all places, and
/// tosses a coin for each pair.
pub fn at_place(mut place: u64, count: u64, mut rng: Stream) -> u64 {
    for _ in 0..LEAST_ROUNDS + ROUNDS_PER_BIT * count.ilog2() {
        let sum_of_a_pair = rng.below(count);
        let partner = match sum_of_a_pair.checked_sub(place) {
            Some(partner) => partner,
            None => count - (place - sum_of_a_pair),
        };
        let coin = scramble(rng.bits() ^ place.max(partner)) & 1;
        if coin == 1 {
            place = partner;
        }
    }
    place
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;

    use super::*;
    use crate::support::rng::StreamKey;
    use crate::testing::seeded;

    fn order(count: u64, seed: u64) -> Vec<u64> {
        let rng = StreamKey::named("order").trial(seed);
        Vec::from_iter((0..count).map(|place| at_place(place, count, rng.clone())))
    }

    #[test]
    fn all_orders_of_four_are_equally_likely() {
        let mut counts = HashMap::<_, f64>::new();
        for seed in 0..24_000 {
            *counts.entry(order(4, seed)).or_default() += 1.0;
        }
        assert_eq!(counts.len(), 24);
        let standard_error = (1000.0f64 * 23.0 / 24.0).sqrt();
        for count in counts.values() {
            assert!((count - 1000.0).abs() < 4.0 * standard_error, "{counts:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn it_holds_each_number_once(count in 1..300u64, seed: u64) {
            let mut sorted = order(count, seed);
            sorted.sort_unstable();
            prop_assert_eq!(sorted, Vec::from_iter(0..count));
        }
    }
}
