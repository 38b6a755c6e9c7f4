//! How means grow with n, and which strategies do alike.

use super::quoted;
use crate::analysis::findings::{Growth, Likeness, Rate};
use crate::content::{Language, say};
use crate::game::Noun;
use crate::stats::Estimate;
use crate::support::text::rounded;

const EXACT_DIGITS: usize = 3;

pub fn sentences(growth: &Growth, language: &Language) -> Vec<String> {
    let terms = growth.study.terms();
    let noun = &growth.study.measure().unit;
    let unit = language.plural(noun);
    let step = if terms.is_logarithmic {
        say!(language, "growth-doubling")
    } else if terms.size == crate::game::Noun::plain_n() {
        say!(language, "growth-step-of-n")
    } else {
        say!(
            language,
            "growth-step",
            unit = language.singular(&terms.size)
        )
    };
    let mut sentences = Vec::new();
    if !growth.steady.is_empty() {
        sentences.push(say!(
            language,
            "growth-steady",
            step = &step,
            rising = growth.steady.iter().all(|rate| rate.value.value > 0.0),
            rates = listed(&growth.steady, Some(noun), language),
        ));
    }
    if !growth.powers.is_empty() {
        let rates = listed(&growth.powers, None, language);
        sentences.push(say!(
            language,
            "growth-power",
            rates = rates,
            unit = &unit,
            outcomes = growth.study.is_about_outcomes()
        ));
    }
    for breakaway in &growth.breakaways {
        sentences.push(say!(
            language,
            "growth-breakaway",
            strategy = quoted(breakaway.label, language),
            n = breakaway.n,
            step = &step,
            unit = &unit,
            before = rate(&breakaway.rise_before, language),
            after = rate(&breakaway.last_rise, language),
            largest = breakaway.largest.n(),
        ));
    }
    sentences
}

fn rate(value: &Estimate, language: &Language) -> String {
    if value.half_width() == 0.0 {
        language.significant(value.value, EXACT_DIGITS)
    } else {
        language.estimate(value)
    }
}

/// The first of them with the `unit`.
fn listed(rates: &[Rate], mut unit: Option<&Noun>, language: &Language) -> String {
    let mut items = Vec::new();
    for Rate { label, value } in rates {
        let mut number = rate(value, language);
        if let Some(unit) = unit.take() {
            let is_one = value.half_width() == 0.0 && rounded(value.value, EXACT_DIGITS) == 1.0;
            let noun = if is_one {
                language.singular(unit)
            } else {
                language.plural(unit)
            };
            number = say!(language, "amount", number = number, noun = noun);
        }
        let strategy = quoted(label, language);
        items.push(say!(
            language,
            "growth-rate",
            rate = number,
            strategy = strategy
        ));
    }
    language.list(&items)
}

pub fn likeness(likeness: &Likeness, language: &Language) -> String {
    let [first, second] = likeness.labels.map(|label| quoted(label, language));
    let sizes = likeness.sizes;
    match likeness.within {
        None => say!(
            language,
            "likeness-exact",
            first = first,
            second = second,
            sizes = sizes
        ),
        Some(share) => {
            // Up to the next whole percent, so that it stays true.
            let share = language.percent((100.0 * share).ceil() / 100.0);
            say!(
                language,
                "likeness",
                first = first,
                second = second,
                sizes = sizes,
                share = share
            )
        }
    }
}
