//! All strategies by their scores, which are their simulated means, at each n.

use std::ops::RangeInclusive;

use super::comparison::{Comparison, ROUNDING, clear_among, simulated_sum};
use super::group::Group;
use super::reliability::{self, Bar};
use super::study::StudyData;
use crate::stats::Estimate;
use crate::support::input::is_same_label;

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

/// By rising n. A round robin has none, but a ranking of its own.
pub fn of_study<'a>(study: &'a StudyData<'a>) -> Vec<Board<'a>> {
    if study.study.round_robin {
        return Vec::new();
    }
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
    let label = |group: &Group| study.player_of(group);
    let exactly = field.iter().find(|group| label(group) == *wanted);
    let loosely = || {
        field
            .iter()
            .find(|group| is_same_label(&label(group), wanted))
    };
    exactly.or_else(loosely).copied()
}

impl Board<'_> {
    pub fn possible_ranks(&self) -> Vec<RangeInclusive<usize>> {
        let ranks = Vec::from_iter(self.rows.iter().map(|row| row.rank));
        let sign = self.study.measure().better.cost_factor() as f64;
        possible_ranks(&ranks, |ahead, behind| {
            let terms = [
                (sign, self.rows[behind].group),
                (-sign, self.rows[ahead].group),
            ];
            Comparison::of(&terms, self.study.addition()).cautious
        })
    }
}

/// For each of `ranks`, which rise, those that its strategy might have after endlessly many games.
/// `gap` is how much better the one at the first place is than that at the second.
pub(super) fn possible_ranks(
    ranks: &[usize],
    gap: impl Fn(usize, usize) -> Estimate,
) -> Vec<RangeInclusive<usize>> {
    let count = ranks.len();
    let mut best = vec![1; count];
    let mut worst = vec![count; count];
    let is_clear = clear_among(count);
    for behind in 0..count {
        for ahead in 0..behind {
            let gap = gap(ahead, behind);
            if is_clear(gap) && ranks[ahead] < ranks[behind] {
                best[behind] += 1;
                worst[ahead] -= 1;
            } else if gap.low.abs().max(gap.high.abs()) <= ROUNDING {
                // An exact tie pushes neither down.
                worst[ahead] -= 1;
                worst[behind] -= 1;
            }
        }
    }
    let mut ranges = Vec::new();
    for ((&rank, best), worst) in ranks.iter().zip(best).zip(worst) {
        ranges.push(best..=worst.max(rank));
    }
    ranges
}
