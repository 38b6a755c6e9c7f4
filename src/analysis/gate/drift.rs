//! How far a mean has moved over all updates of its baseline.

use super::row::Row;
use crate::results::Drift;
use crate::stats::Estimate;

impl Row<'_> {
    /// From the first baseline to the new side. `None` if the mean has never moved.
    pub fn drift(&self) -> Option<Drift> {
        let (old, new, change) = (self.old?, self.new?, self.absolute_change()?);
        let Some(earlier) = self.earlier_drift else {
            return (change.value != 0.0).then(|| Drift {
                study: new.cell.study.clone(),
                label: new.label().into(),
                n: new.n(),
                measure: new.measure_name().map(String::from),
                first: old.capped_mean().into(),
                scale: old.histogram.mean_size(),
                change: change.into(),
            });
        };
        let mut drift = earlier.clone();
        if change.value != 0.0 {
            // The steps share their games, so their errors may all point the same way.
            let by_steps = Estimate::envelope([(1.0, earlier.change.into()), (1.0, change)]);
            let direct = new.capped_mean().minus(earlier.first.into());
            let is_narrower = by_steps.half_width() <= direct.half_width();
            drift.change = if is_narrower { by_steps } else { direct }.into();
        }
        Some(drift)
    }

    /// The drift as a share. `None` unless the old side is itself an update, and the mean was not 0 at first.
    pub fn change_since_the_first(&self) -> Option<Estimate> {
        let drift = self.earlier_drift.and(self.drift())?;
        (drift.scale > 0.0).then(|| Estimate::from(drift.change).times(1.0 / drift.scale))
    }

    /// By what share the mean is at least worse than in the first baseline, with the drift's interval
    /// widened by that factor.
    pub fn sure_drift_for_the_worse(&self, widening: f64) -> Option<f64> {
        let (change, earlier) = (self.change_since_the_first()?, self.earlier_drift?);
        let first = earlier.first.value;
        let worsening = self.worsening_by(first, change.value * earlier.scale) / earlier.scale;
        Some(worsening - widening * change.half_width()).filter(|&least| least > 0.0)
    }
}
