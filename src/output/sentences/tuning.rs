//! What a search has found, in words.

use super::quoted;
use crate::content::{Language, say};
use crate::experiment::{Limit, Tuning};
use crate::game::Noun;
use crate::game::params::spelled;
use crate::stats::Estimate;
use crate::tuning::{Outcome, Rival, Score, Standing};

const DIGITS: usize = 5;
/// A share of errors that may be this many times its limit is worth a warning.
const DOUBTFUL: f64 = 1.5;

/// `beta = 12, edge = reject`, in the order of the search's table.
pub fn setting(score: &Score, tuning: &Tuning) -> String {
    let mut pairs = Vec::new();
    for hyperparameter in &tuning.hyperparameters {
        let value = spelled(score.values.value(&hyperparameter.name));
        pairs.push(format!("{} = {value}", hyperparameter.name));
    }
    pairs.join(", ")
}

pub fn winner(outcome: &Outcome, tuning: &Tuning, language: &Language) -> String {
    let winner = &outcome.winner;
    let terms = tuning.terms();
    let mut sentences = vec![say!(
        language,
        "tuned-winner",
        size = size_and_opponent(tuning, language),
        strategy = quoted(&tuning.label, language),
        setting = setting(winner, tuning),
        games = winner.games,
        mean = amount(winner.mean, &terms.outcome.unit, winner, language),
    )];
    if let Some(exact) = outcome.exact_mean {
        let mean = language.significant(exact, DIGITS);
        sentences.push(say!(language, "tuned-exact", mean = mean));
    }
    for limit in &tuning.limits {
        if tuning.is_on_errors(limit) {
            let share = language.share(&winner.measure(&limit.measure));
            let limit = language.percent(limit.most);
            sentences.push(say!(language, "tuned-errors", share = share, limit = limit));
            continue;
        }
        sentences.push(say!(
            language,
            "tuned-limit",
            amount = amount_of(limit, winner, tuning, language),
            limit = language.significant(limit.most, DIGITS),
        ));
    }
    sentences.join(" ")
}

fn size_and_opponent(tuning: &Tuning, language: &Language) -> String {
    let size = language.count_of(tuning.n, &tuning.terms().size);
    let kind = &tuning.study.game.about().opponent;
    let Some((kind, opponent)) = kind.as_ref().zip(tuning.study.stored.opponent.as_ref()) else {
        return size;
    };
    say!(
        language,
        "size-against-opponent",
        size = size,
        kind = language.singular(&kind.noun),
        opponent = quoted(opponent, language),
    )
}

fn amount_of(limit: &Limit, score: &Score, tuning: &Tuning, language: &Language) -> String {
    let measures = &tuning.terms().measures;
    let measure = measures
        .iter()
        .find(|measure| measure.name == limit.measure);
    let unit = &measure.expect("a limit is on one of them").unit;
    amount(score.measure(&limit.measure), unit, score, language)
}

fn amount(mean: Estimate, unit: &Noun, score: &Score, language: &Language) -> String {
    if score.is_bound || mean.half_width().is_finite() {
        return language.amount(&score.bounded(mean), unit);
    }
    let amount = language.amount(&Estimate::exact(mean.value), unit);
    say!(language, "tuned-constant", amount = amount)
}

pub fn effort(outcome: &Outcome, language: &Language) -> String {
    let mut sentences = vec![say!(
        language,
        "tuned-effort",
        settings = outcome.tried.len(),
        games = outcome.games
    )];
    let is_tied = |rival: &&Rival| rival.standing == Standing::Tied;
    if !outcome.rivals.is_empty() {
        sentences.push(say!(
            language,
            "tuned-ties",
            rivals = outcome.rivals.len(),
            ties = outcome.rivals.iter().filter(is_tied).count(),
        ));
    }
    let ties = outcome.rivals.iter().filter(is_tied);
    let widest = ties
        .map(|rival| rival.least_visible_gap)
        .fold(0.0, f64::max);
    if widest > 0.0 && widest.is_finite() {
        sentences.push(say!(
            language,
            "tuned-resolution",
            gap = language.significant(widest, 2)
        ));
    }
    sentences.join(" ")
}

/// Why the winner may not be what the user is after.
pub fn warnings(outcome: &Outcome, tuning: &Tuning, language: &Language) -> Vec<String> {
    let winner = &outcome.winner;
    let mut warnings = Vec::new();
    for limit in &tuning.limits {
        let measured = winner.measure(&limit.measure);
        let surely = measured.low > limit.most;
        if tuning.is_on_errors(limit) && !surely && measured.high > DOUBTFUL * limit.most {
            let share = language.percent(measured.high);
            warnings.push(say!(language, "tuned-errors-open", share = share));
        } else if measured.value > limit.most {
            let measure = &limit.measure;
            warnings.push(say!(
                language,
                "tuned-over-limit",
                measure = measure,
                surely = surely
            ));
        }
    }
    for name in outcome.hyperparameters_on_a_bound(tuning) {
        let value = spelled(winner.values.value(name));
        warnings.push(say!(language, "tuned-on-bound", name = name, value = value));
    }
    if winner.unfinished > 0 {
        let games = winner.unfinished;
        warnings.push(say!(
            language,
            "tuned-unfinished",
            games = games,
            open = winner.keeps_limits(tuning).is_none()
        ));
    }
    let mut rivals = outcome.rivals.iter();
    if let Some(better) = rivals.find(|rival| rival.standing == Standing::Better) {
        let setting = setting(&better.score, tuning);
        warnings.push(say!(language, "tuned-beaten", setting = setting));
    }
    warnings
}
