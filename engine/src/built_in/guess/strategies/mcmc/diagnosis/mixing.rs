//! What a few chains show of themselves: their traces, and the usual checks of convergence.

use super::law::checkpoints;
use super::situation::Situation;
use crate::stats::Estimate;
use crate::stats::convergence::{Convergence, convergence};
use crate::stats::correlation::{PairSums, correlation};
use crate::support::lists::extremes;
use crate::support::parallel::in_parallel;
use crate::support::rng::StreamKey;

const CHAINS: u64 = 4;
/// The first set of chains is shown, and the others say how much its numbers owe to chance. A
/// further set falls within the range of 39 in 95% of cases.
const SETS: u64 = 39;
/// Lags are shown up to the first, and then until the autocorrelation is below the second.
const FEWEST_LAGS: usize = 10;
const FORGOTTEN: f64 = 0.01;

pub struct Mixing {
    /// Each begins with its start.
    pub traces: Vec<Vec<u64>>,
    /// Of the traces, with the range over all sets. `None` if they are too short, or never differ.
    pub rhat: Option<Estimate>,
    pub ess_bulk: Option<Estimate>,
    /// Over all sets.
    pub median_rhat: Option<f64>,
    /// Some lags, each from all chains together. A short chain's own mean would bias it.
    pub autocorrelations: Vec<(usize, Estimate)>,
}

struct Set {
    convergence: Option<Convergence>,
    /// For each lag, the states that lie so far apart.
    pairs: Vec<PairSums>,
}

impl Mixing {
    pub(super) fn watch(situation: &Situation, seed: u64, threads: usize) -> Self {
        let checkpoints = checkpoints(situation.settings.steps / 2);
        let mut lags = vec![0];
        lags.extend(checkpoints.into_iter().map(|lag| lag as usize));
        lags.dedup();
        let sets = in_parallel(threads, &Vec::from_iter(0..SETS), |&set| {
            let mut chains = traces(situation, seed, set);
            for chain in &mut chains {
                chain.remove(0);
            }
            Set {
                convergence: convergence(&chains),
                pairs: pairs(&chains, &lags, situation.interval.low),
            }
        });
        let mut rhats = values(&sets, |each| each.rhat);
        rhats.sort_by(f64::total_cmp);
        Self {
            traces: traces(situation, seed, 0),
            rhat: with_range(&sets, |each| each.rhat),
            ess_bulk: with_range(&sets, |each| each.ess_bulk),
            median_rhat: rhats.get(rhats.len() / 2).copied(),
            autocorrelations: autocorrelations(&sets, &lags),
        }
    }
}

fn traces(situation: &Situation, seed: u64, set: u64) -> Vec<Vec<u64>> {
    let streams = StreamKey::named(&format!("traces of chains {seed}"));
    let trace = |chain| situation.trace(&mut streams.trial(set * CHAINS + chain));
    (0..CHAINS).map(trace).collect()
}

/// States count from `origin`, so that floats keep neighbours near it apart.
fn pairs(chains: &[Vec<u64>], lags: &[usize], origin: u64) -> Vec<PairSums> {
    let mut sums = vec![PairSums::default(); lags.len()];
    for chain in chains {
        let offset = |&state: &u64| (state as i64 - origin as i64) as f64;
        let states: Vec<f64> = chain.iter().map(offset).collect();
        for (sum, &lag) in sums.iter_mut().zip(lags) {
            for (&earlier, &later) in states.iter().zip(&states[lag..]) {
                sum.include(earlier, later);
            }
        }
    }
    sums
}

fn values(sets: &[Set], value: fn(&Convergence) -> f64) -> Vec<f64> {
    let defined = sets.iter().filter_map(|set| set.convergence.as_ref());
    defined.map(value).collect()
}

fn with_range(sets: &[Set], value: fn(&Convergence) -> f64) -> Option<Estimate> {
    let (low, high) = extremes(values(sets, value))?;
    let shown = value(sets[0].convergence.as_ref()?);
    Some(Estimate::between(shown, low, high))
}

fn autocorrelations(sets: &[Set], lags: &[usize]) -> Vec<(usize, Estimate)> {
    let mut found = Vec::new();
    for (place, &lag) in lags.iter().enumerate() {
        let groups: Vec<PairSums> = sets.iter().map(|set| set.pairs[place]).collect();
        let Some(estimate) = correlation(&groups) else {
            break;
        };
        found.push((lag, estimate));
        if lag >= FEWEST_LAGS && estimate.value < FORGOTTEN {
            break;
        }
    }
    found
}
