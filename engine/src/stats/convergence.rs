//! Whether several Markov chains agree, and how much their draws are worth: rank-normalised split
//! R-hat and bulk ESS, as defined by Vehtari, Gelman, Simpson, Carpenter and Bürkner.

use super::distributions::normal_critical;
use super::fourier::autocovariances;

/// Each half of a chain needs two draws for a variance.
const FEWEST_DRAWS: usize = 4;

pub struct Convergence {
    /// Infinite if each half-chain stands still, in different places.
    pub rhat: f64,
    pub ess_bulk: f64,
}

/// The chains must be equally long. `None` if they are too short, or all their draws are equal.
pub fn convergence(chains: &[Vec<u64>]) -> Option<Convergence> {
    let length = chains.first()?.len();
    if length < FEWEST_DRAWS {
        return None;
    }
    let half = length / 2;
    let mut draws = Vec::new();
    for chain in chains {
        draws.extend(chain[..half].iter().map(|&draw| u128::from(draw)));
        draws.extend(chain[length - half..].iter().map(|&draw| u128::from(draw)));
    }
    let bulk = Halves::new(normal_scores(&draws)?, half);
    // Chains with the same middle may still differ in their spread.
    let tails = normal_scores(&distances_from_the_median(&draws));
    let rhat_of_tails = tails.map_or(0.0, |scores| Halves::new(scores, half).rhat());
    Some(Convergence {
        rhat: bulk.rhat().max(rhat_of_tails),
        ess_bulk: effective_size(draws.len() as f64, &bulk.autocorrelations()),
    })
}

/// Doubled, which keeps them whole and their order the same.
fn distances_from_the_median(draws: &[u128]) -> Vec<u128> {
    let mut sorted = draws.to_vec();
    sorted.sort_unstable();
    let middle = sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2];
    let distances = draws.iter().map(|draw| middle.abs_diff(2 * draw));
    distances.collect()
}

/// The normal quantile of each draw's rank, by Blom's rule. Ties share their mean rank.
fn normal_scores(draws: &[u128]) -> Option<Vec<f64>> {
    let mut order: Vec<usize> = (0..draws.len()).collect();
    order.sort_unstable_by_key(|&place| draws[place]);
    let mut scores = vec![0.0; draws.len()];
    let mut below = 0;
    for tied in order.chunk_by(|&a, &b| draws[a] == draws[b]) {
        if tied.len() == draws.len() {
            return None;
        }
        let rank = below as f64 + (tied.len() as f64 + 1.0) / 2.0;
        let score = -normal_critical((rank - 0.375) / (draws.len() as f64 + 0.25));
        for &place in tied {
            scores[place] = score;
        }
        below += tied.len();
    }
    Some(scores)
}

/// The half-chains, each less its mean.
struct Halves {
    centred: Vec<f64>,
    length: usize,
    /// The mean of their variances.
    within: f64,
    /// The variance of a draw, with the differences between them.
    pooled: f64,
}

impl Halves {
    fn new(mut scores: Vec<f64>, length: usize) -> Self {
        let mut means = Vec::new();
        for half in scores.chunks_mut(length) {
            // Counted from the first, so that a chain that stands still has no variance at all.
            let first = half[0];
            let offset = half.iter().map(|score| score - first).sum::<f64>() / length as f64;
            for score in half {
                *score = (*score - first) - offset;
            }
            means.push(first + offset);
        }
        let count = means.len() as f64;
        let overall = means.iter().sum::<f64>() / count;
        let between: f64 = means.iter().map(|mean| (mean - overall).powi(2)).sum();
        let squares: f64 = scores.iter().map(|score| score * score).sum();
        Self {
            within: squares / count / (length - 1) as f64,
            pooled: squares / count / length as f64 + between / (count - 1.0),
            centred: scores,
            length,
        }
    }

    fn rhat(&self) -> f64 {
        (self.pooled / self.within).sqrt()
    }

    /// By lag from 0. They count differences between the chains too.
    fn autocorrelations(&self) -> Vec<f64> {
        let count = (self.centred.len() / self.length) as f64;
        let mut correlations = vec![1.0 - self.within / self.pooled; self.length];
        for half in self.centred.chunks(self.length) {
            for (sum, covariance) in correlations.iter_mut().zip(autocovariances(half)) {
                *sum += covariance / count / self.pooled;
            }
        }
        correlations[0] = 1.0;
        correlations
    }
}

/// Geyer's rule: sum the lags in pairs while those are positive, and let no pair exceed the one
/// before. Further out, they are only noise.
fn effective_size(draws: f64, autocorrelations: &[f64]) -> f64 {
    let (pairs, _) = autocorrelations.as_chunks::<2>();
    let last_pair = autocorrelations.len().saturating_sub(3) / 2;
    let mut sum = 0.0;
    let mut ceiling = f64::INFINITY;
    let mut next_lag = 0.0;
    for (place, &[even, odd]) in pairs.iter().enumerate() {
        let pair = even + odd;
        if pair <= 0.0 || place == last_pair {
            next_lag = if pair < 0.0 { even.max(0.0) } else { even };
            break;
        }
        ceiling = ceiling.min(pair);
        sum += ceiling;
    }
    let steps_per_draw = 2.0 * sum - 1.0 + next_lag;
    draws / steps_per_draw.max(1.0 / libm::log10(draws))
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::convergence;

    #[derive(Deserialize)]
    struct Case {
        name: String,
        chains: Vec<Vec<u64>>,
        rhat: f64,
        ess_bulk: f64,
    }

    #[derive(Deserialize)]
    struct Cases {
        cases: Vec<Case>,
    }

    /// `tests/data/arviz_cases.py` makes the draws, and has ArviZ judge them.
    #[test]
    fn both_are_those_of_arviz() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/data/arviz.json");
        let Cases { cases } = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        assert!(cases.len() >= 30);
        for case in cases {
            let found = convergence(&case.chains).unwrap();
            for (own, theirs) in [(found.rhat, case.rhat), (found.ess_bulk, case.ess_bulk)] {
                let name = &case.name;
                assert!((own / theirs - 1.0).abs() < 1e-9, "{name}: {own}, {theirs}");
            }
        }
    }

    #[test]
    fn chains_that_stand_still_give_no_false_comfort() {
        assert!(convergence(&[vec![7; 50], vec![7; 50]]).is_none());
        assert!(convergence(&[vec![1, 2, 3], vec![3, 2, 1]]).is_none());
        let apart = convergence(&[vec![7; 50], vec![9; 50]]).unwrap();
        assert_eq!(apart.rhat, f64::INFINITY);
        assert!(apart.ess_bulk < 3.0);
    }
}
