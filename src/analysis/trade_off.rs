//! What a better outcome costs in work, or in any other measure.

use super::comparison::Comparison;
use super::group::Group;
use super::study::StudyData;
use crate::stats::Estimate;
use crate::stats::curves::normal_critical;
use crate::support::lists::group_by;

/// The measure that a report takes for the cost, where a study records it.
pub const WORK: &str = "work";

const TAIL: f64 = 0.025;
const ROUNDING: f64 = 1e-9;

/// The outcomes and the cost of the same games.
#[derive(Clone, Copy)]
pub struct Offer<'a> {
    pub outcome: &'a Group<'a>,
    pub cost: &'a Group<'a>,
}

/// The strategies at one n, under equal conditions.
pub struct TradeOff<'a> {
    pub offers: Vec<Offer<'a>>,
    /// The cheapest, and then each dearer one that is surely better than the one before.
    pub frontier: Vec<Offer<'a>>,
}

impl<'a> TradeOff<'a> {
    /// Its n and its conditions are those of all.
    pub fn first(&self) -> &'a Group<'a> {
        self.offers[0].outcome
    }
}

/// Between the outcome and the work, wherever there is a choice.
pub fn of_study<'a>(study: &'a StudyData<'a>) -> Vec<TradeOff<'a>> {
    let Some(work) = study.of_measure(WORK) else {
        return Vec::new();
    };
    let mut all = among(study.groups(), study, work);
    all.retain(|trade_off| trade_off.offers.len() > 1);
    all
}

/// By rising n. `groups` belong to `study`, and `costs` is a measure of the same games.
pub fn among<'a>(
    groups: impl Iterator<Item = &'a Group<'a>>,
    study: &StudyData,
    costs: &'a StudyData<'a>,
) -> Vec<TradeOff<'a>> {
    let by_cell = group_by(costs.groups(), |cost| (cost.label(), cost.n()));
    let fields = group_by(groups, |group| {
        let keys = study.terms().conditions.iter();
        let values = keys.map(|key| group.cell.setup.params.value(key));
        (group.n(), Vec::from_iter(values))
    });
    let mut all = Vec::new();
    for field in fields.into_values() {
        let mut offers = Vec::new();
        for outcome in field {
            let cost = by_cell[&(outcome.label(), outcome.n())][0];
            offers.push(Offer { outcome, cost });
        }
        let frontier = frontier(&offers, study);
        all.push(TradeOff { offers, frontier });
    }
    all.sort_by_key(|trade_off| trade_off.first().n());
    all
}

fn frontier<'a>(offers: &[Offer<'a>], study: &StudyData) -> Vec<Offer<'a>> {
    let badness = |group: &Group| group.better().cost(group.best_known_mean().value);
    let mut cheapest_first = offers.to_vec();
    // Both means of a strategy with unfinished games are only bounds.
    cheapest_first.retain(|offer| offer.outcome.unfinished == 0);
    cheapest_first.sort_by(|a, b| {
        let by_cost = badness(a.cost).total_cmp(&badness(b.cost));
        by_cost.then(badness(a.outcome).total_cmp(&badness(b.outcome)))
    });

    // As in a ranking, many comparisons need a wider interval than one does.
    let comparisons = offers.len().saturating_sub(1).max(1);
    let stretch = normal_critical(TAIL / comparisons as f64) / normal_critical(TAIL);
    let is_sure = |gain: Estimate| gain.value > stretch * (gain.value - gain.low) + ROUNDING;

    let mut frontier: Vec<Offer> = Vec::new();
    for offer in cheapest_first {
        let last = frontier.last();
        if last.is_none_or(|last| is_sure(gain(last.outcome, offer.outcome, study))) {
            frontier.push(offer);
        }
    }
    frontier
}

fn gain<'a>(from: &Group<'a>, to: &Group<'a>, study: &StudyData) -> Estimate {
    let sign = study.measure().better.cost_factor() as f64;
    Comparison::of(&[(sign, from), (-sign, to)], study.addition()).cautious
}
