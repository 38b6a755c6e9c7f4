//! In a game that can end in a wrong answer, a better outcome at more errors is no win. So its
//! strategies are ranked by tiers of reliability first.

use super::comparison::Comparison;
use super::group::Group;
use super::study::StudyData;
use crate::stats::curves::normal_critical;

const TAIL: f64 = 0.025;
const ROUNDING: f64 = 1e-12;

pub struct Tiers<'a> {
    /// From the most reliable. In a game without errors, all are in one.
    pub members: Vec<Vec<&'a Group<'a>>>,
    pub bar: Bar,
}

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

/// `field` plays at one n, under equal conditions.
pub fn tiers<'a>(mut field: Vec<&'a Group<'a>>, study: &StudyData) -> Tiers<'a> {
    let mut tiers = Tiers {
        members: Vec::new(),
        bar: Bar::Rivals,
    };
    if !study.has_errors() {
        tiers.members.push(field);
        return tiers;
    }
    let share = |group: &Group| errors(group).best_known_mean().value;
    field.sort_by(|a, b| share(a).total_cmp(&share(b)));
    // As in a ranking, many comparisons need a wider interval than one does.
    let rivals = field.len().saturating_sub(1).max(1) as f64;
    let stretch = normal_critical(TAIL / rivals) / normal_critical(TAIL);

    if let Some(limit) = study.study.most_errors {
        let is_within = |group: &&Group| errors(group).safe_mean().low <= limit + ROUNDING;
        let within: Vec<_>;
        (within, field) = field.into_iter().partition(is_within);
        if within.is_empty() {
            tiers.bar = Bar::MissedLimit(limit);
        } else {
            tiers.bar = Bar::Limit(limit);
            tiers.members.push(within);
        }
    }
    let mut rest = &field[..];
    while !rest.is_empty() {
        let tier;
        (tier, rest) = rest.split_at(size_of_next_tier(rest, study, stretch));
        tiers.members.push(tier.to_vec());
    }
    tiers
}

fn errors<'g, 'a>(group: &'g Group<'a>) -> &'g Group<'a> {
    let errors = group.errors.as_deref();
    errors.expect("a game with errors always records them")
}

/// `sorted` begins with the fewest errors. A tier ends before the first that surely errs more often
/// than one of its members.
fn size_of_next_tier(sorted: &[&Group], study: &StudyData, stretch: f64) -> usize {
    // The member that is best known to be reliable.
    let mut safest = errors(sorted[0]);
    for (place, group) in sorted.iter().enumerate().skip(1) {
        let own = errors(group);
        let gap = Comparison::of(&[(1.0, own), (-1.0, safest)], study.addition()).cautious;
        if gap.value > stretch * (gap.value - gap.low) + ROUNDING {
            return place;
        }
        if own.safe_mean().high < safest.safe_mean().high {
            safest = own;
        }
    }
    sorted.len()
}
