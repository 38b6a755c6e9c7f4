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
    let tested = |group| Some((group, p_value(group)?));
    let (compared, p_values): (Vec<_>, Vec<_>) = analysis.all_groups().filter_map(tested).unzip();
    let adjusted = compared.into_iter().zip(holm(&p_values));
    let misses = adjusted.filter(|&(_, p)| p <= DISAGREEMENT_LEVEL);
    (!p_values.is_empty()).then(|| Agreement {
        comparisons: p_values.len(),
        misses: misses.map(|(group, _)| group).collect(),
    })
}

/// Distributions cost time, so only a suspicious mean gets the gate's full test.
fn p_value(group: &Group) -> Option<f64> {
    match group.misses_mean(group.stored_exact_mean()?) {
        ..=DISAGREEMENT_LEVEL => group.misses_exact(),
        p => Some(p),
    }
}
