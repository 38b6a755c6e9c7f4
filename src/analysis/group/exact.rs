//! What is known of a group without its sample.

use std::sync::Arc;

use super::{Group, contest};
use crate::game::{Matchup, Measure};
use crate::results::Statistic;
use crate::stats::significance::{misses_distribution, misses_mean};
use crate::stats::{Distribution, Estimate, SOLVER_ERROR};

/// Below this chance, a distribution may have lost even lower values to underflow.
const SOLID_CHANCE: f64 = 1e-250;

impl Group<'_> {
    /// As this build would plan it, if it can.
    pub fn matchup(&self) -> Option<Arc<dyn Matchup>> {
        self.source.game?.matchup_of(&self.cell.setup)
    }

    /// Of the game as capped.
    pub fn stored_exact_mean(&self) -> Option<f64> {
        match self.measure_name() {
            Some(name) => self.cell.exact_measures.get(name).copied(),
            None => self.cell.exact_mean,
        }
    }

    /// Distributions are not stored, so this asks the game. Without a stored exact mean, a user's
    /// strategy may have played under the name of a built-in one.
    pub fn distribution(&self) -> Option<Distribution> {
        self.stored_exact_mean()?;
        self.matchup()?.exact_distribution(self.source.variable)
    }

    /// The p-value of the sample against its exact distribution, or else against its exact mean.
    pub fn misses_exact(&self) -> Option<f64> {
        let mean = self.stored_exact_mean()?;
        Some(match self.distribution() {
            Some(distribution) => misses_distribution(&self.histogram, &distribution),
            None => self.misses_mean(mean),
        })
    }

    pub fn misses_mean(&self, exact: f64) -> f64 {
        let Measure { least, most, .. } = *self.measure();
        let is_above = exact > self.moments.mean;
        let limit = if is_above { most } else { least };
        misses_mean(&self.histogram, exact, limit)
    }

    /// The value for the game as capped, with an interval that reaches to the value without the cap.
    pub(super) fn exact(&self, statistic: Statistic) -> Option<Estimate> {
        if statistic == Statistic::Mean {
            return *self.exact_mean.get_or_init(|| self.find_exact_mean());
        }
        let distribution = self.distribution()?;
        if statistic.is_of_a_contest() {
            let mean = self.stored_exact_mean()?;
            return contest::exactly(&distribution, mean, statistic).map(Estimate::exact);
        }
        if statistic == Statistic::Unfinished {
            return Some(Estimate::exact(distribution.cut_off()));
        }
        let capped = statistic_of(&distribution, statistic)?;
        let uncapped = statistic_of(distribution.without_cap(), statistic).unwrap_or(f64::INFINITY);
        Some(with_and_without_cap(capped, uncapped))
    }

    fn find_exact_mean(&self) -> Option<Estimate> {
        let capped = self.stored_exact_mean()?;
        if self.cap().is_some_and(|cap| cap.is_tight)
            && let Some(distribution) = self.distribution()
        {
            let uncapped = distribution.without_cap().mean();
            return Some(with_and_without_cap(capped, uncapped));
        }
        Some(Estimate::exact(capped).with_unfinished(self.unfinished))
    }
}

fn with_and_without_cap(capped: f64, uncapped: f64) -> Estimate {
    if (uncapped - capped).abs() > SOLVER_ERROR * capped.abs() {
        Estimate::between(capped, capped.min(uncapped), capped.max(uncapped))
    } else {
        Estimate::exact(capped)
    }
}

fn statistic_of(distribution: &Distribution, statistic: Statistic) -> Option<f64> {
    let lowest = distribution.lowest();
    let sd = || distribution.variance().sqrt();
    match statistic {
        Statistic::Percentile(percent) => Some(distribution.quantile(percent / 100.0) as f64),
        Statistic::Min => (distribution.up_to(lowest) > SOLID_CHANCE).then_some(lowest as f64),
        Statistic::Max => Some(distribution.highest? as f64),
        Statistic::Sd => Some(sd()),
        Statistic::Rms => Some(libm::hypot(distribution.mean(), sd())),
        Statistic::Above(threshold) => Some(distribution.above(threshold)),
        Statistic::Below(threshold) => Some(distribution.below(threshold)),
        _ => None,
    }
}
