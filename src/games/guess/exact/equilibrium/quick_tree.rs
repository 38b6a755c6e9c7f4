//! A good tree for nearly flat weights, many times faster than the optimal one.
//!
//! Number the nodes of a perfect tree from left to right and call them slots. Putting the secrets
//! into slots in order describes a search tree that finds each no later than its slot's depth. This
//! module finds the cheapest placement that spreads the secrets about evenly. The result need not
//! be optimal, so it serves to refute a setter, never to prove a bound.

use std::ops::Range;

use super::super::tree::Tree;

pub fn quick_tree(weights: &[f64]) -> Tree {
    let n = weights.len();
    // One level more than n secrets need, so that a heavy secret can rise at its neighbours' cost.
    let levels = n.ilog2() + 2;
    // How many places a secret may lie from where an even spread puts it.
    let leeway = (n / 16).max(16);
    let slots = 1_usize << levels;
    let depth = |slot: usize| levels - slot.trailing_zeros();
    let candidates = |slot: usize| -> Range<usize> {
        let even = slot * n / slots;
        even.saturating_sub(leeway)..n.min(even + leeway)
    };

    // The least cost of placing the first i secrets in the slots so far, at index i.
    let mut least = vec![f64::INFINITY; n + 1];
    least[0] = 0.0;
    let mut improved = vec![false; slots * 2 * leeway];
    let mut placed_here = vec![0.0; 2 * leeway];
    for (slot, improved) in improved.chunks_mut(2 * leeway).enumerate().skip(1) {
        let Range { start, end } = candidates(slot);
        let depth = f64::from(depth(slot));
        for ((cost, before), weight) in placed_here
            .iter_mut()
            .zip(&least[start..end])
            .zip(&weights[start..end])
        {
            *cost = before + weight * depth;
        }
        for ((least, &cost), improved) in least[start + 1..=end]
            .iter_mut()
            .zip(&placed_here)
            .zip(improved)
        {
            *improved = cost < *least;
            *least = if *improved { cost } else { *least };
        }
    }

    let mut depths = vec![levels; n];
    let mut unplaced = n;
    for (slot, improved) in improved.chunks(2 * leeway).enumerate().skip(1).rev() {
        let range = candidates(slot);
        if let Some(last) = unplaced.checked_sub(1)
            && range.contains(&last)
            && improved[last - range.start]
        {
            depths[last] = depth(slot);
            unplaced = last;
        }
    }
    Tree::from_roots(n, |start, end| {
        (start..end)
            .min_by_key(|&index| depths[index])
            .unwrap_or(start)
    })
}
