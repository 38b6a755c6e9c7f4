//! By how much a row's mean has changed.

use super::pairing::Pairing;
use super::row::Row;
use crate::game::Direction;
use crate::stats::{Differences, Estimate};

impl Row<'_> {
    /// The paired differences, if they give a narrower interval than the two samples.
    fn differences(&self) -> Option<&Differences> {
        let are_exact = self.old?.has_exact_sample_mean() && self.new?.has_exact_sample_mean();
        self.pairing.as_ref()?.deciding().filter(|_| !are_exact)
    }

    /// Whether its games were compared one for one, and that has narrowed the error.
    pub fn is_paired(&self) -> bool {
        self.differences().is_some()
    }

    /// Whether the trials that both sides have played gave the same values, as far as their sums show.
    pub fn is_identical(&self) -> bool {
        let change = || self.absolute_change().map(|change| change.value);
        match &self.pairing {
            Some(pairing) => pairing.differences.are_all_zero(),
            None => self.is_deterministic() && change() == Some(0.0),
        }
    }

    /// The old mean and the new. Where only some games are paired, they are the means of those, since
    /// the means of all games might differ the other way.
    pub fn means(&self) -> [Option<Estimate>; 2] {
        [0, 1].map(|side| {
            let group = [self.old, self.new][side]?;
            Some(match self.differences() {
                Some(pairs) if pairs.games < group.moments.count => {
                    let paired = group.moments.resized(pairs.games);
                    paired.moved_to(pairs.means[side]).mean_estimate()
                }
                _ => group.mean().sample(),
            })
        })
    }

    pub(super) fn absolute_change(&self) -> Option<Estimate> {
        let widening = self.pairing.as_ref().map_or(1.0, Pairing::widening);
        let [old, new] = [self.old?, self.new?].map(|group| group.capped_mean());
        let unpaired = new.minus(old);
        let error = unpaired.minus(Estimate::exact(unpaired.value));
        let widened = Estimate::sum([(1.0, Estimate::exact(unpaired.value)), (widening, error)]);
        Some(self.differences().map_or(widened, Differences::estimate))
    }

    /// What the change is shown as a share of.
    fn shown_scale(&self) -> Option<f64> {
        let is_signed = self.old?.histogram.min() < 0.0;
        let of_the_pairs = self.differences().map(|pairs| pairs.means[0]);
        let of_the_pairs = of_the_pairs.filter(|&mean| mean > 0.0 && !is_signed);
        of_the_pairs.or(self.scale)
    }

    /// The change of the mean, as a share.
    pub fn change(&self) -> Option<Estimate> {
        Some(self.absolute_change()?.times(1.0 / self.shown_scale()?))
    }

    /// By how much a `mean` gets worse through a `change`.
    pub(super) fn worsening_by(&self, mean: f64, change: f64) -> f64 {
        match self.group.better() {
            Direction::Lower => change,
            Direction::Higher => -change,
            Direction::Unstated => change.abs(),
            Direction::Target(target) => (mean + change - target).abs() - (mean - target).abs(),
        }
    }

    /// The change of the mean as a share, positive where it is for the worse.
    pub fn worsening(&self) -> Option<Estimate> {
        let (change, scale) = (self.change()?, self.shown_scale()?);
        let worsening = self.worsening_by(self.old?.moments.mean, self.absolute_change()?.value);
        Some(change.plus(worsening / scale - change.value))
    }
}
