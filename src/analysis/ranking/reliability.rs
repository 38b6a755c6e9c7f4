//! In a game that can end in a wrong answer, a better outcome at more errors is no win. So its
//! strategies are ranked by tiers of reliability first.

use crate::analysis::comparison::Gap;
use crate::analysis::group::Group;
use crate::analysis::study::StudyData;
use crate::stats::SOLVER_ERROR;

/// What the first tier has to clear.
#[derive(Clone, Copy, PartialEq)]
pub enum Bar {
    /// No other strategy is surely more reliable.
    Rivals,
    /// It is not surely over the study's limit.
    Limit(f64),
    /// As `Rivals`, since all are over this limit.
    MissedLimit(f64),
}

/// From the most reliable. In a game without errors, all `groups` are in one.
pub fn tiers<'a>(
    mut groups: Vec<&'a Group<'a>>,
    study: &StudyData,
) -> (Vec<Vec<&'a Group<'a>>>, Bar) {
    if !study.has_errors() {
        return (vec![groups], Bar::Rivals);
    }
    let share = |group: &Group| errors(group).mean().shown().value;
    groups.sort_by(|a, b| share(a).total_cmp(&share(b)));
    let strategies = groups.len();

    let (mut tiers, mut bar) = (Vec::new(), Bar::Rivals);
    if let Some(limit) = study.study.most_errors {
        let is_within =
            |group: &&Group| errors(group).mean().decisive().low <= limit + SOLVER_ERROR;
        let within: Vec<_>;
        (within, groups) = groups.into_iter().partition(is_within);
        if within.is_empty() {
            bar = Bar::MissedLimit(limit);
        } else {
            bar = Bar::Limit(limit);
            tiers.push(within);
        }
    }
    while !groups.is_empty() {
        let rest = groups.split_off(size_of_next_tier(&groups, study, strategies));
        tiers.push(std::mem::replace(&mut groups, rest));
    }
    (tiers, bar)
}

fn errors<'g, 'a>(group: &'g Group<'a>) -> &'g Group<'a> {
    let errors = group.errors.as_deref();
    errors.expect("a game with errors always records them")
}

/// `sorted` begins with the fewest errors. A tier ends before the first that surely errs more often
/// than one of its members.
fn size_of_next_tier<'a>(sorted: &[&'a Group<'a>], study: &StudyData, strategies: usize) -> usize {
    // The member that is best known to be reliable.
    let mut safest = errors(sorted[0]);
    for (place, group) in sorted.iter().enumerate().skip(1) {
        let own = errors(group);
        if Gap::between(safest, own, study.addition()).is_clear(strategies) {
            return place;
        }
        if own.mean().decisive().high < safest.mean().decisive().high {
            safest = own;
        }
    }
    sorted.len()
}
