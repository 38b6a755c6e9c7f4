//! Puts the means of all settings on one scale.
//!
//! A poor setting may cost a thousand times what a good one does. So a mean is measured from the
//! best one or from its limit, in proportion nearby and logarithmically further off. Lower is then
//! always better, and a limit is at 0.

use super::gaussian_process::{Luck, Observation};
use super::noise::Score;
use crate::game::Direction;

/// So many standard errors of a gap may be luck. They count in full, or rare losses would be played down.
pub const LUCK: f64 = 3.0;
/// The model may miss a mean by this share of the rest of its gap, and by a fitted multiple of the square of that.
/// Cliffs far from the best settings would otherwise make it doubt that anything is smooth.
const MISFIT: f64 = 0.1;
/// These two keep the first steps, where little is known, from overshooting.
const LEAST_LOG_RATE: f64 = -8.0;
const MOST_VARIANCE: f64 = 3.0;
/// A rate that is e times its limit counts as this far off.
const FAR_RATE: f64 = 0.2;

/// A setting's own mean, on the model's scale.
pub struct Reading<'a> {
    pub score: Score<'a>,
    pub value: f64,
    pub se: f64,
    /// Of one game, with the sign of [`Luck::sd`].
    pub sd: f64,
    /// What the model is told of the mean, and how much that changes with the mean.
    observed: f64,
    slope: f64,
    /// The part of its distance from 0 that cannot be luck.
    pub far: f64,
}

impl<'a> Reading<'a> {
    pub fn of_a_gap(score: Score<'a>, better: Direction, origin: f64, unit: f64) -> Self {
        let (own, sd) = (score.moments, score.sd);
        let gap = (score.cost - origin) / unit;
        let luck = LUCK * (sd.max(own.sd) / unit) / own.count.sqrt();
        let sure_gap = gap.signum() * (gap.abs() - luck).max(0.0);
        let flattening = 1.0 / libm::hypot(sure_gap, 1.0);
        let value = libm::asinh(sure_gap) + flattening * (gap - sure_gap);
        let slope = flattening * better.sign_at(own.mean) / unit;
        Self {
            score,
            value,
            se: (sd * slope).abs() / own.count.sqrt(),
            sd: sd * slope,
            observed: value,
            slope,
            far: libm::asinh(sure_gap).abs(),
        }
    }

    /// On the scale of ln(rate / limit), where the model so far has that `mean` and `variance`. The errors count as
    /// Poisson, and this is one step of the variational Gaussian approximation (Khan and Lin, 2017).
    pub fn of_a_rate(score: Score<'a>, limit: f64, mean: f64, variance: f64) -> Self {
        let own = score.moments;
        let log_rate =
            (mean + (variance / 2.0).min(MOST_VARIANCE)).clamp(LEAST_LOG_RATE, -libm::log(limit));
        let rate = limit * libm::exp(log_rate);
        let sd = 1.0 / rate.sqrt();
        Self {
            score,
            value: libm::log(own.mean / limit).max(LEAST_LOG_RATE),
            se: sd / own.count.sqrt(),
            sd,
            observed: mean.clamp(LEAST_LOG_RATE, log_rate) + (own.mean - rate) / rate,
            slope: 1.0 / rate,
            far: FAR_RATE * log_rate.max(0.0),
        }
    }

    /// Paired games tell more round by round. `nearest` is the least `far` of all settings.
    pub fn observations(&self, nearest: f64, is_paired: bool) -> Vec<Observation<'a>> {
        let (setting, far) = (self.score.setting, self.far - nearest);
        let mut whole = Observation {
            place: &setting.place,
            value: self.observed,
            variance: (MISFIT * far).powi(2),
            leeway: far * far,
            luck: None,
        };
        if !is_paired || self.se == 0.0 {
            whole.variance += self.se.powi(2);
            return vec![whole];
        }
        let of_a_round = |(first_trial, games, mean): (u64, f64, f64)| Observation {
            value: self.observed + self.slope * (mean - self.score.moments.mean),
            luck: Some(Luck {
                first_trial,
                sd: self.sd,
                games,
            }),
            ..whole
        };
        setting.rounds(self.score.index).map(of_a_round).collect()
    }
}
