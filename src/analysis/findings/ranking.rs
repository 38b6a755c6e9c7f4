//! Which of a study's rankings are worth telling.

use crate::analysis::group::at_commonest_size;
use crate::analysis::ranking::{Bar, Ranking};
use crate::analysis::study::StudyData;
use crate::analysis::sweeps::sweeps;
use crate::support::lists::group_by;

const MOST_CONDITIONS: usize = 6;
const MOST_SWEEPS: usize = 3;

/// For each set of conditions: the size with the most strategies, and then the largest size with
/// several.
pub fn of_study<'a>(study: &'a StudyData<'a>) -> Vec<Ranking<'a>> {
    let by_conditions = group_by(study.groups(), |group| study.conditions_of(group));
    let mut rankings = Vec::new();
    for groups in by_conditions.values().take(MOST_CONDITIONS) {
        let fullest = at_commonest_size(groups.iter().copied(), |group| group.n());
        let mut larger = group_by(groups.iter().copied(), |group| group.n());
        larger.retain(|&n, rivals| rivals.len() > 1 && n > fullest[0].n());
        rankings.push(Ranking::among(study, fullest));
        let largest = larger.into_iter().max_by_key(|&(n, _)| n);
        rankings.extend(largest.map(|(_, rivals)| Ranking::among(study, rivals)));
    }
    rankings
}

/// The settings of each sweep at its largest size, where other strategies play beside them.
pub fn of_sweeps<'a>(study: &'a StudyData<'a>) -> Vec<Ranking<'a>> {
    let mut rankings = Vec::new();
    // Without a limit on errors, the most careful setting always wins.
    if study.has_errors() && study.study.most_errors.is_none() {
        return rankings;
    }
    for sweep in sweeps(study) {
        let grid = &sweep.grids[sweep.grids.len() - 1];
        if grid.cells.len() < study.variants.len()
            && rankings.len() < MOST_SWEEPS
            && let Some(mut ranking) =
                Ranking::of_rivals(study, grid.cells.iter().map(|cell| cell.group))
        {
            ranking.sweep = Some(sweep.label);
            rankings.push(ranking);
        }
    }
    // "No strategy keeps within the limit" would be read as being about the whole study.
    rankings.retain(|ranking| !matches!(ranking.bar, Bar::MissedLimit(_)));
    rankings
}
