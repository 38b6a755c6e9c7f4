//! Splits the variance of a full factorial sweep, every combination weighted equally.

use super::{Estimate, Moments};

/// Shares of the total variance. They sum to one.
pub struct VarianceShares {
    /// The spread within cells.
    pub chance: Estimate,
    /// The main effect of each factor.
    pub factors: Vec<Estimate>,
    /// What the factors do only together.
    pub interaction: Estimate,
}

/// `cells` holds the level of each factor (from 0) and the sample. `None` if nothing varies.
pub fn variance_shares(cells: &[(Vec<usize>, Moments)]) -> Option<VarianceShares> {
    let size = cells.len() as f64;
    let average = |values: &[f64]| values.iter().sum::<f64>() / size;
    let mean_square = |values: &[f64]| values.iter().map(|value| value * value).sum::<f64>() / size;
    let grand = cells.iter().map(|(_, sample)| sample.mean).sum::<f64>() / size;
    let offsets: Vec<f64> = cells
        .iter()
        .map(|(_, sample)| sample.mean - grand)
        .collect();
    let within = cells
        .iter()
        .map(|(_, sample)| sample.central[0])
        .sum::<f64>()
        / size;
    let total = within + mean_square(&offsets);
    if total <= 0.0 {
        return None;
    }

    // The delta method, through each cell's mean and variance.
    let share = |effects: &[f64], holds_chance: f64| {
        let value = (mean_square(effects) + holds_chance * within) / total;
        let errors =
            cells
                .iter()
                .zip(effects)
                .zip(&offsets)
                .map(|(((_, sample), effect), offset)| {
                    let (by_mean, by_variance) =
                        (2.0 * (effect - value * offset), holds_chance - value);
                    let [second, third, fourth] = sample.central;
                    let spread = by_mean * by_mean * second
                        + 2.0 * by_mean * by_variance * third
                        + by_variance * by_variance * (fourth - second * second);
                    spread / sample.count
                });
        let se = (average(&errors.collect::<Vec<_>>()).max(0.0) / size).sqrt() / total;
        Estimate::student(
            value,
            se,
            cells.iter().map(|(_, sample)| sample.count - 1.0).sum(),
        )
    };

    let mut unexplained = offsets.clone();
    let factors = (0..cells[0].0.len()).map(|factor| {
        let levels = cells
            .iter()
            .map(|(at, _)| at[factor] + 1)
            .max()
            .unwrap_or(1);
        let mut by_level = vec![0.0; levels];
        for ((at, _), offset) in cells.iter().zip(&offsets) {
            by_level[at[factor]] += offset * levels as f64 / size;
        }
        let effects: Vec<f64> = cells.iter().map(|(at, _)| by_level[at[factor]]).collect();
        unexplained
            .iter_mut()
            .zip(&effects)
            .for_each(|(rest, effect)| *rest -= effect);
        share(&effects, 0.0)
    });
    let factors = factors.collect();
    Some(VarianceShares {
        chance: share(&vec![0.0; cells.len()], 1.0),
        factors,
        interaction: share(&unexplained, 0.0),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_made_up_sweep_gives_its_known_shares() {
        // outcome = 20 ± 3 (first factor) ± 2 (second) ± 1 (both) ± 4 (chance): variances 9, 4, 1, 16.
        let cell = |a: usize, b: usize| {
            let [x, y] = [a, b].map(|level| 2.0 * level as f64 - 1.0);
            let mean = 20.0 + 3.0 * x + 2.0 * y + x * y;
            (
                vec![a, b],
                Moments::of([(mean - 4.0, 500.0), (mean + 4.0, 500.0)].into_iter()),
            )
        };
        let shares = variance_shares(&[cell(0, 0), cell(0, 1), cell(1, 0), cell(1, 1)]).unwrap();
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
