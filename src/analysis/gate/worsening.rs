//! Whether new values are worse than old ones, in the direction that their quantity has.

use std::borrow::Cow;

use super::pairing::Pairing;
use crate::analysis::group::Group;
use crate::game::Direction;
use crate::stats::significance::{fatter_tail, higher_mean, welch};
use crate::stats::{Histogram, Moments};

pub struct Samples<'g> {
    old: Cow<'g, Histogram>,
    new: Cow<'g, Histogram>,
    direction: Direction,
    pairing: Option<Pairing>,
}

impl<'g> Samples<'g> {
    pub fn new(old: &'g Group, new: &'g Group, pairing: Option<Pairing>) -> Self {
        // A baseline of format 1 may know only rounded values, so the others are rounded likewise. That
        // takes bins which are no wider than a step; a finer step hardly matters.
        let alike = |own: &'g Group, other: &Group| {
            let bins = own.histogram.bins();
            match other.rounded_to() {
                Some(step)
                    if own.rounded_to() < Some(step)
                        && bins.iter().all(|bin| bin.high - bin.low <= step.step()) =>
                {
                    let rounded = bins
                        .iter()
                        .map(|bin| (step.round(bin.low.midpoint(bin.high)), bin.count));
                    Cow::Owned(rounded.collect())
                }
                _ => Cow::Borrowed(&*own.histogram),
            }
        };
        Self {
            old: alike(old, new),
            new: alike(new, old),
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
        let [old, new] =
            [&self.old, &self.new].map(|values| self.direction.cost(values.moments().mean));
        if self.direction == Direction::Unstated {
            (new - old).abs()
        } else {
            new - old
        }
    }

    /// The p-value of a mean that is worse by more than `margin`.
    pub fn worse_mean(&self, margin: f64) -> f64 {
        let unpaired =
            |old: &Histogram, new: &Histogram, _: Option<&Pairing>| higher_mean(old, new, margin);
        let p = self.one_or_both_ways(|old, new, pairing| {
            let p = unpaired(old, new, None);
            pairing.map_or(p, |pairing| pairing.higher(margin * old.mean_size(), p))
        });
        let Direction::Target(target) = self.direction else {
            return p;
        };
        let further_out = |widening| self.further_out(target, margin, widening);
        match self
            .pairing
            .as_ref()
            .filter(|pairing| pairing.correlation > 0.0)
        {
            None => p.max(further_out(1.0)),
            // Games that go alike show a change better, but its side of the target worse.
            Some(pairing) => {
                let paired = p.max(further_out((1.0 + pairing.correlation).sqrt()));
                paired.min(self.one_or_both_ways(unpaired).max(further_out(1.0)))
            }
        }
    }

    /// The p-value of a new mean that is further from `target` than the old one would be on its side.
    fn further_out(&self, target: f64, margin: f64, widening: f64) -> f64 {
        let (old, new) = (self.old.moments(), self.new.moments());
        let mirrored = Moments {
            mean: self.direction.sign_at(new.mean) * (target - old.mean)
                + margin * self.old.mean_size(),
            sd: widening * old.sd,
            ..old
        };
        let distance = Moments {
            mean: self.direction.cost(new.mean),
            sd: widening * new.sd,
            ..new
        };
        (2.0 * welch(&mirrored, &distance)).min(1.0)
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
