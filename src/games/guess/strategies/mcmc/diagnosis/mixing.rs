//! What a few chains show of themselves: their traces, and the usual checks of convergence.

use super::law::checkpoints;
use super::situation::Situation;
use crate::stats::convergence::{Convergence, convergence};
use crate::stats::{Estimate, Moments};
use crate::support::lists::extremes;
use crate::support::parallel::in_parallel;
use crate::support::rng::StreamKey;

pub const CHAINS: u64 = 4;
/// The first set of chains is shown, and the others say how much its numbers owe to chance. A
/// further set falls within the range of 39 in 95% of cases.
const SETS: u64 = 39;
const FEWEST_LAGS: usize = 10;
/// Lags are shown until the autocorrelation is below this.
const FORGOTTEN: f64 = 0.01;

pub struct Mixing {
    /// Each begins with its start.
    pub(super) traces: Vec<Vec<u64>>,
    /// Of the traces, with the range over all sets. `None` if they are too short, or never differ.
    pub rhat: Option<Estimate>,
    pub ess_bulk: Option<Estimate>,
    /// Some lags, each with the mean over all sets.
    pub(super) autocorrelations: Vec<(usize, Estimate)>,
}

impl Mixing {
    pub(super) fn watch(situation: &Situation, seed: u64, threads: usize) -> Self {
        let sets = in_parallel(threads, &Vec::from_iter(0..SETS), |&set| {
            let mut chains = traces(situation, seed, set);
            for chain in &mut chains {
                chain.remove(0);
            }
            convergence(&chains)
        });
        Self {
            traces: traces(situation, seed, 0),
            rhat: with_range(&sets, |set| set.rhat),
            ess_bulk: with_range(&sets, |set| set.ess_bulk),
            autocorrelations: autocorrelations(&Vec::from_iter(sets.iter().flatten())),
        }
    }
}

fn traces(situation: &Situation, seed: u64, set: u64) -> Vec<Vec<u64>> {
    let streams = StreamKey::named(&format!("traces of chains {seed}"));
    let mut traces = Vec::new();
    for chain in 0..CHAINS {
        let mut walker = situation.walker(streams.trial(set * CHAINS + chain));
        let mut trace = vec![walker.state];
        for _ in 0..situation.settings.steps {
            walker.step();
            trace.push(walker.state);
        }
        traces.push(trace);
    }
    traces
}

fn with_range(sets: &[Option<Convergence>], value: fn(&Convergence) -> f64) -> Option<Estimate> {
    let (low, high) = extremes(sets.iter().flatten().map(value))?;
    Some(Estimate::between(value(sets[0].as_ref()?), low, high))
}

fn autocorrelations(sets: &[&Convergence]) -> Vec<(usize, Estimate)> {
    let Some(first) = sets.first() else {
        return Vec::new();
    };
    let mut means = Vec::new();
    let last_lag = first.autocorrelations.len() as u64 - 1;
    for lag in [0].into_iter().chain(checkpoints(last_lag)) {
        let lag = lag as usize;
        let moments = Moments::of(sets.iter().map(|set| (set.autocorrelations[lag], 1.0)));
        means.push((lag, moments.mean_estimate()));
        if lag >= FEWEST_LAGS && moments.mean < FORGOTTEN {
            break;
        }
    }
    means
}
