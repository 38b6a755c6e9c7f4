//! An exact distribution of whole-number outcomes.

/// Outcomes `low..=high`, all equally likely, with `probability` in total.
#[derive(Clone, Copy, Debug)]
struct Run {
    low: u64,
    high: u64,
    probability: f64,
}

#[derive(Clone, Debug)]
pub struct Distribution {
    runs: Vec<Run>,
    mean: f64,
    /// The largest possible outcome, where it is known. It may be too unlikely to be among `runs`.
    pub worst: Option<u64>,
    /// What it was before a cap cut it off.
    uncapped: Option<Box<Distribution>>,
}

impl Distribution {
    pub fn certain(outcome: u64) -> Self {
        Self::from_weights([(outcome, 1.0)])
    }

    pub fn uniform(low: u64, high: u64) -> Self {
        Self {
            runs: vec![Run {
                low,
                high,
                probability: 1.0,
            }],
            mean: (low as f64 + high as f64) / 2.0,
            worst: Some(high),
            uncapped: None,
        }
    }

    /// From rising outcomes with weights of any positive sum.
    pub fn from_weights(weights: impl IntoIterator<Item = (u64, f64)>) -> Self {
        let weights: Vec<_> = weights
            .into_iter()
            .filter(|&(_, weight)| weight > 0.0)
            .collect();
        let total: f64 = weights.iter().map(|&(_, weight)| weight).sum();
        Self {
            mean: weights
                .iter()
                .map(|&(outcome, weight)| outcome as f64 * weight)
                .sum::<f64>()
                / total,
            worst: weights.last().map(|&(outcome, _)| outcome),
            uncapped: None,
            runs: weights
                .iter()
                .map(|&(x, weight)| Run {
                    low: x,
                    high: x,
                    probability: weight / total,
                })
                .collect(),
        }
    }

    /// From the weights of the outcomes 0, 1, 2 and so on.
    pub fn from_dense(weights: &[f64]) -> Self {
        Self::from_weights((0..).zip(weights.iter().copied()))
    }

    pub fn with_worst(self, worst: Option<u64>) -> Self {
        Self { worst, ..self }
    }

    /// The law of min(outcome, `cap`).
    pub fn capped(mut self, cap: u64) -> Self {
        if self.worst.is_none_or(|worst| worst > cap) {
            self.uncapped = Some(Box::new(self.clone()));
        }
        self.worst = Some(self.worst.map_or(cap, |worst| worst.min(cap)));
        if self.runs.last().is_some_and(|run| run.high > cap) {
            let at_cap = Run {
                low: cap,
                high: cap,
                probability: self.within(cap, u64::MAX),
            };
            self.runs.retain(|run| run.low < cap);
            for run in &mut self.runs {
                *run = Run {
                    high: run.high.min(cap - 1),
                    probability: run.within(0, cap - 1),
                    ..*run
                };
            }
            self.runs.push(at_cap);
            self.mean = self
                .runs
                .iter()
                .map(|run| run.probability * run.middle())
                .sum();
        }
        self
    }

    pub fn without_cap(&self) -> &Self {
        self.uncapped.as_deref().unwrap_or(self)
    }

    pub fn mean(&self) -> f64 {
        self.mean
    }

    pub fn variance(&self) -> f64 {
        let spread =
            |run: &Run| (run.middle() - self.mean).powi(2) + (run.size().powi(2) - 1.0) / 12.0;
        self.runs
            .iter()
            .map(|run| run.probability * spread(run))
            .sum()
    }

    /// The lowest outcome whose probability a float can hold.
    pub fn best(&self) -> u64 {
        self.runs.first().map_or(0, |run| run.low)
    }

    pub fn within(&self, low: u64, high: u64) -> f64 {
        let from = self.runs.partition_point(|run| run.high < low);
        let overlapping = self.runs[from..].iter().take_while(|run| run.low <= high);
        overlapping
            .fold(0.0, |sum, run| sum + run.within(low, high))
            .min(1.0)
    }

    /// The lowest outcome at which the cumulative probability reaches `share`.
    pub fn quantile(&self, share: f64) -> u64 {
        // Without the slack, rounding would decide where the sum lands exactly on `share`.
        let mut missing = share - 1e-13;
        for run in &self.runs {
            if missing <= run.probability {
                let needed = (missing / run.probability * run.size()).ceil().max(1.0) as u64;
                return run.low.saturating_add(needed - 1).min(run.high);
            }
            missing -= run.probability;
        }
        self.runs.last().map_or(0, |run| run.high)
    }
}

impl Run {
    fn size(&self) -> f64 {
        (self.high - self.low) as f64 + 1.0
    }

    fn middle(&self) -> f64 {
        (self.low as f64 + self.high as f64) / 2.0
    }

    fn within(&self, low: u64, high: u64) -> f64 {
        let overlap = high.min(self.high).checked_sub(low.max(self.low));
        overlap.map_or(0.0, |gap| {
            self.probability * (gap as f64 + 1.0) / self.size()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_die_has_its_textbook_values() {
        let die = Distribution::uniform(1, 6);
        assert_eq!(
            (die.mean(), die.quantile(0.5), die.quantile(0.95)),
            (3.5, 3, 6)
        );
        assert!((die.variance() - 35.0 / 12.0).abs() < 1e-12);
    }

    #[test]
    fn a_cap_gathers_the_tail() {
        let die = Distribution::uniform(1, 6).capped(4);
        assert!((die.mean() - (1.0 + 2.0 + 3.0 + 3.0 * 4.0) / 6.0).abs() < 1e-12);
        assert_eq!((die.within(4, 4), die.worst), (0.5, Some(4)));
        assert_eq!(die.without_cap().worst, Some(6));
    }
}
