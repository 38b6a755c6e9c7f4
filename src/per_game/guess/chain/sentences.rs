//! What a diagnosis shows, in words.

use std::f64::consts::TAU;

use crate::built_in::guess::exact::Interval;
use crate::built_in::guess::mcmc::Edge;
use crate::built_in::guess::mcmc::diagnosis::{Diagnosis, Situation};
use crate::content::{Language, say};
use crate::stats::Estimate;

/// A smaller difference between two chances is no fault worth a sentence.
const NOTABLE: f64 = 0.02;
/// Chains agree if R-hat is below the first, and disagree if it is above the second.
const AGREEING: f64 = 1.05;
const DISAGREEING: f64 = 1.1;
/// Jumps are long if fewer than one in this many can land in the interval.
const RARE_HIT: f64 = 20.0;
const MOST_JUMPS_NAMED: f64 = 1e15;
/// Beta is too small if the target gives the interval less than this.
const WEAK_TARGET: f64 = 0.9;
/// Jumps are short if all steps together cover less than this share of the range.
const SHORT_WALK: f64 = 0.125;
const DIGITS: usize = 3;

/// `n = 100, before any answer`.
pub fn moment(situation: &Situation, language: &Language) -> String {
    let n = situation.settings.n;
    if situation.answers.is_empty() {
        return say!(language, "chain-at-start", n);
    }
    let left = situation.interval.width();
    say!(language, "chain-with-interval", n, left)
}

/// A paragraph each.
pub fn findings(diagnosis: &Diagnosis, language: &Language) -> Vec<String> {
    let law = &diagnosis.law;
    let tv = if law.is_exact() {
        language.significant(law.tv().value, DIGITS)
    } else {
        language.estimate(&law.tv())
    };
    let mut findings = vec![say!(
        language,
        "chain-summary",
        steps = diagnosis.situation.settings.steps,
        consistent = language.share(&diagnosis.p_consistent()),
        tv,
        moving = language.share(&law.move_rate),
        exact = law.is_exact(),
    )];
    findings.extend(piling_up(diagnosis, language));
    findings.extend(weak_target(&diagnosis.situation, language));
    findings.extend(falling_short(diagnosis, language));
    findings.extend(agreement(diagnosis, language));
    findings
}

fn piling_up(diagnosis: &Diagnosis, language: &Language) -> Option<String> {
    let Diagnosis { situation, law, .. } = diagnosis;
    let n = situation.settings.n;
    let starts_at_an_end = situation.start == Some(1) || situation.start == Some(n);
    if situation.settings.edge != Edge::Clamp || n <= 2 || starts_at_an_end {
        return None;
    }
    let numbers = |low, high| Interval { low, high };
    let between = law.chance_of(numbers(2, n - 1));
    let at_the_ends = Estimate::sum([(1.0, Estimate::exact(1.0)), (-1.0, between)]);
    let alone = |number| situation.target(numbers(number, number));
    let wanted = alone(1) + alone(n);
    // A chain that has hardly moved still has what a uniform start put there.
    if at_the_ends.low < wanted.max(2.0 / n as f64) + NOTABLE {
        return None;
    }
    Some(say!(
        language,
        "chain-piles-up",
        n,
        found = language.share(&at_the_ends),
        wanted = language.percent(wanted),
    ))
}

fn weak_target(situation: &Situation, language: &Language) -> Option<String> {
    let wanted = situation.target(situation.interval);
    if wanted >= WEAK_TARGET {
        return None;
    }
    // Every number outside has at least one violation, so this gives odds of 19 to 1 or better.
    let inside = situation.interval.width();
    let outside = situation.settings.n - inside;
    let enough = libm::log(19.0 * outside as f64 / inside as f64).ceil();
    Some(say!(
        language,
        "chain-weak-target",
        wanted = language.percent(wanted),
        beta = enough as u64
    ))
}

fn falling_short(diagnosis: &Diagnosis, language: &Language) -> Option<String> {
    let situation = &diagnosis.situation;
    let interval = situation.interval;
    let wanted = situation.target(interval);
    if diagnosis.p_consistent().high > wanted - NOTABLE {
        return None;
    }
    let wanted = language.percent(wanted);
    let mut sentences = vec![say!(language, "chain-falls-short", wanted)];
    let touches_an_end = interval.low == 1 || interval.high == situation.settings.n;
    let is_clamped_into = touches_an_end && situation.settings.edge == Edge::Clamp;
    // No number is proposed more often than at the peak of the bell curve.
    let jumps_per_hit = situation.sigma() * TAU.sqrt() / interval.width() as f64;
    if jumps_per_hit > RARE_HIT && !is_clamped_into {
        sentences.push(say!(
            language,
            "chain-long-jumps",
            sigma = language.significant(situation.sigma(), DIGITS),
            left = interval.width(),
            jumps = jumps_per_hit.min(MOST_JUMPS_NAMED) as u64,
        ));
    }
    let walk = situation.sigma() * (situation.settings.steps as f64).sqrt();
    if situation.start.is_none() && walk < SHORT_WALK * situation.settings.n as f64 {
        let walk = language.significant(walk, 2);
        sentences.push(say!(language, "chain-short-walk", walk));
    }
    Some(sentences.join(" "))
}

fn agreement(diagnosis: &Diagnosis, language: &Language) -> Option<String> {
    let rhat = diagnosis.mixing.rhat?.value;
    // One set of chains may be a fluke.
    let median = diagnosis.mixing.median_rhat?;
    let spelled = language.significant(rhat, DIGITS);
    let tv = diagnosis.law.tv();
    if rhat.min(median) > DISAGREEING {
        Some(say!(
            language,
            "chain-disagreement",
            rhat = spelled,
            harmless = tv.high < NOTABLE
        ))
    } else if rhat.max(median) < AGREEING && tv.low > NOTABLE {
        Some(say!(language, "chain-false-comfort", rhat = spelled))
    } else {
        None
    }
}
