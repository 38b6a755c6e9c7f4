//! Means that should be at a target, as an estimator's error should be at 0 and a coverage at 0.95.

use super::group::Group;
use super::ranking::Ranking;
use super::study::StudyData;
use crate::game::Direction;
use crate::stats::significance::widening_for;
use crate::stats::{Estimate, ROUNDING};

/// Which of a study's means miss their target.
pub struct Misses<'a> {
    pub target: f64,
    pub cases: usize,
    /// Significant at 5% over all cases, by Bonferroni's rule. The furthest comes first.
    pub sure: Vec<&'a Group<'a>>,
    /// The others that are so by Student's test, which a game that was not seen could overturn.
    pub seeming: Vec<&'a Group<'a>>,
}

/// `None` without a target.
pub fn misses<'a>(study: &'a StudyData<'a>) -> Option<Misses<'a>> {
    let Direction::Target(target) = study.measure().better else {
        return None;
    };
    let cases = study.groups().count();
    let stretch = widening_for(cases);
    let distance = |group: &Group| (group.moments.mean - target).abs();
    let is_off = |group: &Group, mean: Estimate| {
        let [below, above] = mean.reaches(1.0);
        let reach = if mean.value > target { below } else { above };
        distance(group) > stretch * reach + ROUNDING * target.abs()
    };
    let mut groups = Vec::from_iter(study.groups());
    groups.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
    let is_sure = |group: &&Group| is_off(group, group.mean().conservative());
    let (sure, mut seeming): (Vec<_>, Vec<_>) = groups.into_iter().partition(is_sure);
    seeming.retain(|group| is_off(group, group.mean().shown()));
    Some(Misses {
        target,
        cases,
        sure,
        seeming,
    })
}

/// Among rivals, the one whose single results lie nearest to the target.
pub struct LeastRmse<'a> {
    /// The least and the next.
    pub leaders: [(&'a Group<'a>, Estimate); 2],
    /// Whether the first is significantly below all others. The test takes no credit for pairing.
    pub is_sure: bool,
}

/// `None` without a target or a rival.
pub fn least_rmse<'a>(ranking: &Ranking<'a>) -> Option<LeastRmse<'a>> {
    let Direction::Target(target) = ranking.study.measure().better else {
        return None;
    };
    let groups = ranking.entries.iter().map(|entry| entry.group);
    let mut rivals = Vec::from_iter(groups.map(|each| (each, each.moments.rmse_estimate(target))));
    rivals.sort_by(|(_, a), (_, b)| a.value.total_cmp(&b.value));
    let leaders = *rivals.first_chunk::<2>()?;
    let stretch = widening_for(rivals.len() - 1);
    let is_sure = rivals[1..].iter().all(|&(_, rmse)| {
        let gap = rmse.minus(leaders[0].1);
        gap.value > stretch * gap.half_width()
    });
    Some(LeastRmse { leaders, is_sure })
}

pub fn less(mean: Estimate, target: f64) -> Estimate {
    Estimate {
        se: mean.se,
        ..mean.map(|value| value - target)
    }
}
