//! The cells of one study, label and n, with their seeds pooled.

use std::cmp::Reverse;
use std::sync::OnceLock;

use crate::game::registry::Registry;
use crate::game::{Game, Limits, Setup};
use crate::results::{Cell, Statistic};
use crate::stats::significance::{misses_law, misses_mean};
use crate::stats::{Distribution, Estimate, Histogram, Moments, Sample};

/// Exact values that differ by less than this share differ only by rounding.
const ROUNDING: f64 = 1e-12;

pub struct Group<'a> {
    /// The one with the worst game. All agree in everything but seed and tally.
    pub cell: &'a Cell,
    pub histogram: Histogram,
    pub trials: u64,
    pub unfinished: u64,
    pub moments: Moments,
    /// Of the game as capped.
    pub capped_mean: Estimate,
    /// Whether every game is known to go the same way.
    pub is_deterministic: bool,
    pub seconds_per_game: Option<f64>,
    registry: &'a Registry,
    revived: OnceLock<Option<Setup>>,
    exact_mean_range: OnceLock<Option<Estimate>>,
    exact_worst: OnceLock<Option<u64>>,
}

impl<'a> Group<'a> {
    pub(super) fn new(
        cells: &[&'a Cell],
        registry: &'a Registry,
        seconds: &dyn Fn(&Cell) -> Option<f64>,
    ) -> Self {
        let histogram: Histogram = cells
            .iter()
            .flat_map(|cell| cell.tally.histogram.pairs().iter().copied())
            .collect();
        let (trials, moments) = (histogram.total(), histogram.moments());
        let cell = cells
            .iter()
            .copied()
            .min_by_key(|cell| Reverse(cell.tally.histogram.max()))
            .unwrap_or(cells[0]);
        let seconds: Option<f64> = cells.iter().map(|cell| seconds(cell)).sum();
        let is_deterministic = cell.deterministic && histogram.is_constant();
        Self {
            cell,
            unfinished: cells
                .iter()
                .fold(0, |sum, cell| sum.saturating_add(cell.tally.unfinished)),
            capped_mean: if is_deterministic {
                Estimate::exact(moments.mean)
            } else {
                moments.mean_estimate()
            },
            is_deterministic,
            seconds_per_game: seconds
                .filter(|&seconds| seconds > 0.0)
                .map(|seconds| seconds / trials as f64),
            registry,
            revived: OnceLock::new(),
            exact_mean_range: OnceLock::new(),
            exact_worst: OnceLock::new(),
            histogram,
            trials,
            moments,
        }
    }

    pub fn n(&self) -> u64 {
        self.cell.setup.n
    }

    fn game(&self) -> &dyn Game {
        self.registry.game(&self.cell.setup.game)
    }

    fn limits(&self) -> Limits {
        self.game().limits(&self.cell.setup)
    }

    /// With Student's interval; a lower bound if any game was unfinished.
    pub fn mean(&self) -> Estimate {
        self.bounded(self.capped_mean)
    }

    /// That of the capped game, and so a lower bound if the cap can cut a game short.
    pub fn exact_mean(&self) -> Option<Estimate> {
        let range = self.exact(Statistic::Mean)?;
        Some(if range.high > range.low {
            range.as_lower_bound()
        } else {
            range
        })
    }

    /// The exact mean if there is one, and else the simulated one.
    pub fn best_known_mean(&self) -> Estimate {
        self.exact_mean().unwrap_or_else(|| self.mean())
    }

    fn bounded(&self, estimate: Estimate) -> Estimate {
        if self.unfinished > 0 {
            estimate.as_lower_bound()
        } else {
            estimate
        }
    }

    /// The sample's value with its textbook interval, for figures.
    pub fn simulated(&self, statistic: Statistic) -> Estimate {
        match statistic {
            Statistic::Mean => self.mean(),
            Statistic::Sd if !self.is_deterministic => self.bounded(self.moments.sd_estimate()),
            Statistic::Unfinished if !self.is_deterministic => {
                Estimate::share(self.unfinished, self.trials)
            }
            Statistic::Median | Statistic::P95 if !self.is_deterministic => {
                // Only the sample speaks here: an exact worst case far away would squash the figure.
                let (histogram, unfinished, unknown) =
                    (&self.histogram, self.unfinished, f64::INFINITY);
                let sample = Sample {
                    histogram,
                    unfinished,
                    least: 0.0,
                    worst: unknown,
                    most: unknown,
                };
                sample.quantile(if statistic == Statistic::Median {
                    0.5
                } else {
                    0.95
                })
            }
            _ => self.cautious(statistic),
        }
    }

    /// The sample's value with an interval that allows for what it may have missed, for verdicts.
    pub fn cautious(&self, statistic: Statistic) -> Estimate {
        let (min, max) = (self.histogram.min() as f64, self.histogram.max() as f64);
        match statistic {
            Statistic::Unfinished if self.is_deterministic => {
                Estimate::exact(f64::from(self.unfinished > 0))
            }
            Statistic::Sd if self.is_deterministic => Estimate::exact(0.0),
            _ if self.is_deterministic => self.bounded(Estimate::exact(max)),
            Statistic::Mean => self.sample().mean(),
            Statistic::Median => self.sample().quantile(0.5),
            Statistic::P95 => self.sample().quantile(0.95),
            Statistic::Min if self.unfinished == self.trials => {
                Estimate::between(min, 0.0, f64::INFINITY)
            }
            Statistic::Min => Estimate::between(min, f64::NEG_INFINITY, min),
            Statistic::Max => Estimate::between(max, max, f64::INFINITY),
            Statistic::Sd => self.sample().sd(),
            Statistic::Unfinished => self.sample().unfinished_share(),
        }
    }

    pub fn sample(&self) -> Sample<'_> {
        let worst = *self
            .exact_worst
            .get_or_init(|| self.law()?.without_cap().worst);
        let Limits { least, longest, .. } = self.limits();
        let [worst, most] = [worst, worst.or(longest)]
            .map(|bound| bound.map_or(f64::INFINITY, |bound| bound as f64));
        Sample {
            histogram: &self.histogram,
            unfinished: self.unfinished,
            least: least as f64,
            worst,
            most,
        }
    }

    /// Its setup as this build would plan it, which is the only kind that a game may be asked about.
    pub fn revived(&self) -> Option<&Setup> {
        self.revived
            .get_or_init(|| self.registry.revive(&self.cell.setup))
            .as_ref()
    }

    /// Laws are not stored, so this asks the game. A stored exact mean shows that it has one to give.
    pub fn law(&self) -> Option<Distribution> {
        self.cell.exact_mean?;
        self.game().exact_law(self.revived()?)
    }

    /// The p-value of the sample against its exact law, or else against its exact mean.
    pub fn misses_exact(&self) -> Option<f64> {
        let mean = self.cell.exact_mean?;
        Some(self.law().map_or_else(
            || misses_mean(&self.histogram, mean),
            |law| misses_law(&self.histogram, &law),
        ))
    }

    /// The value for the capped game. Its interval reaches up to the value without the cap.
    pub fn exact(&self, statistic: Statistic) -> Option<Estimate> {
        if statistic == Statistic::Mean {
            return *self.exact_mean_range.get_or_init(|| self.find_exact_mean());
        }
        let law = self.law()?;
        let uncapped = statistic_of(law.without_cap(), statistic).unwrap_or(f64::INFINITY);
        Some(from_capped_to_uncapped(
            statistic_of(&law, statistic)?,
            uncapped,
        ))
    }

    fn find_exact_mean(&self) -> Option<Estimate> {
        let capped = self.cell.exact_mean?;
        let law = if self.limits().has_tight_cap {
            self.law()
        } else {
            None
        };
        Some(match law {
            Some(law) => from_capped_to_uncapped(capped, law.without_cap().mean()),
            None => self.bounded(Estimate::exact(capped)),
        })
    }
}

fn from_capped_to_uncapped(capped: f64, uncapped: f64) -> Estimate {
    if uncapped > capped * (1.0 + ROUNDING) {
        Estimate::between(capped, capped, uncapped)
    } else {
        Estimate::exact(capped)
    }
}

fn statistic_of(law: &Distribution, statistic: Statistic) -> Option<f64> {
    match statistic {
        Statistic::Mean => Some(law.mean()),
        Statistic::Median => Some(law.quantile(0.5) as f64),
        Statistic::P95 => Some(law.quantile(0.95) as f64),
        // A law may have lost its lowest outcomes to underflow, unless it starts with a solid chance.
        Statistic::Min => (law.within(0, law.best()) > 1e-250).then(|| law.best() as f64),
        Statistic::Max => law.worst.map(|worst| worst as f64),
        Statistic::Sd => Some(law.variance().sqrt()),
        Statistic::Unfinished => None,
    }
}
