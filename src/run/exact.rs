//! The exact means that are stored beside the simulated ones.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::error::Result;
use super::job::Job;
use super::workers::Workers;
use crate::game::{StrategyError, Variable};
use crate::support::lists::group_by;

#[derive(Clone, Default)]
pub struct ExactMeans {
    pub outcome: Option<f64>,
    pub measures: BTreeMap<String, f64>,
}

/// In the order of `jobs`. Those that differ only in seed or budget share the work.
pub fn of_each_job(workers: &Workers, jobs: &[Job]) -> Result<Vec<ExactMeans>> {
    let by_setup = group_by(0..jobs.len(), |&index| {
        (jobs[index].cell.setup(), &jobs[index].identity.measures)
    });
    let mut alike: Vec<Vec<usize>> = by_setup.into_values().collect();
    // The largest first, since solving it often solves the smaller ones on the way.
    alike.sort_by_key(|indices| Reverse(jobs[indices[0]].cell.n()));
    let found = workers.map("computing exact values", &alike, |indices, _| {
        of_job(&jobs[indices[0]])
    })?;

    let mut all = vec![ExactMeans::default(); jobs.len()];
    for (indices, means) in alike.iter().zip(found) {
        let means = means?;
        for &index in indices {
            all[index] = means.clone();
        }
    }
    Ok(all)
}

fn of_job(job: &Job) -> Result<ExactMeans> {
    let outcome = mean(job, Variable::Outcome)?;
    let mut measures = BTreeMap::new();
    for measure in &job.cell.study.recording.measures {
        if let Some(mean) = mean(job, Variable::Measure(measure.index))? {
            measures.insert(measure.name.clone(), mean);
        }
    }
    Ok(ExactMeans { outcome, measures })
}

fn mean(job: &Job, variable: Variable) -> Result<Option<f64>> {
    match job.guarded(|| job.cell.matchup.exact_mean(variable))? {
        Some(mean) if !mean.is_finite() => Err(job.error(StrategyError::new(
            format!("has {mean} as its exact mean"),
            "let `exact_mean` give a finite number, or `None` where there is none",
        ))),
        mean => Ok(mean),
    }
}
