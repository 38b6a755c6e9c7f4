//! The point q nearest to a target among those with attempts·q ≥ 1 for each of some replies.
//!
//! A dual active-set method (Goldfarb and Idnani, 1983). It holds only the replies whose constraint
//! is tight, and forgets one as soon as its multiplier falls to zero. Every pass of its loops drops
//! a reply, so they end whatever rounding does.

use std::rc::Rc;

use super::folded::Reply;
use super::qr::{Qr, add_scaled};

pub struct Projection {
    pub replies: Vec<Rc<Reply>>,
    /// One weight for each reply: the nearest point is the target plus this mix of their attempts.
    pub multipliers: Vec<f64>,
    /// The factors of the matrix whose columns are the replies' attempts.
    factors: Qr,
    /// The target, in the coordinates of `factors`.
    target: Vec<f64>,
}

impl Projection {
    /// No constraints yet, and the origin as the target.
    pub fn new(size: usize) -> Projection {
        Projection {
            replies: Vec::new(),
            multipliers: Vec::new(),
            factors: Qr::new(size),
            target: vec![0.0; size],
        }
    }

    pub fn aim_at(&mut self, target: &[f64]) {
        self.target = self.factors.coordinates(target);
    }

    /// Adds the constraint of a reply that the nearest point violates.
    pub fn add(&mut self, reply: Rc<Reply>) {
        let mut column = self.factors.coordinates(&reply.attempts);
        let mut multiplier = 0.0;
        while !self.factors.push(&column, &mut self.target) {
            // The reply is a combination of the others, so it takes the place of one.
            let combination = self.factors.solve(&column);
            let Some((index, step)) = self.first_to_vanish(&combination) else {
                return;
            };
            multiplier += step;
            self.step_and_forget(index, step, &combination);
            self.factors
                .remove(index, &mut [&mut self.target, &mut column]);
        }
        self.replies.push(reply);
        self.multipliers.push(multiplier);
    }

    /// Brings the multipliers up to date and returns the nearest point.
    pub fn nearest(&mut self) -> Vec<f64> {
        loop {
            // Making every constraint tight fixes the leading coordinates, and no others.
            let fixed = self.factors.solve_transposed_for_ones();
            let wanted = self.factors.solve(&difference(&fixed, &self.target));
            let decrease = difference(&self.multipliers, &wanted);
            if let Some((index, step)) = self.first_to_vanish(&decrease)
                && step < 1.0
            {
                // A wanted multiplier is negative, so that constraint should not be tight.
                self.step_and_forget(index, step, &decrease);
                self.factors.remove(index, &mut [&mut self.target]);
            } else {
                self.multipliers = wanted;
                let free = &self.target[fixed.len()..];
                return self.factors.vector(&[&fixed, free].concat());
            }
        }
    }

    /// The index of the first multiplier to reach zero as they fall at these rates, and the multiple
    /// of its rate that takes it there.
    fn first_to_vanish(&self, rates: &[f64]) -> Option<(usize, f64)> {
        (0..rates.len())
            .filter(|&index| rates[index] > 0.0)
            .map(|index| (index, self.multipliers[index].max(0.0) / rates[index]))
            .min_by(|(_, a), (_, b)| a.total_cmp(b))
    }

    fn step_and_forget(&mut self, index: usize, step: f64, rates: &[f64]) {
        add_scaled(&mut self.multipliers, -step, rates);
        self.multipliers.remove(index);
        self.replies.remove(index);
    }
}

fn difference(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}
