//! Which parameter of a sweep matters most.

use crate::analysis::study::StudyData;
use crate::analysis::sweeps::{Sweep, sweeps};
use crate::stats::Estimate;

const MOST_SWEEPS: usize = 3;

/// At the largest size of a sweep of several parameters.
pub struct Influence<'a> {
    pub study: &'a StudyData<'a>,
    pub label: &'a str,
    pub n: u64,
    pub standout: Standout<'a>,
}

pub enum Standout<'a> {
    /// No parameter has a detectable effect of its own.
    Nothing,
    /// Their intervals overlap.
    EitherOf(Share<'a>, Share<'a>),
    One {
        parameter: Share<'a>,
        chance: Estimate,
    },
}

/// A parameter's share of the variance.
pub struct Share<'a> {
    pub name: &'a str,
    pub share: Estimate,
}

pub fn of_study<'a>(study: &'a StudyData<'a>) -> Vec<Influence<'a>> {
    sweeps(study)
        .iter()
        .filter_map(|sweep| of_sweep(study, sweep))
        .take(MOST_SWEEPS)
        .collect()
}

fn of_sweep<'a>(study: &'a StudyData<'a>, sweep: &Sweep<'a>) -> Option<Influence<'a>> {
    let grid = sweep.grids.last()?;
    let shares = grid.shares()?;
    let [top, runner_up, ..] = grid.factors_by_share()[..] else {
        return None;
    };
    let [first, second] = [top, runner_up].map(|factor| Share {
        name: sweep.factors[factor].name,
        share: shares.factors[factor],
    });
    // Noise alone gives a parameter a share of about levels / trials.
    let trials: f64 = grid.cells.iter().map(|cell| cell.group.moments.count).sum();
    let noise = sweep.factors[top].levels.len() as f64 / trials;
    let standout = if first.share.low <= 2.0 * noise {
        Standout::Nothing
    } else if first.share.low <= second.share.high {
        Standout::EitherOf(first, second)
    } else {
        Standout::One {
            parameter: first,
            chance: shares.chance,
        }
    };
    Some(Influence {
        study,
        label: sweep.label,
        n: grid.n,
        standout,
    })
}
