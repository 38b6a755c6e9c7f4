//! How far out a game may lie that a sample has missed, judging by the sample's own tail.
//!
//! This is the peaks-over-threshold method. A generalised Pareto distribution is fitted to the highest
//! values by probability-weighted moments (Hosking and Wallis, 1987), and extended beyond the maximum.

use super::estimate::TAIL;

/// The tail is this many times the root of the sample's size, but at most half of it.
const TAIL_SIZE: f64 = 3.0;
/// The fitted shape is raised by about its standard error, which is this over the root of the tail's size.
const SHAPE_ERROR: f64 = 0.75;
/// A shape of −1 is a uniform distribution, 0 an exponential one, and from 1 on there is no mean.
const SHAPES: [f64; 2] = [-1.0, 1.5];
const ERRORS_TO_BE_SURE: f64 = 3.0;
pub const HEAVIEST_WITH_A_VARIANCE: f64 = 0.5;

/// The value that 97.5% of the games beyond the sample's maximum stay below. `descending` has the
/// sample's `(value, weight)` pairs from the highest, and `count` is their total weight.
/// It is infinite unless the tail's shape is surely below `heaviest`.
pub fn beyond_the_maximum(
    descending: impl Iterator<Item = (f64, f64)>,
    count: f64,
    heaviest: f64,
) -> f64 {
    let size = (TAIL_SIZE * count.sqrt()).min(count / 2.0).floor().max(2.0);
    let mut peaks = Vec::new();
    let mut taken = 0.0;
    let mut threshold = 0.0;
    let mut descending = descending.peekable();
    let maximum = descending.peek().map_or(0.0, |&(value, _)| value);
    while let Some((value, weight)) = descending.next() {
        // Ties would distort the shape, so they are spread evenly toward the next value.
        let gap = descending.peek().map_or(0.0, |&(lower, _)| value - lower);
        if taken + weight > size {
            threshold = value - gap * (size - taken) / weight;
            peaks.push((value.midpoint(threshold), taken, size - taken));
            break;
        }
        threshold = value - gap;
        let middle = value - gap * (1.0 - 1.0 / weight).max(0.0) / 2.0;
        peaks.push((middle, taken, weight));
        taken += weight;
    }
    let range = maximum - threshold;
    if range == 0.0 {
        return maximum;
    }
    // The mean excess in units of `range`, and the same weighted by the share of higher peaks.
    let (mut plain, mut weighted) = (0.0, 0.0);
    for (value, higher, weight) in peaks {
        let part = (value - threshold) / range * weight / size;
        plain += part;
        weighted += part * (higher + (weight - 1.0).max(0.0) / 2.0) / (size - 1.0);
    }
    let fitted = (2.0 - plain / (plain - 2.0 * weighted).max(0.0)).max(SHAPES[0]);
    let error = SHAPE_ERROR / size.sqrt();
    if fitted + ERRORS_TO_BE_SURE * error > heaviest {
        return f64::INFINITY;
    }
    let shape = (fitted + error).min(SHAPES[1]);
    let scale_at_the_maximum = (plain * (1.0 - fitted) + shape).max(0.0);
    let stretch = if shape == 0.0 {
        -libm::log(TAIL)
    } else {
        libm::expm1(-shape * libm::log(TAIL)) / shape
    };
    maximum + range * (scale_at_the_maximum * stretch)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_do_not_make_a_binomial_tail_heavy() {
        let counts = [1.0, 5.0, 15.0, 37.0, 74.0, 120.0, 160.0, 176.0];
        for scale in [0.5, 1.0, 1.5, 2.0, 3.0] {
            let values = (10..=17).rev().map(f64::from);
            let games = values.zip(counts.map(|count| scale * count));
            let found = beyond_the_maximum(games, scale * 1000.0, HEAVIEST_WITH_A_VARIANCE);
            assert!(found < 40.0, "{scale}");
        }
    }

    /// With a million games the shape's error is small, and the result is near the true quantile.
    #[test]
    fn it_extends_known_tails() {
        let count = 1_000_000;
        let exponential = |tail: f64| -tail.ln();
        let pareto = |tail: f64| tail.powf(-1.0 / 3.0);
        for quantile in [exponential, pareto, |tail: f64| 1.0 - tail] {
            let games = (1..=count).map(|rank| (quantile(f64::from(rank) / f64::from(count)), 1.0));
            let found = beyond_the_maximum(games, count.into(), HEAVIEST_WITH_A_VARIANCE);
            let expected = quantile(TAIL / f64::from(count));
            assert!((found / expected - 1.0).abs() < 0.1, "{found}");
        }
    }
}
