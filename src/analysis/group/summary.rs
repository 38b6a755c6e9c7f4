//! One statistic of a group in three forms: exact, as the sample has it, and conservative.

use super::Group;
use crate::game::Measure;
use crate::results::Statistic::{
    self, Above, Below, Max, Mean, Min, Percentile, Rms, Sd, Unfinished,
};
use crate::stats::{Estimate, Histogram, Limit, Sample, gaffke};

/// Over so many different values, the errors of rounding them cancel in a mean or a spread.
const ENOUGH_TO_OUTWEIGH_ROUNDING: usize = 20;

#[derive(Clone, Copy)]
pub struct Summary<'g> {
    pub(super) group: &'g Group<'g>,
    pub(super) statistic: Statistic,
}

impl Summary<'_> {
    /// What stands for the statistic wherever there is room for only one number.
    pub fn shown(self) -> Estimate {
        self.exact().unwrap_or_else(|| self.sample())
    }

    /// What verdicts go by.
    pub(in crate::analysis) fn decisive(self) -> Estimate {
        self.exact_range().unwrap_or_else(|| self.conservative())
    }

    /// The value for the game as capped. A mean is a lower bound if the cap can cut a game short.
    pub fn exact(self) -> Option<Estimate> {
        let range = self.exact_range()?;
        Some(match self.statistic {
            Mean if range.high > range.low => range.as_lower_bound(),
            _ => Estimate::exact(range.value),
        })
    }

    /// The value for the game as capped, with an interval that reaches to the value without the cap.
    pub(in crate::analysis) fn exact_range(self) -> Option<Estimate> {
        self.group.exact(self.statistic)
    }

    /// The simulated value with its textbook interval. Games that happen to agree must not pass for
    /// exact, so where that interval has no width, a mean takes the conservative one if it is finite.
    pub fn sample(self) -> Estimate {
        let group = self.group;
        let bounded = |estimate: Estimate| estimate.with_unfinished(group.unfinished);
        match self.statistic {
            Mean => {
                let textbook = bounded(group.capped_mean());
                let has_a_width = textbook.se.is_some_and(|se| se > 0.0);
                let is_telling = has_a_width || group.stored_exact_mean().is_some();
                let conservative = (!is_telling).then(|| self.conservative());
                let finite = conservative.filter(|mean| mean.half_width().is_finite());
                finite.unwrap_or(textbook)
            }
            _ if group.is_deterministic => self.conservative(),
            // An exact worst case far away would squash a figure, so only the sample speaks here.
            Percentile(percent) => {
                let mut games = group.bare_sample();
                if !group.is_signed() {
                    games.lower = Limit::at(0.0);
                }
                games.quantile(percent / 100.0)
            }
            Sd => bounded(group.moments.sd_estimate()),
            Rms => bounded(group.moments.rms_estimate()),
            Above(_) | Below(_) | Unfinished => self.share(Estimate::share),
            Min | Max => self.extreme(),
            _ => group.simulated_contest(self.statistic),
        }
    }

    /// The simulated value with an interval that allows for what the sample may have missed.
    pub(in crate::analysis) fn conservative(self) -> Estimate {
        let group = self.group;
        let bounded = |estimate: Estimate| estimate.with_unfinished(group.unfinished);
        let is_certain = group.is_deterministic;
        let mut estimate = match self.statistic {
            Above(_) | Below(_) | Unfinished if is_certain => {
                return self.share(|count, games| Estimate::exact(count as f64 / games as f64));
            }
            Above(_) | Below(_) | Unfinished => {
                return self.share(|count, games| Sample::share(&indicator(count, games)));
            }
            Sd if is_certain => Estimate::exact(0.0),
            Rms if is_certain => bounded(Estimate::exact(group.moments.mean.abs())),
            _ if is_certain => bounded(group.capped_mean()),
            Mean if group.cell.exhaustive => bounded(group.capped_mean()),
            Mean => bounded(gaffke(&group.moments, group.unseen())),
            Percentile(percent) => group.sample().quantile(percent / 100.0),
            Sd => group.sample().sd(),
            Rms => group.sample().rms(),
            Min | Max => self.extreme(),
            _ => return group.conservative_contest(self.statistic),
        };
        let rounding = self.rounding_error();
        if rounding > 0.0 {
            estimate.low -= rounding;
            estimate.high += rounding;
            estimate.se = None;
        }
        if self.statistic.is_extreme() {
            let Measure { least, most, .. } = *group.measure();
            estimate.low = least.map_or(estimate.low, |least| estimate.low.max(least));
            estimate.high = most.map_or(estimate.high, |most| estimate.high.min(most));
        }
        estimate
    }

    /// How far the statistic may be off, in results of format 1 whose values were rounded.
    pub(in crate::analysis) fn rounding_error(self) -> f64 {
        let cancels = !self.statistic.is_a_rank()
            && self.group.histogram.bins().len() >= ENOUGH_TO_OUTWEIGH_ROUNDING;
        let step = self.group.rounded_to().filter(|_| !cancels);
        step.map_or(0.0, |step| step.step() / 2.0)
    }

    /// A minimum or a maximum is open on its outer side.
    fn extreme(self) -> Estimate {
        let group = self.group;
        let (min, max) = (group.histogram.min(), group.histogram.max());
        let at_most = || group.bare_sample().highest_at_rank(1);
        match self.statistic {
            Max => Estimate::between(max, max, f64::INFINITY),
            _ if group.unfinished == group.trials => Estimate::between(min, 0.0, f64::INFINITY),
            _ => Estimate::between(min, f64::NEG_INFINITY, at_most()),
        }
    }

    /// `interval` is that of so many games out of all.
    fn share(self, interval: impl Fn(u64, u64) -> Estimate) -> Estimate {
        let (count, possible) = match self.statistic {
            Above(threshold) => self.beyond(&self.group.histogram, threshold),
            Below(threshold) => self.beyond(&self.group.histogram.negated(), -threshold),
            _ => (self.group.cut_off, [self.group.cut_off; 2]),
        };
        let games = self.group.histogram.total();
        let [low, high] = possible.map(|count| interval(count, games));
        if low == high {
            return low;
        }
        Estimate::between(count as f64 / games as f64, low.low, high.high)
    }

    /// The games above `threshold`, and how few or many there might be. For the games below a value,
    /// both arguments are negated.
    fn beyond(self, values: &Histogram, threshold: f64) -> (u64, [u64; 2]) {
        let group = self.group;
        let blur = group.rounded_to().map_or(0.0, |step| step.step() / 2.0);
        let mut fewest = *values.count_above(threshold + blur).start();
        let mut most = *values.count_above(threshold - blur).end();
        // An unfinished game might have risen past the threshold, unless it is past it already.
        let (is_a_measure, cap) = (group.measure_name().is_some(), group.histogram.max());
        match self.statistic {
            Above(value) if is_a_measure || cap <= value => most += group.unfinished,
            Below(value) if is_a_measure || cap < value => {
                fewest = fewest.saturating_sub(group.unfinished);
            }
            _ => {}
        }
        let possible = [fewest, most.min(values.total())];
        (values.about_above(threshold), possible)
    }
}

/// 1 for so many of all `games`, and 0 for the others.
pub fn indicator(count: u64, games: u64) -> Histogram {
    Histogram::from_iter([(0.0, games - count), (1.0, count)])
}
