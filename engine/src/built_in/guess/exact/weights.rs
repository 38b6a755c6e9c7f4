//! How likely a setter is to choose each number.

use super::equilibria;
use super::tree::rescaled;
use crate::built_in::guess::{Guess, Setter};

/// For the numbers from 1 to n, scaled so that no sum can overflow. The adversary has none.
pub fn of_each_number(rules: &Guess) -> Vec<f64> {
    let n = rules.n;
    match &rules.setter {
        Setter::Uniform | Setter::Each => vec![1.0; n as usize],
        Setter::Fixed(secret) => (1..=n).map(|number| f64::from(number == *secret)).collect(),
        Setter::Adversary => Vec::new(),
        Setter::Weights(weights) => rescaled(weights),
        Setter::Equilibrium => rescaled(&equilibria::solved(n).setter),
        Setter::Zipf(exponent) => {
            let heaviest = if *exponent < 0.0 { n as f64 } else { 1.0 };
            let weight = |number| libm::pow(number as f64 / heaviest, -exponent);
            (1..=n).map(weight).collect()
        }
    }
}
