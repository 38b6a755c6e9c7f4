//! All strategies by their scores, which are their simulated means, at each n.

use std::ops::RangeInclusive;

use super::comparison::{Comparison, simulated_sum};
use super::group::Group;
use super::reliability::{self, Bar};
use super::study::StudyData;
use crate::stats::Estimate;
use crate::stats::curves::normal_critical;
use crate::support::input::is_same_label;

const TAIL: f64 = 0.025;
const ROUNDING: f64 = 1e-9;

/// At one n, under equal conditions.
pub struct Board<'a> {
    study: &'a StudyData<'a>,
    /// The best first. Never empty.
    pub rows: Vec<Standing<'a>>,
    pub against: &'a Group<'a>,
    /// Whether that is the study's `versus`. If not, it is the best.
    pub has_its_versus: bool,
    pub bar: Bar,
}

pub struct Standing<'a> {
    pub group: &'a Group<'a>,
    /// From 1. Equal scores share one.
    pub rank: usize,
    /// Whether it is behind the first tier of reliability.
    pub is_less_reliable: bool,
    /// Its mean less that of [`Board::against`].
    pub difference: Estimate,
}

/// By rising n.
pub fn of_study<'a>(study: &'a StudyData<'a>) -> Vec<Board<'a>> {
    let fields = study.fields().into_iter();
    fields.map(|field| board(study, field)).collect()
}

/// The lower, the better, field by field.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Badness {
    tier: usize,
    /// A mean with unfinished games is only a bound, and comes last.
    is_unfinished: bool,
    cost: f64,
}

fn badness(group: &Group, tier: usize) -> Badness {
    // From the whole numbers, so that equal scores are equal to the last digit.
    let mean = group.histogram.sum() as f64 / group.trials as f64;
    Badness {
        tier,
        is_unfinished: group.unfinished > 0,
        cost: group.better().cost(mean),
    }
}

fn board<'a>(study: &'a StudyData<'a>, field: Vec<&'a Group<'a>>) -> Board<'a> {
    let tiers = reliability::tiers(field, study);
    let mut scored = Vec::new();
    for (tier, members) in tiers.members.iter().enumerate() {
        scored.extend(members.iter().map(|&group| (badness(group, tier), group)));
    }
    scored.sort_by(|(a, _), (b, _)| a.partial_cmp(b).expect("means are numbers"));
    let field = Vec::from_iter(scored.iter().map(|&(_, group)| group));
    let versus = versus(study, &field);
    let against = versus.unwrap_or(field[0]);

    let mut rows = Vec::new();
    for tied in scored.chunk_by(|(a, _), (b, _)| a == b) {
        let rank = rows.len() + 1;
        for &(badness, group) in tied {
            let difference = if std::ptr::eq(group, against) {
                Estimate::exact(0.0)
            } else {
                simulated_sum(&[(1.0, group), (-1.0, against)], study.addition())
            };
            rows.push(Standing {
                group,
                rank,
                is_less_reliable: badness.tier > 0,
                difference,
            });
        }
    }
    Board {
        study,
        rows,
        against,
        has_its_versus: versus.is_some(),
        bar: tiers.bar,
    }
}

/// `None` if it does not play here, or was disqualified.
fn versus<'a>(study: &StudyData, field: &[&'a Group<'a>]) -> Option<&'a Group<'a>> {
    let wanted = study.study.versus.as_ref()?;
    let label = |group: &Group| group.cell.label_without(&study.terms().conditions);
    let exactly = field.iter().find(|group| label(group) == *wanted);
    let loosely = || {
        field
            .iter()
            .find(|group| is_same_label(&label(group), wanted))
    };
    exactly.or_else(loosely).copied()
}

impl Board<'_> {
    /// For each row, the ranks that it might have after endlessly many games. It compares every
    /// strategy with every other.
    pub fn possible_ranks(&self) -> Vec<RangeInclusive<usize>> {
        let count = self.rows.len();
        // As in a ranking, many comparisons need a wider interval than one does.
        let rivals = count.saturating_sub(1).max(1) as f64;
        let stretch = normal_critical(TAIL / rivals) / normal_critical(TAIL);
        let is_clear = |gap: Estimate| gap.value > stretch * (gap.value - gap.low) + ROUNDING;
        let sign = self.study.measure().better.cost_factor() as f64;

        let mut best = vec![1; count];
        let mut worst = vec![count; count];
        for (later, behind) in self.rows.iter().enumerate() {
            for (earlier, ahead) in self.rows[..later].iter().enumerate() {
                let terms = [(sign, behind.group), (-sign, ahead.group)];
                let gap = Comparison::of(&terms, self.study.addition()).cautious;
                if is_clear(gap) && ahead.rank < behind.rank {
                    best[later] += 1;
                    worst[earlier] -= 1;
                } else if gap.low.abs().max(gap.high.abs()) <= ROUNDING {
                    // An exact tie pushes neither down.
                    worst[earlier] -= 1;
                    worst[later] -= 1;
                }
            }
        }
        let mut ranges = Vec::new();
        for ((row, best), worst) in self.rows.iter().zip(best).zip(worst) {
            ranges.push(best..=worst.max(row.rank));
        }
        ranges
    }
}
