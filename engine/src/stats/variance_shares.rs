//! Splits the variance of a full factorial sweep, every combination weighted equally.

use super::estimate::{Addition, Estimate};
use super::moments::Moments;

/// Shares of the total variance. They sum to one.
pub struct VarianceShares {
    /// The spread within cells.
    pub chance: Estimate,
    /// The main effect of each factor.
    pub factors: Vec<Estimate>,
    /// What the factors do only together.
    pub interaction: Estimate,
}

/// One combination of a sweep: its level of each factor, from 0, and its games.
pub type Combination<'a> = (&'a [usize], Moments);

/// `None` if nothing varies.
pub fn variance_shares(cells: &[Combination], addition: Addition) -> Option<VarianceShares> {
    let samples = in_a_safe_unit(cells.iter().map(|&(_, sample)| sample).collect())?;
    let size = samples.len() as f64;
    let grand_mean = samples.iter().map(|sample| sample.mean).sum::<f64>() / size;
    let offsets = Vec::from_iter(samples.iter().map(|sample| sample.mean - grand_mean));
    let within = samples.iter().map(|sample| sample.sd.powi(2)).sum::<f64>() / size;
    let total = within + mean_square(&offsets);
    if total <= 0.0 {
        return None;
    }

    // The interval is by the delta method, through each cell's mean and variance.
    let share = |effects: &[f64], includes_chance: bool| {
        let chance = f64::from(includes_chance);
        let value = (mean_square(effects) + chance * within) / total;
        let squared_errors = samples.iter().enumerate().map(|(cell, sample)| {
            let by_mean = 2.0 * (effects[cell] - value * offsets[cell]);
            squared_error(sample, by_mean, chance - value)
        });
        let error_of_sum = match addition {
            Addition::Independent => squared_errors.sum::<f64>().sqrt(),
            Addition::WorstCase => squared_errors.map(f64::sqrt).sum(),
        };
        let df = samples.iter().map(|sample| sample.count - 1.0).sum();
        Estimate::student(value, error_of_sum / size / total, df)
    };
    let mut unexplained = offsets.clone();
    let mut factors = Vec::new();
    for factor in 0..cells[0].0.len() {
        let levels = Vec::from_iter(cells.iter().map(|(levels, _)| levels[factor]));
        // Taken from what is left, so that the shares sum to one even if some cells are missing.
        let effects = main_effects(&levels, &unexplained);
        for (rest, effect) in unexplained.iter_mut().zip(&effects) {
            *rest -= effect;
        }
        factors.push(share(&effects, false));
    }
    Some(VarianceShares {
        chance: share(&vec![0.0; cells.len()], true),
        factors,
        interaction: share(&unexplained, false),
    })
}

/// Shares do not depend on the unit, so one is taken in which no power overflows.
fn in_a_safe_unit(mut samples: Vec<Moments>) -> Option<Vec<Moments>> {
    let origin = samples.first()?.mean;
    let size = |sample: &Moments| sample.sd.max((sample.mean - origin).abs());
    let unit = samples.iter().map(size).fold(f64::MIN_POSITIVE, f64::max);
    for sample in &mut samples {
        sample.mean = (sample.mean - origin) / unit;
        sample.sd /= unit;
    }
    Some(samples)
}

fn mean_square(values: &[f64]) -> f64 {
    values.iter().map(|value| value * value).sum::<f64>() / values.len() as f64
}

/// For each cell, the mean of the `offsets` of all cells that share its level.
fn main_effects(levels: &[usize], offsets: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; levels.iter().max().map_or(0, |last| last + 1)];
    let mut counts = sums.clone();
    for (&level, offset) in levels.iter().zip(offsets) {
        sums[level] += offset;
        counts[level] += 1.0;
    }
    Vec::from_iter(levels.iter().map(|&level| sums[level] / counts[level]))
}

/// Of a quantity with these derivatives by the sample's mean and by its variance.
fn squared_error(sample: &Moments, by_mean: f64, by_variance: f64) -> f64 {
    let second = sample.sd.powi(2);
    let third = sample.skewness * sample.sd.powi(3);
    let fourth = sample.kurtosis * sample.sd.powi(4);
    let spread = by_mean * by_mean * second
        + 2.0 * by_mean * by_variance * third
        + by_variance * by_variance * (fourth - second * second);
    spread.max(0.0) / sample.count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_made_up_sweep_gives_its_known_shares() {
        // outcome = 20 ± 3 (first factor) ± 2 (second) ± 1 (both) ± 4 (chance): variances 9, 4, 1,
        // 16.
        let cell = |levels: &'static [usize; 2]| {
            let [x, y] = levels.map(|level| 2.0 * level as f64 - 1.0);
            let mean = 20.0 + 3.0 * x + 2.0 * y + x * y;
            let sample = Moments::of([(mean - 4.0, 500.0), (mean + 4.0, 500.0)].into_iter());
            (&levels[..], sample)
        };
        let cells = [&[0, 0], &[0, 1], &[1, 0], &[1, 1]].map(cell);
        let shares = variance_shares(&cells, Addition::Independent).unwrap();
        let found = [shares.factors, vec![shares.interaction, shares.chance]].concat();
        for (share, variance) in found.iter().zip([9.0, 4.0, 1.0, 16.0]) {
            assert!((share.value - variance / 30.0).abs() < 1e-12);
        }
        // Chance is 16 / (16 + between), and between has the error 2·sqrt(14·16/4000).
        let expected_se = 16.0 / 900.0 * 2.0 * (14.0f64 * 16.0 / 4000.0).sqrt();
        assert!((shares.chance.se.unwrap() - expected_se).abs() < 1e-12);
    }
}
