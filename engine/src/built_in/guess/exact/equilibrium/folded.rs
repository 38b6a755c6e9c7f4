//! The game at half its size, with each secret and its mirror image taken as one.
//!
//! Mirroring 1..=n changes nothing, so both sides have a symmetric optimal strategy. A *folded*
//! setter has one weight for each pair of secrets x and n + 1 − x, and a tree stands for an even
//! mix of itself and its mirror image. For n = 5, the folded setter (0.6, 0.2, 0.2) means the
//! distribution (0.3, 0.1, 0.2, 0.1, 0.3).

use super::super::tree::Tree;

/// A tree as the folded game sees it.
pub struct Reply {
    pub tree: Tree,
    /// The mean attempts for each pair of secrets, the outermost first.
    pub attempts: Vec<f64>,
}

impl Reply {
    pub fn new(tree: Tree) -> Reply {
        let by_secret = tree.attempts();
        let n = by_secret.len();
        let attempts = (0..n.div_ceil(2))
            .map(|pair| f64::from(by_secret[pair] + by_secret[n - 1 - pair]) / 2.0)
            .collect();
        Reply { tree, attempts }
    }
}

/// The weight of each secret under a folded setter.
pub fn unfold(n: usize, setter: &[f64]) -> Vec<f64> {
    let mut weights = vec![0.0; n];
    for (pair, weight) in setter.iter().enumerate() {
        weights[pair] += weight / 2.0;
        weights[n - 1 - pair] += weight / 2.0;
    }
    weights
}

/// The weights (2, 1, …, 1, 2), folded: the equilibrium for many n, and a good start for the rest.
pub fn heavy_ends(n: usize) -> Vec<f64> {
    let mut setter = vec![0.0; n.div_ceil(2)];
    for index in 0..n {
        let pair = index.min(n - 1 - index);
        setter[pair] += if pair == 0 { 2.0 } else { 1.0 };
    }
    setter
}
