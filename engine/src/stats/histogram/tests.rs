use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

fn of(values: &[f64], step: Option<Resolution>) -> Histogram {
    Histogram::of(values.iter().map(|&value| (value, 1)).collect(), step)
}

#[test]
fn summaries_match_a_worked_example() {
    let sample = of(&[2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0], None);
    assert_eq!((sample.percentile(50), sample.percentile(95)), (4.0, 9.0));
    assert!((sample.moments().sample_sd().unwrap().powi(2) - 32.0 / 7.0).abs() < 1e-12);
    let mean = sample.moments().mean_estimate();
    assert!((mean.high - (5.0 + 2.364624 * (32.0f64 / 56.0).sqrt())).abs() < 1e-5);
}

#[test]
fn negative_values_count_like_any_other() {
    let sample = of(&[3.0, -1.0, -1.0, -1.0], None);
    assert_eq!(sample.total(), 4);
    assert_eq!((sample.min(), sample.percentile(50)), (-1.0, -1.0));
    assert_eq!((sample.moments().mean, sample.mean_size()), (0.0, 1.5));
    assert_eq!(sample.negated(), of(&[-3.0, 1.0, 1.0, 1.0], None));
}

#[test]
fn equal_fractions_have_their_own_mean_and_no_spread() {
    let moments = of(&[0.1; 3], None).moments();
    assert_eq!((moments.mean, moments.sd), (0.1, 0.0));
}

#[test]
fn a_step_joins_bins_and_moves_no_mean() {
    let sample = of(&[1.0, 9.0, 9.0, 29.0], Resolution::try_from(20.0).ok());
    assert_eq!(Vec::from_iter(sample.pairs()), [(0.0, 3), (20.0, 1)]);
    assert_eq!(sample.moments().mean, 12.0);
    assert_eq!((sample.min(), sample.max()), (1.0, 29.0));
}

#[test]
fn a_common_value_at_the_end_of_a_shared_bin_is_still_known() {
    let spread = (0..10_000).map(|step| (f64::from(step) / 5000.0, 1));
    let sample = Histogram::from_iter(spread.chain([(1.0, 90_000)]));
    assert!(!sample.is_exact());
    assert_eq!(sample.percentile(50), 1.0);
    let (fewest, most) = sample.count_above(1.0).into_inner();
    assert!(fewest > 4980 && most == 4999);
}

#[test]
fn a_step_changes_no_mean_size() {
    let sample = of(&[-0.25, 0.125, 0.0, 0.375], Resolution::try_from(1.0).ok());
    assert_eq!(sample.mean_size(), 0.1875);
    assert_eq!(sample.negated().mean_size(), 0.1875);
}

#[test]
fn a_billion_trials_get_the_normal_interval() {
    let coin = Histogram::from_iter([(0.0, 500_000_000), (1.0, 500_000_000)]);
    let half_width = coin.moments().mean_estimate().half_width();
    assert!((half_width / (1.959964 * 0.5 / 1e9f64.sqrt()) - 1.0).abs() < 1e-6);
}

/// From a uniform number.
const SHAPES: [fn(f64) -> f64; 6] = [
    |u| 2.0 * u - 1.0,
    |u| 1e9 + 0.01 * u,
    |u| (1.0 - u).powf(-1.5),
    |u| (1e6 * u).floor(),
    |u| if u < 0.4 { 0.1 } else { u - 0.5 },
    |u| (u - 0.5).signum() * 10f64.powf(1200.0 * (u % 0.5) - 300.0),
];

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn many_values_are_bounded_enclosed_and_free_of_order(
        shape in 0..SHAPES.len(),
        count in 1..3 * MOST_BINS,
        part in 1..4000usize,
        step in prop::option::of(prop::sample::select(vec![1e-4, 0.25, 7.0])),
    ) {
        let mut rng = StreamKey::named("values").trial(count as u64);
        let mut values = Vec::from_iter((0..count).map(|_| SHAPES[shape](rng.unit())));
        let step = step.map(|step| Resolution::try_from(step).unwrap());
        let whole = of(&values, step);
        let mut in_parts = Histogram::default();
        for chunk in values.chunks(part.max(count / 20)).rev() {
            in_parts.add(&of(chunk, step));
        }
        prop_assert_eq!(&in_parts, &whole);
        prop_assert!(whole.bins().len() <= MOST_BINS);
        prop_assert_eq!(whole.sum(), values.iter().map(|&value| value.into()).sum());
        let (pairs, details) = whole.stored();
        prop_assert_eq!(&Histogram::from_stored(&pairs, details).unwrap(), &whole);

        let plain = Moments::of(values.iter().map(|&value| (value, 1.0)));
        prop_assert!((whole.moments().sd - plain.sd).abs() <= 1e-9 * plain.sd);
        values.sort_by(f64::total_cmp);
        for (rank, value) in (1..).zip(&values).step_by(97) {
            prop_assert!(whole.range_at_rank(rank).contains(value));
            prop_assert!(whole.range_at_rank(rank).contains(&whole.at_rank(rank)));
            let above = values.iter().filter(|&other| other > value).count() as u64;
            prop_assert!(whole.count_above(*value).contains(&above));
        }
    }
}
