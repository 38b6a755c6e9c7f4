//! What the test of the mean can find.

use crate::stats::Moments;
use crate::stats::significance::detectable_rise;
use crate::support::text::rounded;

/// The search for enough trials runs between these, in steps of this factor.
const FEWEST_TRIALS: f64 = 10.0;
const MOST_TRIALS: f64 = 1e15;
const TRIALS_STEP: f64 = 1.06;
/// The next sample's variance will not be this one's.
const TRIALS_TO_SPARE: f64 = 1.1;

pub struct Power {
    pub old: Moments,
    pub new: Moments,
    /// What a change is a share of.
    pub scale: f64,
    pub margin: f64,
    pub level: f64,
    pub are_whole: bool,
}

impl Power {
    pub fn detectable(&self) -> f64 {
        self.margin + detectable_rise(&self.old, &self.new, self.level, self.are_whole) / self.scale
    }

    /// The trials that the baseline and the new run each need.
    pub fn trials_to_detect(&self, share: f64) -> u64 {
        let mut trials = FEWEST_TRIALS;
        while trials < MOST_TRIALS {
            let resized = Self {
                old: self.old.resized(trials),
                new: self.new.resized(trials),
                ..*self
            };
            if resized.detectable() <= share {
                break;
            }
            trials = rounded(trials * TRIALS_STEP, 2);
        }
        rounded(TRIALS_TO_SPARE * trials, 2) as u64
    }
}
