//! Collects the trees of the equilibrium with a proximal bundle method.
//!
//! A setter guarantees the value v if every tree needs v attempts or more against it. Write q for
//! its probabilities divided by v, so that Σq = 1/v. The best setter then minimises Σq subject to
//! attempts·q ≥ 1 for every tree.
//!
//! Solving that for the trees known so far sends q from one far corner to another, and the best
//! replies to those corners teach little. So each step adds a penalty on the distance from a
//! *centre*, which gives a *proposal*, and tests a *trial* between the two. Either a new tree
//! refutes the trial and is collected, or the centre moves there.

use std::rc::Rc;

use super::certificate::Certificate;
use super::folded::{Reply, unfold};
use super::projection::Projection;
use super::qr::dot;
use super::quick_tree::quick_tree;

/// The trial lies this share of the way from the centre to the proposal. Replies to points near
/// the centre stay useful for longer.
const STRIDE: f64 = 0.3;

/// The centre moves to a trial that achieves this share of the gain that the known trees promise.
const REQUIRED_GAIN: f64 = 0.8;

/// The reach at the start, in units of the mean probability.
const FIRST_REACH: f64 = 1.0;

/// The reach grows with each move of the centre, since a long reach makes the mix even.
const REACH_GROWTH: f64 = 1.2;

/// The proposal is a difference of numbers as large as the reach, and would lose too many digits.
const MAX_REACH: f64 = 10.0;

/// A constraint that fails by less than this holds as far as rounding lets us tell.
const ROUNDING: f64 = 1e-13;

pub struct Search {
    /// A folded setter, scaled so that its best reply costs 1.
    centre: Vec<f64>,
    /// How far a step may stray: it minimises Σq + |q − centre|² / (2·reach).
    reach: f64,
    projection: Projection,
}

impl Search {
    /// Starts at the certificate's setter, to which `reply` is the best reply.
    pub fn new(certificate: &Certificate, reply: Rc<Reply>) -> Search {
        let setter = certificate.setter();
        let mut search = Search {
            centre: Vec::new(),
            reach: FIRST_REACH / setter.len() as f64,
            projection: Projection::new(setter.len()),
        };
        search.move_centre(setter, dot(setter, &reply.attempts));
        search.projection.add(reply);
        search
    }

    /// The trees that matter at present.
    pub fn replies(&self) -> &[Rc<Reply>] {
        &self.projection.replies
    }

    /// Tests one setter, and offers the certificate what it finds.
    pub fn step(&mut self, certificate: &mut Certificate) {
        let proposal = self.projection.nearest();
        certificate.offer_mix(&self.projection.multipliers, self.replies());
        let on_the_way = |(from, to): (&f64, &f64)| (from + STRIDE * (to - from)).max(0.0);
        let trial: Vec<f64> = self.centre.iter().zip(&proposal).map(on_the_way).collect();

        // The known trees all cost at least 1 against the trial. One that costs less than required
        // takes away too much of the gain that they promise.
        let promised_gain = 1.0 - trial.iter().sum::<f64>() / self.centre.iter().sum::<f64>();
        let required_cost = 1.0 - (1.0 - REQUIRED_GAIN) * promised_gain;
        // A reply that leaves the proposal standing would only bring the same trial back.
        let refutes = |reply: &Reply| {
            dot(&trial, &reply.attempts) < required_cost && cuts_off(reply, &proposal)
        };

        let quick = Reply::new(quick_tree(&unfold(certificate.n, &trial)));
        if refutes(&quick) {
            self.projection.add(Rc::new(quick));
            return;
        }
        let Some(best) = certificate.offer_setter(&trial) else {
            return;
        };
        if refutes(&best) {
            self.projection.add(best);
            return;
        }
        self.reach = (self.reach * REACH_GROWTH).min(MAX_REACH);
        self.move_centre(&trial, dot(&trial, &best.attempts));
        if cuts_off(&best, &self.projection.nearest()) {
            self.projection.add(best);
        }
    }

    fn move_centre(&mut self, setter: &[f64], cost: f64) {
        self.centre = setter.iter().map(|weight| weight / cost).collect();
        let target: Vec<f64> = self.centre.iter().map(|q| q - self.reach).collect();
        self.projection.aim_at(&target);
    }
}

/// Whether `point` breaks the constraint attempts·q ≥ 1 of this reply.
fn cuts_off(reply: &Reply, point: &[f64]) -> bool {
    dot(point, &reply.attempts) < 1.0 - ROUNDING
}
