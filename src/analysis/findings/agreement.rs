//! Whether the simulation meets the exact values.

use crate::analysis::group::Group;
use crate::analysis::whole::Analysis;
use crate::stats::SOLVER_ERROR;
use crate::stats::significance::holm;

/// The chance that a right simulation is said to disagree with its exact values.
const DISAGREEMENT_LEVEL: f64 = 0.001;

pub struct Agreement<'a> {
    pub comparisons: usize,
    pub misses: Vec<&'a Group<'a>>,
    /// Of the outcomes' intervals that could miss the exact mean, how many hold it.
    pub intervals: usize,
    pub intervals_that_hold: usize,
}

/// `None` if no exact value is known.
pub fn of_all<'a>(analysis: &'a Analysis<'a>) -> Option<Agreement<'a>> {
    let mut compared = Vec::new();
    let mut p_values = Vec::new();
    let mut intervals = 0;
    let mut intervals_that_hold = 0;
    for group in analysis.groups().chain(analysis.measure_groups()) {
        let Some(exact) = group.stored_exact_mean() else {
            continue;
        };
        compared.push(group);
        p_values.push(p_value(group, exact));
        if group.measure_name().is_none() && interval_could_miss(group, exact) {
            intervals += 1;
            let mean = group.capped_mean();
            intervals_that_hold += usize::from((mean.low..=mean.high).contains(&exact));
        }
    }
    if compared.is_empty() {
        return None;
    }
    let mut misses = Vec::new();
    for (&group, p) in compared.iter().zip(holm(&p_values)) {
        if p <= DISAGREEMENT_LEVEL {
            misses.push(group);
        }
    }
    Some(Agreement {
        comparisons: compared.len(),
        misses,
        intervals,
        intervals_that_hold,
    })
}

/// Distributions cost time, so only a suspicious mean gets the gate's full test.
fn p_value(group: &Group, exact: f64) -> f64 {
    let p = group.misses_mean(exact);
    if p <= DISAGREEMENT_LEVEL {
        group.misses_exact().unwrap_or(p)
    } else {
        p
    }
}

/// A game that always ends alike says nothing about intervals, but a sample that only happens to
/// does.
fn interval_could_miss(group: &Group, exact: f64) -> bool {
    group.capped_mean().se.is_some_and(|se| {
        se > 0.0 || (group.moments.mean - exact).abs() > SOLVER_ERROR * exact.abs()
    })
}
