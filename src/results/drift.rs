//! What a baseline remembers of the ones that it has replaced.

use serde::{Deserialize, Serialize};

use crate::stats::Estimate;
use crate::support::json;

/// How far a mean has moved since the first baseline that had it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Drift {
    pub study: String,
    pub label: String,
    #[serde(with = "json::large_count")]
    pub n: u64,
    /// `None` for the outcome.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub measure: Option<String>,
    /// The mean in the first baseline.
    pub first: Interval,
    /// The mean distance from zero in the first baseline, which the change is shown as a share of.
    pub scale: f64,
    pub change: Interval,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Interval {
    pub value: f64,
    /// `None` where a single game gives none.
    pub half_width: Option<f64>,
}

impl From<Estimate> for Interval {
    fn from(estimate: Estimate) -> Self {
        Self {
            value: estimate.value,
            half_width: Some(estimate.half_width()).filter(|width| width.is_finite()),
        }
    }
}

impl From<Interval> for Estimate {
    fn from(Interval { value, half_width }: Interval) -> Self {
        let reach = half_width.map_or(f64::INFINITY, f64::abs);
        Self::between(value, value - reach, value + reach)
    }
}
