//! How much a test can tell, and so how many tests any strategy needs. Information is in nats.

use std::f64::consts::E;

use super::rules::{Culprit, Rates};
use crate::built_in::guess::hider::Prior;

/// Of a coin with this chance.
pub fn entropy(chance: f64) -> f64 {
    if chance <= 0.0 || chance >= 1.0 {
        return 0.0;
    }
    -chance * libm::log(chance) - (1.0 - chance) * libm::log1p(-chance)
}

/// The chance of a failure at which a test tells the most, if the noise in its result rises by
/// `slope` for each unit of that chance.
pub fn most_telling_chance(slope: f64) -> f64 {
    1.0 / (1.0 + libm::exp(slope))
}

/// A flaky test, as a channel that carries one bit badly.
#[derive(Clone, Copy)]
pub struct Channel {
    pub rates: Rates,
    noise_if_bad: f64,
    noise_if_good: f64,
    /// A test tells the most about a commit that is bad with this chance.
    pub best_share: f64,
}

impl Channel {
    pub fn new(rates: Rates) -> Self {
        let noise_if_bad = entropy(rates.repro);
        let noise_if_good = entropy(rates.false_fail);
        let gap = rates.repro - rates.false_fail;
        let failing = most_telling_chance((noise_if_bad - noise_if_good) / gap);
        // It is known to lie between these, and only rounding could take it outside.
        let best_share = ((failing - rates.false_fail) / gap).clamp(1.0 / E, 1.0 - 1.0 / E);
        Self {
            rates,
            noise_if_bad,
            noise_if_good,
            best_share,
        }
    }

    /// The mutual information of the secret and one test, of a commit that is bad with this chance.
    pub fn information(&self, bad: f64) -> f64 {
        let good = 1.0 - bad;
        let failing = bad * self.rates.repro + good * self.rates.false_fail;
        entropy(failing) - bad * self.noise_if_bad - good * self.noise_if_good
    }

    pub fn capacity(&self) -> f64 {
        self.information(self.best_share)
    }
}

/// Fano's inequality says how much must be learnt of the secret, and no test tells more than the
/// channel's capacity.
pub struct Bound {
    n: f64,
    entropy_of_the_secret: f64,
    capacity: f64,
}

impl Bound {
    /// Smaller capacities are lost in rounding. Taking a larger one only weakens the bound.
    const SMALLEST_CAPACITY: f64 = 1e-12;

    pub fn new(rules: &Culprit) -> Self {
        let n = rules.n as f64;
        let entropy_of_the_secret = match rules.hider.prior() {
            Prior::Uniform => libm::log(n),
            Prior::Fixed(_) => 0.0,
            Prior::Weights(weights) => entropy_of(&weights),
        };
        let capacity = Channel::new(rules.rates).capacity();
        Self {
            n,
            entropy_of_the_secret,
            capacity: capacity.max(Self::SMALLEST_CAPACITY),
        }
    }

    /// On average, for a strategy that is wrong in at most this share of the games.
    pub fn tests(&self, wrong: f64) -> f64 {
        if wrong >= 1.0 - 1.0 / self.n {
            return 0.0;
        }
        let left_open = entropy(wrong) + wrong * libm::log(self.n - 1.0);
        (self.entropy_of_the_secret - left_open).max(0.0) / self.capacity
    }
}

fn entropy_of(weights: &[f64]) -> f64 {
    let total: f64 = weights.iter().sum();
    let mut entropy = 0.0;
    for chance in weights.iter().map(|weight| weight / total) {
        if chance > 0.0 {
            entropy -= chance * libm::log(chance);
        }
    }
    entropy
}
