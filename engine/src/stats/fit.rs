//! Least-squares slopes.

use super::estimate::{Addition, Estimate};

/// The weights that turn the ys into the slope; `None` unless the xs differ.
fn slope_weights(xs: &[f64]) -> Option<Vec<f64>> {
    let centre = xs.iter().sum::<f64>() / xs.len() as f64;
    let spread: f64 = xs.iter().map(|x| (x - centre).powi(2)).sum();
    if spread <= 0.0 {
        return None;
    }
    Some(xs.iter().map(|x| (x - centre) / spread).collect())
}

/// The slope through points that bring their own uncertainty.
pub fn slope_of_estimates(xs: &[f64], ys: &[Estimate], addition: Addition) -> Option<Estimate> {
    Some(addition.sum(slope_weights(xs)?.into_iter().zip(ys.iter().copied())))
}

/// The slope through plain points, with an interval from their scatter.
pub fn slope(xs: &[f64], ys: &[f64]) -> Option<Estimate> {
    let weights = slope_weights(xs)?;
    let count = xs.len() as f64;
    let slope: f64 = weights.iter().zip(ys).map(|(weight, y)| weight * y).sum();
    let offsets: Vec<f64> = xs.iter().zip(ys).map(|(x, y)| y - slope * x).collect();
    let intercept = offsets.iter().sum::<f64>() / count;
    let squares = offsets.iter().map(|offset| (offset - intercept).powi(2));
    let scatter = squares.sum::<f64>() / (count - 2.0);
    let se = (scatter * weights.iter().map(|weight| weight * weight).sum::<f64>()).sqrt();
    Some(Estimate::student(slope, se, count - 2.0))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_worked_regression() {
        let fit = super::slope(&[1.0, 2.0, 3.0, 4.0, 5.0], &[2.0, 4.0, 5.0, 4.0, 5.0]).unwrap();
        assert!((fit.value - 0.6).abs() < 1e-12);
        assert!((fit.se.unwrap() - 0.08f64.sqrt()).abs() < 1e-12);
    }
}
