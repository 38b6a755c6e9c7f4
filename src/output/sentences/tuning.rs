//! What a search has found, in words.

use super::{TARGET_DIGITS, names, quoted};
use crate::content::{Language, say};
use crate::experiment::Tuning;
use crate::game::params::{Params, spelled};
use crate::game::{Direction, Noun};
use crate::results::{Limit, Standing};
use crate::stats::Estimate;
use crate::tuning::{Loss, Outcome, Rival, Score};

const DIGITS: usize = 5;
/// A mean that may be this many times its limit is worth a warning.
const DOUBTFUL: f64 = 1.5;

/// In the order of the search's table.
pub fn setting(values: &Params, tuning: &Tuning) -> String {
    values_of(values, tuning.hyperparameters.iter().map(|each| &each.name))
}

/// `beta = 12, edge = reject`, in the order of `names`.
pub fn values_of<'a>(values: &Params, names: impl Iterator<Item = &'a String>) -> String {
    Vec::from_iter(names.map(|name| format!("{name} = {}", spelled(values.value(name))))).join(", ")
}

pub fn winner(outcome: &Outcome, tuning: &Tuning, language: &Language) -> String {
    let winner = &outcome.winner;
    let terms = tuning.terms();
    let mut sentences = vec![say!(
        language,
        "tuned-winner",
        size = size_and_opponent(tuning, language),
        strategy = quoted(&tuning.label, language),
        setting = setting(&winner.values, tuning),
        sized = tuning.has_a_size(),
        allowed = !winner.is_surely_over_a_limit(tuning),
        games = winner.games,
        mean = amount(winner.mean, &terms.outcome.unit, winner, language),
    )];
    match terms.outcome.better {
        Direction::Target(target) => {
            let target = language.significant(target, TARGET_DIGITS);
            sentences.push(say!(language, "target-is", target));
        }
        Direction::Unstated => sentences.push(say!(language, "tuned-unstated")),
        Direction::Lower | Direction::Higher => {}
    }
    if let Some(exact) = outcome.exact_mean {
        let mean = language.significant(exact, DIGITS);
        sentences.push(say!(language, "tuned-exact", mean));
    }
    for limit in &tuning.limits {
        let mean = winner.measure(&limit.measure);
        sentences.push(if tuning.is_on_errors(limit) {
            let (share, limit) = (language.share(&mean), language.percent(limit.most));
            say!(language, "tuned-errors", share, limit)
        } else {
            let amount = amount(mean, &tuning.measure_of(limit).unit, winner, language);
            let limit = language.significant(limit.most, DIGITS);
            say!(language, "tuned-limit", amount, limit)
        });
    }
    sentences.join(" ")
}

fn size_and_opponent(tuning: &Tuning, language: &Language) -> String {
    let size = language.count_of(tuning.n, &tuning.terms().size);
    let kind = &tuning.study.game.about().opponent;
    let Some((kind, opponent)) = kind.as_ref().zip(tuning.study.stored.opponent.as_ref()) else {
        return size;
    };
    language.list(&[size, names::opponent(&kind.noun, opponent, language)])
}

fn amount(mean: Estimate, unit: &Noun, score: &Score, language: &Language) -> String {
    if score.is_bound || mean.half_width().is_finite() {
        return language.amount(&score.bounded(mean), unit);
    }
    let amount = language.amount(&Estimate::exact(mean.value), unit);
    say!(language, "tuned-constant", amount)
}

pub fn effort(outcome: &Outcome, language: &Language) -> String {
    let (settings, games) = (outcome.tried.len(), outcome.games);
    let effort = say!(language, "tuned-effort", settings, games);
    let mut sentences = vec![effort];
    let is_tied = |rival: &&Rival| rival.standing == Standing::Tied;
    let ties = Vec::from_iter(outcome.rivals.iter().filter(is_tied));
    if !outcome.rivals.is_empty() {
        sentences.push(say!(
            language,
            "tuned-ties",
            rivals = outcome.rivals.len(),
            ties = ties.len(),
            any = !ties.is_empty(),
        ));
    }
    let gaps = ties.iter().map(|rival| rival.least_visible_gap);
    let widest = gaps.fold(0.0, f64::max);
    if widest > 0.0 && widest.is_finite() {
        let gap = language.significant(widest, 2);
        sentences.push(say!(language, "tuned-resolution", gap));
    }
    sentences.join(" ")
}

/// What each parameter can cost, the dearest first. Empty if the budget was too small to tell.
pub fn effects(outcome: &Outcome, tuning: &Tuning, language: &Language) -> String {
    let mut losses = Vec::new();
    let mut harmless = Vec::new();
    let has_a_worse_rival = |axis: usize| {
        outcome.rivals.iter().any(|rival| {
            let is_alike = |other: usize| rival.score.place[other] == outcome.winner.place[other];
            let mut others = (0..tuning.hyperparameters.len()).filter(|&other| other != axis);
            rival.standing == Standing::Worse && others.all(is_alike)
        })
    };
    let profiles = tuning.hyperparameters.iter().zip(&outcome.profiles);
    for (axis, (hyperparameter, profile)) in profiles.enumerate() {
        match &profile.greatest_loss {
            Some(loss) => losses.push((&hyperparameter.name, loss)),
            None if profile.is_free && profile.scores.len() > 1 && !has_a_worse_rival(axis) => {
                harmless.push(hyperparameter.name.clone())
            }
            None => {}
        }
    }
    losses.sort_by(|(_, a), (_, b)| b.gap.value.total_cmp(&a.gap.value));
    let described = |(name, loss): (&String, &Loss)| {
        let gap = language.amount(&loss.gap, &tuning.terms().outcome.unit);
        let value = spelled(loss.values.value(name));
        say!(language, "tuned-loss", name, value, gap)
    };
    let mut sentences = Vec::from_iter(losses.into_iter().map(described));
    if !harmless.is_empty() {
        let names = language.list(&harmless);
        sentences.push(say!(language, "tuned-no-loss", names));
    }
    sentences.join(" ")
}

/// The search's name, with its n if that means anything.
pub fn name(tuning: &Tuning, language: &Language) -> String {
    let study = &tuning.study.stored;
    let name = if study.title.is_empty() {
        &study.id
    } else {
        &study.title
    };
    if tuning.has_a_size() {
        say!(language, "label-at-size", label = name, n = tuning.n)
    } else {
        name.clone()
    }
}

fn of_limits(outcome: &Outcome, tuning: &Tuning, language: &Language) -> Vec<String> {
    let winner = &outcome.winner;
    if winner.is_surely_over_a_limit(tuning) {
        let is_never_kept = |limit: &&Limit| {
            let mut tried = outcome.tried.iter();
            tried.all(|score| score.measure(&limit.measure).value > limit.most)
        };
        let mut limits = Vec::from_iter(tuning.limits.iter().filter(is_never_kept));
        let is_joint = limits.is_empty() && tuning.limits.len() > 1;
        if limits.is_empty() {
            limits.extend(&tuning.limits);
        }
        let names = Vec::from_iter(limits.iter().map(|limit| limit.measure.clone()));
        return vec![say!(
            language,
            "tuned-over-limit",
            measures = language.list(&names),
            count = names.len(),
            joint = is_joint
        )];
    }
    let mut warnings = Vec::new();
    for limit in &tuning.limits {
        let (measure, measured) = (&limit.measure, winner.measure(&limit.measure));
        let is_open = limit.most > 0.0 && measured.high > DOUBTFUL * limit.most;
        if measured.value > limit.most {
            warnings.push(say!(language, "tuned-near-limit", measure));
        } else if is_open && measured.high.is_finite() {
            let most = if tuning.is_on_errors(limit) {
                language.percent(measured.high)
            } else {
                language.significant(measured.high, 2)
            };
            let warning = say!(language, "tuned-limit-open", measure, most);
            warnings.push(warning);
        }
    }
    warnings
}

/// Why the winner may not be what the user is after.
pub fn warnings(outcome: &Outcome, tuning: &Tuning, language: &Language) -> Vec<String> {
    let winner = &outcome.winner;
    let mut warnings = of_limits(outcome, tuning, language);
    if let Some(first) = outcome.failures.first() {
        warnings.push(say!(
            language,
            "tuned-failures",
            count = outcome.failures.len(),
            setting = setting(&first.values, tuning),
            reason = first.failed.error.reason(),
        ));
    }
    for name in outcome.hyperparameters_on_a_bound(tuning) {
        let value = spelled(winner.values.value(name));
        warnings.push(say!(language, "tuned-on-bound", name, value));
    }
    if winner.unfinished > 0 {
        let (games, open) = (winner.unfinished, winner.keeps_limits(tuning).is_none());
        let warning = say!(language, "tuned-unfinished", games, open);
        warnings.push(warning);
    }
    let mut rivals = outcome.rivals.iter();
    if let Some(better) = rivals.find(|rival| rival.standing == Standing::Better) {
        let setting = setting(&better.score.values, tuning);
        warnings.push(say!(language, "tuned-beaten", setting));
    }
    warnings
}

/// In English, each after the name of its search.
pub fn named_warnings(outcome: &Outcome, tuning: &Tuning) -> Vec<String> {
    let english = Language::english();
    let named = |warning| format!("{}: {warning}", name(tuning, english));
    Vec::from_iter(warnings(outcome, tuning, english).into_iter().map(named))
}
