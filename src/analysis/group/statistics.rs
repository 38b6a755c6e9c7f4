//! Any statistic of a group's sample, with its interval.

use super::Group;
use crate::game::{Measure, Variable};
use crate::results::Statistic;
use crate::stats::{Estimate, Histogram, Sample};

impl Group<'_> {
    /// The sample's value with its textbook interval, for figures.
    pub fn simulated(&self, statistic: Statistic) -> Estimate {
        if let Some(percent) = statistic.percent()
            && !self.is_deterministic
        {
            // Only the sample speaks here: an exact worst case far away would squash the figure.
            let least = if self.is_signed() {
                f64::NEG_INFINITY
            } else {
                0.0
            };
            return Sample {
                least,
                ..self.bare_sample()
            }
            .quantile(percent as f64 / 100.0);
        }
        match statistic {
            Statistic::Mean => self.mean(),
            Statistic::Sd if !self.is_deterministic => self.bounded(self.moments.sd_estimate()),
            Statistic::Unfinished if !self.is_deterministic => {
                Estimate::share(self.cut_off, self.trials)
            }
            _ if statistic.is_of_a_contest() => self.simulated_contest(statistic),
            _ => self.without_limits(statistic),
        }
    }

    /// The sample's value with an interval that allows for what it may have missed, for verdicts.
    pub fn cautious(&self, statistic: Statistic) -> Estimate {
        let mut estimate = self.without_limits(statistic);
        let rounding = self.rounding_error(statistic);
        if rounding > 0.0 {
            estimate = Estimate::between(
                estimate.value,
                estimate.low - rounding,
                estimate.high + rounding,
            );
        }
        if statistic.is_extreme() {
            let Measure { least, most, .. } = self.measure();
            estimate.low = least.map_or(estimate.low, |least| estimate.low.max(least as f64));
            estimate.high = most.map_or(estimate.high, |most| estimate.high.min(most as f64));
        }
        estimate
    }

    /// How far counting in steps of a `resolution` may have moved it.
    pub(in crate::analysis) fn rounding_error(&self, statistic: Statistic) -> f64 {
        let resolution = self.histogram.resolution;
        let cancels = matches!(statistic, Statistic::Mean | Statistic::Sd)
            && self.histogram.outweighs_rounding();
        if !self.is_rounded || cancels || statistic == Statistic::Unfinished {
            0.0
        } else {
            resolution.step() / 2.0
        }
    }

    /// A minimum or a maximum is open on its outer side, whatever the rules allow.
    fn without_limits(&self, statistic: Statistic) -> Estimate {
        let min = self.histogram.lowest();
        let max = self.histogram.highest();
        if self.is_deterministic {
            return match statistic {
                Statistic::Unfinished => Estimate::exact(f64::from(self.cut_off > 0)),
                Statistic::Sd => Estimate::exact(0.0),
                _ => self.bounded(Estimate::exact(max)),
            };
        }
        match statistic {
            Statistic::Mean if self.cell.exhaustive => self.mean(),
            Statistic::Mean => self.sample().mean(),
            Statistic::P5 => self.sample().quantile(0.05),
            Statistic::Median => self.sample().quantile(0.5),
            Statistic::P95 => self.sample().quantile(0.95),
            Statistic::Min if self.unfinished == self.trials => {
                Estimate::between(min, 0.0, f64::INFINITY)
            }
            Statistic::Min => Estimate::between(
                min,
                f64::NEG_INFINITY,
                self.bare_sample().highest_at_rank(1),
            ),
            Statistic::Max => Estimate::between(max, max, f64::INFINITY),
            Statistic::Sd => self.sample().sd(),
            Statistic::Unfinished => Sample::unbounded(&self.cut_off_or_not()).share(),
            Statistic::Wins
            | Statistic::Draws
            | Statistic::Losses
            | Statistic::Score
            | Statistic::GamesToTell => self.cautious_contest(statistic),
        }
    }

    /// 1 for each game that reached the cap, and 0 for the others.
    pub fn cut_off_or_not(&self) -> Histogram {
        Histogram::from_iter([(0, self.trials - self.cut_off), (1, self.cut_off)])
    }

    fn bare_sample(&self) -> Sample<'_> {
        Sample {
            unfinished: self.unfinished,
            are_unfinished_highest: self.source.variable == Variable::Outcome,
            ..Sample::unbounded(&self.histogram)
        }
    }

    /// With all that is known of the games that it has missed.
    pub fn sample(&self) -> Sample<'_> {
        let mut sample = self.bare_sample();
        if let Some(least) = self.measure().least {
            sample.least = least as f64;
        }
        let exact_highest = *self
            .exact_highest
            .get_or_init(|| self.distribution()?.without_cap().highest);
        if let Some(most) = exact_highest.or(self.measure().most) {
            sample.most = most as f64;
            sample.feared = most as f64;
        } else if (self.measure_name().is_none() || self.measure().is_within_outcome)
            && let Some(cap) = self.cap()
        {
            sample.feared = cap.feared as f64;
        }
        let properties = self
            .source
            .game
            .and_then(|game| game.properties_of(&self.cell.setup));
        if let Some(within) = properties.and_then(|known| known.within) {
            sample.most = sample.most.min(*within.end() as f64);
            sample.feared = sample.most;
            sample.least = *within.start() as f64;
        }
        sample
    }
}
