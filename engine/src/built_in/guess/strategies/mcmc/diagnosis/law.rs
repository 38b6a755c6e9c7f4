//! Where a chain ends, and how it gets there.

use crate::built_in::guess::exact::Interval;
use crate::stats::Estimate;

/// The distance from the target is noted each time the steps have grown by this factor.
const BETWEEN_CHECKPOINTS: f64 = 1.3;

pub struct Law {
    pub(super) ends: Ends,
    /// At each of the [`checkpoints`], the total variation distance from the target.
    pub distances: Vec<(u64, Estimate)>,
    /// The expected share of steps in which the state changes.
    pub move_rate: Estimate,
}

pub enum Ends {
    /// The chance of each number, from 1.
    Exact(Vec<f64>),
    /// The last states of many chains, sorted.
    Simulated(Vec<u64>),
}

impl Law {
    pub fn is_exact(&self) -> bool {
        matches!(self.ends, Ends::Exact(_))
    }

    /// The distance after all steps.
    pub fn tv(&self) -> Estimate {
        let (_, distance) = self.distances[self.distances.len() - 1];
        distance
    }

    pub fn chance_of(&self, numbers: Interval) -> Estimate {
        let Interval { low, high } = numbers;
        match &self.ends {
            Ends::Exact(chances) => {
                let sum: f64 = chances[low as usize - 1..high as usize].iter().sum();
                Estimate::exact(sum / chances.iter().sum::<f64>())
            }
            Ends::Simulated(ends) => {
                let below = ends.partition_point(|&end| end < low);
                let within = ends.partition_point(|&end| end <= high) - below;
                Estimate::share(within as u64, ends.len() as u64)
            }
        }
    }
}

/// Rising numbers of steps, the last of them `steps`.
pub fn checkpoints(steps: u64) -> Vec<u64> {
    let mut checkpoints = Vec::new();
    let mut next = 1;
    while next < steps {
        checkpoints.push(next);
        next = (next + 1).max((next as f64 * BETWEEN_CHECKPOINTS) as u64);
    }
    checkpoints.push(steps);
    checkpoints
}
