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

/// One combination of a sweep.
pub struct Combination<'a> {
    /// For each factor, from 0.
    pub levels: &'a [usize],
    pub sample: Moments,
}

/// `None` if nothing varies.
pub fn variance_shares<'a>(
    cells: &[Combination<'a>],
    addition: Addition,
) -> Option<VarianceShares> {
    // Shares do not depend on the unit, so one is taken in which no power overflows.
    let origin = cells.first()?.sample.mean;
    let sizes = cells
        .iter()
        .map(|cell| cell.sample.sd.max((cell.sample.mean - origin).abs()));
    let unit = sizes.fold(f64::MIN_POSITIVE, f64::max);
    let rescaled = |cell: &Combination<'a>| Combination {
        levels: cell.levels,
        sample: Moments {
            mean: (cell.sample.mean - origin) / unit,
            sd: cell.sample.sd / unit,
            ..cell.sample
        },
    };
    let cells = &Vec::from_iter(cells.iter().map(rescaled));
    let sweep = Sweep::new(cells, addition);
    if sweep.total <= 0.0 {
        return None;
    }
    let mut unexplained = sweep.offsets.clone();
    let mut factors = Vec::new();
    for factor in 0..cells[0].levels.len() {
        // Taken from what is left, so that the shares sum to one even if some cells are missing.
        let effects = sweep.main_effects(factor, &unexplained);
        for (rest, effect) in unexplained.iter_mut().zip(&effects) {
            *rest -= effect;
        }
        factors.push(sweep.share(&effects, false));
    }
    Some(VarianceShares {
        chance: sweep.share(&vec![0.0; cells.len()], true),
        factors,
        interaction: sweep.share(&unexplained, false),
    })
}

struct Sweep<'a> {
    cells: &'a [Combination<'a>],
    addition: Addition,
    /// Each cell's mean less the mean of all.
    offsets: Vec<f64>,
    /// The average variance within a cell.
    within: f64,
    total: f64,
}

fn mean_square(values: &[f64]) -> f64 {
    values.iter().map(|value| value * value).sum::<f64>() / values.len() as f64
}

impl<'a> Sweep<'a> {
    fn new(cells: &'a [Combination], addition: Addition) -> Self {
        let size = cells.len() as f64;
        let grand_mean = cells.iter().map(|cell| cell.sample.mean).sum::<f64>() / size;
        let offsets: Vec<f64> = cells
            .iter()
            .map(|cell| cell.sample.mean - grand_mean)
            .collect();
        let within = cells.iter().map(|cell| cell.sample.sd.powi(2)).sum::<f64>() / size;
        let total = within + mean_square(&offsets);
        Self {
            cells,
            addition,
            offsets,
            within,
            total,
        }
    }

    /// For each cell, the mean of the `offsets` of all cells that share its level of `factor`.
    fn main_effects(&self, factor: usize, offsets: &[f64]) -> Vec<f64> {
        let levels = self
            .cells
            .iter()
            .map(|cell| cell.levels[factor] + 1)
            .max()
            .unwrap_or(1);
        let mut sums = vec![0.0; levels];
        let mut counts = vec![0.0; levels];
        for (cell, offset) in self.cells.iter().zip(offsets) {
            sums[cell.levels[factor]] += offset;
            counts[cell.levels[factor]] += 1.0;
        }
        let of_cell = |cell: &Combination| sums[cell.levels[factor]] / counts[cell.levels[factor]];
        self.cells.iter().map(of_cell).collect()
    }

    /// The interval is by the delta method, through each cell's mean and variance.
    fn share(&self, effects: &[f64], includes_chance: bool) -> Estimate {
        let chance = f64::from(includes_chance);
        let value = (mean_square(effects) + chance * self.within) / self.total;
        let mut squared_errors = Vec::new();
        let mut degrees_of_freedom = 0.0;
        for (index, cell) in self.cells.iter().enumerate() {
            let by_mean = 2.0 * (effects[index] - value * self.offsets[index]);
            let by_variance = chance - value;
            let Moments { count, sd, .. } = cell.sample;
            let second = sd.powi(2);
            let third = cell.sample.skewness * sd.powi(3);
            let fourth = cell.sample.kurtosis * sd.powi(4);
            let spread = by_mean * by_mean * second
                + 2.0 * by_mean * by_variance * third
                + by_variance * by_variance * (fourth - second * second);
            squared_errors.push(spread.max(0.0) / count);
            degrees_of_freedom += count - 1.0;
        }
        let error_of_sum = match self.addition {
            Addition::Independent => squared_errors.iter().sum::<f64>().sqrt(),
            Addition::WorstCase => squared_errors.iter().map(|squared| squared.sqrt()).sum(),
        };
        let se = error_of_sum / self.cells.len() as f64 / self.total;
        Estimate::student(value, se, degrees_of_freedom)
    }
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
            Combination { levels, sample }
        };
        let cells = [&[0, 0], &[0, 1], &[1, 0], &[1, 1]].map(cell);
        let shares = variance_shares(&cells, Addition::Independent).unwrap();
        let found = [
            shares.factors[0],
            shares.factors[1],
            shares.interaction,
            shares.chance,
        ];
        for (share, variance) in found.iter().zip([9.0, 4.0, 1.0, 16.0]) {
            assert!((share.value - variance / 30.0).abs() < 1e-12);
        }
        // Chance is 16 / (16 + between), and between has the error 2·sqrt(14·16/4000).
        let expected_se = 16.0 / 900.0 * 2.0 * (14.0f64 * 16.0 / 4000.0).sqrt();
        assert!((shares.chance.se.unwrap() - expected_se).abs() < 1e-12);
    }
}
