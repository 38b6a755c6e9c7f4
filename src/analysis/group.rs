//! The cells of one study, label and n, with their seeds pooled.

use std::cmp::Reverse;
use std::sync::OnceLock;

use crate::registry::Registry;
use crate::results::{Cell, Statistic};
use crate::sim::Setup;
use crate::stats::significance::{misses_law, misses_mean};
use crate::stats::{Estimate, Histogram, Law, Moments};

pub struct Group<'a> {
    /// The one with the worst game. All agree in everything but seed and tally.
    pub cell: &'a Cell,
    pub histogram: Histogram,
    pub trials: u64,
    pub unfinished: u64,
    pub moments: Moments,
    /// Of the game as capped.
    pub capped_mean: Estimate,
    pub seconds_per_game: Option<f64>,
    revived: OnceLock<Option<Setup>>,
}

impl<'a> Group<'a> {
    pub(super) fn new(cells: &[&'a Cell], seconds: &dyn Fn(&Cell) -> Option<f64>) -> Self {
        let histogram: Histogram = cells.iter().flat_map(|cell| cell.tally.histogram.pairs().iter().copied()).collect();
        let (trials, moments) = (histogram.total(), histogram.moments());
        let cell = cells.iter().copied().min_by_key(|cell| Reverse(cell.tally.histogram.max())).unwrap_or(cells[0]);
        let seconds: Option<f64> = cells.iter().map(|cell| seconds(cell)).sum();
        Self {
            cell,
            unfinished: cells.iter().fold(0, |sum, cell| sum.saturating_add(cell.tally.unfinished)),
            capped_mean: if cell.deterministic { Estimate::exact(moments.mean) } else { moments.mean_estimate() },
            seconds_per_game: seconds.filter(|&seconds| seconds > 0.0).map(|seconds| seconds / trials as f64),
            revived: OnceLock::new(),
            histogram,
            trials,
            moments,
        }
    }

    pub fn n(&self) -> u64 {
        self.cell.setup.n
    }

    /// A lower bound if any game was unfinished.
    pub fn mean(&self) -> Estimate {
        self.bounded(self.capped_mean)
    }

    /// The exact mean if there is one, and else the simulated one.
    pub fn best_known_mean(&self) -> Estimate {
        self.bounded(self.cell.exact_mean.map_or(self.capped_mean, Estimate::exact))
    }

    fn bounded(&self, estimate: Estimate) -> Estimate {
        if self.unfinished > 0 { estimate.as_lower_bound() } else { estimate }
    }

    /// The sample's value, with an interval for the true one.
    pub fn simulated(&self, statistic: Statistic) -> Estimate {
        let (min, max) = (self.histogram.min() as f64, self.histogram.max() as f64);
        let estimate = match statistic {
            Statistic::Mean => return self.mean(),
            Statistic::Median => self.histogram.percentile_estimate(50),
            Statistic::P95 => self.histogram.percentile_estimate(95),
            Statistic::Min => Estimate::between(min, f64::NEG_INFINITY, min),
            Statistic::Max => Estimate::between(max, max, f64::INFINITY),
            Statistic::Sd => self.moments.sd_estimate(),
            Statistic::Unfinished => Estimate::share(self.unfinished, self.trials),
        };
        self.bounded_at_cap(statistic, if self.cell.deterministic { Estimate::exact(estimate.value) } else { estimate })
    }

    /// An outcome at the cap stands for a game that might have gone on for ever.
    fn bounded_at_cap(&self, statistic: Statistic, estimate: Estimate) -> Estimate {
        match statistic {
            Statistic::Unfinished => estimate,
            Statistic::Mean | Statistic::Sd => self.bounded(estimate),
            _ if estimate.high >= self.histogram.max() as f64 => self.bounded(estimate),
            _ => estimate,
        }
    }

    /// Its setup as this build would plan it, which is the only kind that a game may be asked about.
    pub fn revived(&self, registry: &Registry) -> Option<&Setup> {
        self.revived.get_or_init(|| registry.revive(&self.cell.setup)).as_ref()
    }

    /// Laws are not stored, so this asks the game. A stored exact mean shows that it has one to give.
    pub fn law(&self, registry: &Registry) -> Option<Law> {
        self.cell.exact_mean?;
        registry.game(&self.cell.setup.game).exact_law(self.revived(registry)?)
    }

    /// The p-value of the sample against its exact law, or else against its exact mean.
    pub fn misses_exact(&self, registry: &Registry) -> Option<f64> {
        let mean = self.cell.exact_mean?;
        Some(
            self.law(registry)
                .map_or_else(|| misses_mean(&self.histogram, mean), |law| misses_law(&self.histogram, &law)),
        )
    }

    pub fn exact(&self, statistic: Statistic, registry: &Registry) -> Option<Estimate> {
        let law = || self.law(registry);
        let value = match statistic {
            Statistic::Mean => self.cell.exact_mean?,
            Statistic::Median => law()?.quantile(0.5) as f64,
            Statistic::P95 => law()?.quantile(0.95) as f64,
            // A law may have lost its lowest outcomes to underflow, unless it starts with a solid chance.
            Statistic::Min => law().filter(|law| law.within(0, law.best()) > 1e-250)?.best() as f64,
            Statistic::Max => {
                let law = law()?;
                let worst = Estimate::exact(law.worst? as f64);
                return Some(if law.is_cut_off { worst.as_lower_bound() } else { worst });
            }
            Statistic::Sd => law()?.variance().sqrt(),
            Statistic::Unfinished => return None,
        };
        Some(self.bounded_at_cap(statistic, Estimate::exact(value)))
    }
}
