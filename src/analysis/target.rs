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
        let reach = if mean.value > target {
            mean.value - mean.low
        } else {
            mean.high - mean.value
        };
        distance(group) > stretch * reach + ROUNDING * target.abs()
    };
    let mut groups = Vec::from_iter(study.groups());
    groups.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
    let (sure, mut seeming): (Vec<_>, Vec<_>) = groups
        .into_iter()
        .partition(|group| is_off(group, group.mean().conservative()));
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
    let mut rivals = Vec::from_iter(
        ranking
            .entries
            .iter()
            .map(|entry| (entry.group, entry.group.moments.rmse_estimate(target))),
    );
    rivals.sort_by(|(_, a), (_, b)| a.value.total_cmp(&b.value));
    let leaders = *rivals.first_chunk::<2>()?;
    let stretch = widening_for(rivals.len() - 1);
    let is_sure = rivals[1..].iter().all(|&(_, rmse)| {
        let gap = Estimate::sum([(1.0, rmse), (-1.0, leaders[0].1)]);
        gap.value > stretch * gap.half_width()
    });
    Some(LeastRmse { leaders, is_sure })
}

pub fn less(mean: Estimate, target: f64) -> Estimate {
    Estimate {
        value: mean.value - target,
        low: mean.low - target,
        high: mean.high - target,
        ..mean
    }
}
