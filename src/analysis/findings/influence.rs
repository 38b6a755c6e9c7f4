//! Which parameter of a sweep matters most, and which of its settings is best.

use super::answer::{Answer, Scope, Table};
use crate::analysis::group::Group;
use crate::analysis::ranking::{Bar, Ranking};
use crate::analysis::study::StudyData;
use crate::analysis::sweeps::{Sweep, sweeps};
use crate::stats::Estimate;

const MOST_SWEEPS: usize = 3;

/// At the largest size of a sweep of several parameters, one of which has clearly the largest share of
/// the variance.
pub struct Influence<'a> {
    /// Any of the sweep's groups at that size.
    pub group: &'a Group<'a>,
    pub parameter: &'a str,
    /// The lowest and the highest mean of its values, averaged over the other parameters.
    pub means: [Estimate; 2],
}

pub fn of_study<'a>(study: &'a StudyData<'a>) -> Vec<Influence<'a>> {
    let sweeps = sweeps(study);
    let influences = sweeps.iter().filter_map(|sweep| of_sweep(sweep, study));
    influences.take(MOST_SWEEPS).collect()
}

/// The game's conditions are nobody's choice, so they count neither way.
fn of_sweep<'a>(sweep: &Sweep<'a>, study: &StudyData) -> Option<Influence<'a>> {
    let grid = sweep.grids.last()?;
    let shares = grid.shares()?.factors;
    let mut parameters = grid.factors_by_share();
    let is_a_condition = |name: &str| study.terms().conditions.iter().any(|key| key == name);
    parameters.retain(|&factor| !is_a_condition(sweep.factors[factor].name));
    let [top, runner_up, ..] = parameters[..] else {
        return None;
    };
    let levels = 0..sweep.factors[top].levels.len();
    // Noise alone gives a parameter a share of about levels / trials.
    let trials: f64 = grid.cells.iter().map(|cell| cell.group.moments.count).sum();
    let noise = levels.len() as f64 / trials;
    if shares[top].low <= shares[runner_up].high.max(2.0 * noise) {
        return None;
    }
    let mut means = Vec::from_iter(levels.map(|level| grid.mean_where(&[(top, level)])));
    means.sort_by(|a, b| a.value.total_cmp(&b.value));
    Some(Influence {
        group: grid.cells[0].group,
        parameter: sweep.factors[top].name,
        means: [means[0], means[means.len() - 1]],
    })
}

/// For each sweep at its largest size, unless `answer` has one of its settings in front already.
pub fn best_settings<'a>(study: &'a StudyData<'a>, answer: &Answer) -> Vec<Answer<'a>> {
    // Without a limit on errors, the most careful setting always wins.
    if study.has_errors() && study.study.most_errors.is_none() {
        return Vec::new();
    }
    let leaders = Vec::from_iter(answer.tables().flat_map(Table::leaders));
    let mut answers = Vec::new();
    for sweep in sweeps(study) {
        let grid = &sweep.grids[sweep.grids.len() - 1];
        if answers.len() < MOST_SWEEPS
            && !leaders.iter().any(|entry| entry.group.cell.base_label == sweep.label)
            && let Some(mut ranking) = Ranking::of_rivals(study, grid.cells.iter().map(|cell| cell.group))
            // "No strategy keeps within the limit" would be read as being about the whole study.
            && !matches!(ranking.bar, Bar::MissedLimit(_))
        {
            ranking.sweep = Some(sweep.label);
            answers.push(Table::new(ranking).answer(Scope::Here));
        }
    }
    answers.retain(|answer| !answer.table.leaders().is_empty());
    answers
}
