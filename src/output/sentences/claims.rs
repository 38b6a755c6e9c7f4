//! The parts of a verdict.

use super::{measure_name, of_study, quoted};
use crate::analysis::claims::{Basis, Bounds, Doubt, Evidence, Judgement};
use crate::analysis::{Analysis, StudyData};
use crate::content::{Language, say};
use crate::experiment::DEFAULT_UNIT;
use crate::game::Noun;
use crate::results::{
    CellSubject, Claimed, Growth, OfMove, Query, Solve, Statistic, Subject, Tolerance,
};
use crate::stats::Estimate;
use crate::support::text::{shortest, to_precision};
use crate::support::words::Words;

const EXACT_DIGITS: usize = 7;

/// The claimed value or bounds, with the tolerance.
pub fn claimed(judgement: &Judgement, language: &Language) -> String {
    // What an author has typed is shown in full.
    let is_solved = matches!(judgement.claim.value, Some(Claimed::Solve(_)));
    let digits = if is_solved { 6 } else { 16 };
    let number = |value: f64| {
        let is_large_count = value.fract() == 0.0 && (1e4..1e15).contains(&value.abs());
        language.significant(value, if is_large_count { 1 } else { digits })
    };
    let bounds = match judgement.bounds {
        Some(Bounds::Value(value)) => number(value),
        Some(Bounds::Between(low, high)) => {
            say!(language, "interval", low = number(low), high = number(high))
        }
        Some(Bounds::AtLeast(least)) => say!(language, "at-least", value = number(least)),
        Some(Bounds::AtMost(most)) => say!(language, "at-most", value = number(most)),
        None => say!(language, "claimed-unknown"),
    };
    let tolerance = match judgement.claim.tolerance {
        Tolerance::Absolute(size) if size > 0.0 => language.significant(size, 6),
        Tolerance::Relative(share) if share > 0.0 => language.percent(share),
        _ => return bounds,
    };
    format!("{bounds} ± {tolerance}")
}

pub fn basis(basis: Basis, language: &Language) -> String {
    match basis {
        Basis::Exact => say!(language, "basis-exact"),
        Basis::ExactSet => say!(language, "basis-all-answers"),
        Basis::Confidence => say!(language, "basis-confidence"),
        Basis::Prediction { size, .. } => say!(language, "basis-prediction", size),
    }
}

/// `digits` are those of an exact value that is too large for a float.
pub fn measured(evidence: Option<Evidence>, digits: Option<&str>, language: &Language) -> String {
    with_unit(evidence, digits, None, language)
}

fn with_unit(
    evidence: Option<Evidence>,
    digits: Option<&str>,
    unit: Option<&Noun>,
    language: &Language,
) -> String {
    let Some(evidence) = evidence else {
        return say!(language, "measured-undefined");
    };
    let measured = evidence.measured;
    let [mut value, low, high] = [measured.value, measured.low, measured.high]
        .map(|end| language.significant(end, EXACT_DIGITS));
    if let Some(digits) = digits {
        value = language.grouped(digits);
    } else if matches!(evidence.basis, Basis::Confidence | Basis::Prediction { .. }) {
        value = language.readable(&simulated_value(&measured));
    }
    if let Some(unit) = unit {
        let noun = if value == "1" {
            language.singular(unit)
        } else {
            language.plural(unit)
        };
        value = say!(language, "amount", number = value, noun);
    }
    match evidence.basis {
        Basis::Exact if !evidence.is_capped => say!(language, "measured-exact", value),
        Basis::Exact if measured.low != measured.value => {
            say!(language, "measured-capped-range", value, low, high)
        }
        Basis::Exact if measured.high.is_finite() => {
            say!(language, "measured-capped", value, high)
        }
        Basis::Exact => say!(language, "at-least", value),
        Basis::ExactSet => {
            let [low, high] = [measured.low, measured.high].map(|end| language.grouped(end));
            say!(language, "measured-any-of", low, high)
        }
        Basis::Confidence | Basis::Prediction { .. } => say!(
            language,
            "measured-simulated",
            value,
            basis = basis(evidence.basis, language),
            interval = language.interval(&measured),
        ),
    }
}

/// What was measured and what came out, as a sentence without its full stop.
pub fn statement(
    query: &Query,
    evidence: Option<Evidence>,
    digits: Option<&str>,
    analysis: &Analysis,
    language: &Language,
) -> String {
    let has_the_unit = |cells: &CellSubject| {
        let is_of_outcomes = cells.of_move.is_none() && cells.measure.is_none();
        let is_plain = !cells.statistic.is_a_share() && !cells.statistic.is_of_a_contest();
        let keeps_it = query.growth.is_none_or(|growth| growth == Growth::Slope);
        is_of_outcomes && is_plain && keeps_it && cells.relative_to.is_none()
    };
    let study = study_of(query, analysis);
    let unit = study.map(|study| &study.measure().unit).filter(|unit| {
        unit.many != DEFAULT_UNIT
            && matches!(&query.subject, Subject::Cells(cells) if has_the_unit(cells))
    });
    let measured = with_unit(evidence, digits, unit, language);
    about(query, "statement", measured, study, language)
}

fn study_of<'s, 'a>(query: &Query, analysis: &'s Analysis<'a>) -> Option<&'s StudyData<'a>> {
    match &query.subject {
        Subject::Cells(cells) => analysis.study(&cells.study, None),
        Subject::Solve(_) => None,
    }
}

/// As precise as its interval; where that is open on one side, as the other side.
fn simulated_value(measured: &Estimate) -> String {
    let nearer_side = (measured.value - measured.low).min(measured.high - measured.value);
    let uncertainty = match measured.half_width() {
        half_width if half_width.is_finite() => half_width.min(1.0),
        _ if nearer_side.is_finite() => nearer_side.min(1.0),
        _ => 0.0,
    };
    let text = to_precision(measured.value, uncertainty);
    text.trim_end_matches(".0").into()
}

/// What might decide an inconclusive claim.
pub fn doubt(doubt: Doubt, language: &Language) -> String {
    match doubt {
        Doubt::Undefined => say!(language, "doubt-undefined"),
        Doubt::Capped => say!(language, "doubt-capped"),
        Doubt::MoreExtremeGame => say!(language, "doubt-extreme"),
        Doubt::NoLimit => say!(language, "doubt-no-limit"),
        Doubt::TooWide => say!(language, "doubt-too-wide"),
    }
}

/// What was measured.
pub fn subject(query: &Query, analysis: Option<&Analysis>, language: &Language) -> String {
    let study = analysis.and_then(|analysis| study_of(query, analysis));
    about(query, "subject", String::new(), study, language)
}

/// `form` begins the name of the message.
fn about(
    query: &Query,
    form: &str,
    measured: String,
    study: Option<&StudyData>,
    language: &Language,
) -> String {
    let quantity = match &query.subject {
        Subject::Cells(cells) => of_cells(cells, study, language),
        Subject::Solve(Solve { game, question }) => {
            let id = format!("solved-{game}-{}", question.quantity.replace('_', "-"));
            if language.has(&id) {
                say!(language, &id)
            } else {
                question.quantity.clone()
            }
        }
    };
    say!(
        language,
        &format!("{form}-{}", query.growth.map_or("at-size", Growth::word)),
        quantity,
        first = query.n.first().map_or(0, |n| n.0),
        last = query.n.last().map_or(0, |n| n.0),
        sized = study.is_none_or(StudyData::has_a_size),
        measured,
    )
}

/// As in `median`, `p99` or `share above 30`.
pub fn statistic(statistic: Statistic, language: &Language) -> String {
    let number = |value| language.number(shortest(value));
    match (statistic.word(), statistic) {
        (None, Statistic::Percentile(percent)) => {
            say!(language, "statistic-percentile", percent = number(percent))
        }
        (_, Statistic::Above(value)) => say!(language, "statistic-above", value = number(value)),
        (_, Statistic::Below(value)) => say!(language, "statistic-below", value = number(value)),
        (word, _) => language.word(word.unwrap_or_default()),
    }
}

/// With its article, as in `the median`.
fn the(word: &str, language: &Language) -> String {
    say!(language, &format!("the-{}", word.replace('_', "-")))
}

fn of_cells(cells: &CellSubject, study: Option<&StudyData>, language: &Language) -> String {
    let strategy = quoted(&cells.label, language);
    let number = |value| language.number(shortest(value));
    let statistic = match (cells.statistic.word(), cells.statistic) {
        (_, Statistic::Percentile(percent)) if percent != 50.0 => {
            say!(language, "the-percentile", percent = number(percent))
        }
        (_, Statistic::Above(value)) => say!(language, "the-share-above", value = number(value)),
        (_, Statistic::Below(value)) => say!(language, "the-share-below", value = number(value)),
        (word, _) => the(word.unwrap_or_default(), language),
    };
    let measure = cells.measure.as_deref();
    let measure = measure.map(|name| measure_name(name, study, language));
    let quantity = match (cells.of_move, measure) {
        (Some(OfMove { number, quantity }), _) => say!(
            language,
            "subject-move",
            quantity = the(quantity.word(), language),
            number,
            strategy
        ),
        (None, Some(measure)) if cells.per_outcome => {
            say!(language, "subject-per-move", measure, strategy)
        }
        (None, Some(measure)) => say!(language, "subject-measure", statistic, measure, strategy),
        (None, None) => say!(language, "subject-outcome", statistic, strategy),
    };
    let Some(base) = &cells.relative_to else {
        return quantity;
    };
    let mut base = quoted(base, language);
    if let Some(study) = &cells.relative_to_study {
        base = of_study(base, study, language);
    }
    say!(language, "subject-ratio", quantity, base)
}
