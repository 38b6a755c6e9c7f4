//! What a better outcome costs in work, or in any other measure.

use super::comparison::Gap;
use super::group::Group;
use super::study::StudyData;
use crate::support::lists::group_by;

/// The measure that a report takes for the cost, where a study records it.
pub const WORK: &str = "work";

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
    study: &StudyData<'a>,
    costs: &'a StudyData<'a>,
) -> Vec<TradeOff<'a>> {
    let by_cell = group_by(costs.groups(), |cost| (cost.label(), cost.n()));
    let offer = |outcome: &'a Group<'a>| {
        let cost = by_cell.get(&(outcome.label(), outcome.n()))?[0];
        Some(Offer { outcome, cost })
    };
    let mut all = Vec::new();
    for rivals in study.rivals(groups) {
        let offers = Vec::from_iter(rivals.into_iter().filter_map(offer));
        let frontier = frontier(&offers, study);
        all.extend((!offers.is_empty()).then_some(TradeOff { offers, frontier }));
    }
    all
}

fn frontier<'a>(offers: &[Offer<'a>], study: &StudyData) -> Vec<Offer<'a>> {
    let mut cheapest_first = offers.to_vec();
    // Both means of a strategy with unfinished games are only bounds.
    cheapest_first.retain(|offer| offer.outcome.unfinished == 0);
    cheapest_first.sort_by(|a, b| {
        let by_cost = a.cost.badness().total_cmp(&b.cost.badness());
        by_cost.then(a.outcome.badness().total_cmp(&b.outcome.badness()))
    });
    let mut frontier: Vec<Offer> = Vec::new();
    for offer in cheapest_first {
        let gain = |last: &Offer<'a>| Gap::between(offer.outcome, last.outcome, study.addition());
        let best_so_far = frontier.last();
        if best_so_far.is_none_or(|last| gain(last).is_clear(offers.len())) {
            frontier.push(offer);
        }
    }
    frontier
}
