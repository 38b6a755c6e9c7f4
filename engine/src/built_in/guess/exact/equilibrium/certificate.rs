//! The best strategies seen so far, and the bounds that they prove.
//!
//! Both bounds are free of rounding error. Every probability is a multiple of 2^−43 and every
//! expectation that counts is below 16, so all their sums and products fit in an `f64` exactly.
//! Two costs that differ at all then differ by more than the tree's tie tolerance, so the optimal
//! tree is exactly optimal as well.

use std::rc::Rc;

use super::super::tree::{MAX_N as MAX_TREE_N, TIE_TOLERANCE, Tree};
use super::folded::{Reply, unfold};
use super::qr::{add_scaled, dot};
use super::{Equilibrium, MAX_N};

/// Folded probabilities are whole multiples of 1 / `GRID`; unfolding halves them.
const GRID: f64 = (1_u64 << 42) as f64;

/// Bisection needs no more attempts than this, so neither does an optimal tree on average.
const MOST_ATTEMPTS: u32 = MAX_N.ilog2() + 1;

// What the argument at the top of this file relies on.
const _: () = assert!(MAX_N <= MAX_TREE_N && MOST_ATTEMPTS < 16);
const _: () = assert!(MOST_ATTEMPTS as f64 * TIE_TOLERANCE < 0.5 / GRID);

pub struct Certificate {
    pub n: usize,
    /// What `setter` gets against its best reply.
    lower: f64,
    /// What `mix` needs against its worst secret.
    upper: f64,
    setter: Vec<f64>,
    /// Each reply with its probability.
    mix: Vec<(f64, Rc<Reply>)>,
}

impl Certificate {
    /// The bounds from a folded setter with positive weights and from its best reply, which is
    /// returned too.
    pub fn new(n: usize, setter: &[f64]) -> (Certificate, Rc<Reply>) {
        let setter = probabilities(setter).expect("the first setter has positive weights");
        let reply = best_reply(n, &setter);
        let certificate = Certificate {
            n,
            lower: dot(&setter, &reply.attempts),
            upper: worst(&reply.attempts),
            setter,
            mix: vec![(1.0, Rc::clone(&reply))],
        };
        (certificate, reply)
    }

    pub fn gap(&self) -> f64 {
        self.upper - self.lower
    }

    /// The best folded setter so far.
    pub fn setter(&self) -> &[f64] {
        &self.setter
    }

    /// Keeps these folded weights if they raise the lower bound. Returns the best reply to them,
    /// or `None` if they describe no distribution.
    pub fn offer_setter(&mut self, weights: &[f64]) -> Option<Rc<Reply>> {
        let setter = probabilities(weights)?;
        let reply = best_reply(self.n, &setter);
        let lower = dot(&setter, &reply.attempts);
        if lower > self.lower {
            self.lower = lower;
            self.setter = setter;
        }
        Some(reply)
    }

    /// Keeps the mix of `replies` with these weights if it lowers the upper bound.
    pub fn offer_mix(&mut self, weights: &[f64], replies: &[Rc<Reply>]) {
        let Some(probabilities) = probabilities(weights) else {
            return;
        };
        let offered = probabilities.into_iter().zip(replies);
        let mix = offered.filter(|&(probability, _)| probability > 0.0);
        let mut attempts = vec![0.0; self.setter.len()];
        for (probability, reply) in mix.clone() {
            add_scaled(&mut attempts, probability, &reply.attempts);
        }
        let upper = worst(&attempts);
        if upper < self.upper {
            self.upper = upper;
            self.mix = Vec::from_iter(mix.map(|(share, reply)| (share, Rc::clone(reply))));
        }
    }

    /// Unfolds both strategies: each tree shares its probability with its mirror image.
    pub fn into_equilibrium(self, iterations: u64) -> Equilibrium {
        let mut mix = Vec::new();
        for (probability, reply) in self.mix {
            let tree = reply.tree.clone();
            let mirrored = tree.mirrored();
            if tree.attempts() == mirrored.attempts() {
                mix.push((probability, tree));
            } else {
                mix.push((probability / 2.0, tree));
                mix.push((probability / 2.0, mirrored));
            }
        }
        Equilibrium {
            lower: self.lower,
            upper: self.upper,
            setter: unfold(self.n, &self.setter),
            mix,
            iterations,
        }
    }
}

fn best_reply(n: usize, setter: &[f64]) -> Rc<Reply> {
    Rc::new(Reply::new(Tree::optimal(&unfold(n, setter))))
}

fn worst(attempts: &[f64]) -> f64 {
    attempts.iter().copied().fold(0.0, f64::max)
}

/// Probabilities on the grid that sum to exactly 1, in proportion to the positive weights.
fn probabilities(weights: &[f64]) -> Option<Vec<f64>> {
    let total: f64 = weights.iter().map(|weight| weight.max(0.0)).sum();
    if !total.is_normal() {
        return None;
    }
    // Rounding the running sum, not each term, keeps the errors from piling up.
    let mut running = 0.0;
    let mut handed_out = 0.0;
    let mut probabilities = weights.to_vec();
    for entry in &mut probabilities {
        running += entry.max(0.0);
        *entry = libm::round(running / total * GRID) / GRID - handed_out;
        handed_out += *entry;
    }
    Some(probabilities)
}
