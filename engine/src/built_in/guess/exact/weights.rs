//! How likely a setter is to choose each number.

use super::equilibria;
use crate::built_in::guess::rules::Guess;
use crate::built_in::guess::setter::Setter;

/// For the numbers from 1 to n, scaled so that no sum can overflow. The adversary has none.
pub fn of_each_number(rules: &Guess) -> Vec<f64> {
    let n = rules.n;
    match &rules.setter {
        Setter::Uniform | Setter::Each => vec![1.0; n as usize],
        Setter::Fixed(secret) => (1..=n).map(|number| f64::from(number == *secret)).collect(),
        Setter::Adversary => Vec::new(),
        Setter::Weights(weights) => scaled(weights),
        Setter::Equilibrium => scaled(&equilibria::solved(n).setter),
        Setter::Zipf(exponent) => {
            let heaviest = if *exponent < 0.0 { n as f64 } else { 1.0 };
            (1..=n)
                .map(|number| libm::pow(number as f64 / heaviest, -exponent))
                .collect()
        }
    }
}

/// By a power of two, which changes no digit.
fn scaled(weights: &[f64]) -> Vec<f64> {
    let (_, exponent) = libm::frexp(weights.iter().copied().fold(0.0, f64::max));
    weights
        .iter()
        .map(|&weight| libm::scalbn(weight, -exponent))
        .collect()
}
