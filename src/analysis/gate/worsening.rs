//! Whether new values are worse than old ones, in the direction that their quantity has.

use std::borrow::Cow;

use super::pairing::Pairing;
use crate::analysis::group::Group;
use crate::game::Direction;
use crate::stats::significance::{fatter_tail, higher_mean, welch};
use crate::stats::{Bin, Histogram};

pub struct Samples<'g> {
    old: Cow<'g, Histogram>,
    new: Cow<'g, Histogram>,
    direction: Direction,
    pairing: Option<Pairing>,
}

/// A baseline of format 1 may know only rounded values, so the others are rounded likewise. That
/// takes bins which are no wider than a step; a finer step hardly matters.
fn rounded_like<'g>(own: &'g Group, other: &Group) -> Cow<'g, Histogram> {
    let bins = own.histogram.bins();
    if let Some(step) = other.rounded_to()
        && own.rounded_to() < Some(step)
        && bins.iter().all(|bin| bin.high - bin.low <= step.step())
    {
        let rounded = |bin: &Bin| (step.round(bin.low.midpoint(bin.high)), bin.count);
        return Cow::Owned(bins.iter().map(rounded).collect());
    }
    Cow::Borrowed(&own.histogram)
}

impl<'g> Samples<'g> {
    pub fn new(old: &'g Group, new: &'g Group, pairing: Option<Pairing>) -> Self {
        Self {
            old: rounded_like(old, new),
            new: rounded_like(new, old),
            direction: new.better(),
            pairing,
        }
    }

    pub fn swapped(self) -> Self {
        Self {
            old: self.new,
            new: self.old,
            pairing: self.pairing.as_ref().map(Pairing::negated),
            ..self
        }
    }

    /// By how much the mean is worse. Without a direction, any change is.
    pub fn worsening(&self) -> f64 {
        let cost = |values: &Histogram| self.direction.cost(values.moments().mean);
        let rise = cost(&self.new) - cost(&self.old);
        let is_unstated = self.direction == Direction::Unstated;
        if is_unstated { rise.abs() } else { rise }
    }

    /// The p-value of a mean that is worse by more than `margin`.
    pub fn worse_mean(&self, margin: f64) -> f64 {
        let p = self.one_or_both_ways(|old, new, pairing| {
            let p = higher_mean(old, new, margin);
            pairing.map_or(p, |pairing| pairing.higher(margin * old.mean_size(), p))
        });
        let Direction::Target(target) = self.direction else {
            return p;
        };
        let further_out = |widening| self.further_out(target, margin, widening);
        match &self.pairing {
            // Games that go alike show a change better, but its side of the target worse.
            Some(pairing) if pairing.correlation > 0.0 => {
                let paired = p.max(further_out((1.0 + pairing.correlation).sqrt()));
                let unpaired = self.one_or_both_ways(|old, new, _| higher_mean(old, new, margin));
                paired.min(unpaired.max(further_out(1.0)))
            }
            _ => p.max(further_out(1.0)),
        }
    }

    /// The p-value of a new mean that is further from `target` than the old one would be on its side.
    fn further_out(&self, target: f64, margin: f64, widening: f64) -> f64 {
        let (mut old, mut new) = (self.old.moments(), self.new.moments());
        let mirrored = self.direction.sign_at(new.mean) * (target - old.mean);
        (old.mean, old.sd) = (mirrored + margin * self.old.mean_size(), widening * old.sd);
        (new.mean, new.sd) = (self.direction.cost(new.mean), widening * new.sd);
        (2.0 * welch(&old, &new)).min(1.0)
    }

    /// The p-value of a fatter tail on the bad side. `None` with a target, which is one for the mean.
    pub fn worse_tail(&self, margin: f64) -> Option<f64> {
        (!matches!(self.direction, Direction::Target(_))).then(|| {
            self.one_or_both_ways(|old, new, pairing| {
                let p = fatter_tail(old, new, margin);
                pairing.map_or(p, |pairing| pairing.widened(p))
            })
        })
    }

    fn one_or_both_ways(
        &self,
        has_risen: impl Fn(&Histogram, &Histogram, Option<&Pairing>) -> f64,
    ) -> f64 {
        let rise = || has_risen(&self.old, &self.new, self.pairing.as_ref());
        let fall = || {
            let pairing = self.pairing.as_ref().map(Pairing::negated);
            has_risen(&self.old.negated(), &self.new.negated(), pairing.as_ref())
        };
        let one_sided = match self.direction {
            Direction::Lower => return rise(),
            Direction::Higher => return fall(),
            Direction::Target(target) if self.new.moments().mean < target => fall(),
            Direction::Target(_) => rise(),
            Direction::Unstated => rise().min(fall()),
        };
        (2.0 * one_sided).min(1.0)
    }
}
