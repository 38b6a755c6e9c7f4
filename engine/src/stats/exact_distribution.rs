//! An exact distribution of whole numbers.

/// Without it, rounding would decide a quantile where the sum lands exactly on its share.
const QUANTILE_SLACK: f64 = 1e-13;

/// The values `low..=high`, all equally likely, with `probability` in total.
#[derive(Clone, Copy, Debug)]
struct Run {
    low: i64,
    high: i64,
    probability: f64,
}

#[derive(Clone, Debug)]
pub struct Distribution {
    runs: Vec<Run>,
    mean: f64,
    /// The highest possible value, where it is known. It may be too unlikely to be among `runs`.
    pub highest: Option<i64>,
    /// What it was before a cap cut it off.
    uncapped: Option<Box<Distribution>>,
}

impl Distribution {
    pub fn certain(value: i64) -> Self {
        Self::from_weights([(value, 1.0)])
    }

    pub fn uniform(low: i64, high: i64) -> Self {
        let run = Run::new(low, high, 1.0);
        Self::of_runs(vec![run], run.middle())
    }

    /// From rising values with weights of any positive sum.
    pub fn from_weights(weights: impl IntoIterator<Item = (i64, f64)>) -> Self {
        let weights = Vec::from_iter(weights.into_iter().filter(|&(_, weight)| weight > 0.0));
        let total: f64 = weights.iter().map(|&(_, weight)| weight).sum();
        let mut runs = Vec::new();
        let mut sum = 0.0;
        for (value, weight) in weights {
            runs.push(Run::new(value, value, weight / total));
            sum += value as f64 * weight;
        }
        Self::of_runs(runs, sum / total)
    }

    fn of_runs(runs: Vec<Run>, mean: f64) -> Self {
        Self {
            highest: runs.last().map(|run| run.high),
            runs,
            mean,
            uncapped: None,
        }
    }

    /// From the weights of the values 0, 1, 2 and so on.
    pub fn from_dense(weights: &[f64]) -> Self {
        Self::from_weights((0..).zip(weights.iter().copied()))
    }

    pub fn with_highest(self, highest: Option<i64>) -> Self {
        Self { highest, ..self }
    }

    /// The distribution of min(value, `cap`).
    pub fn capped(mut self, cap: i64) -> Self {
        if self.highest.is_some_and(|highest| highest <= cap) {
            return self;
        }
        self.uncapped = Some(Box::new(self.clone()));
        self.highest = Some(cap);
        if self.runs.last().is_some_and(|run| run.high > cap) {
            let at_cap = Run::new(cap, cap, self.within(cap, i64::MAX));
            self.runs.retain(|run| run.low < cap);
            for run in &mut self.runs {
                run.probability = run.within(i64::MIN, cap - 1);
                run.high = run.high.min(cap - 1);
            }
            self.runs.push(at_cap);
            let parts = self.runs.iter().map(|run| run.probability * run.middle());
            self.mean = parts.sum();
        }
        self
    }

    pub fn without_cap(&self) -> &Self {
        self.uncapped.as_deref().unwrap_or(self)
    }

    /// The chance that a game is cut off at the cap.
    pub fn cut_off(&self) -> f64 {
        match (&self.uncapped, self.highest) {
            (Some(uncapped), Some(cap)) => uncapped.above(cap as f64),
            _ => 0.0,
        }
    }

    /// The chance of a value strictly above `threshold`.
    pub fn above(&self, threshold: f64) -> f64 {
        self.within((threshold.floor() as i64).saturating_add(1), i64::MAX)
    }

    /// The chance of a value strictly below `threshold`.
    pub fn below(&self, threshold: f64) -> f64 {
        self.up_to((threshold.ceil() as i64).saturating_sub(1))
    }

    pub fn mean(&self) -> f64 {
        self.mean
    }

    pub fn variance(&self) -> f64 {
        let mut variance = 0.0;
        for run in &self.runs {
            let within_the_run = (run.size().powi(2) - 1.0) / 12.0;
            variance += run.probability * ((run.middle() - self.mean).powi(2) + within_the_run);
        }
        variance
    }

    /// The lowest value whose probability a float can hold.
    pub fn lowest(&self) -> i64 {
        self.runs.first().map_or(0, |run| run.low)
    }

    pub fn within(&self, low: i64, high: i64) -> f64 {
        let from = self.runs.partition_point(|run| run.high < low);
        let mut probability = 0.0;
        for run in self.runs[from..].iter().take_while(|run| run.low <= high) {
            probability += run.within(low, high);
        }
        probability.min(1.0)
    }

    pub fn up_to(&self, high: i64) -> f64 {
        self.within(i64::MIN, high)
    }

    /// The lowest value at which the cumulative probability reaches `share`.
    pub fn quantile(&self, share: f64) -> i64 {
        let mut missing = share - QUANTILE_SLACK;
        for run in &self.runs {
            if missing <= run.probability {
                let needed = (missing / run.probability * run.size()).ceil().max(1.0) as i64;
                return run.low.saturating_add(needed - 1).min(run.high);
            }
            missing -= run.probability;
        }
        self.runs.last().map_or(0, |run| run.high)
    }
}

impl Run {
    fn new(low: i64, high: i64, probability: f64) -> Self {
        Self {
            low,
            high,
            probability,
        }
    }

    fn size(&self) -> f64 {
        self.high.abs_diff(self.low) as f64 + 1.0
    }

    fn middle(&self) -> f64 {
        (self.low as f64 + self.high as f64) / 2.0
    }

    fn within(&self, low: i64, high: i64) -> f64 {
        let overlap = Self::new(low.max(self.low), high.min(self.high), 0.0);
        if overlap.low > overlap.high {
            return 0.0;
        }
        self.probability * overlap.size() / self.size()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_die_has_its_textbook_values_also_below_zero() {
        let [die, lowered] = [(1, 6), (-4, 1)].map(|(low, high)| Distribution::uniform(low, high));
        assert_eq!((die.mean(), lowered.mean()), (3.5, -1.5));
        assert_eq!((die.quantile(0.5), die.quantile(0.95)), (3, 6));
        assert_eq!((lowered.quantile(0.5), lowered.up_to(-2)), (-2, 0.5));
        assert!((die.variance() - 35.0 / 12.0).abs() < 1e-12);
    }

    #[test]
    fn a_cap_gathers_the_tail() {
        let die = Distribution::uniform(1, 6).capped(4);
        assert!((die.mean() - (1.0 + 2.0 + 3.0 + 3.0 * 4.0) / 6.0).abs() < 1e-12);
        assert_eq!((die.within(4, 4), die.highest), (0.5, Some(4)));
        assert_eq!(die.without_cap().highest, Some(6));
    }
}
