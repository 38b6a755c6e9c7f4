//! Where a statistic of a new, small sample falls with 99% probability.

use super::curves::{binomial_at_least, normal_critical};
use super::{Histogram, Moments};

const TAIL: f64 = 0.005;

/// For the outcome in place `rank` (from 1) of `size` sorted runs.
pub fn of_rank(population: &Histogram, size: u64, rank: u64) -> (f64, f64) {
    [TAIL, 1.0 - TAIL].map(|level| rank_quantile(population, size, rank, level)).into()
}

/// The value that the outcome in place `rank` stays within with probability `level`.
pub fn rank_quantile(population: &Histogram, size: u64, rank: u64, level: f64) -> f64 {
    let (total, mut seen) = (population.total() as f64, 0.0);
    let found = population.pairs().iter().find(|(_, count)| {
        seen += *count as f64;
        binomial_at_least(rank, size, seen / total) >= level
    });
    found.map_or(population.max(), |pair| pair.0) as f64
}

/// For the mean of `size` runs, allowing for skew (Cornish–Fisher) and for our own error.
pub fn of_mean(population: &Histogram, size: u64) -> (f64, f64) {
    let Moments { count, mean, central: [second, third, _] } = population.moments();
    if size == 1 || second == 0.0 {
        return of_rank(population, 1, 1);
    }
    let (z, size) = (normal_critical(TAIL), size as f64);
    let se = (second * (1.0 / size + 1.0 / count)).sqrt();
    // The expansion holds for moderate skew only.
    let skew = (third / (second * (second * size).sqrt())).clamp(-2.0, 2.0);
    let lean = (z * z - 1.0) * skew / 6.0;
    let (low, high) = (mean + se * (lean - z), mean + se * (lean + z));
    (low.max(population.min() as f64), high.min(population.max() as f64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_maximum_of_uniform_runs_follows_its_closed_form() {
        let uniform: Histogram = (1..=1000).map(|outcome| (outcome, 1000)).collect();
        let expected = [TAIL, 1.0 - TAIL].map(|level: f64| (1000.0 * level.powf(0.1)).ceil());
        assert_eq!(of_rank(&uniform, 10, 10), (expected[0], expected[1]));
    }

    #[test]
    fn the_mean_of_rare_events_follows_the_binomial() {
        // Of 400 runs with chance 0.05, between 10 and 32 succeed with 99% probability.
        let (low, high) = of_mean(&[(0, 950_000), (1, 50_000)].into_iter().collect(), 400);
        assert_eq!(((400.0 * low).round(), (400.0 * high).round()), (10.0, 32.0));
    }
}
