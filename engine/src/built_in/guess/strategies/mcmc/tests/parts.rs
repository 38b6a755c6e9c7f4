//! The random draws and the data structures under the fast chain.

use super::super::constraints::Constraints;
use super::super::fixed::{Fixed, Scale};
use super::super::ziggurat::Ziggurat;
use super::{ChiSquare, LIMIT, normal_tail, stream};

/// Draws are counted in bins of 1/16 from −16 to 16.
const BINS: usize = 512;
const BINS_PER_UNIT: f64 = 16.0;
const LOWEST_EDGE: f64 = -16.0;

/// A count with a smaller variance is too far from normal to be judged by standard errors.
const SMALLEST_VARIANCE: f64 = 50.0;

fn lower_edge(bin: usize) -> f64 {
    LOWEST_EDGE + bin as f64 / BINS_PER_UNIT
}

/// Compares draws with the distribution that exceeds x with probability `tail(x)`.
fn assert_distribution(
    name: &str,
    draws: usize,
    tail: impl Fn(f64) -> f64,
    mut draw: impl FnMut() -> f64,
) {
    let mut counts = [0; BINS];
    for _ in 0..draws {
        let bin = ((draw() - LOWEST_EDGE) * BINS_PER_UNIT) as usize;
        counts[bin.min(BINS - 1)] += 1;
    }
    let chance_of = |bin| tail(lower_edge(bin)) - tail(lower_edge(bin + 1));
    ChiSquare::against(&counts, &Vec::from_iter((0..BINS).map(chance_of))).assert_fits(name);

    // The far tails hold too few draws to move the statistic, so they are checked alone.
    for bin in 1..BINS {
        let edge = lower_edge(bin);
        let beyond: u64 = counts[bin..].iter().sum();
        let chance = tail(edge);
        let variance = draws as f64 * chance * (1.0 - chance);
        if variance > SMALLEST_VARIANCE {
            let errors = (beyond as f64 - draws as f64 * chance) / variance.sqrt();
            assert!(errors.abs() < LIMIT, "{name} beyond {edge}");
        }
    }
}

#[test]
fn normal_draws_follow_the_normal_distribution() {
    let rng = &mut stream("normal", 0);
    let draw = || Ziggurat::shared().normal(rng).float();
    assert_distribution("normal", 30_000_000, normal_tail, draw);
}

#[test]
fn draws_beyond_a_bound_follow_the_normal_tail() {
    for bound in [1.0, 4.0] {
        let rng = &mut stream("normal tail", bound as u64);
        let tail = |x: f64| normal_tail(x.max(bound)) / normal_tail(bound);
        let draw = || Ziggurat::shared().normal_beyond(bound, rng);
        assert_distribution("normal tail", 500_000, tail, draw);
    }
}

#[test]
fn exponential_draws_follow_the_exponential_distribution() {
    let rng = &mut stream("exponential", 0);
    let tail = |x: f64| libm::exp(-x.max(0.0));
    let draw = || Ziggurat::shared().exponential(rng).float();
    assert_distribution("exponential", 20_000_000, tail, draw);
}

#[test]
fn a_scale_multiplies_and_rounds_toward_zero() {
    let rng = &mut stream("scale", 0);
    for _ in 0..100_000 {
        let factor = libm::exp2(rng.unit() * 50.0 - 20.0);
        let value = Fixed::from_float(rng.unit() * 20.0 - 10.0);
        let expected = (factor * value.float()) as i64;
        assert_eq!(Scale::new(factor).times(value), expected);
    }
    assert_eq!(Scale::new(1e-300).times(Fixed::from_float(-9.0)), 0);
    assert!(Scale::new(f64::INFINITY).times(Fixed::from_float(1.0)) > 1 << 55);
}

#[test]
fn constraints_behave_like_a_sorted_list() {
    for end in [3, 1000, 1 << 40] {
        let rng = &mut stream("constraints", end);
        let mut constraints = Constraints::new(end as i64);
        let mut sorted: Vec<i64> = (0..10_000).map(|_| rng.below(end) as i64).collect();
        for &constraint in &sorted {
            constraints.insert(constraint);
        }
        sorted.sort_unstable();
        for (index, &constraint) in sorted.iter().enumerate() {
            assert_eq!(constraints.nth(index), constraint);
            for position in [constraint - 1, constraint] {
                let passed = sorted.partition_point(|&other| other <= position);
                assert_eq!(constraints.passed(position), passed);
            }
        }
        assert_eq!(constraints.nth(usize::MAX), end as i64);
    }
}
