//! A good tree for nearly flat weights, many times faster than the optimal one.
//!
//! Number the nodes of a perfect tree from left to right and call them slots. Putting the secrets
//! into slots in order describes a search tree that finds each no later than its slot's depth. This
//! module finds the cheapest placement that spreads the secrets about evenly. The result need not
//! be optimal, so it serves to refute a setter, never to prove a bound.

use std::ops::Range;

use super::super::tree::Tree;

/// A secret may lie n divided by this many places from where an even spread puts it.
const LEEWAY_DIVISOR: usize = 16;
const MIN_LEEWAY: usize = 16;

pub fn quick_tree(weights: &[f64]) -> Tree {
    let slots = Slots::new(weights.len());
    let is_taken = cheapest_placements(&slots, weights);
    let depths = trace_back(&slots, &is_taken);
    Tree::from_roots(weights.len(), |start, end| {
        let shallowest = (start..end).min_by_key(|&index| depths[index]);
        shallowest.unwrap_or(start)
    })
}

/// The slots of a perfect tree for n secrets, numbered from 1.
struct Slots {
    n: usize,
    levels: u32,
    /// How many places a secret may lie from where an even spread puts it.
    leeway: usize,
}

impl Slots {
    fn new(n: usize) -> Slots {
        Slots {
            n,
            // One level more than needed, so that a heavy secret can rise at its neighbours' cost.
            levels: n.ilog2() + 2,
            leeway: (n / LEEWAY_DIVISOR).max(MIN_LEEWAY),
        }
    }

    /// One more than the last slot.
    fn end(&self) -> usize {
        1 << self.levels
    }

    fn depth(&self, slot: usize) -> u32 {
        self.levels - slot.trailing_zeros()
    }

    /// The indices of the secrets that may take this slot.
    fn candidates(&self, slot: usize) -> Range<usize> {
        let even = slot * self.n / self.end();
        even.saturating_sub(self.leeway)..self.n.min(even + self.leeway)
    }

    fn most_candidates(&self) -> usize {
        2 * self.leeway
    }
}

/// A row for each slot, which says of each candidate whether it takes that slot in the cheapest
/// placement of the secrets up to it in the slots up to this one.
fn cheapest_placements(slots: &Slots, weights: &[f64]) -> Vec<bool> {
    let row_length = slots.most_candidates();
    let mut is_taken = vec![false; slots.end() * row_length];
    // The least cost of placing the first i secrets in the slots so far, at index i.
    let mut least = vec![f64::INFINITY; slots.n + 1];
    least[0] = 0.0;
    let mut costs = vec![0.0; row_length];
    for slot in 1..slots.end() {
        let Range { start, end } = slots.candidates(slot);
        let count = end - start;
        let depth = f64::from(slots.depth(slot));

        // Two passes without branches, over slices of one length, so that both are vectorised.
        let costs = &mut costs[..count];
        let least_before = &least[start..][..count];
        let weights = &weights[start..][..count];
        for i in 0..count {
            costs[i] = least_before[i] + weights[i] * depth;
        }
        let least_after = &mut least[start + 1..][..count];
        let row = &mut is_taken[slot * row_length..][..count];
        for i in 0..count {
            let is_cheaper = costs[i] < least_after[i];
            least_after[i] = if is_cheaper { costs[i] } else { least_after[i] };
            row[i] = is_cheaper;
        }
    }
    is_taken
}

/// The depth of each secret in the cheapest placement of them all, read from the last slot back.
fn trace_back(slots: &Slots, is_taken: &[bool]) -> Vec<u32> {
    let mut depths = vec![slots.levels; slots.n];
    let mut unplaced = slots.n;
    for slot in (1..slots.end()).rev() {
        if unplaced == 0 {
            break;
        }
        let last = unplaced - 1;
        let candidates = slots.candidates(slot);
        let row = &is_taken[slot * slots.most_candidates()..];
        if candidates.contains(&last) && row[last - candidates.start] {
            depths[last] = slots.depth(slot);
            unplaced = last;
        }
    }
    depths
}
