//! Whether the simulation meets the exact values.

use crate::analysis::group::Group;
use crate::analysis::whole::Analysis;
use crate::stats::significance::holm;

/// The chance that a right simulation is said to disagree with its exact values.
const DISAGREEMENT_LEVEL: f64 = 0.001;

pub struct Agreement<'a> {
    pub comparisons: usize,
    pub misses: Vec<&'a Group<'a>>,
}

/// `None` if no exact value is known.
pub fn of_all<'a>(analysis: &'a Analysis<'a>) -> Option<Agreement<'a>> {
    let mut compared = Vec::new();
    let mut p_values = Vec::new();
    for group in analysis.groups().chain(analysis.measure_groups()) {
        let Some(exact) = group.stored_exact_mean() else {
            continue;
        };
        compared.push(group);
        p_values.push(p_value(group, exact));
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
