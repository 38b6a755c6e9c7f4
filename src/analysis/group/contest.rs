//! What a lead says beyond its mean: who won, and how soon that shows.

use super::Group;
use crate::results::Statistic;
use crate::stats::distributions::normal_critical;
use crate::stats::{Distribution, Estimate, Histogram, Sample};

/// The chance that the better player is not ahead after [`Statistic::GamesToTell`] games.
const RISK: f64 = 0.05;

/// What a loss, a draw and a win count. `None` for a statistic that is no such mean.
fn points_for(statistic: Statistic) -> Option<[f64; 3]> {
    match statistic {
        Statistic::Wins => Some([0.0, 0.0, 1.0]),
        Statistic::Draws => Some([0.0, 1.0, 0.0]),
        Statistic::Losses => Some([1.0, 0.0, 0.0]),
        Statistic::Score => Some([0.0, 0.5, 1.0]),
        _ => None,
    }
}

const LOSS_DRAW_WIN: [(i64, i64); 3] = [(i64::MIN, -1), (0, 0), (1, i64::MAX)];

/// `None` if neither player is the better.
pub fn exactly(distribution: &Distribution, mean: f64, statistic: Statistic) -> Option<f64> {
    let Some([for_loss, for_draw, for_win]) = points_for(statistic) else {
        return (mean != 0.0).then(|| games_to_tell(mean.abs(), distribution.variance().sqrt()));
    };
    let [loss, draw, win] = LOSS_DRAW_WIN.map(|(low, high)| distribution.within(low, high));
    Some(loss * for_loss + draw * for_draw + win * for_win)
}

/// By the normal approximation: the sum of so many leads is then above 0 in all but `RISK`.
fn games_to_tell(lead: f64, sd: f64) -> f64 {
    (normal_critical(RISK) * sd / lead).powi(2).ceil().max(1.0)
}

impl Group<'_> {
    /// With its textbook interval.
    pub(super) fn simulated_contest(&self, statistic: Statistic) -> Estimate {
        let Some(points) = self.points(statistic) else {
            return estimated_games_to_tell(self.mean().sample(), self.moments.sd_estimate());
        };
        let plain = points.moments().mean_estimate();
        if statistic != Statistic::Score {
            Estimate::share(points.count_within(1, 1), self.trials)
        } else if plain.half_width() > 0.0 && plain.low >= 0.0 && plain.high <= 1.0 {
            plain
        } else {
            self.conservative_contest(statistic)
        }
    }

    pub(super) fn conservative_contest(&self, statistic: Statistic) -> Estimate {
        let Some(points) = self.points(statistic) else {
            return estimated_games_to_tell(self.sample().mean(), self.sample().sd());
        };
        Sample::share(&points)
    }

    fn points(&self, statistic: Statistic) -> Option<Histogram> {
        let results = LOSS_DRAW_WIN.map(|(low, high)| self.histogram.count_within(low, high));
        Some(points_for(statistic)?.into_iter().zip(results).collect())
    }
}

/// It is only a lower bound while the games leave open who is the better.
fn estimated_games_to_tell(mean: Estimate, sd: Estimate) -> Estimate {
    let low = games_to_tell(mean.largest_size(), sd.low.max(0.0));
    if (mean.low..=mean.high).contains(&0.0) {
        return Estimate::between(low, low, f64::INFINITY);
    }
    let smallest = mean.low.abs().min(mean.high.abs());
    let value = games_to_tell(mean.value.abs(), sd.value);
    Estimate::between(value, low, games_to_tell(smallest, sd.high))
}
