//! Which strategy to take on which budget.

use super::quoted;
use super::ranking::size_and_conditions;
use crate::analysis::trade_off::{Offer, TradeOff};
use crate::analysis::{Group, StudyData};
use crate::content::{Language, say};
use crate::support::lists::evenly;

const MOST_NAMED: usize = 3;

pub fn sentences(trade_off: &TradeOff, study: &StudyData, language: &Language) -> Vec<String> {
    let setting = size_and_conditions(trade_off.first(), study, language);
    let name = |offer: &Offer| {
        let label = offer.outcome.cell.label_without(&study.terms().conditions);
        quoted(&label, language)
    };
    let amount = |group: &Group| language.amount(&group.mean().shown(), &group.measure().unit);
    if let [only] = &trade_off.frontier[..] {
        return vec![say!(
            language,
            "budget-any",
            setting = setting,
            strategy = name(only),
            work = amount(only.cost),
        )];
    }
    let mut sentences = vec![say!(language, "budget-decides", setting = setting)];
    for offer in evenly(&trade_off.frontier, MOST_NAMED) {
        sentences.push(say!(
            language,
            "budget-step",
            work = amount(offer.cost),
            strategy = name(offer),
            outcome = amount(offer.outcome),
        ));
    }
    if trade_off.frontier.len() > MOST_NAMED {
        let between = trade_off.frontier.len() - MOST_NAMED;
        sentences.push(say!(language, "budget-between", steps = between));
    }
    sentences
}
