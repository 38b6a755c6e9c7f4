//! Sums, differences and ratios of the means of one study at one n.
//!
//! Paired means depend on each other. Their blocks tell how; without blocks, their errors are added
//! in full.

use super::group::Group;
use crate::results::Statistic;
use crate::stats::curves::normal_critical;
use crate::stats::{Addition, BlockedMean, Estimate};

/// A game that no pair has shown moves the interval by one, and widens it by this many, of its own
/// effect on the mean. Together that is the Poisson limit of 3.7 for what was never seen.
const WIDENING: f64 = 2.7;

const TAIL: f64 = 0.025;
/// A smaller gap between exact means is none.
pub const ROUNDING: f64 = 1e-9;

/// Weights and groups.
pub type Terms<'t, 'a> = &'t [(f64, &'t Group<'a>)];

/// A weighted sum of means, from all that is known of them.
#[derive(Clone, Copy)]
pub struct Comparison {
    /// With the textbook interval.
    pub plain: Estimate,
    /// With one that allows for games that were not seen.
    pub cautious: Estimate,
}

impl Comparison {
    pub fn of(terms: Terms, addition: Addition) -> Self {
        let plain = added(terms, addition, Group::best_known_mean);
        let cautious = added(terms, addition, Group::safe_mean);
        Self {
            plain: narrower(plain, by_pairs(terms)),
            cautious: narrower(cautious, cautiously_by_pairs(terms)),
        }
    }
}

/// Tells whether a gap is clearly above zero. Picking the best of so many `strategies` needs a wider
/// interval than one comparison does.
pub fn clear_among(strategies: usize) -> impl Fn(Estimate) -> bool {
    let rivals = strategies.saturating_sub(1).max(1) as f64;
    let stretch = normal_critical(TAIL / rivals) / normal_critical(TAIL);
    move |gap| gap.value > stretch * (gap.value - gap.low) + ROUNDING
}

/// A [`Comparison`] from the simulated means alone, with the textbook interval.
pub fn simulated_sum(terms: Terms, addition: Addition) -> Estimate {
    let uncertain = terms
        .iter()
        .filter(|(_, group)| !group.has_exact_sample_mean());
    if uncertain.count() <= 1 {
        return narrower(
            added(terms, Addition::Independent, Group::mean),
            by_pairs(terms),
        );
    }
    by_pairs(terms).unwrap_or_else(|| added(terms, addition, Group::mean))
}

/// With a cautious interval. `None` without pairs, or if the base may be zero.
pub fn ratio_by_pairs(own: &Group, base: &Group) -> Option<Estimate> {
    let base_mean = base.cautious_mean();
    let nearest_to_zero = match base_mean {
        Estimate { low, .. } if low > 0.0 => low,
        Estimate { high, .. } if high < 0.0 => high,
        _ => return None,
    };
    let ratio = own.moments.mean / base_mean.value;
    // To first order, the ratio's error is that of this difference, over the base.
    let error = cautiously_by_pairs(&[(1.0, own), (-ratio, base)])?.times(1.0 / nearest_to_zero);
    let below = error.value - error.low;
    let above = error.high - error.value;
    Some(Estimate::between(ratio, ratio - below, ratio + above))
}

/// An exact mean may make the first the narrower one.
pub fn narrower(first: Estimate, second: Option<Estimate>) -> Estimate {
    let reach = |estimate: &Estimate| {
        let ends = [
            estimate.value - estimate.low,
            estimate.high - estimate.value,
        ];
        let open_ends = ends.iter().filter(|end| end.is_infinite()).count();
        let closed: f64 = ends.iter().filter(|end| end.is_finite()).sum();
        (open_ends, closed)
    };
    match second {
        Some(second) if reach(&second) < reach(&first) => second,
        _ => first,
    }
}

fn added<'a>(
    terms: Terms<'_, 'a>,
    addition: Addition,
    mean_of: fn(&Group<'a>) -> Estimate,
) -> Estimate {
    addition.sum(
        terms
            .iter()
            .map(|&(weight, group)| (weight, mean_of(group))),
    )
}

/// `None` unless all have blocks.
fn by_pairs(terms: Terms) -> Option<Estimate> {
    let mut blocked = Vec::new();
    for &(weight, group) in terms {
        blocked.push((weight, group.blocked()?));
    }
    let mut sum = BlockedMean::sum(&blocked);
    // The same as without pairs, to the last digit.
    let value = added(terms, Addition::WorstCase, Group::mean).value;
    (sum.low, sum.high) = (
        value + (sum.low - sum.value),
        value + (sum.high - sum.value),
    );
    sum.value = value;
    for (weight, _) in terms.iter().filter(|(_, group)| group.unfinished > 0) {
        sum.se = None;
        if *weight > 0.0 {
            sum.high = f64::INFINITY;
        } else {
            sum.low = f64::NEG_INFINITY;
        }
    }
    Some(sum)
}

/// Strategies that agree in every pair so far may still part in the next.
fn cautiously_by_pairs(terms: Terms) -> Option<Estimate> {
    let sum = by_pairs(terms)?;
    let mut unseen_below = 0.0;
    let mut unseen_above = 0.0;
    let mut rounding = 0.0;
    for &(weight, group) in terms.iter().filter(|(weight, _)| *weight != 0.0) {
        let (mut below, mut above) = group.unseen_reach();
        if weight < 0.0 {
            std::mem::swap(&mut below, &mut above);
        }
        unseen_below += weight.abs() * below / group.trials as f64;
        unseen_above += weight.abs() * above / group.trials as f64;
        rounding += weight.abs() * group.rounding_error(Statistic::Mean);
    }
    let widened =
        |reach: f64, unseen: f64| rounding + unseen + libm::hypot(reach, WIDENING * unseen);
    Some(Estimate::between(
        sum.value,
        sum.value - widened(sum.value - sum.low, unseen_below),
        sum.value + widened(sum.high - sum.value, unseen_above),
    ))
}
